#include "platform/moodle.h"

/* <Full Name>_<id>_assignsubmission_file[_]/<file>, or the same as a flat prefix */
static struct ownership owner_of(const char *name)
{
    const char *mark = strstr(name, "_assignsubmission_"), *id = mark;
    while (mark && id > name && strchr(DIGITS, id[-1]))
        id--;
    if (!mark || id == mark || id == name || id[-1] != '_' ||
        memchr(name, '/', (size_t)(mark - name)))
        return (struct ownership){0};
    const char *file = mark + strlen("_assignsubmission_");
    file += strcspn(file, "_/");
    file += *file == '_';
    file += *file == '/';
    if (!*file)
        return (struct ownership){0};
    return (struct ownership){text_between(name, mark), text_between(id, mark),
                              text_between(name, id - 1), file};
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

/* A group's folder may bear the group's number, which can also be a participant's, so the names
 * are compared too. */
const struct platform moodle = {
    "moodle",
    owner_of,
    .title = "Moodle",
    .ids_described = "of Moodle's participant numbers, as the assignment's grading worksheet has",
    .id_heading = "Identifier",
    .id_in = participant_in,
    .name_heading = "Full name"};
