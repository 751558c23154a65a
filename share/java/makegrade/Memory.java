package makegrade;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardLocation;

/** Keeps the compiler's sources and classes in memory. */
final class Memory extends ForwardingJavaFileManager<JavaFileManager> {
    static final class File extends SimpleJavaFileObject {
        final String name;
        final ByteArrayOutputStream content = new ByteArrayOutputStream();

        /** A grader's file may have any name. */
        boolean fitsAnyClass;

        File(String name, Kind kind) {
            super(uri(name), kind);
            this.name = name;
        }

        private static URI uri(String name) {
            try {
                return new URI("memory", null, "/" + name, null);
            } catch (URISyntaxException e) {
                throw new IllegalArgumentException(name, e);
            }
        }

        @Override
        public String getName() {
            return name;
        }

        @Override
        public boolean isNameCompatible(String simpleName, Kind kind) {
            return fitsAnyClass && !simpleName.endsWith("-info")
                || super.isNameCompatible(simpleName, kind);
        }

        @Override
        public String getCharContent(boolean ignoreErrors) {
            return Wire.text(content.toByteArray());
        }

        @Override
        public InputStream openInputStream() {
            return new ByteArrayInputStream(content.toByteArray());
        }

        @Override
        public OutputStream openOutputStream() {
            return content;
        }
    }

    final Map<String, File> classes = new TreeMap<>();

    /** Classes that later sources are not to see. */
    final Set<String> hidden = new HashSet<>();

    Memory(JavaFileManager disk) {
        super(disk);
    }

    @Override
    public JavaFileObject getJavaFileForOutput(
        Location location, String name, JavaFileObject.Kind kind, FileObject sibling) {
        File file = new File(name, kind);
        classes.put(name, file);
        return file;
    }

    @Override
    public Iterable<JavaFileObject> list(Location location, String wanted,
        Set<JavaFileObject.Kind> kinds, boolean recurse) throws IOException {
        Iterable<JavaFileObject> onDisk = super.list(location, wanted, kinds, recurse);
        if (location != StandardLocation.CLASS_PATH
            || (!wanted.isEmpty() && onDisk.iterator().hasNext())) {
            return onDisk; // student code may not add to JUnit's packages
        }
        List<JavaFileObject> found = new ArrayList<>();
        for (File file : classes.values()) {
            String home = file.name.substring(0, Math.max(0, file.name.lastIndexOf('.')));
            if (home.equals(wanted) && !hidden.contains(file.name)) {
                found.add(file);
            }
        }
        return found;
    }

    @Override
    public String inferBinaryName(Location location, JavaFileObject file) {
        return file instanceof File ? ((File) file).name : super.inferBinaryName(location, file);
    }
}
