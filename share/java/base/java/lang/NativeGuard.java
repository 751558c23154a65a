package java.lang;

/**
 * System and Runtime load libraries through here, on a JDK that cannot itself refuse native code.
 * Such code could read and write all of the JVM's memory.
 */
final class NativeGuard {
    private NativeGuard() {}

    static void load0(Object runtime, Class<?> caller, String path) {
        requireJdk(caller);
        ((Runtime) runtime).load0(caller, path);
    }

    static void loadLibrary0(Object runtime, Class<?> caller, String name) {
        requireJdk(caller);
        ((Runtime) runtime).loadLibrary0(caller, name);
    }

    private static void requireJdk(Class<?> caller) {
        ClassLoader loader = caller == null ? null : caller.getClassLoader();
        if (loader != null && loader != ClassLoader.getPlatformClassLoader()) {
            throw new IllegalCallerException("native code cannot be loaded during the tests");
        }
    }
}
