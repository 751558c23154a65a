import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Remembers how often each word has been seen. */
public class WordCounter {
    // BEGIN SOLUTION
    private final Map<String, Integer> counts = new HashMap<>();
    // STUB: // TODO: add the fields that you need.
    // END SOLUTION

    /** Counts each word of the text, on top of those counted before. Use Words.split. */
    public void add(String text) {
        // BEGIN SOLUTION
        for (String word : Words.split(text)) {
            counts.merge(word, 1, Integer::sum);
        }
        // STUB: // TODO: replace the next line with your code.
        // STUB: throw new UnsupportedOperationException("add is not written yet");
        // END SOLUTION
    }

    /** How often the word, given in lower case, has been seen: 0 if never. */
    public int count(String word) {
        // BEGIN SOLUTION
        return counts.getOrDefault(word, 0);
        // STUB: // TODO: replace the next line with your code.
        // STUB: throw new UnsupportedOperationException("count is not written yet");
        // END SOLUTION
    }

    /** How many words have been seen, repeats included. */
    public int total() {
        // BEGIN SOLUTION
        return counts.values().stream().mapToInt(Integer::intValue).sum();
        // STUB: // TODO: replace the next line with your code.
        // STUB: throw new UnsupportedOperationException("total is not written yet");
        // END SOLUTION
    }

    /**
     * The n most frequent words, most frequent first, or all of them if there are fewer. Words
     * with equal counts are in the order of String.compareTo.
     *
     * @throws IllegalArgumentException if n is negative
     */
    public List<String> top(int n) {
        // BEGIN SOLUTION
        if (n < 0) {
            throw new IllegalArgumentException("n is negative: " + n);
        }
        List<String> words = new ArrayList<>(counts.keySet());
        words.sort(Comparator.comparing(this::count).reversed().thenComparing(word -> word));
        return words.subList(0, Math.min(n, words.size()));
        // STUB: // TODO: replace the next line with your code.
        // STUB: throw new UnsupportedOperationException("top is not written yet");
        // END SOLUTION
    }
}
