#include "lab/manifest.h"

/* A list has a line for each item. What is NULL, false or zero has no line. */
struct member {
    const char *name;
    size_t offset;
    enum { TEXT, TEXTS, FLAG, NUMBER, POINTS } kind;
};

#define LAB(name) #name, offsetof(struct lab, name)
static const struct member lab_members[] = {
    {LAB(name), TEXT},     {LAB(settings), TEXTS},   {LAB(overridden), TEXTS},
    {LAB(bundle), TEXTS},  {LAB(makefiles), TEXTS},  {LAB(make), TEXT},
    {LAB(copy), TEXT},     {LAB(from), TEXT},        {LAB(out), TEXT},
    {LAB(results), TEXT},  {LAB(metadata), TEXT},    {LAB(began), NUMBER},
    {LAB(own_work), FLAG}, {LAB(as_server), FLAG},   {LAB(keep_going), FLAG},
    {LAB(regrade), FLAG},  {LAB(for_handout), FLAG}, {LAB(overrides), TEXTS},
    {LAB(derived), TEXTS}, {LAB(published), TEXTS},  {LAB(recording), FLAG},
    {NULL, 0, TEXT}};

#define STEP(name) #name, offsetof(struct step, name)
static const struct member step_members[] = {{STEP(title), TEXT},
                                             {STEP(description), TEXT},
                                             {STEP(evaluate), TEXT},
                                             {STEP(try), TEXT},
                                             {STEP(points), POINTS},
                                             {STEP(extra), POINTS},
                                             {STEP(starts_from), TEXTS},
                                             {STEP(accepts), TEXTS},
                                             {STEP(consumes), TEXTS},
                                             {STEP(uses), TEXTS},
                                             {STEP(outputs), TEXTS},
                                             {STEP(reads), TEXTS},
                                             {STEP(needs), TEXTS},
                                             {STEP(folder_outputs), TEXTS},
                                             {STEP(timeout), NUMBER},
                                             {STEP(memory), NUMBER},
                                             {STEP(processes), NUMBER},
                                             {STEP(disk), NUMBER},
                                             {STEP(printed), NUMBER},
                                             {STEP(outputs_size), NUMBER},
                                             {STEP(network), FLAG},
                                             {STEP(self_reported), FLAG},
                                             {STEP(named), TEXTS},
                                             {STEP(doubtful), TEXTS},
                                             {STEP(uses_hidden), FLAG},
                                             {STEP(hides_tests), FLAG},
                                             {STEP(withheld), FLAG},
                                             {STEP(required), TEXTS},
                                             {STEP(essences), TEXTS},
                                             {STEP(tests_notebooks), FLAG},
                                             {STEP(hides_cells), FLAG},
                                             {STEP(notebook), TEXT},
                                             {STEP(cell), TEXT},
                                             {STEP(cell_is_task), FLAG},
                                             {NULL, 0, TEXT}};

static void add_line(struct text *text, const char *name, const char *value)
{
    text_printf(text, "%s %s\n", name, replaced(replaced(value, "\\", "\\\\"), "\n", "\\n"));
}

static void add_members(struct text *text, const void *holder, const struct member *member)
{
    for (; member->name; member++) {
        const void *at = (const char *)holder + member->offset;
        if (member->kind == TEXT && *(char *const *)at)
            add_line(text, member->name, *(char *const *)at);
        else if (member->kind == FLAG && *(const bool *)at)
            add_line(text, member->name, "yes");
        else if (member->kind == NUMBER && *(const double *)at)
            add_line(text, member->name, format("%.17g", *(const double *)at));
        else if (member->kind == POINTS && *(const points *)at)
            add_line(text, member->name, points_text(*(const points *)at));
        else if (member->kind == TEXTS)
            FOR_EACH (char, item, *(const struct list *)at)
                add_line(text, member->name, item);
    }
}

void manifest_add_step(struct text *text, const struct step *step)
{
    add_line(text, "step", step->name);
    add_members(text, step, step_members);
    if (step->visibility != VISIBLE)
        add_line(text, "visibility", visibility_name(step->visibility));
    FOR_EACH (struct step, earlier, step->upstream)
        add_line(text, "upstream", earlier->name);
}

struct text manifest_text(const struct lab *lab)
{
    struct text text = {0};
    struct lab own = *lab;
    /* A step's settings are resolved below. A copy of the lab pins those of the command line. */
    own.settings = (struct list){0};
    FOR_EACH (char, setting, lab->settings) {
        const char *name = substring(setting, strcspn(setting, "="));
        if (!strchr(name, '.') || list_has(lab->overridden, name))
            list_add(&own.settings, setting);
    }
    add_members(&text, &own, lab_members);
    FOR_EACH (struct step, step, lab->steps)
        manifest_add_step(&text, step);
    return text;
}

char *unescaped(const char *line)
{
    char *plain = substring(line, strlen(line)), *out = plain;
    for (const char *at = line; *at; at++) {
        bool escape = *at == '\\' && at[1];
        at += escape;
        *out++ = (char)(escape && *at == 'n' ? '\n' : *at);
    }
    *out = '\0';
    return plain;
}

static void set_member(void *holder, const struct member *member, const char *name, char *value)
{
    while (member->name && !same(member->name, name))
        member++;
    if (!member->name)
        die("the lab's manifest is damaged. Run make again");
    void *at = (char *)holder + member->offset;
    if (member->kind == TEXT)
        *(char **)at = value;
    else if (member->kind == TEXTS)
        list_add(at, value);
    else if (member->kind == FLAG)
        *(bool *)at = true;
    else if (member->kind == NUMBER)
        *(double *)at = strtod(value, NULL);
    else
        *(points *)at = points_round(strtod(value, NULL));
}

struct lab *manifest_read(const char *path)
{
    struct lab *lab = allocate(sizeof *lab);
    struct step *step = NULL;
    for (char *rest = file_read(path).data, *line; (line = strsep(&rest, "\n")) && *line;) {
        const char *name = strsep(&line, " ");
        if (!line)
            die("the lab's manifest is damaged. Run make again");
        char *value = strchr(line, '\\') ? unescaped(line) : line;
        if (same(name, "step")) {
            list_add(&lab->steps, step = allocate(sizeof *step));
            step->name = value;
        } else if (!step) {
            set_member(lab, lab_members, name, value);
        } else if (same(name, "visibility")) {
            step->visibility = visibility_parse(value, path);
        } else if (same(name, "upstream")) {
            list_add(&step->upstream, value);
        } else {
            set_member(step, step_members, name, value);
        }
    }
    FOR_EACH (struct step, each, lab->steps)
        for (size_t i = 0; i < each->upstream.count; i++)
            each->upstream.items[i] = lab_step(lab, each->upstream.items[i]);
    return lab;
}
