#include "lab/settings.h"
#include "lab/notebooks.h"

#define STEP_SETTINGS                                                                              \
    "points evaluate title description starts_from accepts consumes uses outputs extra timeout "   \
    "memory processes disk printed outputs_size network reads needs requires visibility try"
#define LONG_LAB_SETTINGS                                                                          \
    "STEPS BUNDLE PACKAGES TIME_LIMIT SELF_REPORTED LATE_PENALTY LATE_GRACE DAILY_LIMIT POLICY "   \
    "EXTENSIONS EARLIER PUBLISH STANDALONE DEVCONTAINER"

/* One letter added, dropped or changed, or two swapped, whatever the case. */
static bool one_slip_apart(const char *a, const char *b)
{
    while (*a && tolower((unsigned char)*a) == tolower((unsigned char)*b)) {
        a++;
        b++;
    }
    if (!*a || !*b)
        return strlen(a) + strlen(b) <= 1;
    return strcasecmp(a + 1, b) == 0 || strcasecmp(a, b + 1) == 0 ||
           strcasecmp(a + 1, b + 1) == 0 ||
           (a[0] == b[1] && a[1] == b[0] && strcasecmp(a + 2, b + 2) == 0);
}

static const char *nearest(const char *word, struct list known)
{
    FOR_EACH (char, each, known)
        if (one_slip_apart(word, each))
            return each;
    return NULL;
}

static void check_dotted_name(const char *name, struct list steps, struct list known)
{
    const char *setting = strrchr(name, '.') + 1,
               *step = substring(name, strlen(name) - strlen(setting) - 1);
    if (list_has(steps, step) && !list_has(known, setting))
        die("%s: unknown setting. %s", name,
            nearest(setting, known) ? format("Did you mean %s.%s?", step, nearest(setting, known))
                                    : format("A step's settings are: %s", list_join(known, ", ")));
    if (!list_has(steps, step) && list_has(known, setting))
        die("%s: there is no step named %s. Add it to STEPS (%s), or correct the name", name, step,
            list_join(steps, " "));
}

/* Text pasted from a web page often holds no-break spaces. They look like spaces, so without this
 * the message would complain of a line that seems right. */
static void refuse_no_break_spaces(const struct lab *lab, struct list names)
{
    struct list free_text = list_words("title description evaluate try");
    FOR_EACH (char, name, names) {
        const char *dot = strrchr(name, '.');
        bool is_words =
            dot ? !list_has(free_text, dot + 1) : list_has(list_words(LONG_LAB_SETTINGS), name);
        if (strstr(name, NO_BREAK_SPACE) ||
            (is_words && strstr(lab_setting(lab, name), NO_BREAK_SPACE)))
            die("%s: its line holds a no-break space (U+00A0). Type an ordinary space there",
                replaced(name, NO_BREAK_SPACE, ""));
    }
}

void settings_check_names(const struct lab *lab, struct list names)
{
    struct list steps = list_words(lab_setting(lab, "STEPS")), known = list_words(STEP_SETTINGS);
    struct list own = list_words(LONG_LAB_SETTINGS);
    refuse_no_break_spaces(lab, names);
    /* Other variables are the instructor's own, but a slip in LATE_PENALTY would change grades. */
    FOR_EACH (char, name, names) {
        const char *meant = nearest(name, own);
        if (meant && !list_has(names, meant))
            die("%s: unknown setting. Did you mean %s? If not, give the variable another name",
                name, meant);
    }
    if (!steps.count)
        die("STEPS is not set. List the lab's steps above the include line: STEPS = first second");
    FOR_EACH (char, name, names)
        if (strchr(name + 1, '.'))
            check_dotted_name(name, steps, known);
}

struct list settings_paths(const struct lab *lab, const char *setting)
{
    struct list words = list_words(lab_setting(lab, setting)), paths = {0};
    FOR_EACH (char, word, words) {
        const char *path = path_inside(word);
        if (!path)
            die("%s: %s is not inside the lab's folder. Use a relative path without \"..\"",
                setting, word);
        if (strpbrk(path, "*?") && !ends_with(setting, ".accepts"))
            die("%s: %s is a pattern. Name the files or their folder, or use $(wildcard ...)",
                setting, word);
        list_add_new(&paths, path);
    }
    return paths;
}

static void check_step_name(const char *name)
{
    for (const char *at = name; *at; at++)
        if (!isalnum((unsigned char)*at) && *at != '_' && (*at != '-' || at == name))
            die("STEPS: \"%s\" cannot name a step. Use letters, digits, _ and -", name);
    /* Labs had steps named record before it was a target, so that one gives way. */
    if ((is_target(name) && !same(name, "record")) || strcasecmp(name, "makefile") == 0 ||
        same(name, "GNUmakefile"))
        die("STEPS: %s is the name of one of make's own targets here. Rename the step", name);
}

static void read_points(const struct lab *lab, struct step *step)
{
    const char *worth = format("%s.points", step->name), *extra = format("%s.extra", step->name);
    if (*lab_setting(lab, worth))
        step->points = points_parse(lab_setting(lab, worth), worth);
    if (*lab_setting(lab, extra))
        step->extra = points_parse(lab_setting(lab, extra), extra);
    bool has_files = step->starts_from.count || step->accepts.count;
    if (!step->evaluate && (step->outputs.count || !(has_files || step_takes_mark(step))))
        die("%s.evaluate is missing. Name the step's checker; a step marked by hand has "
            "starts_from or points, and no outputs",
            step->name);
}

void settings_require_points(const struct lab *lab)
{
    FOR_EACH (struct step, step, lab->steps)
        if (step->evaluate && !step->points && !step->tests_notebooks &&
            !*lab_setting(lab, format("%s.points", step->name)))
            die("%s.points is missing. A step with `evaluate` must say what it is worth, even if "
                "that is 0%s",
                step->name,
                step_runs_grade_notebook(step)
                    ? ". Only a notebook in solution/ with marked cells says so itself"
                    : "");
}

/* Looking each of a step's settings up among all steps' would take quadratic time. */
static struct lab narrowed_to(const struct lab *lab, const char *step)
{
    struct lab narrow = {0};
    const char *prefix = format("%s.", step);
    FOR_EACH (char, setting, lab->settings)
        if (starts_with(setting, prefix))
            list_add(&narrow.settings, setting);
    return narrow;
}

struct step *settings_read_step(const struct lab *whole, const char *name)
{
    const struct lab narrow = narrowed_to(whole, name), *lab = &narrow;
#define NAME(setting) format("%s." setting, name)
#define VALUE(setting, otherwise)                                                                  \
    (*lab_setting(lab, NAME(setting)) ? lab_setting(lab, NAME(setting)) : (otherwise))
    check_step_name(name);
    struct step *step = NEW(
        struct step, .name = name, .title = VALUE("title", name),
        .description = VALUE("description", ""), .evaluate = VALUE("evaluate", NULL),
        .try = VALUE("try", NULL), .starts_from = settings_paths(lab, NAME("starts_from")),
        .accepts = settings_paths(lab, NAME("accepts")),
        .consumes = settings_paths(lab, NAME("consumes")),
        .uses = settings_paths(lab, NAME("uses")), .outputs = settings_paths(lab, NAME("outputs")),
        .reads = list_words(VALUE("reads", "")), .needs = list_words(VALUE("needs", "")),
        .required = list_words(VALUE("requires", "")),
        .timeout = positive_number(VALUE("timeout", "120"), NAME("timeout")),
        .memory = positive_number(VALUE("memory", "512"), NAME("memory")),
        .processes = positive_number(VALUE("processes", "2000"), NAME("processes")),
        .disk = positive_number(VALUE("disk", "256"), NAME("disk")),
        .printed = positive_number(VALUE("printed", "64"), NAME("printed")),
        .outputs_size = positive_number(VALUE("outputs_size", "64"), NAME("outputs_size")),
        .visibility = visibility_parse(VALUE("visibility", "visible"), NAME("visibility")));
    const char *network = VALUE("network", "no");
    if (!list_has(LIST("yes", "no"), network))
        die("%s must be yes or no, not \"%s\"", NAME("network"), network);
    step->network = same(network, "yes");
    FOR_EACH (char, output, list_words(VALUE("outputs", "")))
        if (ends_with(output, "/"))
            list_add(&step->folder_outputs, path_inside(output));
    read_points(lab, step);
    return step;
}
