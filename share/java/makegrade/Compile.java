package makegrade;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.util.JavacTask;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;

/**
 * Compiles the student's side, and then the grader against it, so that student code cannot name
 * the grader's constants. Reads "work/NAME", "grader/NAME", "Weight", "asked", "declared" and
 * perhaps "none-declared"; writes "started", and then the classes of the "student/" and the
 * "grader/" and perhaps "feeds", "errors" for the student, or a "fault" of the lab.
 */
public final class Compile {
    private static final int MOST_ERRORS = 10;
    private static final String MISFIT_HINT = "Check your classes' and methods' names, parameters "
        + "and return types against the instructions, and remove any `package` line that they do "
        + "not ask for.";
    private static final String FILE_NAME_HINT = "\nA file's name must match its public class. "
        + "Keep the file's name, and rename the class.";
    private static final String UNCLEAR_HINT = "`starts_from` does not name each class under test, "
        + "so the JDK's could be tested in place of a student's. If a class below is the student's, "
        + "add its file to `starts_from`. For the others, add the line to the grader:\n";

    private final JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
    private final Memory memory = new Memory(compiler.getStandardFileManager(null, null, null));
    private DiagnosticCollector<JavaFileObject> said;
    private final Map<String, byte[]> given;
    private final String classPath;

    private Compile(String classPath, Map<String, byte[]> given) {
        this.given = given;
        this.classPath = classPath;
    }

    public static void main(String[] arguments) throws IOException {
        Compile compile = new Compile(arguments[0], Wire.readAll());
        Wire.write("started", new byte[0]);
        compile.run();
    }

    /** Compiles a small lab, so that the JVM can list the classes that are worth archiving. */
    static void rehearse(String classPath) throws IOException {
        new Compile(classPath,
            Map.of("asked", new byte[0], "declared", new byte[0], "Weight",
                Wire.bytes("public @interface Weight { double value(); }"), "work/A.java",
                Wire.bytes("class A { static int f(int n) { while (n > 9) n /= 2; return n; } }"),
                "grader/B.java",
                Wire.bytes("import org.junit.*; public class B { @Test @Weight(1) public void t() {"
                    + "Assert.assertThrows(Error.class, () -> new java.util.ArrayList<>().add(A.f(1) + \"\")); } }")))
            .run();
    }

    private void run() throws IOException {
        List<Source> graders = sources("grader/");
        List<String> asked = List.of(Wire.text(given.get("asked")).split("\n"));
        String taken = takenFromStudent(graders, asked);
        if (!taken.isEmpty()) {
            Wire.write("fault", Wire.bytes(taken));
            return;
        }
        List<Source> work = sources("work/");
        if (!compiles(work, graders) && !compiles(Used.among(work, graders, asked), graders)) {
            Wire.write("errors", Wire.bytes(errors(true)));
            return;
        }
        Set<String> students = new HashSet<>(memory.classes.keySet());
        JavacTask grader = taskFor(underSecretNames(graders), true);
        Iterable<? extends CompilationUnitTree> units = grader.parse();
        if (!errors(true).isEmpty()) {
            Wire.write("fault", Wire.bytes(errors(true)));
            return;
        }
        Names names = new Names();
        names.scan(units, null);
        List<String> declared = List.of(Wire.text(given.get("declared")).split("\n"));
        String unclear = given.containsKey("none-declared") ? unclearImports(names, declared) : "";
        if (!unclear.isEmpty()) {
            Wire.write("fault", Wire.bytes(UNCLEAR_HINT + unclear));
            return;
        }
        String clashes = settleClashes(names, declared);
        if (!clashes.isEmpty()) {
            Wire.write("errors", Wire.bytes(clashes));
            return;
        }
        grader.generate();
        if (lacksLibrary()) {
            Wire.write("fault", Wire.bytes(errors(false) + "Name the library's jar after it."));
            return;
        }
        if (!errors(false).isEmpty()) {
            Wire.write("errors", Wire.bytes(errors(false) + MISFIT_HINT));
            return;
        }
        for (Source file : graders) {
            if (file.words.contains("setIn")) {
                Wire.write("feeds", new byte[0]);
            }
        }
        for (Memory.File file : memory.classes.values()) {
            Wire.write((students.contains(file.name) ? "student/" : "grader/") + file.name,
                file.content.toByteArray());
        }
    }

    private List<Source> sources(String side) {
        List<Source> sources = new ArrayList<>();
        for (String name : given.keySet()) {
            if (name.startsWith(side)) {
                sources.add(new Source(name.substring(side.length()), Wire.text(given.get(name))));
            }
        }
        return sources;
    }

    /** The tests would judge such a class, and never the student's. */
    private static String takenFromStudent(List<Source> graders, List<String> asked) {
        for (Source file : graders.subList(1, graders.size())) {
            for (String name : file.topLevel) {
                if (asked.contains(name + ".java") && file.prefix.equals(graders.get(0).prefix)) {
                    return file.path + " defines " + name + ", which the student is to write. "
                        + "Give it another name or package.";
                }
            }
        }
        return "";
    }

    /** Compiles WORK, and a Weight in each package of GRADERS. */
    private boolean compiles(List<Source> work, List<Source> graders) throws IOException {
        Map<String, Source> weights = new HashMap<>();
        for (Source grader : graders) {
            String line = grader.prefix.isEmpty()
                ? ""
                : "package " + grader.prefix.substring(0, grader.prefix.length() - 1) + ";";
            weights.put(line,
                new Source(grader.prefix.replace('.', '/') + "Weight.java",
                    line + Wire.text(given.get("Weight"))));
        }
        List<Source> sources = new ArrayList<>(weights.values());
        sources.addAll(work);
        memory.classes.clear();
        return taskFor(sources, false).call();
    }

    private static List<Source> underSecretNames(List<Source> graders) throws IOException {
        Map<String, String> suffixes = new HashMap<>();
        for (Source file : graders) {
            for (String name : file.topLevel) {
                suffixes.put(file.prefix + name, Secret.suffix());
            }
        }
        List<Source> renamed = new ArrayList<>();
        for (Source file : graders) {
            renamed.add(file.renamed(suffixes));
        }
        return renamed;
    }

    private boolean lacksLibrary() {
        return errors(false).matches(
            "(?s).*package org\\.(junit|hamcrest|assertj|mockito)\\S* does not exist.*");
    }

    private JavacTask taskFor(List<Source> files, boolean graders) throws IOException {
        List<Memory.File> sources = new ArrayList<>();
        for (Source file : files) {
            Memory.File source = new Memory.File(file.path, JavaFileObject.Kind.SOURCE);
            source.content.write(Wire.bytes(file.text));
            source.fitsAnyClass = graders;
            sources.add(source);
        }
        said = new DiagnosticCollector<>();
        List<String> options = List.of(
            "-proc:none", "-g", "-nowarn", "-XDstringConcat=inline", "-classpath", classPath);
        return (JavacTask) compiler.getTask(
            Writer.nullWriter(), memory, said, options, null, sources);
    }

    /** Checked for every submission, since one that omits Stack.java shows no clash. */
    private String unclearImports(Names names, List<String> declared) throws IOException {
        String imports = "";
        for (String name : names.open()) {
            String home = declared.contains(name) ? "" : libraryOf(name, names);
            if (isJdks(home) && !home.equals("java.lang")) {
                imports += "import " + home + "." + name + ";\n";
            }
        }
        return imports;
    }

    /**
     * Where a student's class and a library's share a name, the grader gets the student's if the
     * lab declares it. An extra Math or Test is hidden from the grader. An extra Stack may be the
     * class under test or a way to rig the tests, so neither is run. Returns the errors.
     */
    private String settleClashes(Names names, List<String> declared) throws IOException {
        String errors = "";
        Set<String> defined = new HashSet<>();
        for (String name : memory.classes.keySet()) {
            defined.add(names.couldMean(name) ? Names.simple(name) : "");
        }
        for (String name : declared) {
            if (names.open().contains(name) && !defined.contains(name)
                && !libraryOf(name, names).isEmpty()) {
                errors += name + ".java must define the class " + name
                    + ", in the package that the instructions give, if any.\n";
            }
        }
        for (String name : memory.classes.keySet()) {
            String simple = Names.simple(name);
            String home =
                names.couldMean(name) && !declared.contains(simple) ? libraryOf(simple, names) : "";
            if (home.equals("java.lang") ? names.constructed.contains(simple) : isJdks(home)) {
                errors += "The tests cannot tell your class " + name + " from " + home + "."
                    + simple + ". Rename yours. If the instructions ask for that name, tell your "
                    + "instructor to add its file to `starts_from`.\n";
            }
            if (!home.isEmpty() || Set.of("java", "javax", "org", "junit").contains(simple)) {
                memory.hidden.add(name);
            }
        }
        return errors;
    }

    private static boolean isJdks(String home) {
        return !home.isEmpty() && !home.matches("(junit|org.junit|org.hamcrest|org.assertj)\\b.*");
    }

    /** The package imported whole that has a class NAME, or "". */
    private String libraryOf(String name, Names names) throws IOException {
        for (String home : names.packages) {
            if (!home.isEmpty() && isLibraryClass(home + "." + name)) {
                return home;
            }
        }
        return "";
    }

    private boolean isLibraryClass(String name) throws IOException {
        return ClassLoader.getPlatformClassLoader().getResource(name.replace('.', '/') + ".class")
            != null
            || memory.getJavaFileForInput(
                   StandardLocation.CLASS_PATH, name, JavaFileObject.Kind.CLASS)
            != null;
    }

    /** Without QUOTING there is no line of source, since the grader's holds the secret cases. */
    private String errors(boolean quoting) {
        List<String> errors = new ArrayList<>();
        for (Diagnostic<? extends JavaFileObject> each : said.getDiagnostics()) {
            String text =
                quoting ? each.toString() : "in the tests: " + each.getMessage(Locale.ROOT);
            if ("compiler.err.class.public.should.be.in.file".equals(each.getCode())) {
                text += FILE_NAME_HINT;
            }
            if (each.getKind() == Diagnostic.Kind.ERROR && errors.size() < MOST_ERRORS
                && !errors.contains(text + "\n")) {
                errors.add(text + "\n");
            }
        }
        return Secret.plain(String.join("", errors));
    }
}
