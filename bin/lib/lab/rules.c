#include "lab/rules.h"
#include "lab/filter.h"
#include "lab/words.h"

bool rules_may_build(const struct lab *lab, const char *path)
{
    return !strpbrk(path, " \t\n\r\v\f:;%*?[]$#=\\|&()~") && *path != '-' && !lab_step(lab, path) &&
           !is_target(path);
}

const char *rules_dry_run(const struct lab *lab, const char *folder, struct list arguments)
{
    struct text output, errors;
    struct list command =
        LIST(lab->make, "-nBk", "-f", lab->makefiles.items[0], "mg_inspecting=yes", "mg-settings");
    list_extend(&command, arguments);
    struct list environment = filter_environment();
    environment_set(&environment, "LANGUAGE", "C"); /* rules_targets reads make's own words */
    filter_run(command, environment, folder, &output, &errors);
    return output.data;
}

/* Most labs have no rule, and need not wait for another make to say so. */
static bool may_have_recipes(const struct lab *lab)
{
    FOR_EACH (char, makefile, lab->makefiles) {
        const char *text = is_file(makefile) ? file_read(makefile).data : "";
        if (strchr(text, ':') &&
            (strstr(text, "\n\t") || strchr(text, ';') || strstr(text, ".RECIPEPREFIX")))
            return true;
    }
    return false;
}

struct goals {
    const struct lab *lab;
    struct list names;
};

static bool add_goal(const char *name, const char *path, const struct stat *about, void *context)
{
    struct goals *goals = context;
    if (rules_may_build(goals->lab, path))
        list_add(&goals->names, format("%s", path));
    return true;
}

/* A rule for a folder makes what is in it, and a folder holds what rules make there. */
static void add_goals(struct goals *goals, const char *path)
{
    for (const char *above = path; !same(above, "."); above = path_folder(above))
        add_goal(NULL, above, NULL, goals);
    folder_walk(path, add_goal, goals);
}

/* As in `echo something went wrong`, unless another command may take part or get the words. */
static bool is_prose(const struct word *word, const char *line)
{
    const char *program = word->program ? word->program + strspn(word->program, "@-+") : "";
    return (same(program, "echo") || same(program, "printf")) && !strchr(word->text, '/') &&
           !strpbrk(replaced(line, "||", ""), "|`") && !strstr(line, "$(");
}

bool names_staffs_file(const char *text)
{
    const char *here = format("%s/", path_absolute("."));
    FOR_EACH (char, line, list_split(replaced(text, here, ""), "\n"))
        FOR_EACH (struct word, word, command_words(line))
            if (path_inside(word->text) && is_staff_only(path_inside(word->text)) &&
                !is_prose(word, line))
                return true;
    return false;
}

/* What make says, at that LEVEL of --debug, of remaking GOALS from all but what is published. */
static const char *trace(const struct lab *lab, char level, struct list goals)
{
    struct list arguments = LIST(format("--debug=%c", level), "mg_inspecting=rules");
    list_extend(&arguments, lab->overrides);
    FOR_EACH (char, published, lab->published)
        list_add(&arguments, format("--old-file=%s", published));
    list_extend(&arguments, goals);
    return strstr(rules_dry_run(lab, ".", arguments), END_OF_SETTINGS);
}

/* Make names every prerequisite that it considers. The recipes count too, since a rule may read
 * what it does not declare. */
static bool any_is_secret(const struct lab *lab, struct list paths)
{
    enum { GOALS_AT_ONCE = 2000 };
    struct goals goals = {lab};
    FOR_EACH (char, path, paths)
        add_goals(&goals, path);
    list_sort_unique(&goals.names);
    for (size_t next = 0; next < goals.names.count;) {
        struct list batch = {0};
        for (int i = 0; i < GOALS_AT_ONCE && next < goals.names.count; i++, next++)
            if (!path_within_any(goals.names.items[next], lab->published))
                list_add(&batch, goals.names.items[next]);
        const char *said = trace(lab, 'v', batch);
        if (!said)
            die("make could not tell what the lab's own rules need");
        if (names_staffs_file(said))
            return true;
    }
    return false;
}

struct list rules_secret_products(const struct lab *lab, struct list paths)
{
    struct list asked = {0}, secret = {0};
    FOR_EACH (char, path, paths)
        if (!is_staff_only(path) && !path_within_any(path, lab->published))
            list_add(&asked, path);
    if (!may_have_recipes(lab) || !any_is_secret(lab, asked))
        return secret;
    FOR_EACH (char, path, asked)
        if (any_is_secret(lab, LIST(path)))
            list_add_new(&secret, path);
    return secret;
}

const char *rules_account(const struct lab *lab, const char *goal)
{
    const char *said = trace(lab, 'v', LIST(goal));
    return said ? said : "";
}

struct list rules_targets(const struct lab *lab, struct list goals)
{
    const char *verdict = "Must remake target ";
    struct list targets = {0};
    const char *at = goals.count ? trace(lab, 'b', goals) : NULL;
    while (at && (at = strstr(at, verdict))) {
        at += strlen(verdict);
        const char *quoted = substring(at, strcspn(at, "\n"));
        const char *name = ends_with(quoted, "'.") && strlen(quoted) > 3
                               ? path_inside(substring(quoted + 1, strlen(quoted) - 3))
                               : NULL;
        if (name)
            list_add_new(&targets, name);
    }
    return targets;
}
