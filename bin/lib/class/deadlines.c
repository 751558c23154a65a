#include "class/deadlines.h"
#include "class/table.h"
#include "excerpt.h"
#include "pattern.h"

#include <ctype.h>
#include <string.h>

#define EXAMPLE "such as 2030-01-31T23:59:00-08:00"

/* Without its offset a time could be hours out, and a day's penalty with it. */
static bool is_moment(const char *text)
{
    static pcre2_code *pattern;
    size_t start = 0, end;
    if (!pattern)
        pattern = pattern_compile(
            text_of("^\\d{4}-(0[1-9]|1[0-2])-(0[1-9]|[12]\\d|3[01])[T ]([01]\\d|2[0-3]):[0-5]\\d"
                    "(:[0-5]\\d(\\.\\d+)?)? ?(Z|[-+]\\d\\d(:?\\d\\d)?)$"),
            0, "a time");
    return pattern_find(pattern, text_of(text), &start, &end);
}

/* A spreadsheet drops an id's leading zeros, and people write an address in any case. */
static char *plain_id(const char *id)
{
    char *plain = trimmed(id);
    for (char *at = plain; *at; at++)
        *at = (char)tolower((unsigned char)*at);
    return plain + strspn(plain, "0");
}

static jv known_ids(const struct roster *roster)
{
    jv ids = jv_object();
    FOR_EACH (struct member, member, roster->members) {
        FOR_EACH (struct person, person, member->people) {
            json_set(&ids, plain_id(person->id), jv_true());
            json_set(&ids, plain_id(person->email), jv_true());
        }
    }
    return jv_object_delete(ids, jv_string(""));
}

/* Columns may come in any order, and more of them: a row is whoever it names, and its one time. */
static void read_extension(struct deadlines *deadlines, const struct list *row, jv ids,
                           const char *where)
{
    struct list times = {0}, people = {0};
    FOR_EACH (char, cell, *row) {
        if (is_moment(trimmed(cell)))
            list_add(&times, trimmed(cell));
        else if (json_has(ids, plain_id(cell)))
            list_add_new(&people, plain_id(cell));
    }
    const char *whole = excerpt_line(list_join(*row, ", "));
    if (!people.count && !strpbrk(whole, "0123456789@"))
        return; /* a heading */
    if (times.count != 1 && (people.count || times.count))
        die("%s: expected an id or email and one time with its offset, " EXAMPLE "; found: %s",
            where, whole);
    if (!people.count)
        say("%s matches nobody in the download: %s", where, whole);
    FOR_EACH (char, id, people) {
        if (!same(json_get_text(deadlines->extensions, id, times.items[0]), times.items[0]))
            die("%s gives %s a second deadline. Keep one", where, id);
        json_set_text(&deadlines->extensions, id, times.items[0]);
    }
}

static void require_times(const struct deadlines *deadlines, const struct roster *roster)
{
    const char *cure = "To grade without the penalty, add LATE_PENALTY= to the command";
    FOR_EACH (struct member, member, roster->members)
        if (!is_moment(member->submitted_at))
            die("LATE_PENALTY cannot be computed: this %s download does not say when %s submitted. "
                "%s",
                roster->layout, member_name(member), cure);
    if (!*deadlines->due)
        die("LATE_PENALTY cannot be computed without DUE, the deadline, " EXAMPLE ". %s", cure);
}

struct deadlines deadlines_read(const struct lab *lab, const struct roster *roster)
{
    struct deadlines deadlines = {lab_setting(lab, "DUE"), jv_object()};
    const char *path = lab_setting(lab, "EXTENSIONS");
    double penalty;
    if (*deadlines.due && !is_moment(deadlines.due))
        die("DUE must be a time with its offset, " EXAMPLE ", not \"%s\"", deadlines.due);
    if (number_parse(lab_setting(lab, "LATE_PENALTY"), &penalty) && penalty > 0)
        require_times(&deadlines, roster);
    struct list rows = *path ? table_read(path).rows : (struct list){0};
    jv ids = known_ids(roster);
    for (size_t i = 0; i < rows.count; i++)
        read_extension(&deadlines, rows.items[i], ids, format("%s, row %zu", path, i + 1));
    return deadlines;
}

static jv assignment_due(const char *due)
{
    return JV_OBJECT(jv_string("due_date"), *due ? jv_string(due) : jv_null());
}

jv deadlines_metadata(const struct deadlines *deadlines, const struct member *member)
{
    jv metadata = jv_object(), users = jv_array();
    FOR_EACH (struct person, person, member->people) {
        jv user = jv_object();
        const char *by_email = json_get_text(deadlines->extensions, plain_id(person->email), "");
        json_set_text(&user, "sid", person->id);
        json_set_text(&user, "name", person->name);
        json_set_text(&user, "email", person->email);
        user = jv_object_set(
            user, jv_string("assignment"),
            assignment_due(json_get_text(deadlines->extensions, plain_id(person->id), by_email)));
        users = jv_array_append(users, user);
    }
    if (*member->submitted_at)
        json_set_text(&metadata, "created_at", member->submitted_at);
    metadata = jv_object_set(metadata, jv_string("assignment"), assignment_due(deadlines->due));
    metadata = jv_object_set(metadata, jv_string("previous_submissions"), jv_array());
    return jv_object_set(metadata, jv_string("users"), users);
}
