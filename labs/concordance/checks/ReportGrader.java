import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertThrows;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.Test;

public class ReportGrader {
    @Test
    @Weight(3)
    public void reportsTheTopWordsOfHarbor() throws IOException {
        WordReport.write("harbor.txt", "report.txt", 3);
        assertEquals("report.txt", List.of("the 7", "fog 3", "before 2"),
            Files.readAllLines(Path.of("report.txt")));
    }

    @Test
    @Weight(2)
    public void replacesAnOlderReport() throws IOException {
        Files.writeString(Path.of("tide.txt"), "ebb\nflow ebb");
        Files.writeString(Path.of("older.txt"), "a report from some other day\n");
        WordReport.write("tide.txt", "older.txt", 2);
        assertEquals(
            "older.txt", List.of("ebb 2", "flow 1"), Files.readAllLines(Path.of("older.txt")));
    }

    @Test
    public void aMissingInputThrowsIOException() {
        assertThrows(IOException.class, () -> WordReport.write("missing.txt", "unused.txt", 1));
    }

    @Test
    @Weight(2)
    public void extraCreditFindsTheLinesOfAWord() throws IOException {
        assertEquals("fog", List.of(1, 5), WordReport.linesWith("harbor.txt", "fog"));
        assertEquals("or", List.of(5), WordReport.linesWith("harbor.txt", "or"));
    }
}
