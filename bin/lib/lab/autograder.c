#include "lab/autograder.h"
#include "lab/copy.h"
#include "lab/needs.h"
#include "lab/proof.h"
#include "lab/receipt.h"
#include "lab/records.h"
#include "lab/results.h"
#include "platform/config.h"

#include <math.h>

#define CONFIG_NAME "autograder_config.xml"

/* What Gradescope gives an assignment unless told otherwise, and the most time that it can. */
enum { DEFAULT_MEMORY_MIB = 768, DEFAULT_MINUTES = 10, MOST_MINUTES = 40 };

/* The checker, make and our own programs share the container with student code. */
enum { GRADER_MEMORY_MIB = 128 };

static void check_config(const char *path, struct list required)
{
    struct list listed = config_read(path);
    FOR_EACH (char, name, listed) {
        if (same(name, RESULTS_NAME))
            die("%s must not list %s, which is checked apart. Take it out", path, name);
        if (!list_has(required, name) && list_has(required, path_base(name)))
            die("%s lists %s, which the zip cannot hold: it is flat. Write %s", path, name,
                path_base(name));
        if (!list_has(required, name))
            die("%s lists %s, which is not in the bundle. Take it out, or add it to BUNDLE", path,
                name);
    }
    FOR_EACH (char, name, required)
        if (!list_has(listed, name))
            die("%s omits %s, which is in the bundle. Add it, or delete the config to have one "
                "made",
                path, name);
}

static struct text config_for(const struct lab *lab)
{
    const char *named = lab_setting(lab, "CONFIG"), *path = *named ? named : CONFIG_NAME;
    if (!*named && !exists(path))
        return config_text(lab_required(lab));
    check_config(path, lab_required(lab));
    return file_read(path);
}

static struct list template_for(const struct lab *lab)
{
    const char *folder =
        *lab_setting(lab, "SHARED") ? lab_setting(lab, "SHARED") : home_path("gradescope");
    struct list entries = entries_from_folder(folder), scripts = LIST("setup.sh", "run_autograder");
    FOR_EACH (char, name, scripts) {
        struct entry *script = entry_find(entries, name);
        if (!script)
            die("SHARED: %s has no %s, which Gradescope requires", folder, name);
        *script = (struct entry){name, text_plain(script->content), true};
    }
    return entries;
}

void autograder_add_makegrade(struct list *entries)
{
    struct list folders =
        list_words("bin mk share/python share/policy share/setup share/java share/env share/calls");
    list_add(entries, entry_from_file("makegrade/Makefile", home_path("Makefile")));
    FOR_EACH (char, folder, folders)
        entries_add_under(entries, path_join("makegrade", folder),
                          entries_from_folder(home_path(folder)));
}

/* What the student gets if the run dies: the lab's whole total, and whose fault it was. */
static jv fallback_results(const struct lab *lab)
{
    struct list records = {0};
    FOR_EACH (struct step, step, lab->steps)
        if (step->evaluate)
            list_add(&records, step_stand_in(step, BROKEN, "the autograder stopped"));
    return results_from_records(records, lab->name,
                                "The autograder failed. Please tell the course staff.");
}

/* Tried now, on an invented submission, so that a mistake in it stops make and not a student's run.
 */
static void add_policy(struct list *lab_files, const struct lab *lab)
{
    const char *policy = lab_setting(lab, "POLICY");
    if (!*policy)
        return;
    if (!path_inside(policy) || !is_file(policy))
        die("POLICY: %s is not a file inside the lab's folder", policy);
    lab_apply_policies(lab, fallback_results(lab),
                       json_load(home_path("share/policy/example-metadata.json")));
    if (!entry_find(*lab_files, path_inside(policy)))
        list_add(lab_files, entry_from_file(path_inside(policy), policy));
}

static void add_solution(struct list *entries, const struct lab *lab)
{
    if (is_folder("solution"))
        entries_add_under(entries, "solution", proof_upload(lab));
    else
        say("there is no solution/, so the server cannot prove the lab before students use it");
}

static void add_text(struct list *entries, const char *name, struct text content)
{
    struct entry *from_template = entry_find(*entries, name);
    if (!from_template)
        list_add(entries, entry_new(name, content, false));
    else if (ends_with(name, ".txt"))
        text_printf(&from_template->content, "\n%s", text_string(&content));
    else
        from_template->content = content;
}

struct text autograder_requirements(void)
{
    return is_file("requirements.txt") ? file_read_typed("requirements.txt") : text_of("");
}

struct text autograder_packages(const struct lab *lab)
{
    struct list packages = list_words(lab_setting(lab, "PACKAGES"));
    if (same(lab_setting(lab, "SIM"), "verilator") && !list_has(packages, "verilator"))
        list_add(&packages, "verilator");
    return text_of(list_join(packages, "\n"));
}

/* 0 if TIME_LIMIT is left at its default, which fits Gradescope's. */
static double minutes_needed(const struct lab *lab)
{
    double seconds;
    return number_parse(lab_setting(lab, "TIME_LIMIT"), &seconds) ? ceil(seconds / 60) : 0;
}

void autograder_write(const struct lab *lab, const char *folder)
{
    if (minutes_needed(lab) > MOST_MINUTES)
        die("TIME_LIMIT is %s seconds, but Gradescope stops every autograder after %d minutes. "
            "Set it to %d or less",
            lab_setting(lab, "TIME_LIMIT"), MOST_MINUTES, MOST_MINUTES * 60);
    lab_require_secrets(lab);
    bool reruns = !lab_only_passes_through(lab);
    struct list entries = template_for(lab);
    struct list lab_files = lab_copy(lab, THE_SERVER, "include ../makegrade/mk/lab.mk", NULL);
    add_policy(&lab_files, lab);
    entries_add_under(&entries, "lab", lab_files);
    autograder_add_makegrade(&entries);
    add_text(&entries, CONFIG_NAME, config_for(lab));
    add_text(&entries, "fallback.json", json_pretty(fallback_results(lab)));
    add_text(&entries, "packages.txt", reruns ? autograder_packages(lab) : text_of(""));
    add_text(&entries, "requirements.txt", reruns ? autograder_requirements() : text_of(""));
    if (reruns)
        add_solution(&entries, lab);
    copy_write(lab, entries, path_join(folder, "autograder_build"),
               path_join(folder, "autograder.zip"));
}

/* Gradescope would end the whole run, and the student would lose every step's points. */
static void describe_resources(const struct lab *lab)
{
    const struct step *largest = NULL;
    FOR_EACH (struct step, step, lab->steps)
        if (step->evaluate && !step->self_reported && (!largest || step->memory > largest->memory))
            largest = step;
    if (largest && largest->memory + GRADER_MEMORY_MIB > DEFAULT_MEMORY_MIB)
        printf("On Gradescope, choose a container with at least %.0f MB: %s.memory is %.0f, and "
               "the default container has %d for that and the checker\n",
               ceil(largest->memory) + GRADER_MEMORY_MIB, largest->name, largest->memory,
               DEFAULT_MEMORY_MIB);
    if (minutes_needed(lab) > DEFAULT_MINUTES)
        printf("On Gradescope, set the autograder's timeout to at least %.0f minutes: TIME_LIMIT "
               "is %s seconds, and the default is %d minutes\n",
               minutes_needed(lab), lab_setting(lab, "TIME_LIMIT"), DEFAULT_MINUTES);
}

void autograder_describe(const struct lab *lab)
{
    struct list required = lab_required(lab);
    printf("Created %s\nA submission must contain %zu file(s): %s\n",
           lab_out(lab, "autograder.zip"), required.count, list_join(required, ", "));
    printf("On Gradescope, set Autograder Points to %s\n",
           points_text(lab_total(lab) - lab_hand_total(lab)));
    if (lab_hand_total(lab))
        printf("That leaves out the %s marked by hand\n", points_text(lab_hand_total(lab)));
    describe_resources(lab);
}
