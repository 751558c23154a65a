import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;

class TemporaryFiles {
    public static void main(String[] args) throws Exception {
        File file = File.createTempFile("notes", ".txt");
        file.deleteOnExit();
        Path link = Files.createSymbolicLink(Path.of("notes"), file.toPath());
        Files.writeString(link, "text");
        assert file.length() == 4 && !System.getProperty("user.name").equals("?");
        System.out.println("ok");
    }
}
