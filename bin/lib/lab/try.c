#include "lab/try.h"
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

void step_try(const struct lab *lab, const struct step *step)
{
    const char *name = step->name;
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
    struct step_facts facts = stage_facts(step, &inputs, folder);
    facts.secret = false;
    struct spawn spawn = {.program = "/bin/sh",
                          .argv = LIST("sh", "-c", step->try),
                          .environment = stage_environment(lab, &facts),
                          .folder = path_join(folder, "work"),
                          .streams = {0, 1, 2}};
    int status;
    if (spawn_start(&spawn) < 0 || wait(&status) < 0)
        die_errno("cannot run /bin/sh");
    /* Whatever student code does, make goes on. */
    if (status != 0)
        say("try-%s ended with status %d", name, spawn_status(status));
}
