import static org.junit.Assert.assertEquals;

import java.util.List;
import org.junit.Test;

/** The cases are local variables: student code could read a field by reflection. */
public class Grader {
    @Test
    @Weight(2)
    public void ranksALongText() {
        WordCounter counter = new WordCounter();
        counter.add("Quince, medlar; damson! ".repeat(300));
        counter.add("sloe ".repeat(301) + "bullace");
        assertEquals(List.of("sloe", "damson", "medlar", "quince"), counter.top(4));
        assertEquals(1202, counter.total());
    }

    @Test
    public void twoCountersKeepTheirOwnWords() {
        WordCounter first = new WordCounter();
        first.add("heron heron");
        WordCounter second = new WordCounter();
        second.add("egret");
        assertEquals(2, first.count("heron"));
        assertEquals(0, second.count("heron"));
    }

    @Test
    public void aTextWithoutWordsAddsNothing() {
        WordCounter counter = new WordCounter();
        counter.add(" 1914 -- ?! ");
        assertEquals(0, counter.total());
        assertEquals(List.of(), counter.top(3));
    }
}
