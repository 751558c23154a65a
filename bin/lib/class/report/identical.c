#include "class/report/identical.h"
#include "base/digest.h"
#include "platform/gradescope-results.h"

/* The file's name and digest, or NULL if it is blank. */
static char *fingerprint(const struct work *work, const char *name)
{
    SCOPED char *path = work_path(work, UPLOAD_FOLDER, name);
    bool large = regular_size(path) > MIB;
    struct text content = large ? text_of("") : file_read_typed(path);
    bool blank = !large && strspn(content.data, " \t\n") == content.size;
    SCOPED char *digest = large ? digest_file(path) : digest_of(content);
    text_free(&content);
    return blank ? NULL : format("%s %s\n", digest, name);
}

/* A self-reported step's record is always GRADED, so the uploaded results say if it was started. */
static bool is_untouched(const struct work *work, const struct record *record)
{
    if (!record->reported || !*record->reported || record->score)
        return record->status == NOT_STARTED;
    SCOPED char *path = work_path(work, UPLOAD_FOLDER, RESULTS_NAME);
    struct text text = is_file(path) ? file_read(path) : text_of("");
    const char *error;
    jv json = jv_null();
    bool untouched = json_parse(text.data, text.size, &json, &error) &&
                     results_claim(json, record->step, record->title).not_started;
    jv_free(json);
    text_free(&text);
    return untouched;
}

/* Keeps, of the inputs that the step is taken to need, those that this run of it had too. */
static void narrow_needs(jv *needs, const struct record *record)
{
    jv known = json_has(*needs, record->step) ? json_get(*needs, record->step) : record->inputs;
    jv names = jv_keys(jv_copy(known)), kept = jv_object();
    JSON_EACH (name, names)
        if (json_has(record->inputs, jv_string_value(name)))
            json_set(&kept, jv_string_value(name), jv_true());
    *needs = jv_object_set(*needs, jv_string(record->step), kept);
    jv_free(names);
}

/* With a file missing or a claim rejected, a step has one failed check, and no file was compared
 * with its template. */
static bool was_examined(const struct record *record, jv needs)
{
    if (record->score || record->reported)
        return record->score || *record->reported;
    jv needed = json_get(needs, record->step);
    jv all = jv_object_merge(json_count(needed) ? jv_copy(needed) : jv_object(),
                             jv_copy(record->inputs));
    bool complete = json_count(needed) && json_count(all) == json_count(record->inputs);
    jv_free(all);
    return record->status == GRADED && (complete || record->checks.count != 1);
}

static bool is_template(const struct work *work, const char *name)
{
    bool untouched = false;
    FOR_EACH (struct record, record, work->records) {
        if (json_has(record->inputs, name) && record->score)
            return false;
        untouched |= json_has(record->inputs, name) && is_untouched(work, record);
    }
    return untouched;
}

static bool is_graded_source(const struct work *work, const char *name, jv needs)
{
    bool graded = false;
    FOR_EACH (struct record, record, work->records) {
        if (json_has(record->outputs, name))
            return false;
        graded |= json_has(record->inputs, name) && was_examined(record, needs);
    }
    return graded;
}

struct inferred identical_infer(const struct regrade *regrade)
{
    struct inferred inferred = {jv_object(), jv_object()};
    FOR_EACH (struct member, member, regrade->roster.members) {
        struct work work = work_read(regrade, member);
        FOR_EACH (struct record, record, work.records)
            if (record->score || record->status == NOT_STARTED)
                narrow_needs(&inferred.needs, record);
        FOR_EACH (char, name, work.uploads) {
            SCOPED char *print = is_template(&work, name) ? fingerprint(&work, name) : NULL;
            if (print)
                json_set(&inferred.templates, print, jv_true());
        }
        work_free(&work);
    }
    return inferred;
}

jv identical_key(const struct work *work, struct inferred inferred)
{
    struct text prints = {0};
    FOR_EACH (char, name, work->uploads) {
        SCOPED char *print =
            is_graded_source(work, name, inferred.needs) ? fingerprint(work, name) : NULL;
        if (print && !json_has(inferred.templates, print))
            text_put(&prints, print);
    }
    SCOPED char *digest = digest_of(prints);
    jv key = prints.size ? jv_string(digest) : jv_null();
    text_free(&prints);
    return key;
}
