#include "class/deadlines.h"
#include "base/excerpt.h"
#include "base/pattern.h"
#include "class/table.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

#define EXAMPLE "such as 2030-01-31T23:59:00-08:00"

static bool day_exists(const char *date)
{
    long year = strtol(date, NULL, 10), month = strtol(date + 5, NULL, 10);
    bool leap = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
    const int days[] = {31, 28 + leap, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
    return strtol(date + 8, NULL, 10) <= days[month - 1];
}

/* Without its offset a time could be hours out, and a day's penalty with it. */
static bool is_moment(const char *text)
{
    static pcre2_code *pattern;
    size_t start = 0, end;
    if (!pattern)
        pattern = pattern_compile(
            text_of("^\\d{4}-(0[1-9]|1[0-2])-(0[1-9]|[12]\\d|3[01])[T ]([01]\\d|2[0-3]):[0-5]\\d"
                    "(:[0-5]\\d(\\.\\d+)?)? ?(Z|[-+](0\\d|1[0-4])(:?[0-5]\\d)?)$"),
            0, "a time");
    return pattern_find(pattern, text_of(text), &start, &end) && day_exists(text);
}

static double seconds_of(const char *moment)
{
    struct tm parts = {0};
    char *rest = strptime(strptime(moment, "%Y-%m-%d", &parts) + 1, "%H:%M", &parts);
    double seconds = *rest == ':' ? strtod(rest + 1, &rest) : 0;
    strptime(rest, " %z", &parts);
    seconds -= (double)parts.tm_gmtoff;
    return seconds + (double)timegm(&parts);
}

/* A spreadsheet drops an id's leading zeros. */
static char *without_zeros(const char *id)
{
    return format("0*%s", id + strspn(id, "0"));
}

static char *identity(const struct person *person)
{
    return format("%s <%s>", person->id, person->email);
}

/* Each way to write a person, with the identities of all whom it could mean. */
static jv spellings_of(const struct roster *roster)
{
    jv spellings = jv_object();
    FOR_EACH (struct member, member, roster->members) {
        FOR_EACH (struct person, person, member->people) {
            const char *id = folded(person->id);
            struct list ways = LIST(id, without_zeros(id), folded(person->email));
            FOR_EACH (char, way, ways) {
                jv meant =
                    json_has(spellings, way) ? jv_copy(json_get(spellings, way)) : jv_array();
                json_append(&meant, jv_string(identity(person)));
                json_set(&spellings, way, meant);
            }
        }
    }
    return spellings;
}

static void add_meant(struct list *people, jv spellings, const char *cell)
{
    const char *way = json_has(spellings, cell) ? cell : without_zeros(cell);
    JSON_EACH (person, json_get(spellings, way))
        if (cell[strspn(cell, "0")])
            list_add_new(people, json_text(person, ""));
}

/* Columns may come in any order, and more of them: a row is whoever it names, and its one time. */
static void read_extension(struct deadlines *deadlines, const struct list *row, jv spellings,
                           const char *where)
{
    struct list times = {0}, people = {0};
    FOR_EACH (char, cell, *row) {
        if (is_moment(trimmed(cell)))
            list_add(&times, trimmed(cell));
        else
            add_meant(&people, spellings, folded(cell));
    }
    const char *whole = excerpt_line(list_join(*row, ", "));
    if (times.count != 1 && (people.count || times.count))
        die("%s: expected an id or email and one time with its offset, " EXAMPLE "; found: %s",
            where, whole);
    if (people.count > 1)
        die("%s could mean any of %s. Name one student a row", where,
            excerpt_line(list_join(people, ", ")));
    if (!people.count && strpbrk(whole, "0123456789@")) /* or else it is a heading */
        say("%s matches nobody in the download: %s", where, whole);
    if (!people.count)
        return;
    const char *person = people.items[0], *due = times.items[0];
    if (!same(json_get_text(deadlines->extensions, person, due), due))
        die("%s gives %s a second deadline. Keep one", where, excerpt_line(person));
    json_set_text(&deadlines->extensions, person, due);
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
    jv spellings = *path ? spellings_of(roster) : jv_null();
    for (size_t i = 0; i < rows.count; i++)
        read_extension(&deadlines, rows.items[i], spellings, format("%s, row %zu", path, i + 1));
    if (*path && !json_count(deadlines.extensions))
        say("EXTENSIONS: %s gives nobody an extension", path);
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
        const char *due = json_get_text(deadlines->extensions, identity(person), "");
        /* The whole class's deadline may have moved past it since. */
        if (*due && *deadlines->due && seconds_of(due) < seconds_of(deadlines->due))
            due = "";
        json_set_text(&user, "sid", person->id);
        json_set_text(&user, "name", person->name);
        json_set_text(&user, "email", person->email);
        user = jv_object_set(user, jv_string("assignment"), assignment_due(due));
        users = jv_array_append(users, user);
    }
    if (*member->submitted_at)
        json_set_text(&metadata, "created_at", member->submitted_at);
    metadata = jv_object_set(metadata, jv_string("assignment"), assignment_due(deadlines->due));
    metadata = jv_object_set(metadata, jv_string("previous_submissions"), jv_array());
    return jv_object_set(metadata, jv_string("users"), users);
}
