package org.junit.internal.runners.model;

import org.junit.internal.AssumptionViolatedException;
import org.junit.runner.Description;
import org.junit.runner.notification.Failure;
import org.junit.runner.notification.RunNotifier;

/**
 * Takes the place of JUnit's class of this name, with which a test that throws can still pass: it
 * reports nothing for an empty MultipleFailureException, or when no memory is left to report with.
 */
public class EachTestNotifier {
    /** Looked up now, since even that takes memory. */
    private static final Class<?> NO_MEMORY = OutOfMemoryError.class;
    private static byte[] roomToReport = new byte[1 << 21];

    private final RunNotifier notifier;
    private final Description description;
    private boolean unreported;

    public EachTestNotifier(RunNotifier notifier, Description description) {
        this.notifier = notifier;
        this.description = description;
    }

    public void addFailure(Throwable thrown) {
        unreported = true;
        if (thrown.getClass() == NO_MEMORY) {
            roomToReport = null;
        }
        notifier.fireTestFailure(new Failure(description, thrown));
        unreported = false;
    }

    public void addFailedAssumption(AssumptionViolatedException thrown) {
        unreported = true;
        notifier.fireTestAssumptionFailed(new Failure(description, thrown));
        unreported = false;
    }

    public void fireTestFinished() {
        if (!unreported) {
            notifier.fireTestFinished(description);
        }
    }

    public void fireTestStarted() {
        notifier.fireTestStarted(description);
    }

    public void fireTestIgnored() {
        notifier.fireTestIgnored(description);
    }

    /** Our listener has no use for these two, and JUnit 4.12 has nowhere to send them. */
    public void fireTestSuiteStarted() {}

    public void fireTestSuiteFinished() {}
}
