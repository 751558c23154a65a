package makegrade;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A source file's names. They are read word by word, since the file may not compile. */
final class Source {
    private static final String WORD = "\\p{javaJavaIdentifierPart}++";
    private static final Pattern TOKEN = Pattern.compile("//[^\\r\\n]*+|(?s:/\\*.*?\\*/)"
        + "|\"\"\"(?s:[^\"\\\\]++|\\\\.|\"(?!\"\"))*+\"\"\"|\"(?:[^\"\\\\\\n]++|\\\\.)*+\""
        + "|'(?:[^'\\\\\\n]++|\\\\.)*+'|[{}]|\\.?" + WORD + "(?:\\." + WORD + ")*+(?:\\.\\*)?");
    private static final Set<String> DECLARING = Set.of("class", "interface", "enum", "record");

    final String path;
    final String text;

    /** Its package and a dot, or "". */
    String prefix = "";

    final List<String> topLevel = new ArrayList<>();
    final Set<String> declared = new HashSet<>();
    final Set<String> words = new HashSet<>();
    final Set<String> quoted = new HashSet<>();
    private final Set<String> imports = new HashSet<>();

    Source(String path, String text) {
        this.path = path;
        this.text = text;
        int depth = 0;
        String before = "";
        for (Matcher tokens = TOKEN.matcher(text); tokens.find();) {
            String token = tokens.group();
            if (token.startsWith("/")) {
                continue;
            }
            depth += token.equals("{") ? 1 : token.equals("}") ? -1 : 0;
            (token.startsWith("\"") ? quoted : words)
                .addAll(List.of(token.replace('"', '.').split("\\.")));
            if (before.equals("package")) {
                prefix = token + ".";
            } else if (before.equals("import")) {
                imports.add(token);
            } else if (DECLARING.contains(before)) {
                declared.add(token);
                if (depth == 0) {
                    topLevel.add(token);
                }
            }
            before = token;
        }
    }

    boolean isNamed(String name) {
        return ("/" + path).endsWith("/" + name + ".java");
    }

    /** SUFFIXES has, for the full name of a class, what to add wherever the file names it. */
    Source renamed(Map<String, String> suffixes) {
        StringBuilder renamed = new StringBuilder(text);
        for (Matcher tokens = TOKEN.matcher(text); tokens.find();) {
            for (String name : suffixes.keySet()) {
                int end = endOfName(tokens.group(), name);
                if (end > 0) {
                    int added = renamed.length() - text.length();
                    renamed.insert(tokens.start() + added + end, suffixes.get(name));
                    break;
                }
            }
        }
        return new Source(path, renamed.toString());
    }

    /** Where the class NAME ends, if TOKEN starts with it. JUnit 5 has strings like "NAME#rows". */
    private int endOfName(String token, String name) {
        String simple = Names.simple(name);
        if (token.startsWith("\"" + name + "#") || token.startsWith("\"" + name + "$")) {
            return 1 + name.length();
        }
        if ((token + ".").startsWith(simple + ".") && sees(name, simple)) {
            return simple.length();
        }
        return !name.equals(simple) && (token + ".").startsWith(name + ".") ? name.length() : 0;
    }

    private boolean sees(String name, String simple) {
        for (String imported : imports) {
            if (Names.simple(imported).equals(simple)) {
                return imported.equals(name);
            }
        }
        String home = name.substring(0, name.length() - simple.length());
        return home.equals(prefix) || imports.contains(home + "*");
    }
}
