package makegrade;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;

/** Sends what is printed to standard error as it comes, under the name of the running test. */
final class Printed extends OutputStream {
    private final OutputStream out = new FileOutputStream(FileDescriptor.err);
    private final PrintStream stream = new PrintStream(this, true, StandardCharsets.UTF_8) {
        @Override
        public void close() {
            // Closing a Scanner or PrintWriter around it must not silence later tests.
        }
    };
    private String heading = "";
    private boolean midLine;

    void install() {
        System.setOut(stream);
        System.setErr(stream);
    }

    synchronized void begin(String test) {
        heading = "printed during " + test + ":\n";
    }

    @Override
    public void write(int value) throws IOException {
        write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public synchronized void write(byte[] data, int start, int size) throws IOException {
        if (size == 0) {
            return;
        }
        if (!heading.isEmpty()) {
            out.write(Wire.bytes((midLine ? "\n" : "") + heading));
            heading = "";
        }
        out.write(data, start, size);
        midLine = data[start + size - 1] != '\n';
    }
}
