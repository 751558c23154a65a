#include "class/feedback.h"
#include "score/render.h"

/* A secret step shows its score and any mark but no feedback, which could give its answers away. */
static void write_feedback(const struct regrade *regrade, const struct member *member,
                           struct results results, jv *written)
{
    struct report report = {0};
    FOR_EACH (struct graded_step, step, regrade->steps)
        FOR_EACH (struct record, record, results.records)
            if (step->secret && same(step->name, record->step))
                record->lines = record->mark.given ? mark_line(record->mark) : "";
    FOR_EACH (struct record, record, results.records)
        record_keep_visible(record);
    if (member->refusal)
        results.message = format("This upload was not graded. %s.", member->refusal);
    list_add(&report.messages, format("%s: %s\n", regrade->lab, member_name(member)));
    report_add_results(&report, results);
    struct text text = render_plain(&report);
    file_create(format("%s/feedback/%s.txt", regrade->folder, member->key), text, false);
    json_set_text(written, format("%s.txt", member->key), digest_of(text));
    text_free(&text);
    report_free(&report);
}

static void set_aside_staff_work(const char *folder, jv written)
{
    size_t moved = 0;
    FOR_EACH (char, name, folder_files(folder)) {
        const char *path = path_join(folder, name), *digest = digest_file(path);
        if (same(json_get_text(written, name, ""), digest))
            continue;
        const char *kept = format("%s-kept/%.8s-%s", folder, digest, replaced(name, "/", "-"));
        file_set_aside(path, kept);
        moved++;
    }
    if (moved)
        say("%s is written afresh. The %zu file(s) changed or added there are now in %s-kept",
            folder, moved, folder);
}

void feedback_write(const struct regrade *regrade)
{
    const char *folder = path_join(regrade->folder, "feedback");
    const char *digests = path_join(regrade->folder, "feedback.json");
    jv written = jv_object();
    set_aside_staff_work(folder, is_file(digests) ? json_load(digests) : jv_null());
    folder_remove(folder);
    FOR_EACH (struct member, member, regrade->roster.members) {
        struct scores scores = scores_read(regrade, member);
        if (scores.total != NO_SCORE)
            write_feedback(regrade, member, scores.results, &written);
        scores_free(&scores);
    }
    file_replace(digests, json_line(written), false);
}
