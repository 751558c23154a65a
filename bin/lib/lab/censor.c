#include "lab/censor.h"
#include "base/scratch.h"
#include "lab/inputs.h"
#include "lab/manifest.h"
#include "lab/needs.h"
#include "lab/rules.h"
#include "lab/statements.h"
#include "lab/words.h"

#define SETTING "mg-setting "
#define TAKEN "mg-branch-taken"

struct experiment {
    const struct lab *lab;
    const char *folder, *include;
    struct list statements; /* a list for each of the lab's makefiles */
    struct list exported;   /* variables that only a secret checker reads from its environment */
    struct list arguments;
};

/* What make finds in the makefiles: settings, and the commands that build the steps' files. */
struct reading {
    struct list open_settings;
    const char *open_commands, *open, *secret;
};

bool setting_is_secret(const struct lab *lab, const char *name)
{
    const char *dot = strrchr(name, '.');
    const struct step *step = dot ? lab_step(lab, substring(name, (size_t)(dot - name))) : NULL;
    return step && step->evaluate && step_is_secret(step) &&
           list_has(list_words("evaluate uses consumes outputs reads needs"), dot + 1);
}

/* Links to all that the lab holds, except the makefiles and the folders that lead to them. */
static void link_lab(const struct experiment *experiment, const char *folder)
{
    folder_make(path_join(experiment->folder, folder));
    FOR_EACH (char, name, folder_names(folder)) {
        const char *path = path_join(folder, name);
        bool leads_to_makefile = false;
        FOR_EACH (char, makefile, experiment->lab->makefiles)
            leads_to_makefile |= path_within(path_inside(makefile), path);
        if (leads_to_makefile && is_folder(path))
            link_lab(experiment, path);
        else if (!leads_to_makefile &&
                 symlink(path_absolute(path), path_join(experiment->folder, path)) != 0)
            die_errno("cannot link to %s", path);
    }
}

static const char *dry_run_without(const struct experiment *experiment, struct list names)
{
    const struct lab *lab = experiment->lab;
    for (size_t i = 0; i < lab->makefiles.count; i++) {
        struct text text =
            statements_without(*(struct list *)experiment->statements.items[i], names);
        file_replace(path_join(experiment->folder, lab->makefiles.items[i]),
                     text_of(replaced(text.data, experiment->include, "include .mg/mk/lab.mk")),
                     false);
    }
    return rules_dry_run(lab, experiment->folder, experiment->arguments);
}

static struct reading read_without(const struct experiment *experiment, struct list names)
{
    const struct lab *lab = experiment->lab;
    const char *said = dry_run_without(experiment, names);
    const char *commands = strstr(said, END_OF_SETTINGS), *divider = strstr(said, DIVIDER);
    if (!commands || !divider)
        return (struct reading){{0}, "none", "none", "none"};
    struct reading reading = {.open_commands = substring(commands, (size_t)(divider - commands))};
    struct list secret = LIST(divider);
    FOR_EACH (char, line, list_split(substring(said, (size_t)(commands - said)), "\n")) {
        if (!starts_with(line, SETTING))
            continue;
        const char *setting = line + strlen(SETTING),
                   *name = substring(setting, strcspn(setting, "="));
        bool is_secret = setting_is_secret(lab, name) || list_has(experiment->exported, name);
        list_add(is_secret ? &secret : &reading.open_settings, setting);
    }
    reading.open = format("%s\n%s", list_join(reading.open_settings, "\n"), reading.open_commands);
    reading.secret = list_join(secret, "\n");
    return reading;
}

static jv names_in(const char *text)
{
    jv names = jv_object();
    names_collect(&names, text_of(text), "_");
    return names;
}

static jv names_in_checkers(const struct lab *lab, bool secret)
{
    jv names = jv_object();
    FOR_EACH (struct step, step, lab->steps) {
        if (!step->evaluate || step_is_secret(step) != secret)
            continue;
        names_collect(&names, text_of(step->evaluate), "_");
        FOR_EACH (struct input, input, step_inputs(lab, step).files)
            if (input->owner == INSTRUCTOR)
                names_collect(&names, file_read(input->path), "_");
    }
    return names;
}

static void find_exported(struct experiment *experiment, struct list all)
{
    if (!strcasestr(statements_without(all, (struct list){0}).data, "export"))
        return;
    jv open = names_in_checkers(experiment->lab, false);
    jv secret = names_in_checkers(experiment->lab, true);
    FOR_EACH (struct statement, statement, all)
        if (statement->kind == ASSIGNMENT && json_has(secret, statement->name) &&
            !json_has(open, statement->name) && !*lab_setting(experiment->lab, statement->name))
            list_add_new(&experiment->exported, statement->name);
}

static void add_goals(struct experiment *experiment, bool secret)
{
    const struct lab *lab = experiment->lab;
    FOR_EACH (struct step, step, lab->steps)
        FOR_EACH (char, path, step_needs(lab, step))
            if (rules_may_build(lab, path) &&
                (step_is_secret(step) || path_within_any(path, lab->published)) == secret)
                list_add_new(&experiment->arguments, path);
}

static bool holds_secret_word(struct list all, const char *name, struct reading whole)
{
    jv open = names_in(whole.open), secret = names_in(whole.secret);
    FOR_EACH (struct statement, statement, all)
        FOR_EACH (char, word,
                  json_keys(names_in(same(statement->name, name) ? statement->text : "")))
            if (json_has(secret, word) && !json_has(open, word))
                return true;
    return false;
}

static bool must_go(const struct experiment *experiment, struct list all,
                    const struct statement *statement, struct reading whole)
{
    struct reading without = read_without(experiment, LIST(statement->name));
    bool open = !same(without.open, whole.open), secret = !same(without.secret, whole.secret);
    if (!open)
        return secret || names_staffs_file(statement->text);
    return secret &&
           (statement->kind == EXPRESSION || holds_secret_word(all, statement->name, whole));
}

/* Without its variable, `rm -r $(BUILD)/tmp` would be another command. So what uses a name that
 * has gone goes too, and joins GONE for its own users' sake. */
static void add_dependants(const struct experiment *experiment, struct list all, struct list *gone,
                           struct reading whole)
{
    for (size_t i = 0; i < gone->count; i++)
        FOR_EACH (struct statement, statement, all) {
            if (statement->kind == FRAME || list_has(*gone, statement->name) ||
                !statement_expands(statement, gone->items[i]))
                continue;
            struct list more = LIST(statement->name);
            list_extend(&more, *gone);
            if (!same(read_without(experiment, more).open_commands, whole.open_commands))
                continue;
            list_add(gone, statement->name);
            if (statement->kind == RULE)
                say("the handout loses the rule with `%s`, since students do not get %s",
                    trimmed(statement->text), (char *)gone->items[i]);
        }
}

/* A test of a variable that has gone may quote its value, and would now come out otherwise. */
static void settle_conditional(const struct experiment *experiment, struct statement *statement,
                               struct list gone)
{
    struct list words = list_split(statement->text, " \t(");
    bool chained = words.count && same(words.items[0], "else"), tests_gone = false;
    if (words.count <= chained || !starts_with(words.items[chained], "if"))
        return;
    FOR_EACH (char, name, gone)
        tests_gone |= statement_expands(statement, name) ||
                      (ends_with(words.items[chained], "def") && list_has(words, name));
    if (!tests_gone)
        return;
    statement->text = format("%s\n$(info " TAKEN ")", statement->text);
    bool taken = strstr(dry_run_without(experiment, (struct list){0}), TAKEN);
    statement->text = format("%s%s (,)", chained ? "else " : "", taken ? "ifeq" : "ifneq");
}

struct list censor_makefiles(const struct lab *lab, struct list makefiles, const char *include)
{
    struct list all = {0}, gone = {0}, lost = {0};
    struct experiment experiment = {lab, scratch_make(path_absolute(folder_temporary())), include};
    folder_remove_at_end(experiment.folder);
    link_lab(&experiment, ".");
    if (symlink(home_path("."), path_join(experiment.folder, ".mg")) != 0)
        die_errno("cannot link to %s", home_path("."));
    FOR_EACH (struct entry, makefile, makefiles) {
        struct list statements = statements_of(makefile);
        list_add(&experiment.statements, NEW(struct list, statements.items, statements.count));
        list_extend(&all, statements);
    }
    find_exported(&experiment, all);
    experiment.arguments = LIST(format("mg_also=%s", list_join(experiment.exported, " ")));
    add_goals(&experiment, false);
    list_add(&experiment.arguments, "mg-divider");
    add_goals(&experiment, true);

    struct reading whole = read_without(&experiment, gone);
    FOR_EACH (struct statement, statement, all)
        if (statement->kind != FRAME && !list_has(gone, statement->name) &&
            must_go(&experiment, all, statement, whole))
            list_add(&gone, statement->name);
    add_dependants(&experiment, all, &gone, whole);
    FOR_EACH (struct statement, statement, all)
        if (statement->kind == FRAME)
            settle_conditional(&experiment, statement, gone);
    struct reading left = read_without(&experiment, gone);
    if (!left.open_settings.count || !same(left.open_commands, whole.open_commands))
        die("there is no handout, because the rules that students need depend on lines that hold "
            "secret steps' settings. Give the secret steps variables and rules of their own");
    for (size_t i = 0; i < makefiles.count; i++)
        ((struct entry *)makefiles.items[i])->content =
            statements_without(*(struct list *)experiment.statements.items[i], gone);
    FOR_EACH (char, setting, whole.open_settings)
        if (!list_has(left.open_settings, setting))
            list_add(&lost, replaced(unescaped(setting), experiment.folder, path_absolute(".")));
    return lost;
}
