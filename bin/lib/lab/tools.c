#include "lab/tools.h"
#include "base/scratch.h"
#include "lab/filter.h"
#include "lab/words.h"

#define MODULE "python:"
#define VEILED "if-named:"

/* A larger file is data, whose words would only cost time. */
#define LARGEST_SCRIPT (MIB / 4)

static struct list absent_modules(const struct lab *lab, struct list modules)
{
    const char *script =
        "import sys; del sys.path[0]; from importlib.util import find_spec\n"
        "print(*(name for name in sys.argv[1:]\n"
        "        if name not in sys.modules and not find_spec(name.split('.')[0])))";
    struct list command = LIST(lab_setting(lab, "PYTHON"), "-E", "-c", script);
    list_extend(&command, modules);
    return modules.count ? list_words(filter_output(command).data) : modules;
}

static struct list absent_among(const struct lab *lab, struct list needs)
{
    struct list absent = {0}, modules = {0};
    FOR_EACH (char, need, needs) {
        if (starts_with(need, MODULE))
            list_add(&modules, need + strlen(MODULE));
        else if (!path_find_program(need, path_search()))
            list_add(&absent, need);
    }
    FOR_EACH (char, module, absent_modules(lab, modules))
        list_add(&absent, format(MODULE "%s", module));
    return absent;
}

/* Adds to the keys of NEEDS every program and module that TEXT could be naming. */
static void add_named(jv *needs, struct text text)
{
    if (!text.size || text.size > LARGEST_SCRIPT || strlen(text.data) != text.size)
        return;
    jv modules = jv_object();
    names_collect(needs, text, "_+-.");
    names_collect(&modules, text, "_");
    FOR_EACH (char, module, json_keys(modules))
        json_set(needs, format(MODULE "%s", module), jv_true());
}

/* AS_ISSUED has the templates in place of anyone's work. */
static jv named_by_step(const struct step *step, const struct inputs *inputs, bool as_issued)
{
    jv needs = jv_object();
    add_named(&needs, text_of(step->evaluate));
    add_named(&needs, text_of("cc c++ g++")); /* make and CMake run these without being told */
    FOR_EACH (struct input, input, inputs->files)
        if ((!as_issued || input->owner == INSTRUCTOR) && is_file(input->path))
            add_named(&needs, file_read(input->path));
    FOR_EACH (struct entry, template, inputs->templates)
        if (as_issued)
            add_named(&needs, template->content);
    return needs;
}

/* What the solution alone names is a hint, and no need of a student who takes another way. So it
 * goes out as a digest, and counts once their own files name it. */
static char *veiled(const char *need)
{
    return format(VEILED "%.16s", digest_of(text_of(need)));
}

static struct list needs_of_work(const struct lab *lab, const struct step *step)
{
    struct list needs = {0};
    FOR_EACH (char, need, step->needs)
        if (!starts_with(need, VEILED))
            list_add(&needs, need);
    if (needs.count == step->needs.count)
        return needs;
    struct inputs inputs = step_inputs(lab, step);
    FOR_EACH (char, need, json_keys(named_by_step(step, &inputs, false)))
        if (list_has(step->needs, veiled(need)))
            list_add(&needs, need);
    return needs;
}

const char *tools_missing(const struct lab *lab, const struct step *step)
{
    struct list reasons = {0};
    FOR_EACH (char, need, absent_among(lab, needs_of_work(lab, step)))
        list_add(&reasons, starts_with(need, MODULE)
                               ? format("the Python module %s is not installed for %s",
                                        need + strlen(MODULE), lab_setting(lab, "PYTHON"))
                               : format("%s is not installed, or is not on PATH", need));
    return reasons.count ? list_join(reasons, "; ") : NULL;
}

/* A search passes over a link to nowhere, so the step runs as it would have. But following the link
 * sets its access time. */
static void lay_probe(const char *path)
{
    if (symlink("/dev/null/nothing", path) == 0)
        utimensat(AT_FDCWD, path, (struct timespec[]){{0}, {0}}, AT_SYMLINK_NOFOLLOW);
}

static bool was_looked_for(const char *path)
{
    struct stat about;
    return lstat(path, &about) == 0 && about.st_atime != 0;
}

const char *tools_watch(const struct step *step, const struct inputs *inputs)
{
    /* A disk is often mounted without access times. */
    const char *parent = access("/dev/shm", W_OK) == 0 ? "/dev/shm" : folder_temporary();
    const char *folder = scratch_make(path_absolute(parent));
    const char *trial = path_join(folder, "trial");
    folder_remove_at_end(folder);
    lay_probe(trial);
    if (is_file(trial) || !was_looked_for(trial)) {
        say("this machine does not show which programs %s uses. List them in %s.needs", step->name,
            step->name);
        return NULL;
    }
    /* Only what the step's files name, since a tool's helpers differ from one system to the next.
     */
    folder_make(path_join(folder, "programs"));
    folder_make(path_join(folder, "modules"));
    FOR_EACH (char, need, json_keys(named_by_step(step, inputs, false)))
        lay_probe(starts_with(need, MODULE) ? format("%s/modules/%s", folder, need + strlen(MODULE))
                                            : format("%s/programs/%s", folder, need));
    return folder;
}

static void add_noticed(struct list *needs, const char *folder, const char *prefix)
{
    FOR_EACH (char, name, folder_names(folder))
        if (was_looked_for(path_join(folder, name)))
            list_add(needs, format("%s%s", prefix, name));
}

static char *stored_path(const char *out, const struct step *step)
{
    return format("%s/eval/%s.needs", out, step->name);
}

void tools_store(const struct lab *lab, const struct step *step, const char *watch)
{
    struct list noticed = {0}, found = {0};
    if (watch) {
        add_noticed(&noticed, path_join(watch, "programs"), "");
        add_noticed(&noticed, path_join(watch, "modules"), MODULE);
    }
    struct list absent = absent_among(lab, noticed);
    struct inputs inputs = step_inputs(lab, step);
    jv issued = named_by_step(step, &inputs, true);
    FOR_EACH (char, need, noticed)
        if (!list_has(absent, need))
            list_add(&found, json_has(issued, need) ? need : veiled(need));
    file_replace(stored_path(lab->out, step), text_of(list_join(found, " ")), false);
}

const char *tools_stored(const char *out, const struct step *step)
{
    return is_file(stored_path(out, step)) ? file_read(stored_path(out, step)).data : "";
}
