#include "base/options.h"
#include "base/home.h"

static const char *help_text = "";

void usage_error(const char *problem)
{
    const char *end = strstr(help_text, "\n\n");
    die("%s\n%.*s", problem, end ? (int)(end - help_text) : 0, help_text);
}

static void check_output(void *unused)
{
    if (fflush(stdout) != 0 || ferror(stdout))
        die_errno("cannot write to standard output");
}

/* A negative number, or a check's name such as "-O2 builds", is an operand. */
static bool looks_like_option(const char *word)
{
    return word[0] == '-' && (word[1] == '-' || isalpha((unsigned char)word[1])) &&
           word[strcspn(word, " =")] != ' ';
}

/* Returns how many further words the option took. */
static int take_option(char **words, const struct option *options)
{
    size_t size = strcspn(words[0], "=");
    const char *attached = words[0][size] ? words[0] + size + 1 : NULL;
    for (const struct option *option = options; option && option->name; option++) {
        if (strlen(option->name) != size || !starts_with(words[0], option->name))
            continue;
        if (option->flag && attached)
            usage_error(format("%s takes no value", option->name));
        if (option->flag) {
            *option->flag = true;
            return 0;
        }
        const char *value = attached ? attached : words[1];
        if (!value)
            usage_error(format("%s needs a value", option->name));
        if (option->values)
            list_add(option->values, value);
        else
            *option->value = value;
        return !attached;
    }
    usage_error(format("unknown option %s", words[0]));
}

struct arguments options_parse(char **argv, const char *help, const struct option *options)
{
    struct arguments arguments = {0};
    program_name = path_base(argv[0]);
    program_invoked_as = argv[0];
    help_text = help;
    at_end(check_output, NULL);
    for (argv++; *argv && !same(*argv, "--"); argv++) {
        if (same(*argv, "--help") || same(*argv, "--version")) {
            const char *version = format("%s (makegrade) " MAKEGRADE_VERSION "\n", program_name);
            fputs(same(*argv, "--help") ? help : version, stdout);
            exit(0);
        }
        if (looks_like_option(*argv))
            argv += take_option(argv, options);
        else
            list_add(&arguments.operands, *argv);
    }
    if (*argv)
        arguments.command = list_of((const char *const *)argv + 1);
    return arguments;
}

struct list options_operands(char **argv, const char *help, const struct option *options)
{
    struct arguments arguments = options_parse(argv, help, options);
    list_extend(&arguments.operands, arguments.command);
    return arguments.operands;
}
