#include "base/folder.h"
#include "base/options.h"
#include "base/path.h"
#include "base/spawn.h"
#include "lab/stage.h"

#include <sys/wait.h>

static struct inputs without_secrets(struct inputs inputs)
{
    struct list open = {0};
    FOR_EACH (struct input, input, inputs.files)
        if (!is_staff_only(input->name))
            list_add(&open, input);
    inputs.files = open;
    return inputs;
}

int main(int argc, char **argv)
{
    const char *name = "";
    const struct lab *lab =
        lab_from_command_line(argv, "Runs the `try` command of --step on the terminal.",
                              (struct option[]){{"--step", .value = &name}, {0}});
    const struct step *step = lab_need_step(lab, name);
    if (!step->try)
        die("step %s has nothing to try: %s.try is not set", name, name);
    if (lab->from)
        die("try-%s runs unconfined, so it is only for your own work. Leave FROM out", name);
    struct inputs inputs = without_secrets(step_inputs(lab, step));
    if (inputs.missing.count)
        die("missing: %s", list_join(inputs.missing, ", "));

    const char *folder = path_join(path_absolute(lab_out(lab, "eval")), format("try-%s", name));
    folder_remove(folder);
    stage_inputs(step, &inputs, folder);
    struct spawn spawn = {.program = "/bin/sh",
                          .argv = LIST("sh", "-c", step->try),
                          .environment = stage_environment(lab, step, folder),
                          .folder = path_join(folder, "work"),
                          .streams = {0, 1, 2}};
    struct step_facts facts = stage_facts(step, folder);
    facts.secret = false;
    step_facts_give(&facts, path_join(folder, ".step"), &spawn.environment);
    int status;
    if (spawn_start(&spawn) < 0 || wait(&status) < 0)
        die_errno("cannot run /bin/sh");
    /* Whatever student code does, make goes on. */
    if (status != 0)
        say("try-%s ended with status %d", name, spawn_status(status));
    return 0;
}
