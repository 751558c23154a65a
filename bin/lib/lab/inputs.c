#include "lab/inputs.h"
#include "lab/issued.h"
#include "lab/notebooks.h"
#include "lab/records.h"
#include "lab/rules.h"
#include "lab/template.h"
#include "notebook/write.h"
#include "upload/names.h"

bool step_takes_essence(const struct step *step, const char *name)
{
    return list_has(step->essences, name);
}

bool is_rebuilt_there(const struct lab *lab, const char *name)
{
    return is_compiled(name) && rules_may_build(lab, name) &&
           list_has(rules_targets(lab, LIST(name)), name);
}

/* What the instructor compiled in a folder that students get may well be the solution. So may a
 * word of a command such as `cc -c work/a.c -o a.o`, once that was tried by hand. */
static bool is_withheld(const struct lab *lab, const struct step *step, const char *name)
{
    return lab->for_handout && !step_is_secret(step) && is_product(name) &&
           !list_has(step->consumes, name) && !list_has(step->uses, name) &&
           !path_within_any(name, lab->published) && !is_rebuilt_there(lab, name);
}

void inputs_explain_withheld(const struct step *step, const struct inputs *inputs)
{
    FOR_EACH (struct input, input, inputs->withheld)
        say("%s is compiled, so it is left out. If students need it, name it in %s.%s", input->name,
            step->name, input->for_checker ? "uses" : "consumes");
}

struct gathering {
    const struct lab *lab;
    const struct step *step;
    struct list students;
    struct inputs inputs;
    bool for_checker, graded;
    jv seen;
};

static void add(struct gathering *all, const char *folder, const char *name, enum owner owner,
                bool may_run)
{
    const char *key = format("%d%s", all->for_checker, name), *path = path_join(folder, name);
    if (json_has(all->seen, key))
        return;
    json_set(&all->seen, key, jv_true());
    struct input *input =
        NEW(struct input, name, path, owner, may_run && is_executable(path), all->for_checker,
            all->graded, step_takes_essence(all->step, name) && owner == STUDENT);
    bool withheld = owner == INSTRUCTOR && is_withheld(all->lab, all->step, name);
    list_add(withheld ? &all->inputs.withheld : &all->inputs.files, input);
}

static bool add_students(struct gathering *all, const char *path)
{
    bool any = false;
    FOR_EACH (char, name, all->students) {
        if (path_within(name, path)) {
            add(all, lab_answers(all->lab), name, STUDENT, true);
            any = true;
        }
    }
    if (!any && is_source(all->lab, path))
        list_add_new(&all->inputs.missing, path);
    return any || is_source(all->lab, path);
}

/* From the records, so that neither a stray file nor an execute bit gained since counts. */
static bool add_outputs(struct gathering *all, const char *path)
{
    bool any = false;
    FOR_EACH (struct step, earlier, all->step->upstream) {
        FOR_EACH (char, name, step_outputs(all->lab, earlier))
            if (path_within(name, path) && is_file(lab_out(all->lab, name)))
                add(all, all->lab->out, name, EARLIER_STEP,
                    list_has(step_record(all->lab, earlier)->executables, name));
        FOR_EACH (char, output, earlier->outputs)
            any |= path_within(output, path) || path_within(path, output);
    }
    return any;
}

static bool add_instructors(struct gathering *all, const char *path)
{
    const struct lab *lab = all->lab;
    FOR_EACH (char, name, files_at(".", path))
        if (!is_source(lab, name) && !lab_producer(lab, name) && !is_accepted(lab, name) &&
            !is_withdrawn(name) && !lab_is_private(lab, name))
            add(all, ".", name, INSTRUCTOR, true);
    return exists(path);
}

static void add_declared(struct gathering *all, const char *setting, struct list paths)
{
    FOR_EACH (char, path, paths) {
        bool found = add_students(all, path);
        found |= add_outputs(all, path);
        found |= add_instructors(all, path);
        FOR_EACH (struct step, step, all->lab->steps)
            FOR_EACH (char, source, step->starts_from)
                if (path_within(source, path))
                    found |= add_students(all, source);
        if (!found)
            list_add(&all->inputs.absent, format("%s.%s: %s", all->step->name, setting, path));
    }
}

static bool may_read_files_of(const struct step *step, const struct step *other)
{
    struct list paths = step_reads(step);
    FOR_EACH (char, path, paths)
        FOR_EACH (char, source, other->starts_from)
            if (path_within(path, source) || path_within(source, path))
                return true;
    return step == other || (paths.count && other->accepts.count);
}

struct inputs step_inputs(const struct lab *lab, const struct step *step)
{
    struct list steps = {0};
    FOR_EACH (struct step, other, lab->steps)
        if (may_read_files_of(step, other))
            list_add(&steps, other);
    struct gathering all = {lab,
                            step,
                            student_files_of(lab, steps, lab_answers(lab)),
                            {.templates = step_templates(step)},
                            .graded = true,
                            .seen = jv_object()};
    FOR_EACH (char, source, step->starts_from)
        add_students(&all, source);
    FOR_EACH (char, name, all.students)
        if (name_matches_any(name, step->accepts) && !is_source(lab, name))
            add(&all, lab_answers(lab), name, STUDENT, true);
    all.graded = false;
    add_declared(&all, "consumes", step->consumes);
    all.for_checker = true;
    add_declared(&all, "uses", step->uses);
    FOR_EACH (char, path, step->named)
        if (!lab->for_handout || !list_has(step->doubtful, path))
            add_instructors(&all, path);
    if (step->tests_notebooks)
        all.inputs.tests = notebooks_tests(lab, step->starts_from, !lab->for_handout);
    return all.inputs;
}

struct text input_content(const struct input *input)
{
    struct text bytes = file_read(input->path);
    struct text content = input->as_essence ? notebook_essence(bytes) : bytes;
    if (content.data != bytes.data)
        text_free(&bytes);
    return content;
}

/* Steps share files, and all the students of a regrade share the instructor's. */
const char *input_digest(struct input *input)
{
    static jv known;
    if (input->digest)
        return input->digest;
    if (input->as_essence)
        return input->digest = digest_of(input_content(input));
    const char *key = digest_of(text_of(input->path)); /* a path need not be text */
    if (!json_is(known, JV_KIND_OBJECT))
        known = jv_object();
    if (!json_has(known, key))
        json_set_text(&known, key, digest_file(input->path));
    return input->digest = json_get_text(known, key, "");
}
