#include "class/report/identical.h"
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

/* With a file missing or a claim rejected, no file was compared with its template. */
static bool was_examined(const struct record *record)
{
    return record->status == GRADED && !record->missing.count &&
           (!record->reported || record->score || *record->reported);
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

static bool is_graded_source(const struct work *work, const char *name)
{
    bool graded = false;
    FOR_EACH (struct record, record, work->records) {
        if (json_has(record->outputs, name))
            return false;
        graded |= json_has(record->inputs, name) && was_examined(record);
    }
    return graded;
}

jv identical_templates(const struct regrade *regrade)
{
    jv templates = jv_object();
    FOR_EACH (struct member, member, regrade->roster.members) {
        struct work work = work_read(regrade, member);
        FOR_EACH (char, name, work.uploads) {
            SCOPED char *print = is_template(&work, name) ? fingerprint(&work, name) : NULL;
            if (print)
                json_set(&templates, print, jv_true());
        }
        work_free(&work);
    }
    return templates;
}

jv identical_key(const struct work *work, jv templates)
{
    struct text prints = {0};
    FOR_EACH (char, name, work->uploads) {
        SCOPED char *print = is_graded_source(work, name) ? fingerprint(work, name) : NULL;
        if (print && !json_has(templates, print))
            text_put(&prints, print);
    }
    SCOPED char *digest = digest_of(prints);
    jv key = prints.size ? jv_string(digest) : jv_null();
    text_free(&prints);
    return key;
}
