public class Larger {
    public static int of(int a, int b) {
        // BEGIN SOLUTION
        return a > b ? a : b;
        // STUB: throw new UnsupportedOperationException("of is not written yet");
        // END SOLUTION
    }
}
