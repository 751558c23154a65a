#include "class/compare50.h"

const char *compare50_python(void)
{
    /* Where pipx puts it, which is on PATH only from the next login. */
    const char *search = format("%s:%s/.local/bin", path_search(), variable_or("HOME", ""));
    const char *program = path_find_program("compare50", search);
    if (!program)
        return NULL;
    const char *own = path_join(path_folder(path_absolute(program)), "python3");
    return is_executable(own) ? own : "python3";
}

jv compare50_run(const char *python, jv job, const char *scratch)
{
    const char *question = path_join(scratch, "job.json"), *log = path_join(scratch, "log"),
               *answer = path_join(scratch, "answer.json");
    file_create(question, json_line(job), false);
    int printed = open(log, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    if (printed < 0)
        die_errno("cannot write %s", log);
    /* Its fingerprints are Python's hashes, which would differ from run to run. */
    setenv("PYTHONHASHSEED", "0", true);
    /* numpy would spend the limit on memory on a thread for each core. */
    setenv("OPENBLAS_NUM_THREADS", "1", true);
    int status =
        spawn_wait(LIST(python, "-X", "utf8", home_path(COMPARE50_DRIVER), question, answer),
                   (int[]){STDIN_FILENO, printed, printed});
    struct list lines = list_split(file_read(log).data, "\n");
    if (status != 0)
        die("compare50 failed: %s",
            lines.count ? excerpt_line(lines.items[lines.count - 1]) : format("status %d", status));
    return json_load(answer);
}
