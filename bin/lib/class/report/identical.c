#include "class/report/identical.h"
#include "base/digest.h"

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

/* How the steps that read or wrote one of the student's files turned out. */
struct usage {
    bool untouched, graded, earned, generated;
};

static void add_usage(struct usage *usage, const struct record *record)
{
    const struct check *first = list_item(record->checks.items);
    const char *reported = record->reported;
    /* With a file missing or a claim rejected, no file was compared with its template. */
    bool unexamined = (first && starts_with(first->note, "missing: ")) || (reported && !*reported);
    /* A self-reported step is always GRADED, so only its feedback says that it was not started. */
    usage->untouched |=
        record->status == NOT_STARTED || (reported && strstr(reported, ") not started"));
    usage->graded |= record->status == GRADED && (record->score || !unexamined);
    usage->earned |= record->score > 0;
}

static struct usage usage_of(const struct work *work, const char *name)
{
    struct usage usage = {0};
    FOR_EACH (struct record, record, work->records) {
        usage.generated |= json_has(record->outputs, name);
        if (json_has(record->inputs, name))
            add_usage(&usage, record);
    }
    return usage;
}

jv identical_templates(const struct regrade *regrade)
{
    jv templates = jv_object();
    FOR_EACH (struct member, member, regrade->roster.members) {
        struct work work = work_read(regrade, member);
        FOR_EACH (char, name, work.uploads) {
            struct usage usage = usage_of(&work, name);
            SCOPED char *print = usage.untouched && !usage.earned ? fingerprint(&work, name) : NULL;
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
        struct usage usage = usage_of(work, name);
        SCOPED char *print = usage.graded && !usage.generated ? fingerprint(work, name) : NULL;
        if (print && !json_has(templates, print))
            text_put(&prints, print);
    }
    SCOPED char *digest = digest_of(prints);
    jv key = prints.size ? jv_string(digest) : jv_null();
    text_free(&prints);
    return key;
}
