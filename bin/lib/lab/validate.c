#include "lab/validate.h"
#include "lab/earlier.h"
#include "lab/files.h"
#include "lab/needs.h"
#include "lab/requires.h"
#include "notebook/notebook.h"
#include "upload/names.h"

static bool overlap(const char *a, const char *b)
{
    return path_within(a, b) || path_within(b, a);
}

static void check_own_place(const struct lab *lab, const struct step *step, const char *setting,
                            struct list paths)
{
    FOR_EACH (char, path, paths) {
        if (list_has(lab->makefiles, path) || same(path, "GNUmakefile"))
            die("%s.%s: %s is the lab's own makefile. If students write a Makefile, name yours "
                "GNUmakefile",
                step->name, setting, path);
        if (is_reserved(path) || same(path, RESULTS_NAME))
            die("%s.%s: %s is in a place that belongs to the lab or the build. Choose another",
                step->name, setting, path);
    }
}

static void check_output(const struct lab *lab, const struct step *step, const char *output)
{
    FOR_EACH (struct step, other, lab->steps) {
        FOR_EACH (char, theirs, other->outputs)
            if (theirs != output && overlap(output, theirs))
                die("%s.outputs and %s.outputs both hold %s. Give each output one step", step->name,
                    other->name, output);
        FOR_EACH (char, source, other->starts_from)
            if (overlap(output, source))
                die("%s.outputs: %s is also a source, in %s.starts_from, and the build would "
                    "overwrite it. Write the output elsewhere",
                    step->name, output, other->name);
        if (name_matches_any(output, other->accepts) || path_holds_any(output, other->accepts))
            die("%s.outputs: %s is also a source, by %s.accepts, and the build would overwrite "
                "it. Write the output elsewhere",
                step->name, output, other->name);
    }
}

/* Under OUT, an output's name can come to mean a student's file. */
static void check_out_spares(const struct lab *lab, const struct step *step)
{
    FOR_EACH (char, source, step->starts_from) {
        const char *place = path_absolute(source), *out = path_absolute(lab->out);
        if (path_within(out, place) ||
            (path_within(place, out) && lab_producer(lab, place + strlen(out) + 1)))
            die("OUT: the build would write into %s, which %s.starts_from names. Name another "
                "folder",
                source, step->name);
    }
}

static void check_paths(const struct lab *lab, const struct step *step)
{
    check_own_place(lab, step, "starts_from", step->starts_from);
    check_own_place(lab, step, "outputs", step->outputs);
    FOR_EACH (char, output, step->outputs)
        check_output(lab, step, output);
    FOR_EACH (char, path, step->uses)
        if (path_within(path, "work") || path_within(path, "given"))
            die("%s.uses: work/ and given/ are made for each run. Move %s elsewhere", step->name,
                path);
}

static _Noreturn void refuse_cycle(const struct lab *lab, const struct step *step,
                                   struct list trail)
{
    const char *cycle = format("%s -> %s", list_join(trail, " -> "), step->name);
    const struct step *next = step;
    for (size_t i = 1; i < trail.count; i++)
        if (same(trail.items[i - 1], step->name))
            next = lab_step(lab, trail.items[i]);
    if (step_requires(step, next))
        die("%s.requires: the steps form a cycle, %s. A step can require only earlier ones",
            step->name, cycle);
    die("%s.consumes: the steps form a cycle, %s. A step can consume only the outputs of earlier "
        "ones",
        step->name, cycle);
}

/* SETTLED holds the steps already known to lead to no cycle. */
static void check_no_cycle(const struct lab *lab, struct step *step, struct list trail,
                           struct list *settled)
{
    struct list longer = {0};
    if (list_has(*settled, step->name))
        return;
    if (list_has(trail, step->name))
        refuse_cycle(lab, step, trail);
    list_extend(&longer, trail);
    list_add(&longer, step->name);
    FOR_EACH (struct step, earlier, step->upstream)
        check_no_cycle(lab, earlier, longer, settled);
    list_add(settled, step->name);
}

static void check_secrecy(const struct step *step)
{
    FOR_EACH (struct step, earlier, step->upstream)
        if (step_reads_output_of(step, earlier) &&
            (earlier->visibility > step->visibility ||
             ((earlier->uses_hidden || earlier->hides_tests) && !step->uses_hidden) ||
             (earlier->hides_cells && !step_shows_secrets(step))))
            die("%s.consumes: it reads the output of %s, which is more secret. Make %s as secret "
                "(its visibility, and its use of hidden/), or do not consume that output",
                step->name, earlier->name, step->name);
    if (step->self_reported && step->hides_cells)
        die("SELF_REPORTED: students cannot report %s, whose notebook has hidden tests. Take it "
            "out",
            step->name);
    if (step->self_reported && step_is_secret(step))
        die("SELF_REPORTED: students cannot report %s, which is secret and runs only on the "
            "server. Take it out",
            step->name);
}

static void check_may_be_omitted(const struct lab *lab, const struct step *owner,
                                 const char *source)
{
    if (!step_is_scratch(lab, owner))
        die("BUNDLE omits %s, which %s.starts_from names. Add it", source, owner->name);
    FOR_EACH (struct step, step, lab->steps)
        FOR_EACH (char, path, step_reads(step))
            if (overlap(path, source) && !step_is_scratch(lab, step))
                die("BUNDLE omits %s, which the step %s reads. Add it", source, step->name);
}

static void check_bundle(const struct lab *lab)
{
    struct list names = LIST(RESULTS_NAME), paths = LIST("the results");
    FOR_EACH (struct step, step, lab->steps)
        FOR_EACH (char, source, step->starts_from)
            if (!path_within_any(source, lab->bundle))
                check_may_be_omitted(lab, step, source);
    FOR_EACH (char, path, lab->bundle) {
        const struct step *producer = lab_producer(lab, path);
        const char *name = bundled_name(lab, path);
        if (lab_keeps_secret(lab, path) || (producer && step_is_secret(producer)))
            die("BUNDLE: %s is secret, and students do not have it. Take it out", path);
        for (size_t i = 0; i < names.count; i++)
            if (same(names.items[i], name))
                die("BUNDLE: %s and %s would both be named %s in the zip, which is flat. Rename "
                    "one",
                    (char *)paths.items[i], path, name);
        list_add(&names, name);
        list_add(&paths, path);
    }
    FOR_EACH (struct step, step, lab->steps)
        FOR_EACH (struct step, earlier, step->upstream)
            FOR_EACH (char, output, earlier->outputs)
                if (earlier->self_reported && !step->self_reported &&
                    path_within_any(output, step->consumes) &&
                    !path_within_any(output, lab->bundle))
                    die("BUNDLE omits %s, which the server needs for %s. Add it", output,
                        step->name);
}

static void check_number(const struct lab *lab, const char *setting, double least, double most,
                         const char *meaning)
{
    double number;
    const char *value = lab_setting(lab, setting);
    if (*value && (!number_parse(value, &number) || number < least || number > most))
        die("%s must be %s, not \"%s\"", setting, meaning, value);
}

void lab_validate(const struct lab *lab)
{
    struct list settled = {0};
    FOR_EACH (struct step, step, lab->steps) {
        check_paths(lab, step);
        if (!same(lab->out, "."))
            check_out_spares(lab, step);
        requires_validate(lab, step);
        check_no_cycle(lab, step, (struct list){0}, &settled);
        check_secrecy(step);
    }
    check_bundle(lab);
    earlier_validate(lab);
    FOR_EACH (char, path, lab->published)
        if (is_reserved(path) && !path_within(path, "checks") &&
            !(path_within(path, "partial") && is_notebook_name(path)))
            die("PUBLISH: %s lies in a folder that never goes out. Have a rule make it elsewhere",
                path);
    check_number(lab, "TIME_LIMIT", 1, 1e6, "a number of seconds");
    check_number(lab, "LATE_PENALTY", 0, 100, "a percentage from 0 to 100, without the % sign");
    check_number(lab, "LATE_GRACE", 0, 1e6, "a number of minutes");
    check_number(lab, "DAILY_LIMIT", 1, 1e6, "a number of submissions, 1 or more");
    if (!list_has(LIST("", "yes", "no"), lab_setting(lab, "CONFINE")))
        die("CONFINE must be yes or no, not \"%s\"", lab_setting(lab, "CONFINE"));
}
