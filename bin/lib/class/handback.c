#include "class/handback.h"
#include "base/archive.h"
#include "class/worksheet.h"
#include "platform/canvas.h"
#include "platform/moodle-comment.h"
#include "platform/moodle.h"
#include "upload/names.h"

#define FILE_NAME "feedback.txt"

static void *report_none(const struct member *member, const char *reason)
{
    say("no feedback for %s: %s", member_name(member), reason);
    return NULL;
}

/* A file may outlast its total, where a later regrade did not finish. */
static struct entry *feedback_of(const struct book *book, const struct grade *grade)
{
    const char *path = format("%s/feedback/%s.txt", book->regrade.folder, grade->member->key);
    if (grade->total == NO_SCORE)
        return report_none(grade->member,
                           format("there is no total (%s)", score_status_name(grade->status)));
    if (!is_file(path))
        return report_none(grade->member, format("there is no %s", path));
    return entry_new(FILE_NAME, file_read(path), false);
}

static bool has_number(const struct gradebook *sheet, size_t row, const char *number)
{
    return same(moodle.id_in(gradebook_cell(sheet, row, MOODLE_ID_COLUMN)), number);
}

/* Older releases read a group's number as a participant's, so nobody outside may have it. */
static const char *problem_with_group(const struct worksheet *worksheet, const struct person *group)
{
    const struct gradebook *sheet = worksheet->gradebook;
    jv rows = index_find_exactly(&worksheet->groups, name_squeezed(group->name));
    size_t outsiders = 0;
    for (size_t row = sheet->heading_row + 1; row < sheet->table.rows.count; row++)
        outsiders += has_number(sheet, row, group->id);
    JSON_EACH (row, rows)
        outsiders -= has_number(sheet, index_number(row), group->id);
    return !json_count(rows) ? "the worksheet has no such group"
           : outsiders ? "some releases of Moodle would give the file to the participant who has "
                         "this group's number. Use --fill"
                       : NULL;
}

static const char *problem_with_person(const struct gradebook *sheet, struct list matches,
                                       const struct member *member)
{
    FOR_EACH (struct match, match, matches)
        if (match->grade->member == member && has_number(sheet, match->row, member->sender->id))
            return NULL;
    return "Moodle could give the file to someone else, since the folder's number is not their "
           "participant number";
}

/* A group's file goes back under its number, and Moodle gives it to each member. A member's own
 * number would be read as that of some other group. */
static struct entry *for_moodle(const struct worksheet *worksheet, struct list matches,
                                const struct member *member, struct entry *feedback)
{
    const char *problem =
        !*member->sender->id   ? "Moodle takes no file for the default group. Use --fill"
        : worksheet->by_groups ? problem_with_group(worksheet, member->sender)
                               : problem_with_person(worksheet->gradebook, matches, member);
    feedback->name = moodle_feedback_name(member->key, member->sender->id, FILE_NAME);
    return problem ? report_none(member, problem) : feedback;
}

/* Canvas shows feedback under the name of the attachment that it answers. The best comes last. */
enum disguise { AS_ANYTHING, AS_ZIP, AS_CODE, AS_TEXT };

static enum disguise disguise_of(const char *folder, const char *name)
{
    const char *path = path_join(folder, name), *lower = folded(name);
    if (ends_with(lower, ".txt"))
        return AS_TEXT;
    if (ends_with(lower, ".zip"))
        return AS_ZIP;
    /* Text, but not what the program that opens them would show as such. */
    if (!is_file(path) || name_matches_any(lower, list_words("*.pdf *.ipynb *.htm* *.svg *.xml")))
        return AS_ANYTHING;
    struct text content = file_read(path);
    bool is_text = strlen(text_string(&content)) == content.size;
    text_free(&content);
    return is_text ? AS_CODE : AS_ANYTHING;
}

static struct entry *for_canvas(const struct book *book, const struct member *member,
                                struct entry *feedback)
{
    const char *folder = format("%s/class/%s", book->regrade.folder, member->key);
    const struct attachment *chosen = NULL;
    enum disguise best = AS_ANYTHING;
    if (member->sender == member->people.items[0])
        die("%s was split by a release that kept no attachment numbers, which Canvas needs. Run "
            "`make regrade` on the download again",
            book->regrade.folder);
    FOR_EACH (struct attachment, attachment, member->attachments) {
        enum disguise disguise = disguise_of(folder, attachment->name);
        if (chosen && disguise <= best)
            continue;
        chosen = attachment;
        best = disguise;
    }
    if (!chosen)
        return report_none(member, "Canvas takes no file for typed text or a link");
    if (best == AS_ANYTHING)
        say("%s will get the feedback as %s, and must rename it to .txt", member_name(member),
            excerpt_line(chosen->name));
    struct list inside = {0};
    list_add(&inside, feedback);
    return entry_new(canvas_feedback_name(member->sender->id, chosen->id,
                                          best == AS_ZIP ? "feedback.zip" : FILE_NAME),
                     best == AS_ZIP ? archive_bytes(inside) : feedback->content, false);
}

struct list handback_files(const struct book *book, const struct gradebook *worksheet)
{
    const char *layout = book->regrade.roster.layout;
    struct list entries = {0};
    bool is_canvas = same(layout, canvas.name);
    if (!is_canvas && !same(layout, moodle.name))
        die("only Canvas and Moodle take a zip back, and this was a %s download. The files are in "
            "%s/feedback",
            layout, book->regrade.folder);
    if (!is_canvas && !worksheet)
        die("a Moodle folder's number may be a group's, and its file would then reach someone "
            "else. Name the assignment's grading worksheet with --worksheet");
    struct list matches = worksheet ? match_rows(book, worksheet, NULL) : (struct list){0};
    const struct worksheet *names =
        worksheet ? worksheet_of(worksheet, book->regrade.roster.members) : NULL;
    FOR_EACH (struct grade, grade, book->grades) {
        /* Both give a group's file to each of its members. */
        struct entry *entry =
            grade->person == grade->member->people.items[0] ? feedback_of(book, grade) : NULL;
        if (entry)
            entry = is_canvas ? for_canvas(book, grade->member, entry)
                              : for_moodle(names, matches, grade->member, entry);
        if (entry)
            list_add(&entries, entry);
    }
    if (!entries.count)
        die("nobody has feedback to hand back");
    say("packed feedback for %zu of %zu submission(s)", entries.count,
        book->regrade.roster.members.count);
    return entries;
}

struct text handback_comments(const struct book *book, const struct gradebook *worksheet,
                              const char *id_heading)
{
    const char **cells = allocate(worksheet->table.rows.count * sizeof *cells);
    size_t filled = 0;
    if (!gradebook_is_worksheet(worksheet, true))
        gradebook_refuse(worksheet, "is not a Moodle grading worksheet");
    FOR_EACH (struct match, match, match_rows(book, worksheet, id_heading)) {
        struct entry *feedback = feedback_of(book, match->grade);
        if (!feedback)
            continue;
        cells[match->row] = moodle_comment(gradebook_cell(worksheet, match->row, worksheet->column),
                                           feedback->content);
        filled++;
    }
    say("filled in %zu under \"%s\"", filled,
        excerpt_line(table_cell(worksheet->headings, worksheet->column)));
    return table_with_column(&worksheet->table, worksheet->column, cells);
}
