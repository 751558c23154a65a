package makegrade;

import java.lang.annotation.Annotation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.runner.Description;
import org.junit.runner.notification.Failure;
import org.junit.runner.notification.RunListener;
import org.junit.runners.model.MultipleFailureException;
import org.junit.runners.model.TestTimedOutException;

/** Every test that the grader has, with its weight and what became of it. */
final class Report extends RunListener {
    private static final class Test {
        String name;
        double weight = 1;
        boolean finished;
        String kind = "";
        String detail = "";
    }

    private final Explainer explainer;
    private final Printed printed = new Printed();
    private final List<Test> tests = new ArrayList<>();
    private final Map<Description, List<Test>> beneath = new HashMap<>();
    private String invalid = "";
    private String unplanned = "";
    private String afterwards = "";
    private boolean timedOut;

    Report(Explainer explainer) {
        this.explainer = explainer;
    }

    /** Weights are read before any test runs. Returns the tests at or under DESCRIPTION. */
    List<Test> plan(Description description) {
        List<Test> found = new ArrayList<>();
        for (Description child : description.getChildren()) {
            found.addAll(plan(child));
        }
        if (description.isTest() && description.getMethodName() != null) {
            Test test = new Test();
            test.name = description.getMethodName();
            for (Annotation annotation : description.getAnnotations()) {
                if (annotation.annotationType().getName().equals("Weight")) {
                    test.weight = weightOf(annotation);
                }
            }
            tests.add(test);
            found.add(test);
        }
        beneath.putIfAbsent(description, new ArrayList<>());
        beneath.get(description).addAll(found);
        return found;
    }

    private static double weightOf(Annotation weight) {
        try {
            return (Double) weight.annotationType().getMethod("value").invoke(weight);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    /** One test, though two parameter rows may share a name; or all that a class has left. */
    private List<Test> pending(Description description) {
        List<Test> pending = new ArrayList<>();
        for (Test test : beneath.getOrDefault(description, List.of())) {
            if (!test.finished && (pending.isEmpty() || description.isSuite())) {
                pending.add(test);
            }
        }
        return pending;
    }

    private void fail(Description description, String kind, String detail) {
        List<Test> pending = pending(description);
        if (pending.isEmpty()) {
            afterwards = detail;
        }
        for (Test test : pending) {
            if (test.kind.isEmpty()) {
                test.kind = kind;
                test.detail = detail;
            }
        }
    }

    @Override
    public void testStarted(Description description) {
        printed.begin(description.getMethodName());
    }

    @Override
    public void testFinished(Description description) {
        for (Test test : pending(description)) {
            test.finished = true;
        }
    }

    @Override
    public void testIgnored(Description description) {
        fail(description, "ignored", "this test is ignored, and earns nothing");
        testFinished(description);
    }

    @Override
    public void testAssumptionFailure(Failure failure) {
        fail(failure.getDescription(), "an assumption failed",
            explainer.explain(failure.getException()));
    }

    @Override
    public void testFailure(Failure failure) {
        Throwable thrown = failure.getException();
        fail(failure.getDescription(), Explainer.kind(thrown), explainer.explain(thrown));
        timedOut |= isTimeOut(thrown);
        if (!"initializationError".equals(failure.getDescription().getMethodName())) {
            return;
        }
        // Anything else came from code that lists parameters, which may have called the student's.
        StackTraceElement[] frames = thrown.getStackTrace();
        if (frames.length > 0 && frames[0].getClassName().startsWith("org.junit.runners.")) {
            invalid = explainer.explain(thrown);
        }
        unplanned = explainer.explain(thrown);
    }

    /** A time-out comes wrapped if an @After method failed too. */
    private static boolean isTimeOut(Throwable thrown) {
        if (thrown.getClass() == MultipleFailureException.class) {
            for (Throwable each : ((MultipleFailureException) thrown).getFailures()) {
                if (each instanceof TestTimedOutException) {
                    return true;
                }
            }
        }
        return thrown instanceof TestTimedOutException;
    }

    private static String quoted(String text) {
        StringBuilder json = new StringBuilder("\"");
        for (char each : text.toCharArray()) {
            if (each < ' ' || each == '"' || each == '\\') {
                json.append("\\u").append(Integer.toHexString(0x10000 + each).substring(1));
            } else {
                json.append(each);
            }
        }
        return json.append('"').toString();
    }

    /** Whether JUnit accepted the grader, and its weights total DUE. */
    boolean isPlanned(double due) {
        for (Test test : tests) {
            due -= test.weight;
        }
        return invalid.isEmpty() && Math.abs(due) < 1e-9;
    }

    String toJson(boolean studentsRows) {
        List<String> items = new ArrayList<>();
        for (Test test : tests) {
            String kind = test.finished || !test.kind.isEmpty() ? test.kind : "it did not run";
            items.add("{\"name\":" + quoted(test.name) + ",\"weight\":" + test.weight
                + ",\"failure\":" + quoted(kind) + ",\"detail\":" + quoted(test.detail) + "}");
        }
        return "{\"students_rows\":" + studentsRows + ",\"invalid\":" + quoted(invalid)
            + ",\"unplanned\":" + quoted(unplanned) + ",\"afterwards\":" + quoted(afterwards)
            + ",\"timed_out\":" + timedOut + ",\"tests\":[" + String.join(",", items) + "]}";
    }
}
