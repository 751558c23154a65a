import static org.junit.Assert.assertEquals;

import org.junit.Test;

public class LargerTest {
    @Test
    @Weight(5)
    public void theFirstIsLarger() {
        assertEquals(7, Larger.of(7, 3));
    }

    @Test
    @Weight(5)
    public void theSecondIsLarger() {
        assertEquals(-2, Larger.of(-5, -2));
    }
}
