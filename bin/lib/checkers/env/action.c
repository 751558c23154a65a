#include "checkers/env/action.h"
#include "checkers/env/expand.h"
#include "checkers/env/planted.h"
#include "checkers/env/values.h"
#include "run/shown.h"

#include <fnmatch.h>

struct files {
    struct list open;   /* put there once, and then the program's to change */
    struct list own;    /* the instructor's, put back before each command */
    struct list secret; /* there only while a command that names them runs */
    struct list texts;  /* the instructor's commands and scripts, which say what may be added */
};

static bool is_copied(const struct action *action, const char *name)
{
    JSON_EACH (each, one_or_many(action->json, "copy"))
        if (same(jv_string_value(each), "*") ||
            path_within(name, path_inside(jv_string_value(each))))
            return true;
    return !json_has(action->json, "copy");
}

static bool is_script(const struct entry *entry)
{
    return strlen(entry->content.data) == entry->content.size &&
           (starts_as_script(text_string(&entry->content)) || ends_with(entry->name, ".sh") ||
            ends_with(entry->name, ".py"));
}

static void make_runnable(const struct box *box, struct entry *entry)
{
    entry->executable = true; /* putting it back must not undo a command's chmod +x */
    if (!is_script(entry))
        return;
    entry->content = expand_script(text_plain(entry->content).data,
                                   &(struct expansion){.copy_to = box->copy_to, .home = box->home});
}

static void add_own_files(const struct action *action, struct files *files)
{
    const char *folder = action->environment->folder, *question = action->question->path;
    FOR_EACH (struct entry, entry, entries_from_folder(folder)) {
        if (!is_copied(action, entry->name) ||
            (question && path_within(path_absolute(path_join(folder, entry->name)), question)))
            continue;
        make_runnable(action->box, entry);
        list_add(same(entry->name, "env.json") ? &files->secret : &files->own, entry);
    }
}

/* PATTERN is as in the shell. A folder stands for all that is in it. */
static void disown(struct files *files, const char *pattern)
{
    struct list kept = {0};
    FOR_EACH (struct entry, entry, files->own)
        if (fnmatch(pattern, entry->name, FNM_PATHNAME | FNM_LEADING_DIR | FNM_PERIOD) != 0)
            list_add(&kept, entry);
    files->own = kept;
}

static bool is_input(const struct environment *environment, const char *id)
{
    JSON_EACH (input, json_get(environment->json, "inputs"))
        if (same(json_get_text(input, "id", ""), id))
            return true;
    return false;
}

static void add_field_files(const struct action *action, jv values, const char *where,
                            struct files *files)
{
    const char *model = score_model_id(environment_action(action->environment, "grade"));
    FOR_EACH (char, id, json_keys(action->environment->fields)) {
        jv output = json_get(json_get(values, id), "output");
        const char *type = json_get_text(output, "type", ""),
                   *name = path_inside(json_get_text(output, "name", ""));
        /* MoodleCode's regex environment sets nofile on its JSON answer, yet reads the file. */
        bool withheld =
            *value_text(json_get(output, "nofile")) && !(same(id, model) && same(type, "json"));
        if (!output_is_file(type) || !name || withheld || !is_copied(action, name) ||
            (same(id, model) && !action->grading))
            continue;
        struct entry *entry = entry_new(name, field_content(values, id, where), false);
        entry->executable = !is_input(action->environment, id) && is_script(entry);
        disown(files, name);
        list_add(same(id, model)     ? &files->secret
                 : entry->executable ? &files->own
                                     : &files->open,
                 entry);
    }
}

/* The environment's own files that COMMAND names. */
static struct list scripts_of(const char *command, const struct files *files)
{
    struct list scripts = {0};
    FOR_EACH (struct entry, script, files->own)
        if (mentions(command, script->name))
            list_add(&scripts, script);
    return scripts;
}

static struct list secrets_for(const char *command, const struct files *files)
{
    struct list needed = {0}, scripts = scripts_of(command, files);
    FOR_EACH (struct entry, secret, files->secret) {
        bool named = mentions(command, secret->name);
        FOR_EACH (struct entry, script, scripts)
            named |= mentions(script->content.data, secret->name);
        if (named)
            list_add(&needed, secret);
    }
    return needed;
}

static bool conditions_hold(jv command, jv values)
{
    JSON_EACH (condition, one_or_many(command, "if:and")) {
        bool equal = same(expand_text(value_text(json_get(condition, "a")), values),
                          expand_text(value_text(json_get(condition, "b")), values));
        if (equal != same(json_get_text(condition, "operation", ""), "="))
            return false;
    }
    return true;
}

static void add_lines(struct text *stream, struct text printed)
{
    for (char *line = printed.data, *end = line + printed.size; line < end;) {
        char *newline = memchr(line, '\n', (size_t)(end - line)), *stop = newline ? newline : end;
        size_t size = (size_t)(stop - line);
        while (size && isspace((unsigned char)line[size - 1]))
            size--;
        for (size_t i = 0; i < size; i++)
            line[i] = (char)(line[i] ? line[i] : '?');
        text_add(stream, line, size);
        text_put(stream, "\n");
        line = stop + 1;
    }
}

static void keep_output(jv command, struct text printed, struct streams *streams)
{
    if (json_is(command, JV_KIND_STRING)) {
        text_free(&streams->output);
        add_lines(&streams->output, printed);
    }
    JSON_EACH (name, one_or_many(command, "output"))
        add_lines(stream_named(streams, jv_string_value(name)), printed);
}

/* The command without the student's values, which could otherwise name a secret file to get it. */
static const char *instructors_part(const struct action *action, const char *source, jv values)
{
    values = jv_copy(values);
    FOR_EACH (char, path, action->answer.paths)
        value_set(&values, path, jv_string(""));
    return expand_text(source, values);
}

static const char *source_of(jv command)
{
    return json_text(command, json_get_text(command, "cmd", ""));
}

/* Through a link, the command's own redirection could overwrite a script, and the program's output
 * could be the expected one. */
static void put_back(const struct box *box, const struct files *files, struct list secrets,
                     struct text *log)
{
    struct list given = {0};
    list_extend(&given, files->own);
    list_extend(&given, files->open);
    box_remove_links(box, files->own, secrets.count > 0);
    box_put(box, files->own);
    if (files->own.count)
        planted_remove(box, given, files->texts, log);
    box_put(box, secrets);
}

/* Environments keep their grader from the program with "rm grader", so that is not put back. */
static void disown_removed(const struct action *action, const char *command, struct files *files)
{
    struct list words = list_words(substring(command, strcspn(command, ";&|\n")));
    const char *folder = format("%s/", action->box->copy_to), *name;
    for (size_t i = 1; i < words.count && same(words.items[0], "rm"); i++)
        if ((name = path_inside(
                 replaced(list_join(list_split(words.items[i], "'\""), ""), folder, "./"))))
            disown(files, name);
}

static const char *why_stopped(const struct box *box, struct ending ending)
{
    bool timed_out = ending.kind == EXITED && ending.status == 124;
    /* timeout(1) goes by the wall clock, so a busy machine may be to blame. */
    if (timed_out)
        event_send(EVENT_CUT_SHORT, "");
    return format("the run stopped: a command %s",
                  timed_out ? "ran out of time" : student_ending(box->student, ending));
}

static void run_command_of(const struct action *action, jv command, struct files *files,
                           struct action_result *done)
{
    const char *source = source_of(command);
    struct expansion expansion = {done->values, action->answer.paths, action->box->copy_to,
                                  action->box->home};
    const char *script = expand_command(source, &expansion),
               *instructors = instructors_part(action, source, done->values);
    struct list secrets = secrets_for(instructors, files), scripts = scripts_of(instructors, files);
    if ((done->stopped = expansion.refusal))
        return;
    struct text printed = text_of("");
    struct excerpt errors = {0};
    put_back(action->box, files, secrets, &done->streams.log);
    disown_removed(action, instructors, files);
    struct ending ending = box_run(action->box, script,
                                   (struct run){.environment = expansion.variables,
                                                .out = {.take = sink_to_text, .context = &printed},
                                                .err = {.take = excerpt_add, .context = &errors}});
    FOR_EACH (struct entry, secret, secrets)
        box_remove(action->box, secret->name);
    const char *said = excerpt_finish(&errors);
    if (ending.status != 0)
        box_require_working(action->box, instructors, scripts);
    text_printf(&done->streams.log, "$ %s\n%s%s", script, said, *said ? "\n" : "");
    keep_output(command, printed, &done->streams);
    text_free(&printed);
    if (ending.status == 0)
        return;
    done->stopped = why_stopped(action->box, ending);
    done->errors = secrets.count ? "" : said;
}

struct action_result action_perform(const struct action *action, const struct question_case *each)
{
    struct action_result done = {
        jv_object_merge_recursive(jv_copy(each->values), jv_copy(action->answer.values)),
        .errors = ""};
    jv commands = json_is(action->json, JV_KIND_STRING) ? JV_ARRAY(jv_copy(action->json))
                                                        : json_get(action->json, "commands");
    const char *model = score_model_id(environment_action(action->environment, "grade"));
    struct files files = {0};
    if (!action->grading && json_has(done.values, model)) {
        value_set(&done.values, format("%s.output.value", model), jv_string(""));
        value_set(&done.values, format("%s.default", model), jv_string(""));
    }
    add_own_files(action, &files);
    add_field_files(action, done.values, each->where, &files);
    FOR_EACH (struct entry, entry, files.own)
        if (is_script(entry) || fnmatch("*[Mm]akefile", entry->name, 0) == 0)
            list_add(&files.texts, entry->content.data);
    JSON_EACH (command, commands)
        list_add(&files.texts, instructors_part(action, source_of(command), done.values));
    box_empty(action->box);
    box_put(action->box, files.open);
    JSON_EACH (command, commands)
        if (!done.stopped && conditions_hold(command, done.values))
            run_command_of(action, command, &files, &done);
    return done;
}
