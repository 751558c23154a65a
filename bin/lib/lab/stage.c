#include "lab/stage.h"
#include "lab/filter.h"
#include "lab/lab.h"
#include "lab/template.h"
#include "lab/watch.h"
#include "lab/words.h"
#include "run/environment.h"
#include "run/exposure.h"

enum { MOST_NAMED = 3 };
enum { BEFORE_ANY_SOURCE = 946684800 }; /* the year 2000 */

static bool is_given_to_shell(const struct step *step, const char *name)
{
    bool after_shell = false;
    if (!step->evaluate || !strstr(step->evaluate, path_base(name)))
        return false; /* most are cases, and there may be thousands */
    FOR_EACH (struct word, each, command_words(step->evaluate)) {
        const char *word = each->text;
        if (after_shell && path_inside(word) && same(path_inside(word), name))
            return true;
        after_shell = same(path_base(word), "sh") || same(path_base(word), "bash") ||
                      (after_shell && *word == '-');
    }
    return false;
}

static bool is_script(const struct step *step, const struct input *input, const char *content)
{
    if (input->executable && starts_as_script(content))
        return true;
    return ends_with(input->name, ".sh") || ends_with(input->name, ".bash") ||
           ends_with(input->name, ".bats") ||
           (input->for_checker && is_given_to_shell(step, input->name));
}

/* No shell or kernel runs a script that was saved with Windows line ends. */
static struct text runnable(const struct step *step, const struct input *input, struct text content)
{
    bool is_text = strlen(content.data) == content.size;
    return is_text && is_script(step, input, content.data) ? text_plain(content) : content;
}

/* What a student built by hand may be of older sources, and must not look current to their make. An
 * upload has lost its execute bits, so any binary file counts. */
static void date_back_if_built(const struct input *input, struct text content, const char *copy)
{
    struct timespec long_ago = {.tv_sec = BEFORE_ANY_SOURCE};
    if (input->owner == STUDENT &&
        (strlen(content.data) != content.size || is_product(input->path)) &&
        utimensat(AT_FDCWD, copy, (struct timespec[]){long_ago, long_ago}, 0) != 0)
        die_errno("cannot set the time of %s", copy);
}

jv stage_inputs(const struct step *step, const struct inputs *inputs, const char *folder)
{
    const char *work = path_join(folder, "work"), *given = path_join(folder, "given");
    jv digests = jv_object();
    folder_make(work);
    folder_make(given);
    FOR_EACH (struct input, input, inputs->files) {
        struct text content = input_content(input);
        input->digest = digest_of(content);
        json_set_text(&digests, input->name, input->digest);
        const char *copy = path_join(input->for_checker ? folder : work, input->name);
        if (input->for_checker) {
            file_create(copy, runnable(step, input, content), input->executable);
        } else {
            file_create(path_join(given, input->name), content, input->executable);
            mode_t mask = umask(USUAL_MASK); /* work/ itself is closed where it must be */
            file_create(copy, runnable(step, input, content), input->executable);
            umask(mask);
        }
        date_back_if_built(input, content, copy);
        text_free(&content);
    }
    FOR_EACH (struct entry, tests, inputs->tests)
        file_create(format("%s/" STEP_TESTS "/%s", folder, tests->name), tests->content, false);
    FOR_EACH (char, output, step->outputs)
        folder_make(
            path_join(work, list_has(step->folder_outputs, output) ? output : path_folder(output)));
    FOR_EACH (struct step, earlier, step->upstream)
        FOR_EACH (char, output, earlier->folder_outputs)
            if (path_within_any(output, step->consumes))
                folder_make(path_join(work, output));
    return digests;
}

void stage_exposure(const struct lab *lab, const struct step *step, const struct inputs *inputs,
                    const char *folder)
{
    struct list paths = {0}, commands = LIST(step->evaluate, lab_setting(lab, "PYTHON"), "work");
    FOR_EACH (struct input, input, inputs->files) {
        const struct step *producer = lab_producer(lab, input->name);
        if (input->owner == EARLIER_STEP ? step_is_secret(producer) || producer->hides_cells
                                         : lab_keeps_secret(lab, input->name))
            continue;
        list_add(&paths, format("%s/%s%s", folder, input->for_checker ? "" : "work/", input->name));
        if (list_has(step->named, input->name))
            list_add(&commands, file_read(input->path).data);
    }
    exposure_begin(folder, paths, list_join(commands, "\n"));
}

struct step_facts stage_facts(const struct step *step, const struct inputs *inputs,
                              const char *folder)
{
    /* Where Gradescope hides the whole step, the instructor has chosen when it all comes out. */
    bool shown = step->visibility == VISIBLE;
    struct step_facts facts = {.work = path_join(folder, "work"),
                               .starts_from = step->starts_from,
                               .accepts = step->accepts,
                               .consumes = step->consumes,
                               .memory = step->memory,
                               .disk = step->disk,
                               .printed = step->printed,
                               .processes = step->processes,
                               .network = step->network,
                               .live = watch_file(),
                               .secret = shown && step_shows_secrets(step)};
    FOR_EACH (char, path, step->reads)
        list_add(&facts.reads, path_absolute(path));
    FOR_EACH (struct input, input, inputs->files)
        if (input->owner == INSTRUCTOR && !input->for_checker)
            list_add(&facts.provided, input->name);
    FOR_EACH (struct entry, template, inputs->templates)
        list_add(&facts.templates, path_base(template->name));
    return facts;
}

struct list stage_environment(const struct lab *lab, const struct step_facts *facts)
{
    const char *folder = path_folder(facts->work);
    struct list environment = filter_environment();
    environment_make_usual(&environment);
    environment_set(&environment, "PYTHONPATH", home_path("share/python"));
    if (facts->probes) {
        environment_set(&environment, "PATH",
                        format("%s:%s/programs:%s", home_programs(), facts->probes, path_search()));
        environment_set(&environment, "PYTHONPATH",
                        format("%s:%s/modules", home_path("share/python"), facts->probes));
    }
    environment_set(&environment, "PYTHON", lab_setting(lab, "PYTHON"));
    environment_set(&environment, "SIM", lab_setting(lab, "SIM"));
    environment_set(&environment, "PWD", folder);
    step_facts_give(facts, path_join(folder, FACTS_FILE), &environment);
    return environment;
}

const char *stage_untouched(const struct inputs *inputs, const char *folder)
{
    struct list templates = inputs->templates, names = {0};
    bool has_todo = false;
    FOR_EACH (struct input, input, inputs->files) {
        if (!input->graded)
            continue;
        const struct entry *template = entry_find(templates, input->name);
        if (!template ||
            !template_equals(template, file_read(format("%s/given/%s", folder, input->name))))
            return NULL;
        list_add(&names, input->name);
        has_todo |= strstr(text_string(&template->content), "TODO") != NULL;
    }
    FOR_EACH (struct entry, template, templates)
        if (!list_has(names, template->name))
            return NULL;
    if (!names.count)
        return NULL;
    return format("%s %s still unchanged from the template.\nOpen %s%s, and run make again.",
                  names.count > MOST_NAMED
                      ? format("%s and %zu other files", (char *)names.items[0], names.count - 1)
                      : list_join(names, ", "),
                  names.count > 1 ? "are" : "is", names.count > 1 ? "them" : "it",
                  has_todo ? ", look for the TODO comments" : ", write your answer");
}

static struct inputs without_secrets(const struct lab *lab, struct inputs inputs)
{
    struct list open = {0};
    FOR_EACH (struct input, input, inputs.files)
        if (!lab_keeps_secret(lab, input->name))
            list_add(&open, input);
    inputs.files = open;
    inputs.tests = (struct list){0};
    return inputs;
}

void step_try(const struct lab *lab, const struct step *step)
{
    const char *name = step->name;
    if (!step->try)
        die("step %s has nothing to try: %s.try is not set", name, name);
    if (lab->from)
        die("try-%s runs unconfined, so it is only for your own work. Leave FROM out", name);
    struct inputs inputs = without_secrets(lab, step_inputs(lab, step));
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
