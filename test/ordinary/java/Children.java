import java.util.stream.IntStream;

class Children {
    public static void main(String[] args) throws Exception {
        Process child = new ProcessBuilder("sleep", "60").start();
        assert IntStream.range(0, 1000).parallel().sum() == 499_500;
        child.destroy();
        assert child.waitFor() == 143;
        System.out.println("ok");
    }
}
