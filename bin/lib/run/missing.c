#include "run/missing.h"

void tool_is_missing(const char *program, bool confined)
{
    const char *elsewhere =
        strchr(program, '/') ? program : path_find_program(program, path_search());
    die_status = die_status == 2 ? 2 : 127;
    if (confined && elsewhere && exists(elsewhere))
        die("confined code may not use %s; add its folder to the step's `reads`, and let all "
            "users read it",
            elsewhere);
    die("%s is not installed, or is not on PATH", program);
}

void tool_require_started(const char *program, struct ending ending, const char *work,
                          bool confined)
{
    bool is_students = strchr(program, '/') && path_within(path_join(work, program), work);
    if (ending.kind == NO_SUCH_TOOL || (ending.kind == NOT_STARTABLE && !is_students))
        tool_is_missing(program, confined);
}

const char *first_program(const char *script)
{
    size_t size = 0;
    while (isalnum((unsigned char)script[size]) ||
           (size && script[size] && strchr("_+-.", script[size])))
        size++;
    bool defines_function = script[size + strspn(script + size, " \t")] == '(';
    return size && strchr(" \t\n", script[size]) && !defines_function ? substring(script, size)
                                                                      : NULL;
}
