#include "platform/moodle.h"

#define PLUGIN_KIND "_assignsubmission_"

/* <name>_<number>_assignsubmission_<plugin>[_]/<file>, or the same as a flat prefix. The number is
 * a participant's or a group's, and the default group has none. */
static struct ownership owner_of(const char *name)
{
    const char *mark = strstr(name, PLUGIN_KIND), *id = mark;
    if (!mark || mark == name || memchr(name, '/', (size_t)(mark - name)))
        return (struct ownership){0};
    while (id > name && strchr(DIGITS, id[-1]))
        id--;
    bool numbered = id < mark && id > name && id[-1] == '_';
    const char *file = mark + strlen(PLUGIN_KIND);
    file += strcspn(file, "_/");
    file += *file == '_';
    file += *file == '/';
    if (!*file)
        return (struct ownership){0};
    return (struct ownership){text_between(name, mark), text_between(numbered ? id : mark, mark),
                              text_between(name, numbered ? id - 1 : mark), file};
}

/* Releases before 4.1 need the last underscore, and later ones accept it. */
char *moodle_feedback_name(const char *name, const char *number, const char *file)
{
    return format("%s_%s" PLUGIN_KIND "file_/%s", name, number, file);
}

/* The number in "Participant 123", in any language. A spreadsheet may have added ".0". */
static const char *participant_in(const char *cell)
{
    enum { SHORTEST_PREFIX = 4 };
    const char *number = cell + strcspn(cell, DIGITS), *end = number + strspn(number, DIGITS);
    bool whole = !*end || same(end, ".0") || same(end, ",0");
    return number - cell >= SHORTEST_PREFIX && whole && number + strspn(number, "0") < end ? number
                                                                                           : "";
}

const struct platform moodle = {
    "moodle",
    owner_of,
    .title = "Moodle",
    .ids_described = "of Moodle's participant numbers, as the assignment's grading worksheet has",
    .id_heading = "Identifier",
    .id_in = participant_in};
