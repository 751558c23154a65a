#include "base/die.h"
#include "base/event.h"

enum { MESSAGE_SIZE = 4096, MOST_CLEANUPS = 16 };

const char *program_name = "makegrade";
int die_status = 2;
void (*die_hook)(const char *message);

static struct {
    void (*clean)(void *);
    void *context;
} cleanups[MOST_CLEANUPS];
static int cleanup_count;

void say(const char *pattern, ...)
{
    char message[MESSAGE_SIZE];
    va_list values;
    va_start(values, pattern);
    vsnprintf(message, sizeof message, pattern, values);
    va_end(values);
    fprintf(stderr, "%s: %s\n", program_name, message);
}

static void clean_up(void)
{
    while (cleanup_count > 0) {
        cleanup_count--;
        cleanups[cleanup_count].clean(cleanups[cleanup_count].context);
    }
}

void at_end(void (*clean)(void *), void *context)
{
    if (cleanup_count == MOST_CLEANUPS)
        abort();
    if (cleanup_count == 0)
        atexit(clean_up);
    cleanups[cleanup_count].clean = clean;
    cleanups[cleanup_count++].context = context;
}

void die(const char *pattern, ...)
{
    char message[MESSAGE_SIZE];
    va_list values;
    va_start(values, pattern);
    vsnprintf(message, sizeof message, pattern, values);
    va_end(values);
    void (*hook)(const char *) = die_hook;
    die_hook = NULL;
    say("%s", message);
    event_send(EVENT_FAULT, message);
    if (hook)
        hook(message);
    clean_up();
    fflush(stdout);
    _exit(die_status); /* not exit: a clean-up may be what died */
}

void die_errno(const char *pattern, ...)
{
    const char *cause = strerror(errno);
    char message[MESSAGE_SIZE];
    va_list values;
    va_start(values, pattern);
    vsnprintf(message, sizeof message, pattern, values);
    va_end(values);
    die("%s: %s", message, cause);
}

void die_by_signal(int number)
{
    clean_up();
    signal(number, SIG_DFL);
    raise(number);
    _exit(128 + number);
}
