#include "class/deadlines.h"
#include "base/pattern.h"
#include "class/lookup.h"
#include "class/table.h"
#include "platform/gradescope-metadata.h"

#define EXAMPLE "such as 2030-01-31T23:59:00-08:00"

static bool day_exists(const char *date)
{
    long year = strtol(date, NULL, 10), month = strtol(date + 5, NULL, 10);
    bool leap = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
    const int days[] = {31, 28 + leap, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
    return strtol(date + 8, NULL, 10) <= days[month - 1];
}

/* The offset is required: a time that is hours out could cost a student a day's penalty. */
static bool is_time(const char *text)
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

double time_seconds(const char *text)
{
    if (!is_time(text))
        return NAN;
    struct tm parts = {0};
    char *rest = strptime(strptime(text, "%Y-%m-%d", &parts) + 1, "%H:%M", &parts);
    double seconds = *rest == ':' ? strtod(rest + 1, &rest) : 0;
    strptime(rest, " %z", &parts);
    seconds -= (double)parts.tm_gmtoff;
    return seconds + (double)timegm(&parts);
}

static char *identity(const struct person *person)
{
    return format("%s <%s>", person->id, person->email);
}

/* A row must name one student and one time. The order of columns, and any others, are ignored. */
static void read_extension(struct deadlines *deadlines, const struct list *row,
                           const struct lookup *lookup, const char *where)
{
    struct list times = {0}, people = {0};
    FOR_EACH (char, cell, *row) {
        if (is_time(trimmed(cell)))
            list_add(&times, trimmed(cell));
        else
            FOR_EACH (struct submitter, each, lookup_find(lookup, cell))
                list_add_new(&people, identity(each->person));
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
        if (!is_time(member->submitted_at))
            die("LATE_PENALTY cannot be computed: this %s download does not say when %s submitted. "
                "%s",
                roster->layout, member_name(member), cure);
    if (!*deadlines->due)
        die("LATE_PENALTY cannot be computed without DUE, the deadline, " EXAMPLE ". %s", cure);
}

struct deadlines deadlines_read(const struct roster *roster, const char *due,
                                const char *extensions, const char *late_penalty)
{
    struct deadlines deadlines = {due, jv_object()};
    double penalty;
    if (*deadlines.due && !is_time(deadlines.due))
        die("DUE must be a time with its offset, " EXAMPLE ", not \"%s\"", deadlines.due);
    if (number_parse(late_penalty, &penalty) && penalty > 0)
        require_times(&deadlines, roster);
    struct list rows = *extensions ? table_read(extensions).rows : (struct list){0};
    struct lookup lookup = *extensions ? lookup_of(roster) : (struct lookup){0};
    for (size_t i = 0; i < rows.count; i++)
        read_extension(&deadlines, rows.items[i], &lookup,
                       format("%s, row %zu", extensions, i + 1));
    if (*extensions && !json_count(deadlines.extensions))
        say("EXTENSIONS: %s gives nobody an extension", extensions);
    return deadlines;
}

jv deadlines_metadata(const struct deadlines *deadlines, const struct member *member)
{
    struct list dues = {0};
    FOR_EACH (struct person, person, member->people) {
        const char *due = json_get_text(deadlines->extensions, identity(person), "");
        /* An extension is void if the whole class's deadline has since moved past it. */
        bool overtaken = time_seconds(due) < time_seconds(deadlines->due);
        list_add(&dues, overtaken ? "" : due);
    }
    return metadata_new(member->submitted_at, deadlines->due, member->people, dues);
}
