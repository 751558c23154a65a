package makegrade;

import java.io.BufferedOutputStream;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;

/** Makes one module of the runner and JUnit. Its arguments are our classes, JUnit's and the jar. */
public final class Pack {
    private Pack() {}

    public static void main(String[] arguments) throws IOException {
        Map<String, byte[]> files = new TreeMap<>();
        Path ours = Path.of(arguments[0]);
        try (Stream<Path> paths = Files.walk(ours)) {
            for (Path path : paths.filter(Files::isRegularFile).toArray(Path[] ::new)) {
                files.put(ours.relativize(path).toString(), Files.readAllBytes(path));
            }
        }
        for (String jar : arguments[1].split(File.pathSeparator)) {
            addNew(jar, files);
        }
        try (ZipOutputStream jar = new ZipOutputStream(
                 new BufferedOutputStream(Files.newOutputStream(Path.of(arguments[2]))))) {
            jar.setLevel(Deflater.NO_COMPRESSION);
            for (String name : files.keySet()) {
                jar.putNextEntry(new ZipEntry(name));
                jar.write(files.get(name));
            }
        }
        Compile.rehearse(arguments[1]);
    }

    private static byte[] guarded(byte[] code) throws IOException {
        return Redirect.calls(code, ReflectionGuard.CALLS, "makegrade/ReflectionGuard");
    }

    private static void addNew(String path, Map<String, byte[]> files) throws IOException {
        try (ZipFile jar = new ZipFile(path)) {
            for (ZipEntry entry : Collections.list(jar.entries())) {
                if (!entry.isDirectory() && !entry.getName().startsWith("META-INF/")) {
                    byte[] content = jar.getInputStream(entry).readAllBytes();
                    files.putIfAbsent(entry.getName(),
                        entry.getName().endsWith(".class") ? guarded(content) : content);
                }
            }
        }
    }
}
