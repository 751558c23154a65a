/* Every process that ends during a run counts as the student's. So the validator is the child of a
 * keeper, a fork of ours that outlasts the run. Neither side sees the end of its input until the
 * other's end has been noted, which settles who ended first. */
#include "checkers/cases/interaction.h"
#include "checkers/cases/validator.h"
#include "run/tree.h"
#include "run/waiting.h"

enum { READ, WRITE };
enum { LOOK_MILLISECONDS = 20, VALIDATOR_SECONDS = 60, TOO_SLOW = -1 };

struct pipes {
    int to_validator[2], to_program[2];
    int orders[2]; /* the keeper's, for the run's control */
    int status[2]; /* the validator's, as an int */
    int leash[2];  /* at its end the keeper ends the validator, and itself */
};

static bool is_ready(int descriptor, short events, int milliseconds)
{
    return poll(&(struct pollfd){descriptor, events, 0}, 1, milliseconds) > 0;
}

static void interrupt_poll(int number)
{
}

/* Stops the program's wall clock whenever the validator is not waiting for the program. */
static int watch(pid_t validator, const struct pipes *pipes)
{
    int status;
    bool paused = false;
    double worked = 0, last_look = clock_seconds();
    while (waitpid(validator, &status, WNOHANG) != validator) {
        bool working = is_ready(pipes->to_program[WRITE], POLLOUT, 0) &&
                       waiting_for(pipes->to_validator[READ]) == NOT_WAITING;
        if (working != paused)
            (void)!write(pipes->orders[WRITE], working ? "p" : "g", 1);
        paused = working;
        worked += working ? clock_seconds() - last_look : 0;
        last_look = clock_seconds();
        if (worked > VALIDATOR_SECONDS || is_ready(pipes->leash[READ], POLLIN, LOOK_MILLISECONDS)) {
            kill(validator, SIGKILL);
            return TOO_SLOW;
        }
    }
    return spawn_status(status);
}

static _Noreturn void keep(const struct call *call, const struct pipes *pipes)
{
    close(pipes->to_validator[WRITE]);
    close(pipes->leash[WRITE]);
    fcntl(pipes->orders[WRITE], F_SETFL, O_NONBLOCK);
    sigaction(SIGCHLD, &(struct sigaction){.sa_handler = interrupt_poll, .sa_flags = SA_RESTART},
              NULL);
    tree_begin(0);
    pid_t validator = spawn_start(&(struct spawn){
        .program = call->argv.items[0],
        .argv = call->argv,
        .environment = environment_without_make(),
        .streams = {pipes->to_validator[READ], pipes->to_program[WRITE], call->errors}});
    int status = validator < 0 ? 127 : watch(validator, pipes);
    do
        while (waitpid(-1, NULL, WNOHANG) > 0)
            continue;
    while (tree_kill());
    file_write_all(pipes->status[WRITE], (const char *)&status, sizeof status);
    (void)!write(pipes->orders[WRITE], status == VALIDATOR_ACCEPTS ? "g" : "d", 1);
    close(pipes->to_program[WRITE]);
    while (!is_ready(pipes->leash[READ], POLLIN, -1))
        continue;
    _exit(0);
}

/* The program's output, which waits here while the validator is not reading. */
static struct {
    struct text *all;
    size_t sent;
    int descriptor;
} said;

static void pass_on(void)
{
    ssize_t wrote = said.sent < said.all->size ? write(said.descriptor, said.all->data + said.sent,
                                                       said.all->size - said.sent)
                                               : 0;
    said.sent += wrote > 0 ? (size_t)wrote : 0;
}

static void take_output(void *unused, const char *data, size_t size)
{
    text_add(said.all, data, size);
    pass_on();
}

/* Gives the validator the rest of the output, and drops what it still says, until it has ended. */
static void let_finish(const struct pipes *pipes)
{
    char dropped[PIPE_BUF];
    struct pollfd watched[] = {{pipes->status[READ], POLLIN, 0},
                               {pipes->to_program[READ], POLLIN, 0},
                               {said.descriptor, POLLOUT, 0}};
    while (!watched[0].revents) {
        pass_on();
        if (said.sent == said.all->size && said.descriptor >= 0) {
            close(said.descriptor);
            watched[2].fd = said.descriptor = -1;
        }
        if (poll(watched, 3, -1) > 0 && watched[1].revents)
            (void)!read(watched[1].fd, dropped, sizeof dropped);
    }
}

static pid_t start_keeper(const struct call *call, struct pipes *pipes)
{
    spawn_pipe(pipes->to_validator);
    spawn_pipe(pipes->to_program);
    spawn_pipe(pipes->orders);
    spawn_pipe(pipes->status);
    spawn_pipe(pipes->leash);
    fflush(stdout);
    pid_t keeper = fork();
    if (keeper < 0)
        die_errno("cannot start the validator");
    if (keeper == 0)
        keep(call, pipes);
    close(pipes->to_validator[READ]);
    close(pipes->to_program[WRITE]);
    close(pipes->orders[WRITE]);
    close(pipes->status[WRITE]);
    close(pipes->leash[READ]);
    fcntl(pipes->to_validator[WRITE], F_SETFL, O_NONBLOCK);
    return keeper;
}

static void end_keeper(pid_t keeper, const struct pipes *pipes)
{
    close(pipes->leash[WRITE]);
    waitpid(keeper, NULL, 0);
    close(pipes->to_program[READ]);
    close(pipes->orders[READ]);
    close(pipes->status[READ]);
    if (said.descriptor >= 0)
        close(said.descriptor);
}

void interaction_run(struct judge *judge, const struct test_case *test, struct outcome *outcome)
{
    struct pipes pipes;
    struct call call = validator_prepare(judge, test);
    pid_t keeper = start_keeper(&call, &pipes);
    said.all = &outcome->output;
    said.sent = 0;
    said.descriptor = pipes.to_validator[WRITE];
    trial_run(judge, test,
              (struct run){.input = pipes.to_program[READ],
                           .out = {.take = take_output},
                           .meanwhile = pass_on,
                           .control = pipes.orders[READ]},
              outcome);
    if (!trial_ended_well(test, outcome) && !is_ready(pipes.status[READ], POLLIN, 0)) {
        end_keeper(keeper, &pipes);
        close(call.errors);
        return;
    }
    int status;
    let_finish(&pipes);
    if (file_read_some(pipes.status[READ], (char *)&status, sizeof status, "a pipe") !=
        sizeof status)
        die("the validator was lost on the case %s", test->name);
    end_keeper(keeper, &pipes);
    if (status == TOO_SLOW)
        die("the validator took more than %d s on the case %s", VALIDATOR_SECONDS, test->name);
    validator_conclude(&call, status, test, outcome);
}
