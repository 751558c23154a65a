#include "checkers/cases/validator.h"

struct validator *validator_of(const struct judge *judge, const struct test_case *test)
{
    return judge->validator ? judge->validator : test->validator;
}

static struct list names_ending(struct list names, const char *endings)
{
    struct list found = {0};
    FOR_EACH (char, name, names)
        if (strrchr(name, '.') && list_has(list_words(endings), strrchr(name, '.')))
            list_add(&found, name);
    return found;
}

static const char *quoted(const char *word)
{
    return format("'%s'", replaced(word, "'", "'\\''"));
}

static struct list visible_names(const char *folder)
{
    struct list names = {0};
    FOR_EACH (char, name, folder_names(folder))
        if (name[0] != '.' && !is_litter(name))
            list_add(&names, name);
    return names;
}

/* SOURCE is the program's folder, or holds just that. */
static const char *program_folder(const char *source)
{
    struct list names = visible_names(source);
    if (names.count == 1 && is_folder(path_join(source, names.items[0])))
        return path_join(source, names.items[0]);
    if (ends_with(source, "validators") &&
        names.count - names_ending(names, ".h .hpp .md").count > 1)
        die("%s holds several validators. Choose one with --validator", source);
    return source;
}

/* Builds a copy in FOLDER, in the ways that the package format allows. Returns its command. */
static const char *build(const char *source, const char *folder)
{
    source = program_folder(source);
    struct list names = visible_names(source), python = names_ending(names, ".py");
    struct list c = names_ending(names, ".c"), cxx = names_ending(names, ".cc .cpp .cxx .c++ .C");
    const char *script = "true", *command = "./run";
    if (list_has(names, "build"))
        script = "chmod +x build && ./build && chmod +x run";
    else if (list_has(names, "run"))
        script = "chmod +x run";
    else if (c.count || cxx.count)
        script = cxx.count ? "c++ -std=gnu++20 -O2 -o run \"$@\"" : "cc -O2 -o run \"$@\" -lm";
    else if (python.count == 1 || list_has(python, "__main__.py"))
        command = format("python3 %s", quoted(python.count == 1 ? python.items[0] : "__main__.py"));
    else
        die("%s is not in C, C++ or Python, and has no `run` script. Give --validator", source);
    folder_make(folder);
    FOR_EACH (struct entry, entry, entries_from_folder(source))
        entry_write(entry, folder);
    struct list argv = LIST("/bin/sh", "-c", format("cd \"$0\" && %s", script), folder);
    list_extend(&argv, c);
    list_extend(&argv, cxx);
    int nothing = file_open("/dev/null");
    if (spawn_wait(argv, (int[]){nothing, 2, 2}) != 0)
        die("the validator in %s does not build", source);
    close(nothing);
    return format("cd %s && exec %s", quoted(folder), command);
}

static const char *copy_of(const struct judge *judge, const char *path, const char *copy)
{
    struct text content = trial_read(judge, path);
    file_replace(copy, content, false);
    text_free(&content);
    return copy;
}

struct call validator_prepare(const struct judge *judge, const struct test_case *test)
{
    struct validator *validator = validator_of(judge, test);
    const char *closed = student_closed_folder(judge->student);
    if (!validator->command)
        validator->command =
            build(validator->source, folder_make_unique(path_join(closed, "validator")));
    struct call call = {.feedback = path_join(closed, "feedback")};
    folder_remove(call.feedback);
    folder_make(call.feedback);
    call.argv = LIST("/bin/sh", "-c", format("%s \"$@\"", validator->command), "sh",
                     copy_of(judge, test->input, path_join(closed, "input")),
                     copy_of(judge, test->answer, path_join(closed, "answer")),
                     format("%s/", call.feedback));
    list_extend(&call.argv, test->flags);
    call.errors =
        open(path_join(call.feedback, ".errors"), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0600);
    if (call.errors < 0)
        die_errno("cannot write in %s", call.feedback);
    return call;
}

/* An excerpt of the file NAME, or NULL if the validator wrote none. */
static const char *feedback(const struct call *call, const char *name)
{
    const char *path = path_join(call->feedback, name);
    if (!is_file(path))
        return NULL;
    struct text text = file_read(path);
    const char *excerpt = excerpt_of(text.data, text.size, SHOWN_ERRORS);
    text_free(&text);
    return excerpt;
}

static double fraction_earned(const struct call *call, const struct test_case *test)
{
    const char *score = feedback(call, "score.txt"), *part = feedback(call, "score_multiplier.txt");
    if ((!score && !part) || test->top_score <= 0)
        return 1;
    if (score && part)
        die("the validator wrote both score.txt and score_multiplier.txt on the case %s",
            test->name);
    double value, most = score ? test->top_score : 1;
    /* A share of a group's score, such as 100 / 3, can only be written rounded. */
    const double rounding = 1e-5 * most;
    if (!number_parse(trimmed(score ? score : part), &value) || value < 0 ||
        value > most + rounding)
        die("on the case %s the validator's %s must hold a number from 0 to %g", test->name,
            score ? "score.txt" : "score_multiplier.txt", most);
    return value >= most - rounding ? 1 : value / most;
}

void validator_conclude(const struct call *call, int status, const struct test_case *test,
                        struct outcome *outcome)
{
    close(call->errors);
    FOR_EACH (char, name, LIST("judgemessage.txt", "judgeerror.txt", ".errors")) {
        const char *for_staff = feedback(call, name);
        if (for_staff && *for_staff)
            fprintf(stderr, "| %s: %s\n", test->name, replaced(for_staff, "\n", "\n| "));
    }
    if (status != VALIDATOR_ACCEPTS && status != VALIDATOR_REJECTS)
        die("the validator exited with status %d on the case %s. It must exit 42 for a right "
            "answer and 43 for a wrong one",
            status, test->name);
    if (feedback(call, "nextpass.in"))
        die("the validator asks for another pass on the case %s, which cannot be given",
            test->name);
    const char *message = feedback(call, "teammessage.txt");
    outcome->judged = true;
    outcome->remark = message ? message : "";
    if (status == VALIDATOR_ACCEPTS)
        outcome->verdict = (struct verdict){NULL, fraction_earned(call, test)};
    else
        outcome->verdict =
            (struct verdict){*outcome->remark ? message : "the output is not a right answer", 0};
}

void validator_judge(const struct judge *judge, const struct test_case *test,
                     struct outcome *outcome)
{
    struct call call = validator_prepare(judge, test);
    const char *path = path_join(path_folder(call.feedback), "output");
    file_replace(path, outcome->output, false);
    int output = file_open(path);
    int status = spawn_wait(call.argv, (int[]){output, call.errors, call.errors});
    close(output);
    validator_conclude(&call, status, test, outcome);
}
