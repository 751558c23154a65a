#include "checkers/calls/uses.h"
#include "run/shown.h"

struct list search_run(struct search *search, struct list argv, const struct text *feed)
{
    struct text output = text_of("");
    struct excerpt errors = {0};
    if (search->failure)
        return (struct list){0};
    struct ending ending = student_run(
        search->student,
        (struct run){.argv = argv,
                     .input = -1,
                     .feed = feed,
                     .out = {.take = sink_to_text, .context = &output},
                     .err = {.take = excerpt_add, .context = &errors, .unlimited = true}});
    if (ending.status == 0)
        return list_split(output.data, "\n");
    struct student view = student_before_input(search->student);
    search->failure = student_explain(
        &view, format("%s %s", path_base(argv.items[0]), student_ending(&view, ending)),
        excerpt_finish(&errors));
    return (struct list){0};
}

char *plain_name(const char *name)
{
    struct text bare = text_of("");
    struct list parts = {0};
    int depth = 0;
    for (const char *at = name; *at; at++) {
        bool is_operator = !depth && ends_with(bare.data, "operator");
        size_t size = is_operator ? strcspn(at, ":") : 1;
        depth += !is_operator && strchr("<[", *at);
        if (!depth)
            text_add(&bare, at, size);
        depth -= depth && strchr(">]", *at);
        at += size ? size - 1 : 0;
    }
    if (!strchr(bare.data, ':'))
        return bare.data;
    FOR_EACH (char, part, list_split(bare.data, ":"))
        if (!list_has(LIST("std", "__cxx11", "_V2", "__1"), part))
            list_add(&parts, part);
    return list_join(parts, ".");
}

/* PROGRAM, from share/calls/, prints a line for each use: its name, a tab and its place. */
static void ask(struct search *search, struct list argv, const char *program, struct list files)
{
    const char *copy = path_join(search->readable, program);
    file_copy(home_path(path_join("share/calls", program)), copy);
    chmod(copy, 0644);
    list_add(&argv, copy);
    list_extend(&argv, files);
    FOR_EACH (char, line, search_run(search, argv, NULL)) {
        const char *name = strsep(&line, "\t");
        if (line)
            list_add(&search->uses, NEW(struct use, name, line));
    }
}

void uses_in_python(struct search *search, struct list files)
{
    ask(search, LIST(python_interpreter(), "-I", "-S", "-Xutf8"), "uses.py", files);
}

void uses_in_java(struct search *search, struct list files)
{
    struct list arguments = {0};
    list_extend(&arguments, search->flags);
    list_add(&arguments, "--");
    list_extend(&arguments, files);
    /* With the usual class path, a student's file could stand in for part of our program. */
    ask(search,
        LIST("java", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-cp", search->readable),
        "Uses.java", arguments);
}
