package makegrade;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigInteger;

/**
 * The random ending that each of the grader's classes gets to its name. It keeps them apart from
 * the student's classes, as a class loader of their own would, but leaves them in the student's
 * package, whose members they must reach.
 */
final class Secret {
    private static final String MARK = "$$grader";
    private static final int DIGITS = 16;

    private Secret() {}

    static String suffix() throws IOException {
        byte[] noise = new byte[DIGITS / 2];
        try (InputStream random = new FileInputStream("/dev/urandom")) {
            random.readNBytes(noise, 0, noise.length);
        }
        return MARK + new BigInteger(1, noise).setBit(4 * DIGITS).toString(16).substring(1);
    }

    /** TEXT with each class under the name that its author gave it. */
    static String plain(String text) {
        StringBuilder plain = new StringBuilder(text);
        for (int at = plain.indexOf(MARK); at >= 0; at = plain.indexOf(MARK, at)) {
            plain.delete(at, at + MARK.length() + DIGITS);
        }
        return plain.toString();
    }
}
