package makegrade;

import java.lang.invoke.MethodHandles;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Member;
import java.lang.reflect.Method;

/**
 * JUnit's reflection comes through here. It opens and calls whatever method it is handed, with the
 * rights of this module, and student code can hand it one too.
 */
public final class ReflectionGuard {
    static final String CALLS = "java/lang/reflect/\\w+\\.(invoke|setAccessible)";

    private ReflectionGuard() {}

    public static Object invoke(Object method, Object target, Object[] arguments)
        throws IllegalAccessException, InvocationTargetException {
        Method called = (Method) method;
        Class<?> owner = called.getDeclaringClass();
        if (owner.getModule() == ReflectionGuard.class.getModule()) {
            if (!owner.isAnnotation() && !Loader.isExported(owner.getPackageName())) {
                throw new IllegalAccessException(owner.getName() + " is closed");
            }
        } else if (owner.getModule().isNamed()) {
            MethodHandles.publicLookup().unreflect(called); // refuses any that asks who calls it
        }
        return called.invoke(target, arguments);
    }

    /** JUnit 5 constructs its own extensions this way, and hands those constructors to nobody. */
    public static void setAccessible(Object member, boolean open) {
        if (member instanceof Constructor
            || !((Member) member).getDeclaringClass().getModule().isNamed()) {
            ((AccessibleObject) member).setAccessible(open);
        }
    }
}
