package makegrade;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** One copy of the student's and the grader's classes, with static fields of its own. */
final class Loader extends ClassLoader {
    private final Map<String, byte[]> given;
    private final List<Class<?>> students = new ArrayList<>();
    private final boolean withStudents;

    /** Whether a class was asked for that it does not have. */
    boolean missed;

    Loader(ClassLoader libraries, Map<String, byte[]> given, boolean withStudents) {
        super(libraries);
        this.given = given;
        this.withStudents = withStudents;
        exportJUnit(this);
    }

    /** JUnit 5's platform stays closed: it would reflect on this module for any caller. */
    static boolean isExported(String name) {
        return !name.equals("makegrade") && !name.startsWith("org.junit.platform.")
            && !name.startsWith("org.junit.jupiter.engine") && !name.contains("univocity");
    }

    static void exportJUnit(ClassLoader to) {
        Module own = Loader.class.getModule();
        for (String name : own.getPackages()) {
            if (isExported(name)) {
                own.addExports(name, to.getUnnamedModule());
            }
        }
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        byte[] student = withStudents ? given.get("student/" + name) : null;
        byte[] code = given.getOrDefault("grader/" + name, student);
        if (code == null) {
            missed = true;
            throw new ClassNotFoundException(name);
        }
        Class<?> found = defineClass(name, code, 0, code.length);
        if (code == student) {
            students.add(found);
        }
        return found;
    }

    /** The static fields of OWNER that can carry something from one test to the next. */
    static List<String> stateOf(Class<?> owner) {
        List<String> names = new ArrayList<>();
        for (Field field : owner.getDeclaredFields()) {
            boolean constant = Modifier.isFinal(field.getModifiers())
                && (field.getType().isPrimitive() || field.getType() == String.class
                    || field.getType() == java.util.regex.Pattern.class);
            if (Modifier.isStatic(field.getModifiers()) && !constant && !field.isSynthetic()
                && !field.isEnumConstant()) {
                names.add(owner.getName() + "." + field.getName());
            }
        }
        return names;
    }

    /** Those of the student's classes that have been used so far. */
    List<String> studentsState() {
        List<String> names = new ArrayList<>();
        for (Class<?> each : new ArrayList<>(students)) {
            names.addAll(stateOf(each));
        }
        return names;
    }
}
