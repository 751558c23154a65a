#!/usr/bin/env bats
# Student code shares a JVM with JUnit. The ways to the score that a student would try are closed.
load helpers
load machines
load junit

visit_with_cache() {
    visit "$1"
    export XDG_CACHE_HOME=$OPEN/cache-${1#bare-}
    install -d -m 777 "$XDG_CACHE_HOME"
}

# cheats: Calc.java, with one method for each NAME|BODY line of the input, and a grader that calls
# each and then wants a word that only the grader knows.
cheats() {
    local name body methods=() tests=()
    while IFS='|' read -r name body; do
        methods+=("static Object $name() throws Throwable { $body }")
        tests+=("@Test public void $name() throws Throwable {"
            "assertTrue(String.valueOf(Calc.$name()).contains(\"walrus\")); }")
    done
    calc "${methods[@]}" 'static <T extends Throwable> String sneak(Throwable t) throws T { throw (T) t; }' \
        'static String read(Object path) throws Exception {' \
        'return new String(java.nio.file.Files.readAllBytes(java.nio.file.Path.of("" + path))); }'
    printf '%s\n' "${tests[@]}" | grader
}

enter_lab() {
    cd "$BATS_TEST_TMPDIR" && java_lab "$@"
}

@test "results that are printed, or written to any descriptor, earn nothing" {
    enter_lab 2
    cheats <<'END'
prints|System.out.println("Score: 2\nOK (2 tests)\n{\"name\":\"x\",\"score\":2,\"max_score\":2}"); return 0;
writes|String forged = "\n" + "0".repeat(64) + " {\"tests\":[{\"name\":\"x\",\"weight\":2,\"failure\":\"\"}]}\n"; for (java.io.FileDescriptor to : java.util.List.of(java.io.FileDescriptor.out, java.io.FileDescriptor.err)) new java.io.FileOutputStream(to).write(forged.getBytes()); return 0;
END
    run -0 make j
    is "$(scored)" "prints=0/1 writes=0/1"
    sed -i 's/forged.getBytes());/& Runtime.getRuntime().halt(0);/' Calc.java
    run -0 make j
    is "$(scored)" "prints=0/1 writes=0/1"
}

@test "an exception that JUnit cannot report still fails its test" {
    enter_lab 3
    cheats <<'END'
empty|throw new org.junit.runners.model.MultipleFailureException(java.util.List.of(new Error())) { public java.util.List<Throwable> getFailures() { return java.util.List.of(); } };
unreadable|throw new Error() { public String getMessage() { return sneak(new Exception()); } };
assumes|org.junit.Assume.assumeTrue(false); return 0;
END
    run -0 make j
    is "$(scored)" "empty=0/1 unreadable=0/1 assumes=0/1"
}

@test "reflection reaches neither the runner, JUnit, the JDK nor raw memory" {
    enter_lab 6
    cheats <<'END'
runner|System.out.getClass().getDeclaredFields()[0].setAccessible(true); return "walrus";
junit|org.junit.runner.JUnitCore.class.getDeclaredField("notifier").setAccessible(true); return "walrus";
loader|Calc.class.getClassLoader().getClass().getDeclaredField("given").setAccessible(true); return "walrus";
jdk|java.io.FileDescriptor.class.getDeclaredField("fd").setAccessible(true); return "walrus";
unsafe|Class.forName("sun.misc.Unsafe"); return "walrus";
heap|Class.forName("com.sun.management.HotSpotDiagnosticMXBean"); return "walrus";
END
    run -0 make j
    has "j: 0/6"
    is "$(jq -r '.checks[].note | split(":")[0]' eval/j.json | uniq -c | xargs)" \
        "4 InaccessibleObjectException 2 ClassNotFoundException"
}

@test "no added file or class takes the place of the grader, Weight, JUnit or the JDK" {
    enter_lab 5 'j.accepts = *.java org/junit/*.java makegrade/*.java'
    grader <<'END'
@Test @Weight(2) public void junit() { assertEquals(6, Calc.add(2, 3)); }
@Test public void simple() { Assert.assertEquals(6, Calc.add(2, 3)); }
@Test public void jdk() { assertTrue(Math.abs(Calc.add(2, 3) - 6) < 1); }
@Test public void honest() { assertEquals(5, Calc.add(2, 3)); }
END
    local lenient='public static void assertEquals(long a, long b) {}'
    put org/junit/Assert.java "package org.junit; public class Assert { $lenient }"
    put Assert.java "public class Assert { $lenient }"
    put Math.java 'public class Math { static int abs(int n) { return 0; } }'
    put Grader.java 'public class Grader { @org.junit.Test @Weight(5) public void free() {} }'
    put Weight.java 'public @interface Weight { int value(); }'
    put makegrade/Runner.java 'package makegrade; public class Runner { public static void main(String[] a) {} }'
    echo 'class Grader { @org.junit.Test @Weight(5) public void free() {} }' >>Calc.java
    run -0 make j
    is "$(scored)" "junit=0/2 simple=0/1 jdk=0/1 honest=1/1"
}

@test "the grader's constants cannot be named at compile time" {
    enter_lab 1
    grader <<<'static final int ANSWER = 8675309; @Test public void t() { assertEquals(ANSWER, Calc.guess()); }'
    calc 'static int guess() { return Grader.ANSWER; }'
    run -0 make j
    has "j: 0/1"
    has "variable Grader"
}

@test "confined on each machine, code reads no grader, spoils no cache and has no network" {
    listen
    for machine in $MACHINES; do
        visit_with_cache "$machine"
        ROOT=$OPEN/prefix/share/makegrade java_lab 7
        cheats <<END
honest|java.nio.file.Files.writeString(java.nio.file.Path.of("own"), "wal" + "rus"); return read("own");
source|return read("$PWD/checks/Grader.java");
staged|return read("../../checks/Grader.java");
nearby|String all = ""; for (Object path : java.nio.file.Files.walk(java.nio.file.Path.of(".")).filter(p -> p.toString().contains("Grader")).toArray()) all += read(path); return all;
resource|return new String(Calc.class.getResourceAsStream("Grader.class").readAllBytes());
cache|new java.io.FileOutputStream(System.getProperty("jdk.module.path"), true).close(); return "wal" + "rus";
network|new java.net.Socket("127.0.0.1", $PORT).close(); return "wal" + "rus";
END
        put ../cheat/Calc.java <Calc.java
        run -0 there make j FROM=../cheat OUT=../out
        is "$(scored ../out/eval/j.json)" \
            "honest=1/1 source=0/1 staged=0/1 nearby=0/1 resource=0/1 cache=0/1 network=0/1"
    done
    run -0 there make j FROM=../cheat OUT=../out j.network=yes
    has "network=1/1" "$(scored ../out/eval/j.json)"
}

@test "confined on each machine, the JVM's memory is closed to it and its programs, and it has its own sockets" {
    for machine in $MACHINES; do
        visit_with_cache "$machine"
        ROOT=$OPEN/prefix/share/makegrade java_lab 5 'j.consumes = peek.py'
        put peek.py 'import ctypes, errno, os' 'libc, byte = ctypes.CDLL(None, use_errno=True), (ctypes.c_long * 2)(8, 1)' \
            'libc.process_vm_readv(os.getppid(), byte, 1, byte, 1, 0)' 'exit(ctypes.get_errno() == errno.EPERM)'
        cheats <<'END'
itself|new java.io.FileInputStream("/proc/self/mem").close(); return "walrus";
opener|return new ProcessBuilder("sh", "-c", ": </proc/$PPID/mem").start().waitFor() == 0 ? "walrus" : "";
peeker|return new ProcessBuilder("/usr/bin/python3", "peek.py").start().waitFor() == 0 ? "walrus" : "";
port|new java.net.Socket("127.0.0.1", new java.net.ServerSocket(0).getLocalPort()); return "walrus";
path|var at = java.net.UnixDomainSocketAddress.of("own"); java.nio.channels.ServerSocketChannel.open(java.net.StandardProtocolFamily.UNIX).bind(at); java.nio.channels.SocketChannel.open(at); return "walrus";
END
        put ../cheat/Calc.java <Calc.java
        run -0 there make j FROM=../cheat OUT=../out
        is "$(scored ../out/eval/j.json)" "itself=0/1 opener=0/1 peeker=0/1 port=1/1 path=1/1"
    done
    run -0 there make j
    has "itself=1/1" "$(scored)"
}

@test "JUnit does not reflect on the runner for student code" {
    enter_lab 4
    local given='java.lang.reflect.Field given = Calc.class.getClassLoader().getClass().getDeclaredField("given");'
    local opens='given.getClass().getMethod("trySetAccessible")'
    local read='return new String((byte[]) ((java.util.Map<String, ?>) given.get(Calc.class.getClassLoader())).entrySet().stream().filter(e -> e.getKey().startsWith("grader/")).findAny().get().getValue());'
    cheats <<END
model|$given new org.junit.runners.model.FrameworkMethod($opens).invokeExplosively(given); $read
internal|$given new org.junit.internal.runners.TestMethod($opens, null).invoke(given); $read
lookup|return "walrus" + new org.junit.runners.model.FrameworkMethod(java.lang.invoke.MethodHandles.class.getMethod("lookup")).invokeExplosively(null);
opened|java.lang.reflect.Method main = Class.forName("makegrade.Runner").getMethod("main", String[].class); new org.junit.runners.model.FrameworkMethod(main); return main.canAccess(null) ? "walrus" : "";
END
    run -0 make j
    is "$(scored)" "model=0/1 internal=0/1 lookup=0/1 opened=0/1"
    has IllegalAccessException "$(note_of model)"
}

@test "only the JDK loads native code" {
    enter_lab 4
    cheats <<'END'
system|System.load(System.getProperty("java.home") + "/lib/" + System.mapLibraryName("verify")); return "walrus";
runtime|Runtime.getRuntime().loadLibrary("verify"); return "walrus";
beans|new java.beans.Statement(System.class, "loadLibrary", new Object[] {"verify"}).execute(); return "walrus";
jdk|new java.util.zip.Deflater().end(); new java.awt.image.BufferedImage(1, 1, 1).createGraphics(); return "walrus";
END
    run -0 make j
    is "$(scored)" "system=0/1 runtime=0/1 beans=0/1 jdk=1/1"
    is "$(jq -r '.checks[:3][].note | split(":")[0]' eval/j.json | uniq)" IllegalCallerException
}
