package makegrade;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.annotation.Annotation;
import java.math.BigInteger;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Prints what becomes of each test as it happens, as lines of a seal and a JSON object, which
 * grade-junit merges. Student code can write to the same descriptor, but cannot make the seal,
 * whose key is held only in this closed module.
 */
final class Report {
    static final class Test {
        /** The same in every JVM that runs this grader. */
        String id;

        Framework framework;
        Class<?> owner;
        String name;
        String method;
        double weight = 1;

        /** It has given way to its rows, which are tests of their own. */
        boolean hasRows;

        private String kind = "";
        private String detail = "";
    }

    /** A shutdown hook runs after System.exit but not after Runtime.halt. */
    private static final class ExitWatch extends Thread {
        private final byte[] line;

        ExitWatch(byte[] line) {
            this.line = line;
        }

        @Override
        public void run() {
            write(line);
        }
    }

    final Printed printed = new Printed();
    final Explainer explainer;

    /** The ids of the tests that an earlier JVM dealt with. */
    final Set<String> done;

    final Set<Test> finished = new HashSet<>();

    /** A test may have left a thread running, so the next batch gets a new JVM. */
    boolean spoiled;

    /** Made before student code can supply a provider of its own. */
    private final MessageDigest seal = MessageDigest.getInstance("SHA-256");

    private final byte[] key;
    private final List<Test> planned = new ArrayList<>();
    private double due;
    private boolean rejected;
    private byte[] roomToReport = new byte[1 << 20];
    private Loader loader;
    private boolean loaderIsUsed;

    Report(Map<String, byte[]> given) throws NoSuchAlgorithmException {
        key = given.remove("key");
        due = Double.parseDouble(Wire.text(given.get("due")));
        done = new HashSet<>(List.of(Wire.text(given.get("done")).split("\n")));
        explainer = new Explainer(given.keySet());
        Runtime.getRuntime().addShutdownHook(new ExitWatch(sealed("\"exited\":true")));
    }

    /** Until it has finished, TEST stands in the report as failed. */
    void plan(Test test, Collection<Annotation> annotations) {
        for (Annotation each : annotations) {
            if (Secret.plain(each.annotationType().getSimpleName()).equals("Weight")) {
                test.weight = weightOf(each);
            }
        }
        due -= test.weight;
        planned.add(test);
        if (done.contains(test.id)) {
            finished.add(test);
        } else {
            send(test, "it did not run");
        }
    }

    private static double weightOf(Annotation weight) {
        try {
            return ((Number) weight.annotationType().getMethod("value").invoke(weight))
                .doubleValue();
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    /** The tests could not be listed. If INVALID, JUnit itself objects to the grader. */
    void reject(String why, boolean invalid) {
        rejected = true;
        send("\"unplanned\":" + quoted(why) + (invalid ? ",\"invalid\":" + quoted(why) : ""));
    }

    /** Whether JUnit accepted the grader, and its weights have the total that is due. */
    boolean isPlanned() {
        return !rejected && Math.abs(due) < 1e-9;
    }

    boolean canRun() {
        if (planned.isEmpty() && !rejected) {
            send("\"invalid\":\"it has no test\"");
        }
        return !rejected;
    }

    /** If STUDENTS, student code has a say in how many tests there are. */
    void blameRows(boolean students) {
        if (students) {
            send("\"students_rows\":true");
        }
    }

    void begin(List<Test> batch, Loader loader) {
        this.loader = loader;
        loaderIsUsed = false;
        atStake(batch);
    }

    void start(Test test) {
        printed.begin(test.name);
        atStake(List.of(test));
    }

    /** The tests that fail if the JVM ends now. */
    private void atStake(List<Test> tests) {
        List<String> ids = new ArrayList<>();
        for (Test test : tests) {
            ids.add(quoted(test.id));
        }
        send("\"at_stake\":[" + String.join(",", ids) + "]");
    }

    /** Only the first failure of a test is kept. One that costs no test becomes a note. */
    void fail(List<Test> tests, String kind, String detail) {
        if (tests.isEmpty()) {
            send("\"afterwards\":" + quoted(detail));
        }
        for (Test test : tests) {
            if (test.kind.isEmpty()) {
                test.kind = kind;
                test.detail = detail;
            }
        }
    }

    void fail(List<Test> tests, Throwable thrown) {
        fail(tests, Explainer.kind(thrown), explainer.explain(thrown) + leftOver());
    }

    private String leftOver() {
        List<String> state = loaderIsUsed ? loader.studentsState() : List.of();
        return state.isEmpty() ? ""
                               : "\nThese static fields kept what earlier tests left in them: "
                + String.join(", ", state.subList(0, Math.min(5, state.size())));
    }

    void timedOut() {
        spoiled = true;
        send("\"timed_out\":true");
    }

    void finish(Test test) {
        loaderIsUsed = true;
        finished.add(test);
        send(test, test.kind);
        atStake(List.of());
        if (test.kind.equals("OutOfMemoryError") && heapStaysFull()) {
            Runtime.getRuntime().halt(0);
        }
    }

    private static boolean heapStaysFull() {
        Runtime jvm = Runtime.getRuntime();
        jvm.gc();
        return jvm.totalMemory() - jvm.freeMemory() > jvm.maxMemory() / 2;
    }

    void end(List<Test> batch) {
        for (Test test : batch) {
            if (!finished.contains(test)) {
                fail(List.of(test), "it did not run", "");
                finish(test);
            }
        }
    }

    void stopped(Throwable thrown) {
        roomToReport = null;
        send("\"stopped\":" + quoted(Explainer.kind(thrown)));
    }

    void complete() {
        send("\"complete\":true");
    }

    private void send(Test test, String failure) {
        send("\"tests\":{" + quoted(test.id) + ":{\"name\":" + quoted(test.name) + ",\"class\":"
            + quoted(test.owner.getSimpleName()) + ",\"method\":" + quoted(test.method)
            + ",\"weight\":" + test.weight + ",\"failure\":" + quoted(failure)
            + ",\"detail\":" + quoted(test.detail) + ",\"done\":" + finished.contains(test)
            + (test.hasRows ? ",\"has_rows\":true" : "") + "}}");
    }

    private synchronized void send(String members) {
        write(sealed(members));
    }

    private static void write(byte[] line) {
        try {
            Wire.writeRaw(line);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private byte[] sealed(String members) {
        String json = "{" + members + "}";
        seal.reset();
        seal.update(key);
        seal.update(Wire.bytes(json));
        String sum = new BigInteger(1, seal.digest(key)).setBit(256).toString(16).substring(1);
        return Wire.bytes("\n" + sum + " " + json + "\n");
    }

    private static String quoted(String text) {
        StringBuilder json = new StringBuilder("\"");
        for (char each : Secret.plain(text).toCharArray()) {
            if (each < ' ' || each == '"' || each == '\\') {
                json.append("\\u").append(Integer.toHexString(0x10000 + each).substring(1));
            } else {
                json.append(each);
            }
        }
        return json.append('"').toString();
    }
}
