#include "class/report/likeness.h"
#include "base/digest.h"
#include "base/file.h"

#include <stdlib.h>
#include <string.h>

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

/* What the steps that read one of the student's files made of it. */
struct verdicts {
    bool untouched, judged, earned, generated;
};

static void add_verdict(struct verdicts *verdicts, jv record)
{
    /* A self-reported step's status is always "graded"; its own lines tell more. */
    const char *reported = json_get_text(record, "self_reported", NULL);
    const char *note = json_get_text(json_at(json_get(record, "checks"), 0), "note", "");
    bool earned = !json_equal(json_get(record, "score"), jv_number(0));
    /* Nobody compared such a step's files with their templates. */
    bool unexamined = starts_with(note, "missing: ") || (reported && !*reported);
    verdicts->untouched |=
        has_status(record, NOT_STARTED) || (reported && strstr(reported, ") not started"));
    verdicts->judged |= has_status(record, GRADED) && (earned || !unexamined);
    verdicts->earned |= earned;
}

static struct verdicts verdicts_on(const struct work *work, const char *name)
{
    struct verdicts verdicts = {0};
    FOR_EACH (struct graded_step, step, work->regrade->steps) {
        jv record = json_get(work->records, step->name);
        verdicts.generated |= json_has(json_get(record, "outputs"), name);
        if (json_has(json_get(record, "inputs"), name))
            add_verdict(&verdicts, record);
    }
    return verdicts;
}

static void learn_templates(const struct work *work, jv *templates)
{
    FOR_EACH (char, name, work->uploads) {
        struct verdicts verdicts = verdicts_on(work, name);
        char *print = verdicts.untouched && !verdicts.earned ? fingerprint(work, name) : NULL;
        if (print)
            json_set(templates, print, jv_true());
        free(print);
    }
}

jv likeness_templates(const struct regrade *regrade)
{
    jv templates = jv_object();
    FOR_EACH (struct member, member, regrade->roster.members) {
        struct work work = work_read(regrade, member);
        learn_templates(&work, &templates);
        work_free(&work);
    }
    return templates;
}

jv likeness_of(const struct work *work, jv templates)
{
    struct text prints = {0};
    FOR_EACH (char, name, work->uploads) {
        struct verdicts verdicts = verdicts_on(work, name);
        char *print = verdicts.judged && !verdicts.generated ? fingerprint(work, name) : NULL;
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
