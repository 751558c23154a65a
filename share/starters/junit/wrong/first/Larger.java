public class Larger {
    public static int of(int a, int b) {
        return a;
    }
}
