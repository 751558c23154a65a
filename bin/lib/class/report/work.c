#include "class/report/work.h"
#include "platform/gradescope-results.h"

char *work_path(const struct work *work, const char *folder, const char *name)
{
    return format("%s/graded/%s/%s/%s", work->regrade->folder, work->member->key, folder, name);
}

long regular_size(const char *path)
{
    struct stat about;
    return lstat(path, &about) == 0 && S_ISREG(about.st_mode) ? (long)about.st_size : -1;
}

/* A stored record whose status differs from the results' is left from an earlier upload. A mark
 * changes the status, but says whether there was a checker's score. */
static void read_record(struct work *work, const char *step)
{
    SCOPED char *name = format("%s.json", step);
    SCOPED char *path = work_path(work, "eval", name);
    const struct record *result = record_find(work->scores.results.records, step);
    if (is_file(path)) {
        jv json = json_load(path);
        struct record *record = record_from_json(json, path);
        work->stored = jv_array_append(work->stored, json);
        bool current = !result || (result->mark.given ? result->mark.replaced != NO_SCORE
                                                      : result->status == record->status);
        list_add(current ? &work->records : &work->outdated, record);
    }
}

static bool list_upload(const char *name, const char *path, const struct stat *about, void *names)
{
    if (S_ISREG(about->st_mode) && !same(name, RESULTS_NAME))
        list_add(names, format("%s", name));
    return true;
}

struct list work_lacks(const struct work *work, const struct graded_step *step)
{
    struct list lacking = {0};
    JSON_EACH (name, json_get(work->receipt, "missing"))
        if (work->scores.status != REFUSED && list_has(step->files, jv_string_value(name)))
            list_add(&lacking, jv_string_value(name));
    return lacking;
}

struct work work_read(const struct regrade *regrade, const struct member *member)
{
    struct work work = {regrade, member, scores_read(regrade, member), jv_array()};
    SCOPED char *receipt = work_path(&work, "eval", ".upload.json");
    work.receipt = is_file(receipt) ? json_load(receipt) : jv_null();
    if (work.scores.status == PENDING)
        return work;
    SCOPED char *upload = regrade_path(regrade, member, UPLOAD_FOLDER);
    folder_walk(upload, list_upload, &work.uploads);
    if (work.scores.status != REFUSED)
        FOR_EACH (struct graded_step, step, regrade->steps)
            read_record(&work, step->name);
    return work;
}

void work_free(struct work *work)
{
    scores_free(&work->scores);
    records_free(&work->records);
    records_free(&work->outdated);
    jv_free(work->stored);
    jv_free(work->receipt);
    list_free(&work->uploads);
}
