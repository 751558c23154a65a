#include "class/typed.h"
#include "class/marksheet.h"

struct list typed_files(const char *path)
{
    struct list files = {0};
    FOR_EACH (char, name, folder_names(path_folder(path)))
        if (starts_with(name, marks_typed_prefix(path)) && ends_with(name, ".csv"))
            list_add(&files, path_join(path_folder(path), name));
    return files;
}

/* It holds only one marker's marks, so the others are taken from the last regrade's copy. */
static void undo_move_over(const struct regrade *regrade, const char *path)
{
    const char *copy = path_join(regrade->folder, MARKS_LAST_READ);
    if (!marksheet_read(path, regrade).is_typed)
        return;
    file_set_aside(path, format("%s/%s%.8s.csv", path_folder(path), marks_typed_prefix(path),
                                digest_file(path)));
    if (!is_file(copy))
        return;
    file_copy(copy, path);
    say("a file from the report was moved over %s, which is back as the last regrade read it. "
        "Leave such files beside it",
        path);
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
    const char *error;
    jv seen = jv_null();
    if (present->score == NO_SCORE ||
        (present->score == typed->score && same(present->reason, typed->reason)))
        return true;
    if (json_parse(typed->typed_over, strlen(typed->typed_over), &seen, &error))
        JSON_EACH (mark, seen)
            if (says(present, json_get_text(mark, "score", ""), json_get_text(mark, "reason", "")))
                return true;
    return false;
}

static const char *told(const struct mark_row *row)
{
    return format("%s gives %s%s", row->where,
                  row->score == NO_SCORE ? "no score" : points_text(row->score),
                  *row->reason ? format(" (%s)", excerpt_line(row->reason)) : "");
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

/* Returns how many of the sheet's marks stand in the way. */
static size_t add_row(struct marksheet *sheet, const struct mark_row *typed)
{
    struct list rows = rows_like(sheet, typed);
    size_t rivals = 0;
    if (!rows.count)
        list_add(&rows, marksheet_add_row(sheet, typed));
    FOR_EACH (struct mark_row, row, rows) {
        if (may_replace(typed, row)) {
            marksheet_set_mark(sheet, row, typed);
        } else {
            say("%s for %s: %s, but %s", typed->step->name, excerpt_line(typed->named), told(typed),
                told(row));
            rivals++;
        }
    }
    return rivals;
}

/* The marks stay as private as they were, and their owner's where root regrades. */
static void write_like(const char *path, struct text content, const char *model)
{
    struct stat about;
    if (stat(model, &about) != 0)
        die_errno("cannot read %s", model);
    file_replace(path, content, false);
    if (chmod(path, about.st_mode & 0666) != 0 ||
        (chown(path, about.st_uid, about.st_gid) != 0 && errno != EPERM && errno != EINVAL))
        die_errno("cannot write %s", path);
}

void typed_add(const struct regrade *regrade, const char *path)
{
    undo_move_over(regrade, path);
    struct list files = typed_files(path);
    size_t rivals = 0;
    if (!files.count)
        return;
    struct marksheet sheet = marksheet_read(path, regrade);
    FOR_EACH (char, file, files)
        FOR_EACH (struct mark_row, row, marksheet_read(file, regrade).rows)
            rivals += add_row(&sheet, row);
    if (rivals)
        die("%zu mark(s) were given twice, by markers who had not seen each other's. Delete one "
            "row of each pair, and regrade",
            rivals);
    write_like(path_absolute(path), marksheet_text(&sheet), exists(path) ? path : files.items[0]);
    FOR_EACH (char, file, files) {
        file_replace(format("%s/marks-kept/%s", regrade->folder, path_base(file)), file_read(file),
                     false);
        file_remove(file);
    }
    printf("Added %zu file(s) of typed marks to %s.\n", files.count, path);
}
