#include "report/likeness.h"
#include "base/file.h"
#include "digest.h"

#include <stdlib.h>
#include <string.h>

#define UNTOUCHED " still unchanged from the template"

/* The file's name and digest, or NULL if it is blank. */
static char *fingerprint(const struct work *work, const char *name)
{
    char *path = work_path(work, UPLOAD_FOLDER, name), *digest = NULL;
    if (regular_size(path) > MIB) {
        digest = digest_file(path);
    } else {
        struct text content = file_read_typed(path);
        if (strspn(content.data, " \t\n") < content.size)
            digest = digest_of(content);
        text_free(&content);
    }
    char *print = digest ? format("%s %s\n", digest, name) : NULL;
    free(digest);
    free(path);
    return print;
}

/* A self-reported step says so only in its lines, so those are read instead of the status. */
static void learn_templates(const struct work *work, jv test, jv *templates)
{
    const char *lines = json_get_text(test, "output", ""), *end = strstr(lines, UNTOUCHED);
    if (!end || memchr(lines, '\n', (size_t)(end - lines)))
        return;
    char *sentence = substring(lines, (size_t)(end - lines));
    struct list words = list_split(sentence, ", ");
    FOR_EACH (char, name, work->uploads) {
        char *print = list_has(words, name) ? fingerprint(work, name) : NULL;
        if (print)
            json_set(templates, print, jv_true());
        free(print);
    }
    list_free(&words);
    free(sentence);
}

jv likeness_templates(const struct regrade *regrade)
{
    jv templates = jv_object();
    FOR_EACH (struct member, member, regrade->roster.members) {
        struct work work = work_read(regrade, member);
        JSON_EACH (test, json_get(work.marks.results, "tests"))
            learn_templates(&work, test, &templates);
        work_free(&work);
    }
    return templates;
}

/* A step that lacks a file is never compared with its templates, so it shows nothing. */
static bool was_judged(jv record)
{
    const char *note = json_get_text(json_at(json_get(record, "checks"), 0), "note", "");
    return has_status(record, GRADED) && !starts_with(note, "missing: ");
}

static bool is_judged_source(const struct work *work, const char *name)
{
    bool judged = false;
    FOR_EACH (struct graded_step, step, work->regrade->steps) {
        jv record = json_get(work->records, step->name);
        if (json_has(json_get(record, "outputs"), name))
            return false;
        judged |= was_judged(record) && json_has(json_get(record, "inputs"), name);
    }
    return judged;
}

jv likeness_of(const struct work *work, jv templates)
{
    struct text prints = {0};
    FOR_EACH (char, name, work->uploads) {
        char *print = is_judged_source(work, name) ? fingerprint(work, name) : NULL;
        if (print && !json_has(templates, print))
            text_put(&prints, print);
        free(print);
    }
    char *digest = digest_of(prints);
    jv likeness = prints.size ? jv_string(digest) : jv_null();
    free(digest);
    text_free(&prints);
    return likeness;
}
