#include "run/run.h"
#include "run/arrivals.h"
#include "run/tree.h"

/* A memory hog grows by some tens of MiB between two samples at this interval. */
#define STUDENT_INTERVAL 0.01
#define CHECKER_INTERVAL 0.1

enum { INPUT, OUTPUT, ERRORS, WAKE, CONTROL, REQUESTS, WATCHED };

static int wake[2];
static volatile sig_atomic_t interruption;

/* One run at a time, since every descendant of this process counts as part of it. */
static struct {
    pid_t child; /* 0 once reaped */
    bool grouped, confined;
    volatile sig_atomic_t running;
    struct ending ending;
    struct meter meter;
    struct relay relays[3];
} current;

/* As the first process of a namespace we can be signalled from inside it, and are spared the
 * default actions. A signal from outside names no sender. */
static void on_signal(int number, siginfo_t *about, void *unused)
{
    int saved = errno;
    bool from_inside = getpid() == 1 && current.confined && (about->si_pid || about->si_code < 0);
    if (number != SIGCHLD && number != SIGPIPE && !from_inside)
        interruption = number;
    if (interruption == number && !current.running) {
        signal(interruption, SIG_DFL);
        raise(interruption);
        _exit(128 + interruption);
    }
    (void)!write(wake[1], "", 1);
    errno = saved;
}

/* A child is born with our own peak, so one that is no higher says nothing about it. */
static void note_peak(long maxrss)
{
    struct rusage own;
    double mib = tree_peak_mib(maxrss);
    if (mib > current.meter.limits.memory_mib && getrusage(RUSAGE_SELF, &own) == 0 &&
        maxrss > own.ru_maxrss)
        current.meter.peak_mib = mib;
}

/* Returns whether any child remains. */
static bool reap(void)
{
    int status;
    struct rusage used;
    pid_t ended;
    while ((ended = wait4(-1, &status, WNOHANG, &used)) > 0) {
        note_peak(used.ru_maxrss);
        if (ended == current.child) {
            if (current.grouped)
                kill(-ended, SIGKILL);
            if (current.ending.kind == EXITED)
                current.ending = ending_of_status(status);
            current.child = 0;
        }
    }
    return ended == 0;
}

static void end_tree(void *unused)
{
    if (current.child > 0)
        kill(current.grouped ? -current.child : current.child, SIGKILL);
    if (tree_has_orphans())
        tree_kill();
    while (reap() && (tree_kill() || current.child > 0))
        usleep(200);
}

static void prepare_once(void)
{
    static pid_t prepared;
    struct sigaction before,
        action = {.sa_sigaction = on_signal, .sa_flags = SA_SIGINFO | SA_RESTART | SA_NODEFER};
    if (prepared == getpid())
        return;
    prepared = getpid();
    at_end(end_tree, NULL);
    spawn_pipe(wake);
    fcntl(wake[0], F_SETFL, O_NONBLOCK);
    fcntl(wake[1], F_SETFL, O_NONBLOCK);
    for (const int *each = (int[]){SIGCHLD, SIGPIPE, SIGINT, SIGTERM, SIGHUP, SIGQUIT, 0}; *each;
         each++)
        if (sigaction(*each, NULL, &before) == 0 &&
            (before.sa_handler != SIG_IGN || *each == SIGCHLD))
            sigaction(*each, &action, NULL);
}

static int open_input(const struct run *run)
{
    int input = run->input;
    struct stat about;
    if (run->feed)
        return relay_open_input(&current.relays[INPUT], 0, run->feed);
    if (input < 0 || fstat(input, &about) != 0)
        return file_open("/dev/null");
    if (S_ISREG(about.st_mode))
        return relay_open_input(&current.relays[INPUT], input, NULL);
    if (S_ISFIFO(about.st_mode) && run->sandbox && run->sandbox->isolation.guest)
        fchmod(input, 0644); /* or a guest could not open /dev/stdin */
    return fcntl(input, F_DUPFD_CLOEXEC, 3);
}

static void open_pipes(const struct run *run, int streams[3])
{
    streams[0] = open_input(run);
    streams[1] = relay_open_output(&current.relays[OUTPUT], run->out);
    streams[2] = run->merged ? fcntl(streams[1], F_DUPFD_CLOEXEC, 3)
                             : relay_open_output(&current.relays[ERRORS], run->err);
}

static void open_terminal(const struct run *run, int streams[3])
{
    streams[0] =
        terminal_open(run->terminal, &current.relays[OUTPUT], run->sandbox, run->limits.seconds);
    for (int i = 1; i < 3; i++)
        streams[i] = fcntl(streams[0], F_DUPFD_CLOEXEC, 3);
}

static void start(const struct run *run)
{
    int streams[3];
    current.relays[INPUT].from = current.relays[ERRORS].from = -1;
    if (run->terminal)
        open_terminal(run, streams);
    else
        open_pipes(run, streams);
    current.ending = (struct ending){EXITED, 0, ""};
    current.grouped = !run->trusted;
    current.child = launch(run, streams, &current.ending);
    for (int i = 0; i < 3; i++)
        close(streams[i]);
}

/* Returns false once the controller has gone, or has dismissed the run. */
static bool obey(const struct run *run)
{
    char orders[64];
    ssize_t got = read(run->control, orders, sizeof orders);
    for (ssize_t i = 0; i < got; i++) {
        if (orders[i] == 'r')
            meter_restart(&current.meter);
        current.meter.paused |= orders[i] == 'p';
        current.meter.paused &= orders[i] != 'g';
        if (orders[i] == 'd') {
            current.ending = (struct ending){DISMISSED, 128 + SIGHUP, "was stopped"};
            return false;
        }
        if (orders[i] == 'h' && run->sandbox)
            arrivals_hand_over(run->sandbox);
        if (orders[i] == 'h' && run->answers > 0)
            file_write_all(run->answers, "\n", 1);
    }
    return got > 0 || (got < 0 && errno == EINTR);
}

static void count_output(void)
{
    for (int i = OUTPUT; i <= ERRORS; i++) {
        current.meter.output_mib += (double)current.relays[i].counted / MIB;
        current.relays[i].counted = 0;
    }
}

/* Waits up to SECONDS and serves what is ready. Returns whether the run goes on. */
static bool serve(const struct run *run, double seconds)
{
    char drained[64];
    struct pollfd watched[WATCHED] = {
        [WAKE] = {wake[0], POLLIN, 0},
        [CONTROL] = {run->control ? run->control : -1, POLLIN, 0},
        [REQUESTS] = {run->sandbox ? run->sandbox->requests : -1, POLLIN, 0},
    };
    for (int i = INPUT; i <= ERRORS; i++)
        watched[i] = relay_wants(&current.relays[i]);
    if (poll(watched, WATCHED, (int)(seconds * 1000) + 1) <= 0)
        return true;
    if (watched[CONTROL].revents && !obey(run))
        return false;
    for (int i = INPUT; i <= ERRORS; i++)
        if (watched[i].revents)
            relay_advance(&current.relays[i]);
    if (watched[REQUESTS].revents & POLLIN)
        sandbox_serve(run->sandbox);
    if (watched[WAKE].revents && read(wake[0], drained, sizeof drained) > 0)
        reap();
    count_output();
    return !meter_check_output(&current.meter, &current.ending);
}

static bool serve_terminal(const struct run *run, double seconds)
{
    if (!serve(run, fmin(seconds, terminal_pause(run->terminal))))
        return false;
    if (current.child <= 0 || terminal_attend(run->terminal, &current.relays[OUTPUT]))
        return true;
    current.ending = (struct ending){DISMISSED, 128 + SIGHUP, "was waiting for input"};
    return false;
}

static void supervise(const struct run *run)
{
    double interval = run->trusted ? CHECKER_INTERVAL : STUDENT_INTERVAL;
    double next_sample = clock_seconds() + interval;
    bool limited = !run->trusted || run->limits.seconds > 0 || run->limits.deadline > 0;
    while (current.child > 0 && !interruption) {
        double now = clock_seconds();
        if (now >= next_sample) {
            if (run->meanwhile)
                run->meanwhile();
            if (limited && meter_check(&current.meter, &current.ending))
                return;
            /* On a crowded machine sampling is slow, and must not eat the step's CPU time. */
            next_sample = now + interval + 4 * (clock_seconds() - now > interval ? interval : 0);
        } else if (!(run->terminal ? serve_terminal : serve)(run, next_sample - now)) {
            return;
        }
    }
}

struct ending run_command(const struct run *run)
{
    const struct sandbox *sandbox = run->sandbox;
    prepare_once();
    current.running = true;
    current.confined = sandbox;
    tree_begin(sandbox ? sandbox->isolation.guest : 0);
    struct quota quota = {0};
    if (run->limits.disk_mib > 0)
        quota = quota_begin(sandbox ? sandbox->writable : LIST(run->folder), sandbox);
    meter_begin(&current.meter, run->limits, quota);
    start(run);
    supervise(run);
    end_tree(NULL);
    for (int i = INPUT; i <= ERRORS && !interruption; i++)
        relay_close(&current.relays[i]);
    if (run->terminal)
        terminal_close(run->terminal);
    count_output();
    meter_end(&current.meter, &current.ending);
    current.running = false;
    if (interruption)
        die_by_signal(interruption);
    return current.ending;
}
