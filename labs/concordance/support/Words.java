import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Given to you. The tests always use this file as it was handed out. */
public final class Words {
    private static final Pattern WORD = Pattern.compile("\\p{L}+('\\p{L}+)*");

    private Words() {}

    /** The words of the text in order, in lower case: "Don't stop!" gives [don't, stop]. */
    public static List<String> split(String text) {
        return WORD.matcher(text.toLowerCase(Locale.ROOT))
            .results()
            .map(match -> match.group())
            .collect(Collectors.toList());
    }
}
