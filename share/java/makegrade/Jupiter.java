package makegrade;

import java.lang.annotation.Annotation;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.engine.JupiterTestEngine;
import org.junit.jupiter.params.provider.ArgumentsSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.platform.engine.DiscoverySelector;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.launcher.Launcher;
import org.junit.platform.launcher.LauncherDiscoveryRequest;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.TestPlan;
import org.junit.platform.launcher.core.LauncherConfig;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

/** Lists and runs the tests of JUnit 5, whose rows become known only as they run. */
final class Jupiter implements Framework, TestExecutionListener {
    private static final int MOST_ROWS_AFTER_AN_EXIT = 2000;

    /** Nothing is found by looking around, since the working directory is the student's. */
    private final Launcher launcher =
        LauncherFactory.create(LauncherConfig.builder()
                                   .enableTestEngineAutoRegistration(false)
                                   .enableLauncherSessionListenerAutoRegistration(false)
                                   .enableLauncherDiscoveryListenerAutoRegistration(false)
                                   .enablePostDiscoveryFilterAutoRegistration(false)
                                   .enableTestExecutionListenerAutoRegistration(false)
                                   .addTestEngines(new JupiterTestEngine())
                                   .build());

    private final Report report;

    /** By JUnit's unique id, which is a path from the class down to a row. */
    private final Map<String, Report.Test> tests = new HashMap<>();

    private final Map<Report.Test, TestIdentifier> identifiers = new HashMap<>();
    private List<Report.Test> running = List.of();

    Jupiter(Report report) {
        this.report = report;
    }

    /** In its own thread, as in JUnit 4, a test that never ends is stopped by its @Timeout. */
    private static LauncherDiscoveryRequest request(List<DiscoverySelector> selectors) {
        return LauncherDiscoveryRequestBuilder.request()
            .enableImplicitConfigurationParameters(false)
            .configurationParameter(
                "junit.jupiter.execution.timeout.thread.mode.default", "SEPARATE_THREAD")
            .selectors(selectors)
            .build();
    }

    @Override
    public List<List<Report.Test>> plan(List<Class<?>> classes) {
        List<List<Report.Test>> groups = new ArrayList<>();
        for (Class<?> owner : classes) {
            if (owner.getEnclosingClass() != null && !Modifier.isStatic(owner.getModifiers())) {
                continue;
            }
            TestPlan plan =
                launcher.discover(request(List.of(DiscoverySelectors.selectClass(owner))));
            List<Report.Test> found = new ArrayList<>();
            for (TestIdentifier engine : plan.getRoots()) {
                for (TestIdentifier top : plan.getChildren(engine)) {
                    plan(plan, top, owner, "", found);
                }
            }
            groups.add(found);
        }
        return groups;
    }

    private void plan(TestPlan plan, TestIdentifier parent, Class<?> owner, String path,
        List<Report.Test> found) {
        for (TestIdentifier child : plan.getChildren(parent)) {
            Method method = methodOf(child);
            if (method == null) {
                plan(plan, child, owner, path + child.getDisplayName() + " > ", found);
                continue;
            }
            boolean unnamed = child.getDisplayName().startsWith(method.getName() + "(");
            Report.Test test =
                add(child, owner, path + (unnamed ? method.getName() : child.getDisplayName()));
            test.method = method.getName();
            report.plan(test, List.of(method.getAnnotations()));
            report.blameRows(
                Stream
                    .<Class<? extends Annotation>>of(TestFactory.class, MethodSource.class,
                        EnumSource.class, ArgumentsSource.class)
                    .anyMatch(source -> method.getAnnotationsByType(source).length > 0));
            found.add(test);
        }
    }

    private static Method methodOf(TestIdentifier test) {
        Object source = test.getSource().orElse(null);
        return source instanceof org.junit.platform.engine.support.descriptor.MethodSource
            ? ((org.junit.platform.engine.support.descriptor.MethodSource) source).getJavaMethod()
            : null;
    }

    private Report.Test add(TestIdentifier identifier, Class<?> owner, String name) {
        Report.Test test = new Report.Test();
        test.id = plainId(identifier);
        test.framework = this;
        test.owner = owner;
        test.name = name;
        tests.put(identifier.getUniqueId(), test);
        identifiers.put(test, identifier);
        return test;
    }

    private static String plainId(TestIdentifier identifier) {
        return Secret.plain(identifier.getUniqueId());
    }

    @Override
    public void run(Class<?> owner, List<Report.Test> batch) {
        running = new ArrayList<>(batch);
        List<DiscoverySelector> selectors = new ArrayList<>();
        for (Report.Test test : batch) {
            for (String id : remainsOf(test)) {
                selectors.add(DiscoverySelectors.selectUniqueId(id));
            }
        }
        launcher.execute(request(selectors), this);
    }

    /** The id of TEST; or, if an earlier JVM ended among its rows, those of the later rows. */
    private List<String> remainsOf(Report.Test test) {
        String id = identifiers.get(test).getUniqueId();
        int last = 0;
        for (String done : report.done) {
            if (done.startsWith(test.id + "/")) {
                String row = done.substring(test.id.length()).replaceFirst(".*?#(\\d+).*", "$1");
                last = Math.max(last, Integer.parseInt(row));
            }
        }
        test.hasRows = last > 0;
        if (!test.hasRows) {
            return List.of(id);
        }
        List<String> rows = new ArrayList<>();
        for (String kind : id.contains("[test-factory:")
                ? List.of("dynamic-test", "dynamic-container")
                : List.of("test-template-invocation")) {
            for (int row = last + 1; row <= last + MOST_ROWS_AFTER_AN_EXIT; row++) {
                rows.add(id + "/[" + kind + ":#" + row + "]");
            }
        }
        return rows;
    }

    /** The unfinished tests at or under PARENT. */
    private List<Report.Test> pending(TestIdentifier parent) {
        List<Report.Test> pending = new ArrayList<>();
        for (Report.Test test : running) {
            if (!report.finished.contains(test)
                && (identifiers.get(test).getUniqueId() + "/")
                       .startsWith(parent.getUniqueId() + "/")) {
                pending.add(test);
            }
        }
        return pending;
    }

    @Override
    public void dynamicTestRegistered(TestIdentifier row) {
        for (Report.Test method : row.isTest() ? List.copyOf(running) : List.<Report.Test>of()) {
            if (plainId(row).startsWith(method.id + "/")) {
                String shown = row.getDisplayName();
                Report.Test test = add(row, method.owner,
                    method.name + (shown.startsWith("[") ? shown : "[" + shown + "]"));
                test.method = method.method;
                test.weight = method.weight;
                method.hasRows = true;
                running.add(test);
                report.plan(method, List.of());
                report.plan(test, List.of());
            }
        }
    }

    @Override
    public void executionStarted(TestIdentifier identifier) {
        if (tests.containsKey(identifier.getUniqueId())) {
            report.start(tests.get(identifier.getUniqueId()));
        }
    }

    @Override
    public void executionSkipped(TestIdentifier identifier, String reason) {
        List<Report.Test> skipped = pending(identifier);
        report.fail(skipped, "disabled", "this test is disabled, and earns nothing");
        skipped.forEach(report::finish);
    }

    @Override
    public void executionFinished(TestIdentifier identifier, TestExecutionResult result) {
        List<Report.Test> pending = pending(identifier);
        if (result.getStatus() != TestExecutionResult.Status.SUCCESSFUL) {
            Throwable thrown = result.getThrowable().orElseGet(AssertionError::new);
            report.fail(pending, thrown);
            // Rows that a failure kept from being listed are missing through no fault of the lab.
            report.blameRows(pending.stream().anyMatch(test -> !identifiers.get(test).isTest()));
            if (isTimeOut(thrown)) {
                report.timedOut();
            }
        } else if (!identifier.isTest() && !pending.isEmpty()) {
            report.fail(pending, "it did not run", "");
        }
        pending.forEach(report::finish);
    }

    /** A failed assertTimeout is an ordinary assertion error, so only its words tell. */
    private boolean isTimeOut(Throwable thrown) {
        return Stream.concat(Stream.of(thrown), Stream.of(thrown.getSuppressed()))
            .map(report.explainer::explain)
            .anyMatch(text -> text.matches("(?s).*(timed out after|exceeded timeout of) \\d.*"));
    }
}
