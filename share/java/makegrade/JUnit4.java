package makegrade;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.runner.Description;
import org.junit.runner.JUnitCore;
import org.junit.runner.Request;
import org.junit.runner.RunWith;
import org.junit.runner.manipulation.Filter;
import org.junit.runner.notification.Failure;
import org.junit.runner.notification.RunListener;
import org.junit.runners.Parameterized.Parameters;
import org.junit.runners.model.MultipleFailureException;
import org.junit.runners.model.TestTimedOutException;

/** Lists and runs the tests of JUnit 4. */
final class JUnit4 extends RunListener implements Framework {
    private final Report report;

    /** The runners of classes with @RunWith are kept, so that their rows are listed only once. */
    private final Map<String, org.junit.runner.Runner> listed = new HashMap<>();

    private final Map<Description, List<Report.Test>> beneath = new HashMap<>();
    private List<Report.Test> running = List.of();
    private int count;

    JUnit4(Report report) {
        this.report = report;
    }

    @Override
    public List<List<Report.Test>> plan(List<Class<?>> classes) {
        Map<Class<?>, Description> roots = new LinkedHashMap<>();
        Set<Class<?>> included = new HashSet<>();
        for (Class<?> each : classes) {
            if (each.getEnclosingClass() == null && hasTests(each)) {
                org.junit.runner.Runner runner = Request.aClass(each).getRunner();
                if (each.isAnnotationPresent(RunWith.class)) {
                    listed.put(each.getName(), runner);
                }
                roots.put(each, runner.getDescription());
                included.add(each.getSuperclass());
                addMembers(roots.get(each), each, included);
            }
        }
        roots.keySet().removeAll(included); // their tests are already among another's
        List<List<Report.Test>> groups = new ArrayList<>();
        for (Class<?> root : roots.keySet()) {
            groups.add(plan(roots.get(root), root));
        }
        return groups;
    }

    private static boolean hasTests(Class<?> owner) {
        boolean found = junit.framework.TestCase.class.isAssignableFrom(owner);
        for (Class<?> each = owner; each != null; each = each.getSuperclass()) {
            for (Method method : each.getDeclaredMethods()) {
                found |= method.isAnnotationPresent(org.junit.Test.class)
                    || junit.framework.Test.class.isAssignableFrom(method.getReturnType());
            }
        }
        return (found || owner.isAnnotationPresent(RunWith.class))
            && !Modifier.isAbstract(owner.getModifiers());
    }

    private static void addMembers(Description suite, Class<?> root, Set<Class<?>> members) {
        for (Description child : suite.getChildren()) {
            if (!child.getClassName().equals(root.getName())) {
                members.add(child.getTestClass());
            }
            addMembers(child, root, members);
        }
    }

    private List<Report.Test> plan(Description description, Class<?> owner) {
        List<Report.Test> found = new ArrayList<>();
        for (Description child : description.getChildren()) {
            found.addAll(plan(child, owner));
        }
        if ("initializationError".equals(description.getMethodName())) {
            reject(new JUnitCore().run(owner).getFailures());
        } else if (description.isTest() && description.getMethodName() != null) {
            Report.Test test = new Report.Test();
            test.id = "test " + count++;
            test.framework = this;
            test.owner = owner;
            test.name = description.getMethodName();
            test.method = test.name.split("\\[")[0];
            report.plan(test, description.getAnnotations());
            found.add(test);
        }
        beneath.putIfAbsent(description, new ArrayList<>());
        beneath.get(description).addAll(found);
        return found;
    }

    /** What JUnit did not throw itself came from listing rows, which may call student code. */
    private void reject(List<Failure> failures) {
        for (Failure failure : failures) {
            if ("initializationError".equals(failure.getDescription().getMethodName())) {
                StackTraceElement[] frames = failure.getException().getStackTrace();
                report.reject(report.explainer.explain(failure.getException()),
                    frames.length > 0 && frames[0].getClassName().startsWith("org.junit.runners."));
            }
        }
    }

    @Override
    public void run(Class<?> owner, List<Report.Test> tests) {
        running = tests;
        Request request = Request.aClass(owner);
        if (listed.containsKey(owner.getName())) {
            request = Request.runner(listed.get(owner.getName()));
            Thread.currentThread().setContextClassLoader(tests.get(0).owner.getClassLoader());
            report.begin(tests, (Loader) tests.get(0).owner.getClassLoader());
        }
        JUnitCore junit = new JUnitCore();
        junit.addListener(this);
        junit.run(request.filterWith(new Filter() {
            private final Map<Description, Integer> seen = new HashMap<>();

            /** Rows may share a name, and are then told apart by their order. */
            @Override
            public boolean shouldRun(Description description) {
                List<Report.Test> named = beneath.getOrDefault(description, List.of());
                int place = seen.merge(description, 1, Integer::sum) - 1;
                return description.isTest() && place < named.size()
                    ? tests.contains(named.get(place))
                    : !pending(description).isEmpty();
            }

            @Override
            public String describe() {
                return "the tests that are still to run";
            }
        }));
    }

    /** One test, though two parameter rows may share a name; or all that a class has left. */
    private List<Report.Test> pending(Description description) {
        List<Report.Test> pending = new ArrayList<>();
        for (Report.Test test : beneath.getOrDefault(description, List.of())) {
            if (!report.finished.contains(test) && running.contains(test)
                && (pending.isEmpty() || description.isSuite())) {
                pending.add(test);
            }
        }
        return pending;
    }

    @Override
    public void testStarted(Description description) {
        for (Report.Test test : pending(description)) {
            report.start(test);
        }
    }

    @Override
    public void testFinished(Description description) {
        for (Report.Test test : pending(description)) {
            report.finish(test);
        }
    }

    @Override
    public void testIgnored(Description description) {
        report.fail(pending(description), "ignored", "this test is ignored, and earns nothing");
        testFinished(description);
    }

    @Override
    public void testAssumptionFailure(Failure failure) {
        report.fail(pending(failure.getDescription()), "an assumption failed",
            report.explainer.explain(failure.getException()));
    }

    @Override
    public void testFailure(Failure failure) {
        Throwable thrown = failure.getException();
        try {
            report.fail(pending(failure.getDescription()), thrown);
        } catch (Throwable whileReporting) {
            Runtime.getRuntime().halt(0); // JUnit would drop this listener's news, and go on
        }
        if (isTimeOut(thrown)) {
            report.timedOut();
        }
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

    /**
     * Calls each @Parameters method again, ALONE, without the student's classes. Merely watching a
     * loader would not tell, since JUnit's reflection loads the type of every field and parameter.
     */
    static boolean rowsNeedStudent(List<Class<?>> classes, Loader alone) {
        for (Class<?> each : classes) {
            try {
                listRows(each, alone);
            } catch (Throwable thrown) {
                // The failure counts as the student's only if one of their classes was needed.
            }
        }
        return alone.missed;
    }

    private static void listRows(Class<?> tests, Loader alone) throws Throwable {
        for (Method method : tests.getMethods()) {
            if (method.isAnnotationPresent(Parameters.class)) {
                Class<?> copy = alone.loadClass(tests.getName());
                MethodType type = MethodType.methodType(
                    Class.forName(method.getReturnType().getName(), false, alone));
                Object rows =
                    MethodHandles.publicLookup().findStatic(copy, method.getName(), type).invoke();
                if (rows instanceof Iterable) {
                    ((Iterable<?>) rows).forEach(row -> {}); // a lazy one runs code only now
                }
            }
        }
    }
}
