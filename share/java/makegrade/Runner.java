package makegrade;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.math.BigInteger;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.runner.JUnitCore;
import org.junit.runner.Request;
import org.junit.runners.Parameterized.Parameters;

/**
 * Runs the grader, and prints one line: a seal, and the report. Student code can write to the same
 * descriptor, but cannot make the seal, whose key is held only in this closed module.
 */
public final class Runner {
    private Runner() {}

    private static final class Loader extends ClassLoader {
        private final Map<String, byte[]> given;
        boolean missed;

        Loader(Map<String, byte[]> given) {
            super(ClassLoader.getSystemClassLoader());
            this.given = given;
            Module own = Runner.class.getModule();
            for (String name : own.getPackages()) {
                if (!name.equals(Runner.class.getPackageName())) {
                    own.addExports(name, getUnnamedModule());
                }
            }
        }

        @Override
        protected Class<?> findClass(String name) throws ClassNotFoundException {
            byte[] code = given.get("class/" + name);
            if (code == null) {
                missed = true;
                throw new ClassNotFoundException(name);
            }
            return defineClass(name, code, 0, code.length);
        }
    }

    /**
     * A shutdown hook runs after System.exit but not after Runtime.halt, which tells them
     * apart.
     */
    private static final class ExitWatch extends Thread {
        private final byte[] line;

        ExitWatch(byte[] line) {
            this.line = line;
        }

        @Override
        public void run() {
            try {
                Wire.writeRaw(line);
            } catch (IOException closedByStudentCode) {
                // It is then reported as a halt.
            }
        }
    }

    /** The first argument names the grader's class; the rest, the others that are the lab's. */
    public static void main(String[] arguments)
        throws IOException, ClassNotFoundException, NoSuchAlgorithmException {
        Map<String, byte[]> given = Wire.readAll();
        byte[] key = given.remove("key");
        double due = Double.parseDouble(Wire.text(given.remove("due")));
        // Before student code can supply a provider of its own.
        MessageDigest seal = MessageDigest.getInstance("SHA-256");
        Loader loader = new Loader(given);
        Class<?> grader = Class.forName(arguments[0], false, loader);
        Report report = new Report(new Explainer(given.keySet(), arguments));
        Thread.currentThread().setContextClassLoader(loader);
        Runtime.getRuntime().addShutdownHook(new ExitWatch(sealed("{\"exited\":true}", seal, key)));
        System.setIn(new ByteArrayInputStream(new byte[0]));
        Wire.writeRaw(Wire.bytes("started\n"));
        try {
            run(grader, report);
            boolean studentsRows = !report.isPlanned(due) && rowsNeedStudent(loader, arguments);
            Wire.writeRaw(sealed(report.toJson(studentsRows), seal, key));
        } catch (RuntimeException | Error pastJUnit) {
            System.err.println(Explainer.kind(pastJUnit) + " stopped the tests");
        } finally {
            Runtime.getRuntime().halt(0); // a test that timed out may still be running
        }
    }

    private static void run(Class<?> grader, Report report) {
        org.junit.runner.Runner tests = Request.aClass(grader).getRunner();
        JUnitCore junit = new JUnitCore();
        report.plan(tests.getDescription());
        junit.addListener(report);
        junit.run(tests);
    }

    /**
     * Calls each @Parameters method again, without the student's classes. Merely watching LOADER
     * would not tell, since JUnit's reflection loads the type of every field and parameter.
     */
    private static boolean rowsNeedStudent(Loader loader, String[] gradersOwn) {
        Map<String, byte[]> own = new HashMap<>(loader.given);
        own.keySet().removeIf(
            name -> !List.of(gradersOwn).contains(name.replaceAll("^class/|\\$.*", "")));
        Loader alone = new Loader(own);
        for (String entry : own.keySet()) {
            try {
                listRows(loader.loadClass(entry.substring("class/".length())), alone);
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

    private static byte[] sealed(String json, MessageDigest seal, byte[] key) {
        seal.update(key);
        seal.update(Wire.bytes(json));
        String sum = new BigInteger(1, seal.digest(key)).setBit(256).toString(16).substring(1);
        return Wire.bytes("\n" + sum + " " + json + "\n");
    }
}
