#include "class/marks.h"
#include "class/marksheet.h"
#include "class/typed.h"
#include "class/version.h"

/* By student and step: the mark, and the upload that was there when it was first read. */
#define FIRST_SEEN "marks-seen.json"

/* All that a member's rows say of one step. The people of a group may each have a row. */
struct agreed {
    const struct mark_row *first; /* NULL if none has a score */
    struct list reasons, uploads;
};

static struct agreed agree(struct list rows, const struct graded_step *step)
{
    struct agreed agreed = {0};
    FOR_EACH (struct mark_row, row, rows) {
        if (row->step != step || row->score == NO_SCORE)
            continue;
        agreed.first = agreed.first ? agreed.first : row;
        if (row->score != agreed.first->score)
            die("%s gives %s %s for %s, but %s gives %s. Keep one", row->where,
                member_name(row->student->member), points_text(row->score), step->name,
                agreed.first->where, points_text(agreed.first->score));
        if (*row->reason)
            list_add_new(&agreed.reasons, row->reason);
        if (*row->upload)
            list_add(&agreed.uploads, row->upload);
    }
    return agreed;
}

/* It is remembered by person, since a new name or group gives a student a new key. */
static const char *first_seen_with(jv *seen, const struct mark_row *row, struct mark mark,
                                   const char *upload)
{
    const char *handle = person_handle(row->student->person);
    const char *whose =
        format("%s %s", *handle ? handle : row->student->member->key, row->step->name);
    if (!json_equal(json_get(json_get(*seen, whose), "mark"), mark_to_json(mark)))
        json_set(seen, whose,
                 JSON_OBJECT({"mark", mark_to_json(mark)}, {"upload", jv_string(upload)}));
    return json_get_text(json_get(*seen, whose), "upload", "");
}

static jv marks_of(const struct regrade *regrade, const struct member *member, struct list rows,
                   jv *seen)
{
    jv marks = jv_object();
    const char *upload = rows.count ? version_of_upload(regrade, member) : "";
    FOR_EACH (struct graded_step, step, regrade->steps) {
        struct agreed agreed = agree(rows, step);
        if (!agreed.first)
            continue;
        const char *reason = list_join(agreed.reasons, "\n");
        struct mark mark = {true, agreed.first->score,
                            excerpt_of(reason, strlen(reason), NOTE_SIZE), NO_SCORE};
        if (!agreed.uploads.count)
            list_add(&agreed.uploads, first_seen_with(seen, agreed.first, mark, upload));
        mark.outdated = !list_has(agreed.uploads, upload);
        if (mark.outdated)
            say("%s was made for an earlier upload by %s, and still counts. Once it is right for "
                "the new one, write %s in its column \"upload\"",
                agreed.first->where, member_name(member), upload);
        json_set(&marks, step->name, mark_to_json(mark));
    }
    return marks;
}

static const char *digest_if_there(const char *path)
{
    return is_file(path) ? digest_file(path) : "";
}

/* Names a stored ROW both by its key, which a new name or group changes, and as written. */
static struct list slots_of(jv row)
{
    const char *step = json_get_text(row, "step", ""), *key = json_get_text(row, "key", NULL);
    return LIST(format("%s for %s", step, json_get_text(row, "student", "")),
                key ? format("%s for %s", step, key) : NULL);
}

/* A file that was saved over a colleague's looks the same as one whose rows were deleted. */
static void keep_if_rows_vanished(const struct regrade *regrade, jv now)
{
    const char *copy = path_join(regrade->folder, MARKS_LAST_READ);
    jv before = regrade_marks(regrade), present = jv_object();
    struct list gone = {0};
    JSON_EACH (row, json_get(now, "rows"))
        FOR_EACH (char, slot, slots_of(row))
            json_set(&present, slot, jv_true());
    JSON_EACH (row, json_get(before, "rows")) {
        struct list slots = slots_of(row);
        if (*json_get_text(row, "score", "") && !json_has(present, slots.items[0]) &&
            !json_has(present, slots.items[slots.count - 1]))
            list_add(&gone, slots.items[0]);
    }
    if (!gone.count || !is_file(copy))
        return;
    const char *kept = format("%s/marks-kept/%.8s-marks.csv", regrade->folder, digest_file(copy));
    file_set_aside(copy, kept);
    say("%zu mark(s) that the last regrade read are gone, and no longer count: %s. If that is a "
        "mistake, copy them back from %s",
        gone.count, excerpt_line(list_join(gone, ", ")), kept);
}

/* Before any disagreement stops the regrade, since the typed marks are in it by now. */
static void store(const struct regrade *regrade, const struct marksheet *sheet, const char *digest)
{
    jv stored = marksheet_to_json(sheet);
    keep_if_rows_vanished(regrade, stored);
    if (is_file(sheet->path))
        file_replace(path_join(regrade->folder, MARKS_LAST_READ), file_read(sheet->path), false);
    json_set_text(&stored, "digest", digest);
    json_set(&stored, "added", typed_ids(regrade));
    file_replace(path_join(regrade->folder, MARKS_NAME), json_line(stored), false);
}

void marks_deal(const struct regrade *regrade, const char *path)
{
    if (*path)
        typed_add(regrade, path);
    const char *digest = digest_if_there(path), *memory = path_join(regrade->folder, FIRST_SEEN);
    struct marksheet sheet = marksheet_read(path, regrade);
    store(regrade, &sheet, digest);
    struct list *rows = allocate(regrade->roster.members.count * sizeof *rows);
    jv seen = is_file(memory) ? json_load(memory) : jv_object();
    if (*path && !exists(path))
        say("MARKS: there is no %s yet, so nothing is marked by hand", path);
    FOR_EACH (struct mark_row, row, sheet.rows) {
        if (row->student)
            list_add(&rows[row->student->place], row);
        else if (row->score != NO_SCORE)
            say("%s matches nobody in the download: %s", row->where, excerpt_line(row->named));
    }
    FOR_EACH (struct member, member, regrade->roster.members) {
        SCOPED char *theirs = regrade_path(regrade, member, MARKS_NAME);
        jv marks = marks_of(regrade, member, *rows++, &seen);
        if (json_count(marks))
            entry_write(entry_new(theirs, json_pretty(marks), false), ".");
        else
            file_remove(theirs);
    }
    file_replace(memory, json_line(seen), false);
}

void marks_require_file(const struct regrade *regrade, const char *path)
{
    jv last = regrade_marks(regrade);
    if (json_count(json_get(last, "rows")) && !exists(path))
        die("the last regrade took its marks from %s, but %s. To grade without them, add MARKS= to "
            "the command",
            json_get_text(last, "path", ""),
            *path ? format("there is no %s now", path) : "MARKS is not set now");
}

void marks_remind(const struct regrade *regrade, size_t unmarked)
{
    jv read = regrade_marks(regrade);
    const char *path = json_get_text(read, "path", "");
    if (unmarked)
        printf("%zu are unmarked, and have no total yet. Mark them in report.html or %s, and run "
               "the same command again.\n",
               unmarked,
               *path ? path : "a file that MARKS names, such as MARKS = hidden/marks.csv");
    if (!same(json_get_text(read, "digest", ""), digest_if_there(path)) ||
        (*path && typed_files(path).count))
        printf("%s changed during the regrade. Run the same command again to count that.\n", path);
}
