#include "lab/filter.h"
#include "lab/watch.h"
#include "run/run.h"

struct list filter_environment(void)
{
    struct list environment = environment_without_make();
    environment_drop(&environment, "GRADE_");
    environment_set(&environment, "PATH", format("%s:%s", home_programs(), path_search()));
    return environment;
}

int filter_run(struct list command, struct list environment, const char *folder,
               struct text *output, struct text *errors)
{
    *output = text_of("");
    *errors = text_of("");
    struct ending ending =
        run_command(&(struct run){.argv = command,
                                  .environment = environment,
                                  .folder = folder,
                                  .input = -1,
                                  .out = {sink_to_text, output, .protocol = true},
                                  .err = {sink_to_text, errors, .protocol = true},
                                  .meanwhile = watch_show,
                                  .trusted = true});
    watch_end();
    if (ending.status && !errors->size)
        text_printf(errors, "%s %s", (char *)command.items[0], ending.words);
    return ending.status;
}

struct text filter_output(struct list command)
{
    struct text output, errors;
    if (filter_run(command, filter_environment(), ".", &output, &errors) != 0)
        die("%s", trimmed(errors.data));
    return output;
}
