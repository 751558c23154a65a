/** What a test is worth. It is compiled beside the grader, so that it needs no import. */
@java.lang.annotation.Retention(java.lang.annotation.RetentionPolicy.RUNTIME)
@java.lang.annotation.Target(java.lang.annotation.ElementType.METHOD)
public @interface Weight {
    double value();
}
