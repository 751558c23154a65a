#include "class/match.h"
#include "class/layout.h"
#include "class/worksheet.h"
#include "platform/canvas.h"
#include "platform/moodle.h"

/* Each system numbers people in its own way, so an id is only compared with those of its kind. */
struct matcher {
    const struct gradebook *gradebook;
    const struct platform *platform;
    size_t first_row, end_row;
    bool *identifies; /* for each column */
    const char **ids; /* for each row: the first thing that identifies it, or NULL */
    size_t *claims;   /* for each row: how many people it fits */
    struct index numbers, school_ids;  /* of rows. SCHOOL_IDS has the addresses too */
    const struct worksheet *worksheet; /* for a download from Moodle; else NULL */
};

static const char *all_of(const char *cell)
{
    return cell;
}

static void index_column(struct matcher *matcher, struct index *index, size_t column,
                         id_reader *read)
{
    if (column == NO_COLUMN)
        return;
    matcher->identifies[column] = true;
    for (size_t row = matcher->first_row; row < matcher->end_row; row++) {
        const char *cell = gradebook_cell(matcher->gradebook, row, column);
        const char *id = read(id_plain(cell));
        if (*id && !matcher->ids[row])
            matcher->ids[row] = cell;
        index_add(index, id, row);
    }
}

static void index_school_ids(struct matcher *matcher)
{
    struct list headings = LIST(CANVAS_SCHOOL_ID_HEADINGS, "ID number", "SID", "Student ID");
    FOR_EACH (char, heading, headings)
        index_column(matcher, &matcher->school_ids, gradebook_find(matcher->gradebook, heading),
                     all_of);
    for (size_t column = 0; column < matcher->gradebook->headings->count; column++) {
        if (gradebook_holds(matcher->gradebook, column, address_in)) {
            index_column(matcher, &matcher->school_ids, column, address_in);
            return;
        }
    }
}

static size_t own_id_column(const struct gradebook *gradebook, const struct platform *platform)
{
    bool is_its_sheet = !platform->telltale_headings[0];
    for (const char *const *heading = platform->telltale_headings; *heading && !is_its_sheet;
         heading++)
        is_its_sheet = gradebook_find(gradebook, *heading) != NO_COLUMN;
    size_t column = is_its_sheet ? gradebook_find(gradebook, platform->id_heading) : NO_COLUMN;
    if (column == NO_COLUMN && platform->id_in &&
        gradebook_holds(gradebook, MOODLE_ID_COLUMN, platform->id_in))
        return MOODLE_ID_COLUMN;
    return column;
}

/* Returns what it looked for. */
static const char *index_ids(struct matcher *matcher, const struct book *book, const char *heading)
{
    const struct platform *platform = matcher->platform;
    id_reader *read = platform->id_in ? platform->id_in : all_of;
    bool by_school = !platform->id_heading;
    FOR_EACH (struct grade, grade, book->grades)
        by_school |= grade->person->number != NULL;
    if (heading) {
        size_t column = gradebook_find(matcher->gradebook, heading);
        index_column(matcher, by_school ? &matcher->school_ids : &matcher->numbers, column,
                     !by_school && gradebook_holds(matcher->gradebook, column, read) ? read
                                                                                     : all_of);
        return format("\"%s\"", heading);
    }
    if (platform->id_heading)
        index_column(matcher, &matcher->numbers, own_id_column(matcher->gradebook, platform), read);
    if (!by_school)
        return platform->ids_described;
    index_school_ids(matcher);
    return "of SIS ids or email addresses";
}

static struct match *find_row(struct matcher *matcher, const struct grade *grade)
{
    const struct person *person = grade->person;
    jv found[] = {index_find(&matcher->numbers, person_number(person, matcher->platform)),
                  index_find(&matcher->school_ids, person_school_id(person, matcher->platform)),
                  index_find(&matcher->school_ids, person->email)};
    struct match *match = NEW(struct match, grade, .problem = "matches no row");
    for (size_t i = 0; i < sizeof found / sizeof *found; i++) {
        JSON_EACH (each, found[i]) {
            size_t row = index_number(each);
            if (row == match->row)
                continue;
            matcher->claims[row]++;
            match->problem =
                match->row ? format("could be row %zu or row %zu", match->row + 1, row + 1) : NULL;
            match->row = match->row ? match->row : row;
        }
    }
    if (matcher->platform == &canvas && canvas_is_anonymous(person->id))
        die("%s", CANVAS_ANONYMOUS_PROBLEM);
    return match;
}

static void add_matches(struct list *matches, struct matcher *matcher, const struct grade *grade)
{
    const struct person *sender = grade->member->sender;
    /* A roster file puts a group's members in its place. */
    bool is_group = matcher->worksheet && matcher->worksheet->by_groups && !grade->person->number &&
                    same(grade->person->name, sender->name) && grade->member->people.count == 1;
    if (!is_group) {
        list_add(matches, find_row(matcher, grade));
        return;
    }
    jv rows = index_find_exactly(&matcher->worksheet->groups, name_squeezed(sender->name));
    JSON_EACH (row, rows) {
        matcher->claims[index_number(row)]++;
        list_add(matches, NEW(struct match, grade, index_number(row), .by_group = true));
    }
    if (!json_count(rows))
        list_add(matches, NEW(struct match, grade, .problem = "is the group of no row"));
}

static const char *problem_with_row(const struct matcher *matcher, const struct match *match)
{
    const struct person *person = match->grade->person;
    if (matcher->claims[match->row] > 1)
        return format("is not the only submission that fits row %zu", match->row + 1);
    if (!matcher->worksheet || match->by_group || person->number)
        return NULL;
    bool is_anonymous = starts_with(matcher->ids[match->row], person->name); /* blind marking */
    if (!is_anonymous && worksheet_names_another(matcher->worksheet, match->row, person->name))
        return format("has the number of row %zu, but the name of another", match->row + 1);
    return NULL;
}

static void report_unclaimed(const struct matcher *matcher)
{
    for (size_t row = matcher->first_row; row < matcher->end_row; row++) {
        if (!matcher->ids[row] || matcher->claims[row])
            continue;
        const char *first = gradebook_cell(matcher->gradebook, row, 0);
        const char *second = first == matcher->ids[row] ? gradebook_cell(matcher->gradebook, row, 1)
                                                        : matcher->ids[row];
        say("no submission: %s", excerpt_line(format("row %zu (%s; %s)", row + 1, first, second)));
    }
}

static struct matcher matcher_for(const struct book *book, const struct gradebook *gradebook,
                                  const char *id_heading)
{
    size_t rows = gradebook->table.rows.count;
    struct matcher matcher = {gradebook,
                              platform_named(book->regrade.roster.layout),
                              gradebook->heading_row + 1,
                              rows,
                              .identifies = allocate(gradebook->headings->count * sizeof(bool)),
                              .ids = allocate(rows * sizeof(char *)),
                              .claims = allocate(rows * sizeof(size_t)),
                              .numbers = index_new(),
                              .school_ids = index_new()};
    const char *sought = index_ids(&matcher, book, id_heading);
    if (!memchr(matcher.identifies, true, gradebook->headings->count))
        gradebook_refuse(gradebook, format("has no column %s. Name the one that holds the "
                                           "download's ids with --match",
                                           sought));
    if (gradebook->column != NO_COLUMN && matcher.identifies[gradebook->column])
        gradebook_refuse(gradebook, "needs that column to tell the students apart. Name another");
    if (matcher.platform == &moodle)
        matcher.worksheet = worksheet_of(gradebook, book->regrade.roster.members);
    return matcher;
}

struct list match_rows(const struct book *book, const struct gradebook *gradebook,
                       const char *id_heading)
{
    struct matcher matcher = matcher_for(book, gradebook, id_heading);
    struct list matches = {0}, sure = {0};
    FOR_EACH (struct grade, grade, book->grades)
        add_matches(&matches, &matcher, grade);
    FOR_EACH (struct match, match, matches) {
        match->problem = match->problem ? match->problem : problem_with_row(&matcher, match);
        if (match->problem)
            say("not filled in: %s %s", person_label(match->grade->person), match->problem);
        else
            list_add(&sure, match);
    }
    if (!sure.count)
        die("nobody in the regrade matches a row of %s. Check that it is this assignment's, or "
            "name the column that holds the download's ids with --match",
            gradebook->label);
    report_unclaimed(&matcher);
    return sure;
}
