#!/usr/bin/env bats
# Suites as courses have them: JUnit 5, packages, several classes, libraries, and tests kept apart.
load helpers
load junit

# jupiter: a JUnit 5 class Grader whose members come from standard input.
jupiter() {
    {
        echo 'import static org.junit.jupiter.api.Assertions.*; import org.junit.jupiter.api.*;'
        echo 'import org.junit.jupiter.params.*; import org.junit.jupiter.params.provider.*;'
        echo 'class Grader {'
        cat
        echo '}'
    } | put checks/Grader.java
}

@test "JUnit 5's annotations behave as in JUnit, and an exit or a full heap costs one test" {
    java_lab 14 'j.memory = 256'
    jupiter <<'END'
int each;
@BeforeEach void always() { each++; }
@Test @Weight(2) @DisplayName("Adds up") void adds() { assertEquals(5, Calc.add(each, 4)); }
@Test void wrong() { assertEquals(6, Calc.add(2, 3)); }
@Test @Disabled void off() {}
@Test void assumed() { Assumptions.assumeTrue(false); }
@ParameterizedTest @Weight(2) @ValueSource(ints = {1, 0, 2}) void rows(int n) { Calc.stopAtZero(n); }
@Test void hogs() { Calc.hog(); }
@Test void reflects() throws Exception { Calc.reflect(); }
@Nested class Inner { @Test void deep() { assertEquals(1, each); } }
END
    calc 'static void stopAtZero(int n) { if (n == 0) System.exit(0); }' \
        'static Object kept; static void hog() { for (;;) kept = new Object[] {kept, new int[999]}; }' \
        'static void reflect() { org.junit.platform.commons.util.ReflectionUtils.isPublic(Calc.class); }'
    put junit-platform.properties 'junit.jupiter.conditions.deactivate = *'
    run -0 make j j.accepts=junit-platform.properties
    is "$(scored)" "Adds up=2/2 wrong=0/1 off=0/1 assumed=0/1 rows[1] 1=2/2 rows[2] 0=0/2 rows[3] 2=2/2 hogs=0/1 reflects=0/1 Inner > deep=1/1"
    is "$(note_of wrong | head -n 1)" "AssertionFailedError: expected: <6> but was: <5>"
    has System.exit "$(note_of 'rows[2] 0')"
    has OutOfMemoryError "$(note_of hogs)"
    has IllegalAccessError "$(note_of reflects)"
    lacks WARNING "$(<eval/j.json)"
}

@test "each kind of time-out in JUnit 5 costs one test and marks the step as cut short" {
    java_lab 2
    for slow in '@Timeout(1) void a() { for (;;); }' \
        'void a() { assertTimeout(java.time.Duration.ofMillis(1), () -> Thread.sleep(50)); }'; do
        jupiter <<<"@Test $slow @Test void b() {}"
        run -0 make j
        is "$(scored)" "a=0/1 b=1/1"
        is "$(jq .cut_short eval/j.json)" true
    done
}

@test "rows that a failed set-up never lists cost their points, but a wrong total stops the build" {
    java_lab 3
    jupiter <<<'@BeforeAll static void s() { Calc.open(); }
        @ParameterizedTest @ValueSource(ints = {1, 2}) void t(int n) {}'
    calc 'static void open() { throw new IllegalStateException("shut"); }'
    run -0 make j
    has "j: 0/3"
    has shut
    calc 'static void open() {}'
    run -2 make j
    has "Set its \`points\` to 2"
}

@test "a JUnit 5 grader where there is only JUnit 4, or one that lacks its library, stops the build" {
    java_lab 1
    sed -i '1i import static org.assertj.core.api.Assertions.assertThat;' checks/Grader.java
    run -2 make j
    has "Name the library's jar"
    jupiter <<<'@Test void t() {}'
    run -2 env JUNIT_CLASSPATH=/usr/share/java/junit4.jar:/usr/share/java/hamcrest-core.jar make j
    has "for JUnit 5 its engine"
}

@test "test classes of both versions run in a package, under any file name, with a library" {
    java_lab 4 'j.evaluate = grade-junit checks/week1.java checks/more.java /usr/share/java/assertj-core.jar'
    sed -i '1i package edu.calc;' Calc.java
    put checks/week1.java 'package edu.calc; import static org.assertj.core.api.Assertions.*;' \
        'public class Sums { @org.junit.Test @Weight(2) public void t() { assertThat(Calc.add(1, 2)).isEqualTo(3); } }'
    put checks/more.java 'package edu.calc; import org.junit.jupiter.params.*;' \
        'class Data { static int[] rows() { return new int[] {0, 1}; } }' \
        'class Rows { @ParameterizedTest @org.junit.jupiter.params.provider.MethodSource("edu.calc.Data#rows")' \
        'void t(int n) { org.assertj.core.api.Assertions.assertThat(Calc.add(n, n)).isZero(); } }'
    run -0 make j CONFINE=yes
    is "$(scored)" "Sums > t=2/2 Rows > t[1] 0=1/1 Rows > t[2] 1=0/1"
}

@test "after an exit, JUnit 4 goes on with the next row, though rows share a name" {
    java_lab 4
    RUN_WITH='@org.junit.runner.RunWith(org.junit.runners.Parameterized.class)' grader <<'END'
@org.junit.runners.Parameterized.Parameters(name = "row")
public static Object[] rows() { return new Object[] {2, 0, 1, 2}; }
@org.junit.runners.Parameterized.Parameter public int n;
@Test public void t() { if (n == 0) System.exit(0); assertEquals(2, n); }
END
    run -0 make j
    is "$(scored)" "t[row]=1/1 t[row]=0/1 t[row]=0/1 t[row]=1/1"
}

@test "a hidden class neither replaces the student's nor can be found by its name" {
    java_lab 3 'j.accepts = *.java' 'j.evaluate = grade-junit checks/Grader.java checks/Reference.java'
    put checks/Reference.java 'public class Reference { public static int f() { return 77; } }'
    grader <<'END'
@Test public void stub() { assertEquals(Reference.f(), Calc.stub()); }
@Test public void own() { assertEquals(Reference.f(), Calc.make().value); }
@Test public void byName() throws Exception { assertEquals(Reference.f(), Calc.byName()); }
END
    put Reference.java 'public class Reference { int value = 77; public static int f() { return 0; } }'
    calc 'static int stub() { return Reference.f(); } static Reference make() { return new Reference(); }' \
        'static Object byName() throws Exception { return Class.forName("Reference").getMethod("f").invoke(null); }'
    run -0 make j
    is "$(scored)" "stub=0/1 own=1/1 byName=0/1"
    put checks/Reference.java 'class Reference {} class Calc {}'
    run -2 make j
    has "defines Calc, which the student is to write"
}

@test "a spare copy or a broken file that nothing uses does not fail the build" {
    java_lab 1 'j.accepts = *.java'
    calc 'int two = Helper.TWO; // not Draft'
    cp Calc.java 'Calc - Copy.java'
    put Draft.java 'class Draft { oops'
    put Helpers.java 'class Helper { static final int TWO = 2; }'
    run -0 make j
    is "$(scored)" "adds=1/1"
    calc 'Draft used;'
    run -0 make j
    is "$(scored)" "The tests run=0/1"
    has "Draft.java:1"
}

@test "a test that is fed input has fresh static fields, and a failure among shared ones names them" {
    java_lab 2
    calc 'static java.util.Scanner in = new java.util.Scanner(System.in);' \
        'static int ask() { new java.io.PrintStream(new java.io.FileOutputStream(java.io.FileDescriptor.out)).close();' \
        'return in.nextInt(); }'
    local tests='void feed(int n) { System.setIn(new java.io.ByteArrayInputStream((n + " ").getBytes()));
        assertEquals(n, Calc.ask()); } @Test public void a() { feed(1); } @Test public void b() { feed(2); }'
    grader <<<"$tests"
    run -0 make j
    is "$(scored)" "a=1/1 b=1/1"
    grader <<<"@BeforeClass public static void once() {} $tests"
    run -0 make j
    is "$(scored)" "a=1/1 b=0/1"
    has "kept what earlier tests left in them: Calc.in" "$(note_of b)"
    calc 'static int calls;'
    grader <<<'@Test public void a() { Calc.calls++; } @Test public void b() { assertEquals(0, Calc.calls); }'
    run -0 make j
    is "$(scored)" "a=1/1 b=0/1"
    has Calc.calls "$(note_of b)"
}
