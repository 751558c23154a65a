#include "run/exposure.h"
#include "run/links.h"
#include "run/step.h"

/* A digest for each open file, of its name and its contents, and each open word. Removing it closes
 * them all. */
static const char *list_path(const char *folder)
{
    return path_join(folder, ".open");
}

static const char *step_folder(void)
{
    return path_folder(step_facts()->work ? step_facts()->work : "/nowhere/work");
}

static char *line_for(const char *path)
{
    const char *target = link_target(AT_FDCWD, path);
    return digest_of(text_of(
        format("%s\n%s\n%s", path, target, !*target && is_file(path) ? digest_file(path) : "")));
}

static struct text lines_for(struct list paths)
{
    struct text lines = text_of("");
    FOR_EACH (char, path, paths)
        text_printf(&lines, "%s\n", line_for(path));
    return lines;
}

static struct list words_of(const char *command)
{
    return list_split(command, " \t\r\n;&|()<>'\"`=,\\/");
}

void exposure_begin(const char *folder, struct list paths, const char *commands)
{
    struct text lines = lines_for(paths);
    text_printf(&lines, "%s\n", list_join(words_of(commands), "\n"));
    file_replace(list_path(folder), lines, false);
}

static bool is_listed(const char *wanted)
{
    static jv listed;
    if (!json_is(listed, JV_KIND_OBJECT)) {
        listed = jv_object();
        FOR_EACH (char, line, list_split(file_read(list_path(step_folder())).data, "\n"))
            json_set(&listed, line, jv_true());
    }
    return json_has(listed, wanted);
}

bool command_is_open(const char *command)
{
    FOR_EACH (char, word, words_of(replaced(command, step_folder(), "")))
        if (!is_file(list_path(step_folder())) || !is_listed(word))
            return false;
    return true;
}

bool file_is_open(const char *path)
{
    return is_file(list_path(step_folder())) && is_listed(line_for(path_absolute(path)));
}

static bool add_path(const char *name, const char *path, const struct stat *about, void *paths)
{
    if (!S_ISDIR(about->st_mode))
        list_add(paths, format("%s", path));
    return true;
}

static struct list files_of_work(void)
{
    struct list paths = {0};
    folder_walk(step_facts()->work, add_path, &paths);
    return paths;
}

bool work_is_open(void)
{
    if (!is_file(list_path(step_folder())))
        return false;
    FOR_EACH (char, path, files_of_work())
        if (!is_listed(line_for(path)))
            return false;
    return true;
}

void exposure_keep_work(void)
{
    int file = open(list_path(step_folder()), O_WRONLY | O_APPEND | O_CLOEXEC);
    if (file < 0)
        return;
    struct text lines = lines_for(files_of_work());
    file_write_all(file, lines.data, lines.size);
    close(file);
}

void exposure_end(void)
{
    file_remove(list_path(step_folder()));
}
