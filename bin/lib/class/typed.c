#include "class/typed.h"
#include "class/marksheet.h"

#define ADDED_IDS "marks-added.json"

struct list typed_files(const char *path)
{
    struct list files = {0};
    FOR_EACH (char, name, folder_names(path_folder(path)))
        if (starts_with(name, marks_typed_prefix(path)) && ends_with(name, ".csv"))
            list_add(&files, path_join(path_folder(path), name));
    return files;
}

jv typed_ids(const struct regrade *regrade)
{
    const char *path = path_join(regrade->folder, ADDED_IDS);
    return is_file(path) ? json_load(path) : jv_object();
}

/* The marks stay as private as they were, and their owner's where root regrades. */
static void write_like(const char *path, struct text content, const char *model)
{
    struct stat about;
    if (stat(model, &about) != 0)
        die_errno("cannot read %s", model);
    file_replace(path_absolute(path), content, false);
    if (chmod(path, about.st_mode & 0666) != 0 ||
        (chown(path, about.st_uid, about.st_gid) != 0 && errno != EPERM && errno != EINVAL))
        die_errno("cannot write %s", path);
}

/* It holds only one marker's marks, so the others are taken from the last regrade's copy. */
static void undo_move_over(const struct regrade *regrade, const char *path)
{
    const char *copy = path_join(regrade->folder, MARKS_LAST_READ);
    if (!marksheet_read(path, regrade).is_typed)
        return;
    write_like(
        format("%s/%s%.8s.csv", path_folder(path), marks_typed_prefix(path), digest_file(path)),
        file_read(path), path);
    write_like(path, is_file(copy) ? file_read(copy) : text_of(""), path);
    if (is_file(copy))
        say("a file from the report was moved over %s, which is back as the last regrade read it. "
            "Leave such files beside it",
            path);
}

static jv details_of(const struct mark_row *typed)
{
    const char *error;
    jv details;
    return json_parse(typed->typed, strlen(typed->typed), &details, &error) ? details : jv_null();
}

static bool says(const struct mark_row *row, const char *score, const char *reason)
{
    double number;
    return number_parse(replaced(score, ",", "."), &number) &&
           number == (double)row->score / POINT &&
           same(trimmed(text_plain(text_of(reason)).data), row->reason);
}

static bool may_replace(const struct mark_row *typed, const struct mark_row *present)
{
    JSON_EACH (mark, json_get(details_of(typed), "over"))
        if (says(present, json_get_text(mark, "score", ""), json_get_text(mark, "reason", "")))
            return true;
    return present->score == NO_SCORE ||
           (present->score == typed->score && same(present->reason, typed->reason));
}

/* The people of a group may each have a row. */
static struct list rows_like(const struct marksheet *sheet, const struct mark_row *typed)
{
    struct list rows = {0};
    FOR_EACH (struct mark_row, row, sheet->rows)
        if (row->step == typed->step &&
            (row->student && typed->student ? row->student->member == typed->student->member
                                            : same(row->named, typed->named)))
            list_add(&rows, row);
    return rows;
}

static void add_mark(struct marksheet *sheet, const struct mark_row *typed)
{
    struct list rows = {0};
    FOR_EACH (struct mark_row, row, rows_like(sheet, typed))
        if (may_replace(typed, row))
            list_add(&rows, row);
    if (!rows.count)
        list_add(&rows, marksheet_add_row(sheet, typed));
    FOR_EACH (struct mark_row, row, rows)
        marksheet_set_mark(sheet, row, typed);
}

/* A mark that was added before may have been changed or deleted since. */
static bool is_new(const struct regrade *regrade, const struct mark_row *typed, jv *ids)
{
    jv details = details_of(typed);
    const char *lab = json_get_text(details, "lab", regrade->lab),
               *id = json_get_text(details, "id", NULL);
    if (!same(lab, regrade->lab))
        die("%s is a mark for the lab %s. Move that file beside its own marks", typed->where,
            excerpt_line(lab));
    if (id && json_has(*ids, id))
        return false;
    if (id)
        json_set(ids, id, jv_true());
    return true;
}

void typed_add(const struct regrade *regrade, const char *path)
{
    undo_move_over(regrade, path);
    struct list files = typed_files(path);
    if (!files.count)
        return;
    struct marksheet sheet = marksheet_read(path, regrade);
    jv ids = typed_ids(regrade);
    size_t added = 0;
    FOR_EACH (char, file, files) {
        FOR_EACH (struct mark_row, row, marksheet_read(file, regrade).rows) {
            if (is_new(regrade, row, &ids)) {
                add_mark(&sheet, row);
                added++;
            }
        }
    }
    write_like(path, marksheet_text(&sheet), exists(path) ? path : files.items[0]);
    file_replace(path_join(regrade->folder, ADDED_IDS), json_line(ids), false);
    FOR_EACH (char, file, files) {
        file_replace(format("%s/marks-kept/%s", regrade->folder, path_base(file)), file_read(file),
                     false);
        file_remove(file);
    }
    printf("Added %zu new mark(s) from %zu saved file(s) to %s.\n", added, files.count, path);
}
