package makegrade;

import java.io.File;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;

/**
 * The tests' system class loader, which finds resources in the working directory. As a class path,
 * that directory would also let a submitted class file take the grader's place.
 */
public final class Resources extends URLClassLoader {
    public Resources(ClassLoader parent) throws MalformedURLException {
        super(new URL[] {new File("").getAbsoluteFile().toURI().toURL()}, parent);
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        throw new ClassNotFoundException(name);
    }
}
