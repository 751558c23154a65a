#include "lab/invocation.h"
#include "lab/manifest.h"
#include "lab/resolve.h"

struct invocation invocation_read(char **argv, const char *help)
{
    struct lab *lab = allocate(sizeof *lab);
    struct invocation call = {.lab = lab};
    const char *student = NULL, *variables = "", *overridden = "", *makefiles = "", *copy = "",
               *began = "0", *derived = "";
    struct list overrides = {0};
    struct arguments arguments = options_parse(
        argv, help,
        OPTIONS({"--manifest", .value = &call.manifest}, {"--student", .value = &student},
                {"--again", .flag = &call.again}, {"--dry-run", .flag = &call.dry_run},
                {"--live", .flag = &call.live}, {"--variables", .value = &variables},
                {"--overridden", .value = &overridden}, {"--makefiles", .value = &makefiles},
                {"--copy", .value = &copy}, {"--override", .values = &overrides},
                {"--derived", .value = &derived}, {"--for-handout", .flag = &lab->for_handout},
                {"--make", .value = &lab->make}, {"--began", .value = &began},
                {"--results", .value = &lab->results}, {"--metadata", .value = &lab->metadata},
                {"--own-work", .flag = &lab->own_work}, {"--as-server", .flag = &lab->as_server},
                {"--recording", .flag = &lab->recording},
                {"--keep-going", .flag = &lab->keep_going}, {"--regrade", .flag = &lab->regrade}));
    if (!arguments.operands.count)
        usage_error("say what to do");
    program_name = "makegrade";
    call.verb = arguments.operands.items[0];
    /* Student code can read our command line, and a checker's command may hold answers. */
    FOR_EACH (char, word, arguments.command) {
        list_add(&call.command, format("%s", word));
        memset(word, ' ', strlen(word));
    }
    struct list rest = {arguments.operands.items + 1, arguments.operands.count - 1};
    if (call.manifest) {
        call.lab = manifest_read(call.manifest);
        call.operands = rest;
        if (student)
            lab_select_student(call.lab, student);
        return call;
    }
    lab->overridden = list_words(overridden);
    lab->makefiles = list_words(makefiles);
    lab->derived = list_words(derived);
    FOR_EACH (char, override, overrides)
        list_add(&lab->overrides, unescaped(override));
    lab->copy = *copy ? copy : NULL;
    lab->began = strtod(began, NULL);
    lab->as_server |= lab->regrade;
    lab->keep_going |= lab->regrade;
    lab_resolve(lab, rest, list_words(variables));
    return call;
}

bool invoked(const struct invocation *invocation, const char *verb, size_t operands)
{
    return same(invocation->verb, verb) && invocation->operands.count == operands;
}

int invoke(const struct invocation *invocation, const struct verb *verbs)
{
    for (; !verbs->name || !invoked(invocation, verbs->name, 0); verbs++)
        if (!verbs->name)
            usage_error("that is not one of its verbs");
    verbs->act(invocation->lab);
    return 0;
}

struct step *invoked_step(const struct invocation *invocation)
{
    struct step *step = lab_step(invocation->lab, invocation->operands.items[0]);
    if (!step)
        die("there is no step named %s", (char *)invocation->operands.items[0]);
    return step;
}
