#include "lab/upstream.h"
#include "lab/records.h"

struct gap {
    struct step *writer; /* NULL if there is no gap */
    const char *path;
};

static bool left_empty(const struct record *record, const char *path)
{
    const char *nothing = digest_of(text_of(""));
    FOR_EACH (char, name, json_keys(record->outputs))
        if (path_within(name, path) && !same(json_get_text(record->outputs, name, ""), nothing))
            return false;
    return true;
}

/* Either may be a folder that holds the other. NULL if they have nothing in common. */
static const char *narrower(const char *a, const char *b)
{
    return path_within(a, b) ? a : path_within(b, a) ? b : NULL;
}

static struct gap first_gap(const struct lab *lab, const struct step *step)
{
    struct list reads = step_reads(step);
    FOR_EACH (struct step, earlier, step->upstream) {
        const struct record *record = step_record(lab, earlier);
        if (!record || record->status == BROKEN || record_passed(record))
            continue;
        FOR_EACH (char, output, earlier->outputs)
            FOR_EACH (char, wanted, reads) {
                const char *path = narrower(output, wanted);
                if (path && left_empty(record, path))
                    return (struct gap){earlier, path};
            }
    }
    return (struct gap){0};
}

const char *upstream_gap(const struct lab *lab, const struct step *step)
{
    struct gap gap = first_gap(lab, step), first = gap;
    if (!gap.writer)
        return NULL;
    for (struct gap next = gap; next.writer; next = first_gap(lab, next.writer))
        first = next;
    const char *cause = first.writer == gap.writer
                            ? ""
                            : format(", after %s did not write %s", first.writer->name, first.path);
    return format("This step reads %s, which the step %s did not write%s. Mend %s first.", gap.path,
                  gap.writer->name, cause, first.writer->name);
}

bool upstream_takes_blame(const struct lab *lab, const struct step *step, struct record *record)
{
    const char *gap = record_passed(record) ? NULL : upstream_gap(lab, step);
    if (gap && record->status == GRADED)
        list_add(&record->notes, gap);
    if (!gap || !record->checker_failed)
        return false;
    record_void(record, GRADED, "");
    record_add(record, check_new("The earlier steps' outputs are there", 0,
                                 step->points + step->extra, gap));
    return true;
}
