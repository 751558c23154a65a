package org.junit.internal.runners.statements;

import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.lang.management.ThreadMXBean;
import java.util.concurrent.TimeUnit;
import org.junit.runners.model.Statement;
import org.junit.runners.model.TestTimedOutException;

/**
 * Takes the place of JUnit's class of this name, which charges a test for the time that a busy
 * machine keeps it waiting for a processor.
 */
public class FailOnTimeout extends Statement {
    private static final long SLICE = TimeUnit.MILLISECONDS.toNanos(50);

    private final Statement test;
    private final long timeout;
    private final TimeUnit unit;
    private volatile Throwable thrown;
    private volatile boolean returned;

    /** How JUnit's runner and its Timeout rule make one. */
    public static class Builder {
        private long timeout;
        private TimeUnit unit = TimeUnit.SECONDS;

        public Builder withTimeout(long timeout, TimeUnit unit) {
            if (timeout < 0) {
                throw new IllegalArgumentException("a timeout cannot be negative");
            }
            this.timeout = timeout;
            this.unit = unit;
            return this;
        }

        /** Only the test's own thread is ever shown. */
        public Builder withLookingForStuckThread(boolean unused) {
            return this;
        }

        public FailOnTimeout build(Statement test) {
            return new FailOnTimeout(test, timeout, unit);
        }
    }

    /** What the JVM has done so far. All threads count, so that none gains by crowding another. */
    private static final class Sample {
        final long threadsStarted;
        final int threadsAlive;
        final boolean wantsProcessor;
        long work;

        Sample(Thread tester) {
            ThreadMXBean threads = ManagementFactory.getThreadMXBean();
            ThreadInfo info = threads.getThreadInfo(tester.getId());
            // A thread that is blocked on a socket or a pipe is RUNNABLE too, but in native code.
            wantsProcessor = info != null && info.getThreadState() == Thread.State.RUNNABLE
                && !info.isInNative() && threads.isThreadCpuTimeEnabled();
            threadsStarted = threads.getTotalStartedThreadCount();
            threadsAlive = threads.getThreadCount();
            for (long id : threads.getAllThreadIds()) {
                work += threads.getThreadCpuTime(id);
            }
            for (GarbageCollectorMXBean each : ManagementFactory.getGarbageCollectorMXBeans()) {
                work += TimeUnit.MILLISECONDS.toNanos(each.getCollectionTime());
            }
        }

        /** Waiting for a processor counts a tenth. An ended thread's work cannot be measured. */
        long chargeSince(Sample before, long elapsed) {
            boolean measured = before != null && wantsProcessor && before.wantsProcessor
                && threadsStarted == before.threadsStarted && threadsAlive == before.threadsAlive;
            return measured ? Math.min(elapsed, Math.max(elapsed / 10, work - before.work))
                            : elapsed;
        }
    }

    public static Builder builder() {
        return new Builder();
    }

    public FailOnTimeout(Statement test, long milliseconds) {
        this(test, milliseconds, TimeUnit.MILLISECONDS);
    }

    private FailOnTimeout(Statement test, long timeout, TimeUnit unit) {
        this.test = test;
        this.timeout = timeout;
        this.unit = unit;
    }

    @Override
    public void evaluate() throws Throwable {
        Thread tester = new Thread(this::runTest, "Time-limited test");
        thrown = null;
        returned = false;
        tester.setDaemon(true);
        tester.start();
        if (!endsInTime(tester)) {
            Exception late = new TestTimedOutException(timeout, unit);
            late.setStackTrace(tester.getStackTrace());
            tester.interrupt();
            throw late;
        }
        if (thrown != null) {
            throw thrown;
        }
        if (!returned) {
            throw new AssertionError("the test's thread was stopped");
        }
    }

    private void runTest() {
        try {
            test.evaluate();
            returned = true;
        } catch (Throwable failure) {
            thrown = failure;
        }
    }

    /** Sampling is slow to load, so a test that ends within one slice does without it. */
    private boolean endsInTime(Thread tester) throws InterruptedException {
        long left = timeout == 0 ? Long.MAX_VALUE : unit.toNanos(timeout);
        Sample before = null;
        for (long then = System.nanoTime(); left > 0;) {
            TimeUnit.NANOSECONDS.timedJoin(tester, Math.min(left, SLICE));
            if (!tester.isAlive()) {
                return true;
            }
            long now = System.nanoTime();
            Sample sample = sampleOf(tester);
            left -= sample == null ? now - then : sample.chargeSince(before, now - then);
            then = System.nanoTime(); // our own sampling is not the test's time
            before = sample;
        }
        return !tester.isAlive();
    }

    /** Null while the test has filled the memory, which is for the test to find out. */
    private static Sample sampleOf(Thread tester) {
        try {
            return new Sample(tester);
        } catch (OutOfMemoryError | LinkageError noRoom) {
            return null;
        }
    }
}
