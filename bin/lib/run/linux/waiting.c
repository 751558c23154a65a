/* /proc says of a sleeping task which system call it is in, and with what arguments. */
#include "run/waiting.h"
#include "run/guest.h"
#include "run/tree.h"

#include <poll.h>
#include <sys/select.h>
#include <sys/syscall.h>
#include <sys/sysmacros.h>

enum { MOST_POLLED = 1024, STACK_POINTER = 6 };

struct survey {
    struct stat terminal;
    char task[320];           /* the folder of the one being looked at */
    unsigned long long trace; /* changes whenever any task has run, begun or ended */
    bool awake, reading, timed, unknown;
};

static int open_part(const struct survey *survey, const char *name)
{
    char path[400];
    snprintf(path, sizeof path, "%s/%s", survey->task, name);
    return open(path, O_RDONLY | O_CLOEXEC);
}

/* Returns whether it read anything. */
static bool read_part(const struct survey *survey, const char *name, void *buffer, size_t size,
                      unsigned long long offset)
{
    int file = open_part(survey, name);
    if (file < 0)
        return false;
    ssize_t got = pread(file, buffer, size, (off_t)offset);
    close(file);
    return got > 0;
}

static bool is_terminal(const struct survey *survey, int descriptor)
{
    char path[400];
    struct stat about;
    snprintf(path, sizeof path, "%s/fd/%d", survey->task, descriptor);
    if (S_ISFIFO(survey->terminal.st_mode))
        return stat(path, &about) == 0 && about.st_ino == survey->terminal.st_ino &&
               about.st_dev == survey->terminal.st_dev;
    return stat(path, &about) == 0 && S_ISCHR(about.st_mode) &&
           (about.st_rdev == makedev(5, 0) || /* /dev/tty */
            (about.st_rdev == survey->terminal.st_rdev && about.st_dev == survey->terminal.st_dev));
}

static bool polls_terminal(struct survey *survey, unsigned long long address, size_t count)
{
    struct pollfd polled[MOST_POLLED] = {{0}};
    count = count < MOST_POLLED ? count : MOST_POLLED;
    survey->unknown |= count && !read_part(survey, "mem", polled, count * sizeof *polled, address);
    for (size_t i = 0; i < count; i++)
        if ((polled[i].events & (POLLIN | POLLRDNORM)) && is_terminal(survey, polled[i].fd))
            return true;
    return false;
}

static bool selects_terminal(struct survey *survey, unsigned long long address, int count)
{
    fd_set selected;
    FD_ZERO(&selected);
    count = address && count > 0 ? (count < FD_SETSIZE ? count : FD_SETSIZE) : 0;
    size_t size = ((size_t)count + NFDBITS - 1) / NFDBITS * sizeof(fd_mask);
    survey->unknown |= count && !read_part(survey, "mem", &selected, size, address);
    for (int i = 0; i < count; i++)
        if (FD_ISSET(i, &selected) && is_terminal(survey, i))
            return true;
    return false;
}

static bool epolls_terminal(struct survey *survey, int descriptor)
{
    char name[32], listing[16384] = "";
    snprintf(name, sizeof name, "fdinfo/%d", descriptor);
    survey->unknown |= !read_part(survey, name, listing, sizeof listing - 1, 0);
    for (char *at = listing; (at = strstr(at, "tfd:"));) {
        int watched = (int)strtol(at + strlen("tfd:"), &at, 10);
        const char *events = strstr(at, "events:");
        if (events && (strtoul(events + strlen("events:"), NULL, 16) & POLLIN) &&
            is_terminal(survey, watched))
            return true;
    }
    return false;
}

static void note_wait(struct survey *survey, bool for_terminal, bool timed)
{
    survey->reading |= for_terminal;
    survey->timed |= for_terminal && timed;
}

static void note_call(struct survey *survey, long call, const unsigned long long *argument)
{
    switch (call) {
    case SYS_read:
    case SYS_readv:
    case SYS_splice:
        note_wait(survey, is_terminal(survey, (int)argument[0]), false);
        break;
    case SYS_sendfile:
        note_wait(survey, is_terminal(survey, (int)argument[1]), false);
        break;
#ifdef SYS_poll /* newer architectures have only the later form of each */
    case SYS_poll:
        note_wait(survey, polls_terminal(survey, argument[0], argument[1]), (int)argument[2] >= 0);
        break;
    case SYS_select:
#endif
    case SYS_pselect6:
        note_wait(survey, selects_terminal(survey, argument[1], (int)argument[0]), argument[4]);
        survey->timed |= !(int)argument[0]; /* an old way to sleep */
        break;
    case SYS_ppoll:
        note_wait(survey, polls_terminal(survey, argument[0], argument[1]), argument[2]);
        break;
#ifdef SYS_epoll_wait
    case SYS_epoll_wait:
#endif
    case SYS_epoll_pwait:
        note_wait(survey, epolls_terminal(survey, (int)argument[0]), (int)argument[3] >= 0);
        break;
    case SYS_nanosleep:
    case SYS_clock_nanosleep:
        survey->timed = true;
        break;
    case SYS_restart_syscall: /* which does not say what it goes on with */
        survey->unknown = true;
        break;
    default:
        break;
    }
}

static void look_at_call(struct survey *survey)
{
    char line[256] = "", *at = line;
    unsigned long long argument[STACK_POINTER + 1];
    bool told = read_part(survey, "syscall", line, sizeof line - 1, 0);
    long call = strtol(line, &at, 10);
    for (int i = 0; i <= STACK_POINTER; i++)
        argument[i] = strtoull(at, &at, 16);
    if (starts_with(line, "running"))
        survey->awake = true;
    else if (!told || argument[STACK_POINTER] <= UINT32_MAX) /* 32-bit calls have other numbers */
        survey->unknown = true;
    else
        note_call(survey, call, argument);
}

static void look_at_task(struct survey *survey, long id, bool at_call)
{
    char status[8192] = "";
    read_part(survey, "status", status, sizeof status - 1, 0);
    const char *label = "\nState:\t", *line = strstr(status, label);
    int state = line ? line[strlen(label)] : 'R';
    survey->awake |= !strchr("SZTt", state);
    survey->trace = survey->trace * 1000003 + (unsigned long long)id;
    for (char *at = status; (at = strstr(at, "ctxt_switches:"));)
        survey->trace += strtoull(at + strlen("ctxt_switches:"), &at, 10);
    if (at_call && state == 'S')
        look_at_call(survey);
}

static void look_at_process(struct survey *survey, pid_t id, bool at_calls)
{
    char path[64];
    struct stat about;
    snprintf(path, sizeof path, "/proc/%d/task", id);
    DIR *tasks = stat(path, &about) == 0 ? opendir(path) : NULL;
    if (!tasks) {
        survey->awake = true; /* it has just ended */
        return;
    }
    look_as(about.st_uid, about.st_gid);
    for (struct dirent *entry; !survey->awake && (entry = readdir(tasks));) {
        snprintf(survey->task, sizeof survey->task, "%s/%s", path, entry->d_name);
        if (entry->d_name[0] != '.')
            look_at_task(survey, strtol(entry->d_name, NULL, 10), at_calls);
    }
    look_as(geteuid(), getegid());
    closedir(tasks);
}

static struct survey take_survey(int device, bool at_calls)
{
    struct survey survey = {0};
    size_t count;
    pid_t *members = tree_members(&count);
    fstat(device, &survey.terminal);
    for (size_t i = 0; i < count && !survey.awake; i++)
        look_at_process(&survey, members[i], at_calls);
    free(members);
    return survey;
}

/* Tasks are looked at one by one, and a later one may wake an earlier one. If none has run by a
 * second look, they were all asleep at once. */
enum waiting waiting_for(int device)
{
    struct survey first = take_survey(device, true);
    if (first.awake || !(first.reading || first.unknown))
        return NOT_WAITING;
    struct survey second = take_survey(device, false);
    if (second.awake || second.trace != first.trace)
        return NOT_WAITING;
    return first.reading && !first.timed ? WAITING : PERHAPS_WAITING;
}
