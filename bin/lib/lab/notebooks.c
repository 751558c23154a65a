#include "lab/notebooks.h"
#include "lab/files.h"
#include "lab/issued.h"
#include "lab/words.h"
#include "notebook/role.h"
#include "notebook/source.h"

/* A cell gets so many times as long as another checker's call. The step must outlast as many
 * endless loops, or they would cost the cells after them. */
enum { LONGER_CALLS = 3 };

/* Read once, since its outputs may be large. */
static const struct notebook *marked_solution(const char *name)
{
    struct reading {
        const char *name;
        const struct notebook *notebook;
    };
    static struct list known;
    FOR_EACH (struct reading, reading, known)
        if (same(reading->name, name))
            return reading->notebook;
    const char *path = path_join("solution", name), *problem;
    if (!is_notebook_name(name) || !is_file(path))
        return NULL;
    struct text content = file_read(path);
    const struct notebook *notebook = notebook_parse(content, &problem);
    text_free(&content);
    if (notebook && !notebook_is_marked(notebook))
        notebook = NULL;
    list_add(&known, NEW(struct reading, name, notebook));
    return notebook;
}

const struct notebook *notebook_source(const char *name)
{
    return is_notebook_name(name) && !is_file(path_join("partial", name)) ? marked_solution(name)
                                                                          : NULL;
}

static struct list sources_at(const struct lab *lab, struct list paths)
{
    struct list names = {0};
    if (lab->copy && !is_folder(COPIED_NOTEBOOKS))
        return names;
    FOR_EACH (char, path, paths)
        FOR_EACH (char, name, files_at(lab->copy ? COPIED_NOTEBOOKS : "solution", path))
            if (lab->copy ? !is_withdrawn(path_join(COPIED_NOTEBOOKS, name))
                          : notebook_source(name) != NULL)
                list_add_new(&names, name);
    return names;
}

static struct text tests_of(const struct lab *lab, const char *name, bool with_hidden)
{
    const char *label = path_join("solution", name);
    if (lab->copy)
        return file_read(path_join(COPIED_NOTEBOOKS, name));
    return with_hidden ? notebook_tests(notebook_source(name), label)
                       : notebook_template(notebook_source(name), label);
}

struct list notebooks_tests(const struct lab *lab, struct list paths, bool with_hidden)
{
    struct list entries = {0};
    FOR_EACH (char, name, sources_at(lab, paths))
        list_add(&entries, entry_new(name, tests_of(lab, name, with_hidden), false));
    return entries;
}

bool step_runs_grade_notebook(const struct step *step)
{
    if (strstr(step->evaluate, "grade-notebook"))
        FOR_EACH (struct word, word, command_words(step->evaluate))
            if (same(path_base(word->text), "grade-notebook"))
                return true;
    return false;
}

/* Says why a notebook that grade-notebook will be given is no source, unless it has other tests. */
static void require_sources(const struct step *step)
{
    FOR_EACH (char, source, step->starts_from)
        FOR_EACH (char, name, files_at("solution", source)) {
            const char *path = path_join("solution", name), *problem;
            if (!is_notebook_name(name) || notebook_source(name))
                continue;
            if (marked_solution(name))
                die("%s is its own template, so partial/%s cannot be used. Delete it", path, name);
            if (!notebook_parse(file_read(path), &problem))
                die("%s %s", path, problem);
        }
}

/* AMONG_OTHERS, it is named for its notebook too, since their grade ids may repeat. */
static struct step *hand_step(const struct step *step, const char *notebook, bool among_others,
                              const struct cell *cell)
{
    const char *stem = replaced(notebook, ".ipynb", "");
    const char *prefix = among_others ? format("%s-%s", step->name, role_slug(stem)) : step->name;
    struct step *hand =
        NEW(struct step, .name = format("%s-%s", prefix, role_slug(cell->grade_id)),
            .title = excerpt_line(among_others ? format("%s: %s", stem, cell->title) : cell->title),
            .description = "", .visibility = step->visibility, .notebook = notebook,
            .cell = cell->grade_id, .cell_is_task = cell->role == TASK_CELL);
    FOR_EACH (char, source, step->starts_from)
        if (path_within(notebook, source))
            hand->starts_from = LIST(source);
    return hand;
}

static bool has_step_for(struct list steps, const struct step *hand)
{
    FOR_EACH (struct step, step, steps)
        if (step->cell && same(step->notebook, hand->notebook) && same(step->cell, hand->cell))
            return true;
    return false;
}

static void read_cells(const struct lab *lab, struct step *step, struct list *steps)
{
    struct list templates = notebooks_tests(lab, step->starts_from, false);
    points total = 0;
    FOR_EACH (struct entry, template, templates) {
        const char *name = template->name, *problem;
        const struct notebook *notebook = notebook_parse(template->content, &problem);
        if (!notebook)
            die("%s/%s is damaged. Unpack the lab again", COPIED_NOTEBOOKS, name);
        FOR_EACH (struct cell, cell, notebook->cells) {
            if (!cell_is_scored(cell) || !cell->grade_id)
                continue;
            points worth =
                points_round(points_number(format("%.17g", cell->points),
                                           format("%s, cell %d: its points", name, cell->number)));
            step->hides_cells |= cell->hides_tests && !lab_is_handout(lab) && !lab->for_handout;
            if (cell->role == TEST_CELL) {
                total += worth;
                continue;
            }
            struct step *hand = hand_step(step, name, templates.count > 1, cell);
            hand->points = worth;
            if (worth && !has_step_for(*steps, hand))
                list_add(steps, hand);
        }
    }
    if (!*lab_setting(lab, format("%s.points", step->name)))
        step->points = total;
}

static void add_notebooks(const struct lab *lab, struct step *step, struct list *steps)
{
    struct list own = sources_at(lab, step->starts_from);
    bool runs = step_runs_grade_notebook(step);
    if (runs && !lab->copy)
        require_sources(step);
    step->tests_notebooks = runs && own.count;
    if (step->tests_notebooks && !*lab_setting(lab, format("%s.timeout", step->name)))
        step->timeout *= LONGER_CALLS;
    step->essences = sources_at(lab, step->consumes);
    list_extend(&step->essences, own);
    if (step->tests_notebooks)
        read_cells(lab, step, steps);
}

void lab_add_notebooks(struct lab *lab)
{
    struct list steps = {0};
    FOR_EACH (struct step, step, lab->steps) {
        list_add(&steps, step);
        if (step->evaluate)
            add_notebooks(lab, step, &steps);
    }
    lab->steps = steps;
    FOR_EACH (struct step, hand, steps)
        FOR_EACH (struct step, other, hand->cell ? steps : (struct list){0})
            if (other != hand && same(other->name, hand->name))
                die("%s: the cell %s is marked by hand as the step %s, and another step has that "
                    "name. Rename one",
                    hand->notebook, excerpt_line(hand->cell), hand->name);
}
