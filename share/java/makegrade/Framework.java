package makegrade;

import java.util.List;

/** A version of JUnit. */
interface Framework {
    /** Tells the report of the tests of these classes, and returns them, a list for each class. */
    List<List<Report.Test>> plan(List<Class<?>> classes) throws ClassNotFoundException;

    /** Runs TESTS, which are of one class, on the copy of it that is given. */
    void run(Class<?> owner, List<Report.Test> tests);
}
