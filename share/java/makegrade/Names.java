package makegrade;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.ImportTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.util.TreeScanner;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;

/** How the grader's source names classes. It is read from syntax, which no student can change. */
final class Names extends TreeScanner<Void, Void> {
    /** The packages that are imported whole, and the grader's own. */
    final List<String> packages = new ArrayList<>(List.of("java.lang"));
    final Set<String> constructed = new HashSet<>();
    private final Set<String> used = new TreeSet<>();
    private final Set<String> settled = new HashSet<>();

    static String simple(String name) {
        return name.substring(name.lastIndexOf('.') + 1);
    }

    /**
     * Those that the grader neither defines nor imports by name: a student's class could be one.
     */
    Set<String> open() {
        used.removeAll(settled);
        return used;
    }

    /** Whether an open name could stand for the class with this full NAME. */
    boolean couldMean(String name) {
        int dot = name.lastIndexOf('.');
        return open().contains(simple(name))
            && packages.contains(name.substring(0, Math.max(0, dot)));
    }

    @Override
    public Void visitCompilationUnit(CompilationUnitTree tree, Void unused) {
        packages.add(Objects.toString(tree.getPackageName(), ""));
        scan(tree.getImports(), null);
        return scan(tree.getTypeDecls(), null);
    }

    @Override
    public Void visitImport(ImportTree tree, Void unused) {
        String name = tree.getQualifiedIdentifier().toString();
        if (name.endsWith(".*") && !tree.isStatic()) {
            packages.add(name.substring(0, name.length() - 2));
        }
        settled.add(simple(name));
        return null;
    }

    @Override
    public Void visitClass(ClassTree tree, Void unused) {
        settled.add(tree.getSimpleName().toString());
        return super.visitClass(tree, unused);
    }

    @Override
    public Void visitNewClass(NewClassTree tree, Void unused) {
        constructed.add(tree.getIdentifier().toString().split("<")[0]);
        return super.visitNewClass(tree, unused);
    }

    @Override
    public Void visitIdentifier(IdentifierTree tree, Void unused) {
        used.add(tree.getName().toString());
        return null;
    }
}
