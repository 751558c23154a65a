#include "checkers/calls/objdump.h"

char *symbol_in(const char *word)
{
    const char *mangled = *word == '.' ? strstr(word, "._Z") : NULL;
    word = mangled ? mangled + 1 : word;
#ifdef __APPLE__
    word += *word == '_';
#endif
    return substring(word, strcspn(word, "+-@]"));
}

static const char *place_in_work(const char *work, const char *line)
{
    line += starts_with(line, format("%s/", work)) ? strlen(work) + 1 : 0;
    return path_inside(list_split(replaced(line, " (discriminator", "\n"), "\n").items[0]);
}

/* LLVM's objdump, which is a Mac's, writes the relocations among indented instructions, under
 * "ADDRESS <FUNCTION>:", and the places as comments. */
struct list objdump_relocations(struct list lines, const char *work)
{
    static const char heading[] = "RELOCATION RECORDS FOR [";
    const char *section = "", *place = NULL;
    struct list found = {0};
    FOR_EACH (char, line, lines) {
        struct list words = list_words(line);
        if (starts_with(line, heading)) {
            section = line + strlen(heading);
            place = NULL;
        } else if (words.count == 2 && ends_with(line, ">:")) {
            section = replaced(replaced(words.items[1], "<", ""), ">:", "");
            place = NULL;
        } else if (words.count == 3 && strspn(words.items[0], "0123456789abcdef") >= 8) {
            const char *target = symbol_in(words.items[2]);
            if (!starts_with(section, ".debug") && !starts_with(section, ".eh_frame"))
                list_add(&found, NEW(struct relocation, symbol_in(section), target, place));
        } else if (*line != ' ' && strchr(line, ':') && !ends_with(line, ":")) {
            place = place_in_work(work, line + strspn(line, "; "));
        }
    }
    return found;
}
