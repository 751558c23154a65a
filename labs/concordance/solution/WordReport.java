import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Reports on a text file. */
public class WordReport {
    /** Replaces the output file with a line "WORD COUNT" for each of the input's top n words. */
    public static void write(String input, String output, int n) throws IOException {
        // BEGIN SOLUTION
        WordCounter counter = new WordCounter();
        counter.add(Files.readString(Path.of(input)));
        List<String> report = new ArrayList<>();
        for (String word : counter.top(n)) {
            report.add(word + " " + counter.count(word));
        }
        Files.write(Path.of(output), report);
        // STUB: // TODO: replace the next line with your code.
        // STUB: throw new UnsupportedOperationException("write is not written yet");
        // END SOLUTION
    }

    /** Extra credit: the numbers of the lines that hold the word, from 1, each number once. */
    public static List<Integer> linesWith(String input, String word) throws IOException {
        // BEGIN SOLUTION
        List<String> lines = Files.readAllLines(Path.of(input));
        List<Integer> numbers = new ArrayList<>();
        for (int i = 0; i < lines.size(); i++) {
            if (Words.split(lines.get(i)).contains(word)) {
                numbers.add(i + 1);
            }
        }
        return numbers;
        // STUB: // TODO: replace the next line with your code.
        // STUB: throw new UnsupportedOperationException("linesWith is not written yet");
        // END SOLUTION
    }

    public static void main(String[] arguments) throws IOException {
        write(arguments[0], "report.txt", 10);
    }
}
