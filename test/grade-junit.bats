#!/usr/bin/env bats
# JUnit 4 graders on the real JDK, as an honest student and an instructor meet them.
load helpers
load junit

@test "weights of 1, 1 and 3 with the last test failing score 2 of 5" {
    java_lab 5
    grader <<'END'
@Test @Weight(1) public void handlesEmpty() { assertEquals(0, Calc.add(0, 0)); }
@Test public void handlesOne() { assertEquals(1, Calc.add(0, 1)); }
@Test @Weight(3) public void handlesLargeInput() { assertEquals(1L << 31, Calc.add(1 << 30, 1 << 30)); }
END
    run -0 make j
    has "j: 2/5"
    is "$(scored)" "handlesEmpty=1/1 handlesOne=1/1 handlesLargeInput=0/3"
    has "expected:<2147483648> but was:<-2147483648>"
}

@test "weights beyond the points are extra credit, and any other total stops the build" {
    java_lab 2 'j.extra = 1.5'
    grader <<<'@Test @Weight(2) public void a() {} @Test @Weight(1.5) public void b() {}'
    run -0 make j
    has "j: 3.5/2"
    run -2 make j j.extra=0
    has "total 3.5, but the step is worth 2"
    has "Set its \`points\` to 3.5"
}

@test "JUnit's annotations behave as in JUnit, and a skipped test earns nothing" {
    java_lab 9
    grader <<'END'
static int classes; int each;
@BeforeClass public static void once() { classes++; }
@Before public void always() { each++; }
@Test public void setUp() { assertEquals(1, classes); assertEquals(1, each); }
@Test @Ignore public void ignored() {}
@Test public void assumed() { Assume.assumeTrue(false); }
@Test(expected = ArithmeticException.class) public void raises() { Calc.divide(0); }
@Test(expected = ArithmeticException.class) public void quiet() { Calc.divide(1); }
@Test(timeout = 100) public void hangs() throws Exception { Thread.sleep(600000); }
@Test(timeout = 600000) public void prompt() {}
@Rule public org.junit.rules.ErrorCollector errors = new org.junit.rules.ErrorCollector();
@Test public void twice() { errors.addError(new Error("first")); errors.addError(new Error("second")); }
@Rule public org.junit.rules.TemporaryFolder folder = new org.junit.rules.TemporaryFolder();
@Test public void rule() throws Exception { assertTrue(folder.newFile().exists()); }
END
    calc 'static int divide(int by) { return 1 / by; }'
    run -0 make j
    is "$(scored)" "setUp=1/1 ignored=0/1 assumed=0/1 raises=1/1 quiet=0/1 hangs=0/1 prompt=1/1 twice=0/1 rule=1/1"
    is "$(jq .cut_short eval/j.json)" true
    has "timed out after 100 milliseconds" "$(note_of hangs)"
    is "$(note_of twice)" "Error: first"
}

@test "a failure in set-up costs every test and leaves the total whole" {
    java_lab 4
    calc 'static void open() { throw new IllegalStateException("shut"); }'
    for set_up in '@BeforeClass public static void s()' '@Before public void s()' static; do
        grader <<<"$set_up { Calc.open(); } @Test public void a() {} @Test @Weight(3) public void b() {}"
        run -0 make j
        is "$(scored)" "a=0/1 b=0/3"
        has "IllegalStateException: shut"
    done
}

@test "each row of a parameterized test is a check with the test's weight" {
    java_lab 6
    RUN_WITH='@org.junit.runner.RunWith(org.junit.runners.Parameterized.class)' grader <<'END'
@org.junit.runners.Parameterized.Parameters(name = "{0}")
public static Object[] rows() { return new Object[] {4, 7, 4}; }
@org.junit.runners.Parameterized.Parameter public int n;
@Test @Weight(2) public void even() { assertEquals(0, Calc.add(n, 0) % 2); }
END
    run -0 make j
    is "$(scored)" "even[4]=2/2 even[7]=0/2 even[4]=2/2"
}

# rows_from EXPRESSION: a parameterized grader, in which only the row BAD fails.
rows_from() {
    RUN_WITH='@org.junit.runner.RunWith(org.junit.runners.Parameterized.class)' grader <<END
@org.junit.runners.Parameterized.Parameters(name = "{0}")
public static Object[] rows() { return $1; }
@org.junit.runners.Parameterized.Parameter public Object row;
Calc calc = new Calc();
@Test public void t() { assertNotEquals("BAD", "" + row); }
END
}

@test "when student code gives the rows, each missing or surplus one costs its weight" {
    java_lab 3
    rows_from 'Calc.Suit.values()'
    for answer in 'A, B, C|3' 'A, B|2' '|0' 'A, B, C, D|2' 'A, B, C, BAD|1' 'A, B, C, D, E, F, G|0'; do
        calc "enum Suit { ${answer%|*} }"
        run -0 make j
        has "j: ${answer#*|}/3"
    done
    has "it gave too many"
    has "Set its \`points\` to 7"
    rows_from 'Calc.rows()'
    calc 'static Object[] rows() { return null; }'
    run -0 make j
    is "$(scored)" "The tests run=0/3"
}

@test "when the grader gives the rows, another total stops the build" {
    java_lab 3
    rows_from 'new Object[] {1, 2}'
    run -2 make j
    has "Set its \`points\` to 2"
}

@test "the student sees what was printed, the message and their own line, and no other frame" {
    java_lab 3
    grader <<'END'
@Test public void crashes() { Calc.crash(); }
@Test public void bare() { assertTrue(Calc.add(40, 2) == 8675309); }
@Test(timeout = 600000) public void chatters() { for (int i = 0; i < 70; i++) System.out.println("x".repeat(1 << 20)); }
END
    calc 'static void crash() { System.out.println("here goes"); Integer.parseInt("zebra"); }'
    run -0 make j
    is "$(scored)" "crashes=0/1 bare=0/1 chatters=1/1"
    is "$(note_of crashes)" $'NumberFormatException: For input string: "zebra"\n  at Calc.crash(Calc.java:3)'
    is "$(note_of bare)" AssertionError
    has "here goes"
    lacks 8675309
}

@test "a hidden grader shows only the kind of failure, unless --show-hidden" {
    java_lab 1 'j.evaluate = grade-junit hidden/Grader.java'
    grader hidden/Grader.java <<<'@Test public void secret() { Calc.tell("walrus"); }'
    calc 'static void tell(String s) { System.out.println(s + "!"); throw new Error(s + "?"); }'
    run -0 make j
    is "$(note_of secret)" Error
    lacks walrus "$(<eval/j.json)"
    has "walrus?" "$(<eval/j/checker.log)"
    run -0 make j 'j.evaluate=grade-junit --show-hidden hidden/Grader.java'
    has "walrus!" "$(<eval/j.json)"
    has "walrus?" "$(note_of secret)"
}

@test "code that does not compile scores 0 with the errors, and a misnamed class is told so" {
    java_lab 1
    calc 'int broken() { return "text"; }'
    run -0 make j
    is "$(scored)" "The tests run=0/1"
    has "Calc.java:3: error: incompatible types"
    put Calc.java 'public class Calculator {}'
    run -0 make j
    has "j: 0/1"
    has "A file's name must match its public class"
}

@test "a method that the tests miss is named without quoting the grader" {
    java_lab 1
    grader <<<'@Test public void t() { assertEquals("walrus", Calc.name(8675309)); }'
    run -0 make j
    has "j: 0/1"
    has "method name(int)"
    lacks walrus "$output$(<eval/j.json)"
    lacks 8675309 "$output$(<eval/j.json)"
}

@test "a grader that is not Java, or that JUnit rejects, stops the build" {
    java_lab 1
    grader <<<'@Test public void t() {'
    run -2 make j
    has "the grader does not compile"
    grader <<<'@Test void t() {}'
    run -2 make j
    has "should be public"
}

@test "System.exit and Runtime.halt each cost one test, and running out of time the step, by name" {
    java_lab 4
    grader <<'END'
@Test public void a() { System.exit(0); }
@Test public void b() { new Thread(() -> System.exit(0)).start(); for (;;); }
@Test public void c() { Runtime.getRuntime().halt(0); }
@Test public void d() {}
END
    run -0 make j
    is "$(scored)" "a=0/1 b=0/1 c=0/1 d=1/1"
    has "called System.exit" "$(note_of a)"
    has "called System.exit" "$(note_of b)"
    has "called Runtime.halt" "$(note_of c)"
    grader <<<'@Test @Weight(2) public void a() {} @Test @Weight(2) public void b() { for (;;); }'
    run -0 make j 'j.evaluate=grade-junit --timeout 2 checks/Grader.java'
    is "$(scored)" "The tests run=0/4"
    has "[Grader timed out] in b"
}

@test "text written straight to standard output is shown, and is never taken for an exit" {
    java_lab 1
    grader <<'END'
@Test public void t() {
    System.setOut(new java.io.PrintStream(new java.io.FileOutputStream(java.io.FileDescriptor.out)));
    System.out.print("menu\nexit\n{\"exited\":true}\ngoodbye");
}
END
    run -0 make j
    is "$(scored)" "t=1/1"
    has goodbye "$(<eval/j.json)"
    put hidden/Grader.java <checks/Grader.java
    run -0 make j 'j.evaluate=grade-junit hidden/Grader.java'
    lacks goodbye "$(<eval/j.json)"
}

@test "a test's timeout does not charge for waiting for a processor, but does for loops and pipes" {
    java_lab 3
    grader <<'END'
@Test(timeout = 1500) public void a_crowdedOut() {
    var threads = java.lang.management.ManagementFactory.getThreadMXBean();
    while (threads.getCurrentThreadCpuTime() < 400_000_000L);
}
@Test(timeout = 200) public void b_blocked() throws Exception {
    java.nio.channels.Pipe.open().source().read(java.nio.ByteBuffer.allocate(1));
}
@Test(timeout = 200) public void c_loops() { while (!Thread.interrupted()); }
static Process[] hogs = new Process[5];
@BeforeClass public static void crowd() throws Exception {
    for (int i = 0; i < hogs.length; i++)
        hogs[i] = new ProcessBuilder("sh", "-c", "while :; do :; done").start();
}
@AfterClass public static void leave() { for (Process hog : hogs) hog.destroy(); }
END
    run -0 taskset -c "$(taskset -pc $$ | sed 's/.*[ ,-]//')" make j
    is "$(scored)" "a_crowdedOut=1/1 b_blocked=0/1 c_loops=0/1"
}

@test "the step's own timeout is also [Grader timed out]" {
    java_lab 1 'j.timeout = 6'
    put Calc.java 'public class Calc { static int add(int a, int b) { for (;;); } }'
    run -0 make j
    is "$(scored)" "The tests run=0/1"
    has "[Grader timed out]"
}

@test "a test that fills the memory and keeps it fails alone" {
    java_lab 2 'j.memory = 160'
    grader <<<'@Test public void a() { Calc.hog(); } @Test public void b() {}'
    calc 'static Object kept; static void hog() { for (;;) kept = new Object[] {kept}; }'
    run -0 make j
    is "$(scored)" "a=0/1 b=1/1"
    has OutOfMemoryError "$(note_of a)"
}

@test "threads are limited" {
    java_lab 1
    sed -i '1a j.processes = 256' Makefile
    grader <<<'@Test public void t() throws Exception { Calc.swarm(); }'
    calc 'static void swarm() throws Exception {' \
        'for (int i = 0; i < 400; i++) new java.util.Timer(); Thread.sleep(5000); }'
    run -0 make j
    has "j: 0/1"
    [[ $output == *"more than 256 processes or threads"* || $output == *"native thread"* ]]
}

@test "helpers are compiled, data has its plain name, and the folder is writable" {
    java_lab 3 'j.consumes = support/Helper.java support/input.txt support/Calc.java' \
        'j.accepts = *.java *.txt' 'j.outputs = out/copy.txt'
    put support/Helper.java 'class Helper { static int one() { return 1; } }'
    put support/input.txt given
    put support/Calc.java 'public class Calc {}'
    grader <<'END'
@Test public void helper() { assertEquals(1, Helper.one()); }
@Test public void own() { assertEquals(3, Calc.add(1, Runner.two())); }
@Test public void files() throws Exception { Files.copy(Path.of("input.txt"), Path.of("out/copy.txt")); }
END
    put Runner.java 'class Runner { static int two() { return 2; } }'
    put Helper.java 'class Helper { static int one() { return 0; } }'
    put input.txt added
    run -0 make j
    is "$(scored)" "helper=1/1 own=1/1 files=1/1"
    is "$(<out/copy.txt)" given
}

@test "the working directory's files are resources, but the grader is not, and none is a class" {
    java_lab 4 'j.consumes = support/input.txt' 'j.accepts = *.java *.class'
    put support/input.txt given
    put Calc.java 'public class Calc { static int one() { return 0; } }'
    javac Calc.java
    calc 'static int one() { return 1; }'
    grader <<'END'
@Test public void own() throws Exception { assertEquals('g', Calc.class.getResourceAsStream("input.txt").read()); }
@Test public void system() { assertNotNull(ClassLoader.getSystemResource("input.txt")); }
@Test public void fresh() { assertEquals(1, Calc.one()); }
@Test public void closed() {
    for (String name : "Grader.class Grader.java checks/Grader.java ../checks/Grader.java".split(" "))
        assertNull(Calc.class.getResource(name));
}
END
    cp checks/Grader.java .
    run -0 make j CONFINE=yes
    is "$(scored)" "own=1/1 system=1/1 fresh=1/1 closed=1/1"
}

@test "the locale, a BOM, CRLF and old classes on CLASSPATH change no score" {
    java_lab 1
    put old/Calc.java 'public class Calc { static String say() { return ""; } }'
    javac old/Calc.java
    grader <<<'@Test public void t() { assertEquals("\u00e9 I 1.5 2", Calc.say()); }'
    calc 'static String say() {' \
        'return String.format("é %s %.1f %d", "i".toUpperCase(), 1.5, "é".getBytes().length); }'
    sed -i '1s/^/\xef\xbb\xbf/; s/$/\r/' Calc.java checks/Grader.java
    run -0 env LC_ALL=POSIX JAVA_TOOL_OPTIONS='-Duser.language=tr -Duser.country=TR' \
        CLASSPATH="$PWD/old" make j
    has "j: 1/1"
}

@test "a missing JDK or JUnit is a fault of the machine" {
    java_lab 1
    run -2 env JUNIT_CLASSPATH=/no/junit.jar make j
    has "Install junit4"
    run -2 env PATH="$ROOT/build/bin" grade-junit --points 1 checks/Grader.java
    has "Install a JDK"
}

# slow_jdk SECONDS: a JDK that spends so much more CPU time on each of two jobs of first use.
slow_jdk() {
    put jdk/javac
    put jdk/java '#!/bin/sh' 'case $* in *javac.Main* | *--list-modules*)' \
        "(ulimit -t $1; while :; do :; done) ;; esac" "exec $(command -v java) \"\$@\""
    chmod +x jdk/*
    PATH=$PWD/jdk:$PATH
} </dev/null

@test "the time that first use takes is not the student's" {
    slow_jdk 3
    java_lab 1 'j.timeout = 8'
    run -0 make j
    has "j: 1/1"
}

@test "a timeout too short for first use is a fault, not a zero" {
    slow_jdk 5
    java_lab 1 'j.timeout = 2'
    run -2 make j
    has "raise the step's \`timeout\`"
    is "$(jq -r .status eval/j.json)" error
}

@test "outside a step and without --points, the weights need total nothing in particular" {
    put Grader.java 'public class Grader { @org.junit.Test @Weight(3) public void passes() {} }'
    run -0 grade-junit Grader.java
    is "$(jq -c '[.score, .max_score]' <<<"$output")" '[3,3]'
}
