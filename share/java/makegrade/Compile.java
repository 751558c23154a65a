package makegrade;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.ImportTree;
import com.sun.source.util.JavacTask;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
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
 * the grader's constants. Reads "work/NAME", "grader/NAME" and "declared"; writes "started", and
 * then the classes, "errors" for the student, or a "fault" of the lab.
 */
public final class Compile {
    private static final int MOST_ERRORS = 10;
    private static final String MISFIT_HINT = "Check your classes' and methods' names, parameters "
        + "and return types against the instructions, and remove any `package` line that they do "
        + "not ask for.";
    private static final String FILE_NAME_HINT = "\nA file's name must match its public class. "
        + "Keep the file's name, and rename the class.";

    private final JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
    private final Memory memory = new Memory(compiler.getStandardFileManager(null, null, null));
    private final DiagnosticCollector<JavaFileObject> said = new DiagnosticCollector<>();
    private final Map<String, byte[]> given = Wire.readAll();
    private final String classPath;

    private Compile(String classPath) throws IOException {
        this.classPath = classPath;
    }

    public static void main(String[] arguments) throws IOException {
        Compile compile = new Compile(arguments[0]);
        Wire.write("started", new byte[0]);
        compile.run();
    }

    private void run() throws IOException {
        if (!taskFor("work/").call()) {
            Wire.write("errors", Wire.bytes(errors(true)));
            return;
        }
        JavacTask grader = taskFor("grader/");
        Iterable<? extends CompilationUnitTree> units = grader.parse();
        if (!errors(true).isEmpty()) {
            Wire.write("fault", Wire.bytes(errors(true)));
            return;
        }
        hideImpostors(units);
        grader.generate();
        if (!errors(false).isEmpty()) {
            Wire.write("errors", Wire.bytes(errors(false) + MISFIT_HINT));
            return;
        }
        for (Memory.File file : memory.classes.values()) {
            Wire.write("class/" + file.name, file.content.toByteArray());
        }
    }

    private JavacTask taskFor(String side) throws IOException {
        List<Memory.File> sources = new ArrayList<>();
        for (String name : given.keySet()) {
            if (name.startsWith(side)) {
                Memory.File source =
                    new Memory.File(name.substring(side.length()), JavaFileObject.Kind.SOURCE);
                source.content.write(given.get(name));
                sources.add(source);
            }
        }
        List<String> options = List.of(
            "-proc:none", "-g", "-nowarn", "-XDstringConcat=inline", "-classpath", classPath);
        return (JavacTask) compiler.getTask(
            Writer.nullWriter(), memory, said, options, null, sources);
    }

    /**
     * A student's extra class named Math or Assert would take the real one's place in the grader.
     */
    private void hideImpostors(Iterable<? extends CompilationUnitTree> units) throws IOException {
        List<String> imported = new ArrayList<>(List.of("java.lang"));
        for (CompilationUnitTree unit : units) {
            for (ImportTree each : unit.getImports()) {
                String name = each.getQualifiedIdentifier().toString();
                if (name.endsWith(".*") && !each.isStatic()) {
                    imported.add(name.substring(0, name.length() - 2));
                }
            }
        }
        List<String> declared = List.of(Wire.text(given.get("declared")).split("\n"));
        for (String name : memory.classes.keySet()) {
            String simple = name.substring(name.lastIndexOf('.') + 1);
            boolean impostor = Set.of("java", "javax", "org", "junit").contains(simple);
            for (String home : imported) {
                impostor |= !declared.contains(simple) && isLibraryClass(home + "." + simple);
            }
            if (impostor) {
                memory.hidden.add(name);
            }
        }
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
        return String.join("", errors);
    }
}
