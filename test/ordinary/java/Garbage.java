import java.util.ArrayDeque;

class Garbage {
    public static void main(String[] args) throws Exception {
        // Two gigabytes in all, of which 50 MB are in use at a time.
        ArrayDeque<byte[]> recent = new ArrayDeque<>();
        for (int i = 0; i < 20_000; i++) {
            recent.add(new byte[100_000]);
            if (recent.size() > 500) {
                recent.remove();
            }
        }
        System.out.println("ok");
    }
}
