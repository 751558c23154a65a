import static org.junit.Assert.assertEquals;

import java.util.List;
import org.junit.Test;

public class CountingGrader {
    private final WordCounter counter = new WordCounter();

    @Test
    @Weight(2)
    public void countsEachWord() {
        counter.add("Row, row, row your boat");
        assertEquals("count(\"row\")", 3, counter.count("row"));
        assertEquals("count(\"boat\")", 1, counter.count("boat"));
    }

    @Test
    public void anUnseenWordCountsZero() {
        counter.add("boat");
        assertEquals("count(\"oar\")", 0, counter.count("oar"));
    }

    @Test
    public void totalIncludesRepeatsAndEarlierTexts() {
        counter.add("to be or");
        counter.add("not to be");
        assertEquals("total()", 6, counter.total());
    }

    @Test
    @Weight(2)
    public void topPutsTheMostFrequentFirst() {
        counter.add("one three two three two three");
        assertEquals("top(2)", List.of("three", "two"), counter.top(2));
    }

    @Test
    @Weight(2)
    public void topBreaksTiesAlphabetically() {
        counter.add("pear fig apple plum");
        assertEquals("top(4)", List.of("apple", "fig", "pear", "plum"), counter.top(4));
    }

    @Test
    public void topStopsWhenTheWordsRunOut() {
        counter.add("alone");
        assertEquals("top(5)", List.of("alone"), counter.top(5));
    }

    @Test(expected = IllegalArgumentException.class)
    public void topRefusesANegativeNumber() {
        counter.top(-1);
    }
}
