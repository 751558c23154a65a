package makegrade;

import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.FileDescriptor;
import java.io.IOException;
import java.lang.annotation.Annotation;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.net.URL;
import java.net.URLClassLoader;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/**
 * Runs the tests that are not yet "done". Each test class gets fresh copies of all classes, and so
 * does each test of a grader that "feeds" System.in, which a static Scanner would hold on to. If
 * the JVM ends before the report is complete, grade-junit starts another for the rest. The
 * arguments are the lab's jars.
 */
public final class Runner {
    /** A class with one of these annotations means its tests to build on one another. */
    private static final Set<String> SHARING =
        Set.of("BeforeClass", "AfterClass", "ClassRule", "FixMethodOrder", "RunWith", "BeforeAll",
            "AfterAll", "TestMethodOrder", "TestClassOrder", "TestInstance");

    private final Map<String, byte[]> given = Wire.readAll();
    private final Report report = new Report(given);
    private final Printed printed = report.printed;
    private final ClassLoader libraries;

    private Runner(String[] jars) throws IOException, NoSuchAlgorithmException {
        URL[] places = new URL[jars.length];
        for (int i = 0; i < jars.length; i++) {
            places[i] = new File(jars[i]).toURI().toURL();
        }
        libraries = new URLClassLoader(places);
        Loader.exportJUnit(libraries);
    }

    public static void main(String[] jars)
        throws IOException, ReflectiveOperationException, NoSuchAlgorithmException {
        for (Module each : ModuleLayer.boot().modules()) {
            Runner.class.getModule().addReads(each); // JUnit uses more than the runner requires
        }
        keepOpen(FileDescriptor.out);
        keepOpen(FileDescriptor.err);
        Runner runner = new Runner(jars);
        Wire.writeRaw(Wire.bytes("started\n"));
        try {
            runner.run();
        } catch (Throwable pastJUnit) {
            runner.report.stopped(pastJUnit);
        } finally {
            Runtime.getRuntime().halt(0); // a test that timed out may still be running
        }
    }

    /** Closing a stream does nothing to a descriptor that counts as closed already. */
    private static void keepOpen(FileDescriptor descriptor) throws ReflectiveOperationException {
        Field closed = FileDescriptor.class.getDeclaredField("closed");
        closed.setAccessible(true);
        closed.setBoolean(descriptor, true);
    }

    private void run() throws ReflectiveOperationException {
        JUnit4 junit4 = new JUnit4(report);
        List<Framework> frameworks = new ArrayList<>(List.of(junit4));
        if (given.containsKey("jupiter")) { // by name, since it is built only where JUnit 5 is
            frameworks.add((Framework) Class.forName("makegrade.Jupiter")
                               .getDeclaredConstructor(Report.class)
                               .newInstance(report));
        }
        List<Class<?>> classes = gradersClasses(freshLoader());
        List<List<Report.Test>> groups = new ArrayList<>();
        for (Framework framework : frameworks) {
            groups.addAll(framework.plan(classes));
        }
        if (!report.isPlanned()) {
            report.blameRows(JUnit4.rowsNeedStudent(classes, new Loader(libraries, given, false)));
        }
        for (List<Report.Test> group : report.canRun() ? groups : List.<List<Report.Test>>of()) {
            group.removeAll(report.finished);
            while (!group.isEmpty()) {
                if (report.spoiled) {
                    return;
                }
                Report.Test first = group.get(0);
                boolean alone = given.containsKey("feeds") && !shares(first.owner);
                List<Report.Test> batch = group.subList(0, alone ? 1 : group.size());
                Loader loader = freshLoader();
                report.begin(batch, loader);
                first.framework.run(loader.loadClass(first.owner.getName()), batch);
                report.end(batch);
                batch.clear();
            }
        }
        report.complete();
    }

    /** Also undoes what an earlier test did to the JVM's streams and locale. */
    private Loader freshLoader() {
        Loader loader = new Loader(libraries, given, true);
        Thread.currentThread().setContextClassLoader(loader);
        Thread.interrupted();
        System.setIn(new ByteArrayInputStream(new byte[0]));
        printed.install();
        Locale.setDefault(Locale.US);
        return loader;
    }

    private List<Class<?>> gradersClasses(Loader loader) throws ClassNotFoundException {
        List<Class<?>> classes = new ArrayList<>();
        for (String name : given.keySet()) {
            if (name.startsWith("grader/")) {
                classes.add(loader.loadClass(name.substring("grader/".length())));
            }
        }
        return classes;
    }

    private static boolean shares(Class<?> tests) {
        if (tests == null || tests.getModule().isNamed()) {
            return false;
        }
        List<Annotation> annotations = new ArrayList<>(List.of(tests.getAnnotations()));
        for (Method method : tests.getDeclaredMethods()) {
            annotations.addAll(List.of(method.getAnnotations()));
        }
        boolean shares = !Loader.stateOf(tests).isEmpty() || shares(tests.getSuperclass());
        for (Annotation each : annotations) {
            shares |= SHARING.contains(each.annotationType().getSimpleName());
        }
        for (Class<?> nested : tests.getDeclaredClasses()) {
            shares |= !Modifier.isStatic(nested.getModifiers()) && !tests.isAssignableFrom(nested)
                && shares(nested);
        }
        return shares;
    }
}
