package makegrade;

import java.util.Set;
import org.junit.runners.model.MultipleFailureException;

/** A failure in words: JUnit's message and the student's own lines, with no other frames. */
final class Explainer {
    private static final int MOST_FRAMES = 5;
    private static final int MOST_CAUSES = 4;
    private static final int LONGEST_MESSAGE = 1500;

    private final Set<String> compiled;

    Explainer(Set<String> compiled) {
        this.compiled = compiled;
    }

    /** The kind of failure alone, in words that student code cannot choose. */
    static String kind(Throwable thrown) {
        Class<?> kind = thrown.getClass();
        while (kind.getModule().getLayer() != ModuleLayer.boot() || kind.isAnonymousClass()) {
            kind = kind.getSuperclass();
        }
        return kind.getSimpleName();
    }

    String explain(Throwable thrown) {
        StringBuilder text = new StringBuilder();
        try {
            if (thrown instanceof MultipleFailureException) {
                thrown = ((MultipleFailureException) thrown).getFailures().get(0);
            }
            for (int depth = 0; thrown != null && depth < MOST_CAUSES; depth++) {
                text.append(depth == 0 ? "" : "\ncaused by ");
                describe(thrown, text);
                thrown = thrown.getCause();
            }
        } catch (Throwable fromItsOwnMethods) {
            text.append(" (its message could not be read)");
        }
        return text.toString();
    }

    private void describe(Throwable thrown, StringBuilder text) {
        text.append(thrown.getClass().getSimpleName());
        String message = thrown.getMessage();
        if (message != null) {
            text.append(": ").append(message, 0, Math.min(message.length(), LONGEST_MESSAGE));
        }
        int shown = 0;
        for (StackTraceElement frame : thrown.getStackTrace()) {
            if (compiled.contains("student/" + frame.getClassName()) && shown++ < MOST_FRAMES) {
                text.append("\n  at " + frame.getClassName() + "." + frame.getMethodName() + "("
                    + frame.getFileName() + ":" + frame.getLineNumber() + ")");
            }
        }
    }
}
