#include "class/book.h"
#include "base/sheet.h"
#include "class/edits.h"
#include "class/layout.h"
#include "platform/canvas-sheet.h"

const char *score_text(points score)
{
    return score == NO_SCORE ? "" : points_text(score);
}

/* "essay 7: Clear | sort 5, was 0: Appeal" */
static char *marks_text(const struct regrade *regrade, const struct mark *mark)
{
    struct text text = text_of("");
    FOR_EACH (struct graded_step, step, regrade->steps) {
        if (mark->given)
            text_printf(&text, "%s%s %s%s%s%s%s%s", text.size ? " | " : "", step->name,
                        points_text(mark->score), mark->replaced == NO_SCORE ? "" : ", was ",
                        score_text(mark->replaced), mark->outdated ? ", for an earlier upload" : "",
                        *mark->reason ? ": " : "", replaced(mark->reason, "\n", " "));
        mark++;
    }
    return text.data;
}

struct book book_read(const char *folder)
{
    struct book book = {regrade_open(folder)};
    edits_warn(folder);
    size_t size = book.regrade.steps.count * sizeof(points);
    FOR_EACH (struct member, member, book.regrade.roster.members) {
        struct scores scores = scores_read(&book.regrade, member);
        FOR_EACH (struct person, person, member->people) {
            struct grade *grade = NEW(struct grade, person, member, scores.status, scores.total,
                                      scores.total == NO_SCORE ? NO_SCORE : scores.adjustment,
                                      memcpy(allocate(size), scores.steps, size),
                                      marks_text(&book.regrade, scores.marks));
            list_add(&book.grades, grade);
        }
        scores_free(&scores);
    }
    return book;
}

static void add_text(struct text *row, const char *cell)
{
    sheet_add_text(row, cell, ',');
    text_put(row, ",");
}

struct text book_sheet(const struct book *book)
{
    struct text sheet = text_of("id,name,");
    bool adjusted = false, marked = false;
    FOR_EACH (struct grade, grade, book->grades) {
        adjusted |= grade->adjustment && grade->adjustment != NO_SCORE;
        marked |= *grade->marks != '\0';
    }
    FOR_EACH (struct graded_step, step, book->regrade.steps)
        add_text(&sheet, step->name);
    text_printf(&sheet, "%stotal,status%s\n", adjusted ? "adjustment," : "",
                marked ? ",marked by hand" : "");
    FOR_EACH (struct grade, grade, book->grades) {
        add_text(&sheet, person_handle(grade->person));
        add_text(&sheet, grade->person->name);
        for (size_t i = 0; i < book->regrade.steps.count; i++)
            text_printf(&sheet, "%s,", score_text(grade->steps[i]));
        if (adjusted)
            text_printf(&sheet, "%s,", score_text(grade->adjustment));
        text_printf(&sheet, "%s,%s%s", score_text(grade->total), score_status_name(grade->status),
                    marked ? "," : "");
        sheet_add_text(&sheet, grade->marks, ',');
        text_put(&sheet, "\n");
    }
    FOR_EACH (struct person, person, book->regrade.roster.absent) {
        add_text(&sheet, person_handle(person));
        add_text(&sheet, person->name);
        for (size_t i = 0; i <= book->regrade.steps.count + adjusted; i++)
            text_put(&sheet, ",");
        text_printf(&sheet, ABSENT "%s\n", marked ? "," : "");
    }
    return sheet;
}

/* By id: true if more than one submission has it. */
static jv repeated_ids(const struct book *book)
{
    jv repeated = jv_object();
    FOR_EACH (struct grade, grade, book->grades)
        if (*person_handle(grade->person))
            json_set(&repeated, person_handle(grade->person),
                     jv_bool(json_has(repeated, person_handle(grade->person))));
    return repeated;
}

static const char *reason_to_leave_out(const struct grade *grade, const struct platform *source,
                                       jv repeated)
{
    if (json_get_flag(repeated, person_handle(grade->person)))
        return "more than one submission has that id";
    /* Canvas would take an empty cell as a request to clear the grade. */
    if (grade->total == NO_SCORE)
        return format("there is no total (%s)", score_status_name(grade->status));
    return canvas_sheet_problem(source, grade->person);
}

struct text book_canvas_sheet(const struct book *book, const char *title)
{
    const struct platform *source = platform_named(book->regrade.roster.layout);
    struct list people = {0}, totals = {0};
    jv repeated = repeated_ids(book);
    FOR_EACH (struct grade, grade, book->grades) {
        const char *reason = reason_to_leave_out(grade, source, repeated);
        if (reason) {
            say("%s is left out: %s", person_label(grade->person), reason);
            continue;
        }
        list_add(&people, grade->person);
        list_add(&totals, score_text(grade->total));
    }
    if (!people.count)
        die("nobody is left to put in the sheet");
    return canvas_sheet(source, title, points_text(book->regrade.total), people, totals);
}
