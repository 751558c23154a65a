package makegrade;

import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * Named bytes over the standard streams, as "NAME\nSIZE\nBYTES". The grader's source and classes
 * travel this way so that they are never on a disk that student code can read.
 */
final class Wire {
    private Wire() {}

    static Map<String, byte[]> readAll() throws IOException {
        InputStream in = new BufferedInputStream(new FileInputStream(FileDescriptor.in));
        Map<String, byte[]> entries = new LinkedHashMap<>();
        for (String name = readLine(in); !name.isEmpty(); name = readLine(in)) {
            entries.put(name, in.readNBytes(Integer.parseInt(readLine(in))));
        }
        return entries;
    }

    private static String readLine(InputStream in) throws IOException {
        ByteArrayOutputStream line = new ByteArrayOutputStream();
        for (int next = in.read(); next >= 0 && next != '\n'; next = in.read()) {
            line.write(next);
        }
        return text(line.toByteArray());
    }

    static void write(String name, byte[] content) throws IOException {
        ByteArrayOutputStream entry = new ByteArrayOutputStream();
        entry.write(bytes(name + "\n" + content.length + "\n"));
        entry.write(content);
        writeRaw(entry.toByteArray());
    }

    static void writeRaw(byte[] content) throws IOException {
        new FileOutputStream(FileDescriptor.out).write(content);
    }

    static String text(byte[] content) {
        return new String(content, StandardCharsets.UTF_8);
    }

    static byte[] bytes(String text) {
        return text.getBytes(StandardCharsets.UTF_8);
    }
}
