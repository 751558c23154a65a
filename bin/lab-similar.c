#include "base/scratch.h"
#include "class/compare50.h"
#include "class/roster.h"
#include "lab/earlier.h"
#include "lab/filter.h"
#include "lab/inputs.h"
#include "lab/invocation.h"
#include "lab/key.h"
#include "lab/template.h"
#include "lab/upload.h"

static const char help[] =
    "usage: lab-similar compare --manifest FILE [--again]\n"
    "\n"
    "Writes a regrade's similar.json, unless that is up to date. Only lab.mk calls it: see\n"
    "mk/class.mk.\n";

/* The rest are data, which would only fill memory. */
static bool is_code_sized(const char *path)
{
    struct stat about;
    return stat(path, &about) == 0 && about.st_size <= MIB;
}

/* What every student had: the templates, and the instructor's files that are no secret. */
static struct list given_files(const struct lab *lab)
{
    struct list given = lab_templates(lab), names = {0};
    FOR_EACH (char, path, lab->published)
        list_extend(&names, files_at(".", path));
    FOR_EACH (struct step, step, lab->steps)
        FOR_EACH (struct input, input, step_inputs(lab, step).files)
            if (input->owner == INSTRUCTOR && !lab_keeps_secret(lab, input->name))
                list_add(&names, input->name);
    list_sort_unique(&names);
    FOR_EACH (char, name, names)
        if (is_code_sized(name))
            list_add(&given, entry_from_file(name, name));
    return given;
}

/* Adds the submissions of CLASS, a lab whose OUT is laid out as a regrade's. */
static void add_submissions(jv *submissions, const struct lab *class, const char *term)
{
    FOR_EACH (struct member, member, roster_read(lab_out(class, "class")).members) {
        struct lab theirs = *class;
        lab_select_student(&theirs, member->key);
        const char *folder = lab_answers(&theirs);
        json_append(submissions,
                    JSON_OBJECT({"key", jv_string(member->key)},
                                {"name", jv_string(member_name(member))},
                                {"people", people_to_json(member)}, {"term", jv_string(term)},
                                {"folder", jv_string(folder)},
                                {"files", json_from_list(files_to_hand_in(&theirs, folder))}));
    }
}

/* Of an earlier regrade, only the uploads are read. NULL for a download. */
static const char *uploads_in(const char *term)
{
    return is_file(path_join(term, "class/roster.json")) ? path_join(term, "class") : NULL;
}

/* Takes this lab's files from each upload of TERM, in a process that frees what it read. */
static struct lab unpack_term(const struct lab *lab, const char *term, const char *folder)
{
    struct lab class = *lab;
    class.out = folder;
    const char *uploads = lab_out(&class, "class");
    if (!uploads_in(term))
        filter_output(LIST("grade-split", "-o", uploads, "--", term));
    else if (symlink(path_absolute(uploads_in(term)), uploads) != 0)
        die_errno("cannot make %s", uploads);
    FOR_EACH (struct member, member, roster_read(uploads).members) {
        int status;
        pid_t child = fork();
        if (child == 0) {
            lab_select_student(&class, member->key);
            upload_unpack(&class, (struct list){0});
            _exit(0);
        }
        if (child < 0 || waitpid(child, &status, 0) < 0 || status != 0)
            die("EARLIER: cannot read the upload of %s in %s", member_name(member), term);
    }
    return class;
}

static bool add_to_key(const char *name, const char *path, const struct stat *about, void *key)
{
    if (S_ISREG(about->st_mode))
        key_add_file(key, name, path);
    return true;
}

static const char *digest_inputs(const struct lab *lab, jv submissions, struct list given)
{
    struct text key = key_begin();
    key_add_file(&key, "driver", home_path(COMPARE50_DRIVER));
    FOR_EACH (struct entry, entry, given)
        text_printf(&key, "%s %s\n", digest_of(entry->content), entry->name);
    text_put(&key, json_line(submissions).data);
    JSON_EACH (submission, submissions)
        folder_walk(json_get_text(submission, "folder", ""), add_to_key, &key);
    FOR_EACH (char, term, earlier_terms(lab)) {
        if (!exists(term))
            die("EARLIER: %s does not exist. Add it, or correct the name", term);
        key_add_file(&key, term, is_file(term) ? term : "");
        folder_walk(uploads_in(term) ? uploads_in(term) : term, add_to_key, &key);
    }
    return digest_of(key);
}

static jv compare(const struct lab *lab, const char *python, jv submissions, struct list given)
{
    const char *scratch = scratch_make(folder_temporary());
    folder_remove_at_end(scratch);
    FOR_EACH (char, term, earlier_terms(lab)) {
        struct lab class = unpack_term(lab, term, folder_make_unique(path_join(scratch, "term")));
        add_submissions(&submissions, &class, term);
    }
    entries_write(given, path_join(scratch, "given"));
    jv job = JSON_OBJECT({"submissions", submissions},
                         {"given", jv_string(path_join(scratch, "given"))});
    return compare50_run(python, job, scratch);
}

static bool is_current(const char *path, const char *inputs)
{
    return exists(path) && same(json_get_text(json_load(path), "inputs", ""), inputs);
}

int main(int argc, char **argv)
{
    struct invocation call = invocation_read(argv, help);
    if (!invoked(&call, "compare", 0))
        usage_error("that is not one of its verbs");
    const char *path = lab_out(call.lab, SIMILAR_NAME), *python = compare50_python();
    jv submissions = jv_array();
    add_submissions(&submissions, call.lab, "");
    struct list given = given_files(call.lab);
    const char *inputs = digest_inputs(call.lab, submissions, given);
    if (!call.again && is_current(path, inputs))
        return 0;
    file_remove(path);
    if (!python) {
        puts(COMPARE50_ADVICE);
        return 0;
    }
    jv found = compare(call.lab, python, submissions, given);
    json_set_text(&found, "inputs", inputs);
    file_replace(path, json_line(found), false);
    puts(json_get_text(found, "summary", ""));
    return 0;
}
