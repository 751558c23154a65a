#include "run/shown.h"

char *student_explain(const struct student *student, const char *headline, const char *printed)
{
    /* A private copy's path means nothing to the student, and differs from run to run. */
    printed = replaced(printed, format("%s/", student->work), "");
    if (*printed && student->secret)
        fprintf(stderr, "| %s\n", replaced(printed, "\n", "\n| "));
    if (!*printed || student->secret)
        return format("%s", headline);
    return format("%s%s%s", headline, *headline ? "\n" : "", printed);
}

struct student student_before_input(const struct student *student)
{
    struct student view = *student;
    view.secret = student->work_is_secret;
    return view;
}

void student_note(const struct student *student, const char *printed)
{
    const char *note = student_explain(student, "", printed);
    if (*note && !event_send(EVENT_NOTE, note))
        fprintf(stderr, "%s\n", note);
}

const char *student_ending(const struct student *student, struct ending ending)
{
    bool chosen = ending.kind == EXITED && ending.status && !ending.crashed;
    return student->secret && chosen ? "exited with a failure status" : ending.words;
}

struct sink student_sink(int descriptor, struct excerpt *printed)
{
    if (is_checkers_stream(descriptor))
        return (struct sink){.take = excerpt_add, .context = printed, .unlimited = true};
    return (struct sink){.descriptor = descriptor};
}
