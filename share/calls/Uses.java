import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.ImportTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreePathScanner;
import com.sun.source.util.Trees;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.ToolProvider;

/**
 * Prints what Java files take from outside themselves: a name, a tab and FILE:LINE. The arguments
 * are javac's options, "--" and the files. The compiler's own tree says which class declares an
 * inherited method, which a class file does not.
 */
final class Uses extends TreePathScanner<Void, Void> {
    private static final Set<Tree.Kind> REFERENCES =
        Set.of(Tree.Kind.IDENTIFIER, Tree.Kind.MEMBER_SELECT, Tree.Kind.MEMBER_REFERENCE);

    private final JavacTask task;
    private final Trees trees;
    private final CompilationUnitTree unit;
    private final Set<JavaFileObject> ownFiles;

    private Uses(JavacTask task, CompilationUnitTree unit, Set<JavaFileObject> ownFiles) {
        this.task = task;
        this.trees = Trees.instance(task);
        this.unit = unit;
        this.ownFiles = ownFiles;
    }

    @Override
    public Void visitImport(ImportTree tree, Void nothing) {
        return null;
    }

    @Override
    public Void scan(Tree tree, Void nothing) {
        if (tree != null && REFERENCES.contains(tree.getKind())) {
            long position = trees.getSourcePositions().getStartPosition(unit, tree);
            Element element = trees.getElement(new TreePath(getCurrentPath(), tree));
            if (element != null && position >= 0 && !isOwn(element))
                report(element,
                    unit.getSourceFile().getName() + ":"
                        + unit.getLineMap().getLineNumber(position));
        }
        return super.scan(tree, nothing);
    }

    private static TypeElement classOf(Element element) {
        while (element != null && !(element instanceof TypeElement))
            element = element.getEnclosingElement();
        return (TypeElement) element;
    }

    private boolean isOwn(Element element) {
        TypeElement type = classOf(element);
        TreePath path = type == null ? null : trees.getPath(type);
        return type == null
            || path != null && ownFiles.contains(path.getCompilationUnit().getSourceFile());
    }

    private void report(Element element, String place) {
        TypeElement type = classOf(element);
        String name = type.getQualifiedName().toString();
        for (int dot = name.indexOf('.'); dot >= 0; dot = name.indexOf('.', dot + 1))
            System.out.println(name.substring(0, dot) + "\t" + place);
        print(type, "", place);
        if (element != type)
            print(type, "." + element.getSimpleName(), place);
        if (element instanceof ExecutableElement)
            reportOverridden((ExecutableElement) element, type.asType(), place);
    }

    /** A call of ArrayList.sort is one of List.sort too. */
    private void reportOverridden(ExecutableElement method, TypeMirror type, String place) {
        for (TypeMirror above : task.getTypes().directSupertypes(type)) {
            TypeElement parent = (TypeElement) task.getTypes().asElement(above);
            for (ExecutableElement other : ElementFilter.methodsIn(parent.getEnclosedElements()))
                if (task.getElements().overrides(method, other, classOf(method)))
                    print(parent, "." + method.getSimpleName(), place);
            reportOverridden(method, above, place);
        }
    }

    private static void print(TypeElement type, String member, String place) {
        System.out.println(type.getQualifiedName() + member + "\t" + place);
        System.out.println(type.getSimpleName() + member + "\t" + place);
    }

    public static void main(String[] arguments) throws IOException {
        List<String> words = List.of(arguments);
        int divide = words.indexOf("--");
        List<String> options = new ArrayList<>(List.of("-proc:none", "-cp", "."));
        options.addAll(words.subList(0, divide));
        JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
        var problems = new DiagnosticCollector<JavaFileObject>();
        var manager = compiler.getStandardFileManager(problems, null, StandardCharsets.UTF_8);
        var files = manager.getJavaFileObjectsFromStrings(words.subList(divide + 1, words.size()));
        JavacTask task =
            (JavacTask) compiler.getTask(null, manager, problems, options, null, files);
        List<CompilationUnitTree> units = new ArrayList<>();
        task.parse().forEach(units::add);
        task.analyze();
        for (Diagnostic<?> problem : problems.getDiagnostics())
            if (problem.getKind() == Diagnostic.Kind.ERROR) {
                System.err.println(problem);
                System.exit(1);
            }
        Set<JavaFileObject> own = new HashSet<>();
        units.forEach(unit -> own.add(unit.getSourceFile()));
        for (CompilationUnitTree unit : units)
            new Uses(task, unit, own).scan(new TreePath(unit), null);
    }
}
