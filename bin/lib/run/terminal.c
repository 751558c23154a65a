#include "run/terminal.h"
#include "run/meter.h"
#include "run/waiting.h"

#include <sys/ioctl.h>
#include <termios.h>

/* A terminal holds a line of 4,096 bytes on Linux and 1,024 on macOS, so a longer one goes in
 * pieces. The window is wide, so that no line editor folds or scrolls its echo. */
enum { PIECE_SIZE = 1000, ROWS = 24, COLUMNS = 30000, END_KEY = 4 };

void terminal_describe(struct list *environment)
{
    environment_drop(environment, "COLUMNS=");
    environment_drop(environment, "COLORTERM=");
    environment_set(environment, "TERM", "dumb");
}

static int open_device(int keyboard)
{
    int flags = O_RDWR | O_NOCTTY | O_CLOEXEC;
#ifdef TIOCGPTPEER /* which needs no name, as one in confined code's own /dev/pts has none here */
    int device = unlockpt(keyboard) == 0 ? ioctl(keyboard, TIOCGPTPEER, flags) : -1;
    if (device >= 0)
        return device;
#endif
    const char *name = grantpt(keyboard) == 0 && unlockpt(keyboard) == 0 ? ptsname(keyboard) : NULL;
    return name ? open(name, flags) : -1;
}

/* As a person's terminal, except that bytes pass unchanged both ways. */
static bool set_modes(int device)
{
    struct termios modes;
    if (tcgetattr(device, &modes) != 0)
        return false;
    modes.c_iflag = modes.c_oflag = 0;
    modes.c_lflag = ICANON | ECHO;
    modes.c_cc[VEOF] = END_KEY;
    ioctl(device, TIOCSWINSZ, &(struct winsize){.ws_row = ROWS, .ws_col = COLUMNS});
    return tcsetattr(device, TCSANOW, &modes) == 0;
}

static void note_event(struct terminal *terminal)
{
    terminal->last_event = clock_seconds();
    terminal->idle = 0;
}

static void show(void *context, const char *data, size_t size)
{
    struct terminal *terminal = context;
    text_add(&terminal->shown, data, size);
    note_event(terminal);
}

int terminal_open(struct terminal *terminal, struct relay *screen, const struct sandbox *sandbox,
                  double seconds)
{
    uid_t guest = sandbox ? sandbox->isolation.guest : 0;
    terminal->keyboard = open(format("%s/dev/ptmx", sandbox ? sandbox_root(sandbox) : ""),
                              O_RDWR | O_NOCTTY | O_CLOEXEC);
    terminal->device = terminal->keyboard < 0 ? -1 : open_device(terminal->keyboard);
    if (terminal->device < 0 || !set_modes(terminal->device))
        die_errno("cannot open a terminal for student code");
    /* So that it can open /dev/stdin, and no other guest can. */
    if (guest)
        (void)!fchown(terminal->device, guest, guest);
    fchmod(terminal->device, 0600);
    fcntl(terminal->keyboard, F_SETFL, O_NONBLOCK);
    relay_adopt_output(screen, fcntl(terminal->keyboard, F_DUPFD_CLOEXEC, 3),
                       (struct sink){.take = show, .context = terminal});
    text_put(&terminal->shown, "");
    terminal->offered = SIZE_MAX;
    terminal->patience = fmax(1, seconds / 4);
    note_event(terminal);
    terminal->last_look = terminal->last_event;
    return fcntl(terminal->device, F_DUPFD_CLOEXEC, 3);
}

/* The length of ECHO at the start of SHOWN, where a line end may have become CR LF; or 0. */
static size_t echo_size(const char *shown, const char *echo)
{
    const char *at = shown;
    for (; *echo; echo++) {
        at += *echo == '\n' ? strspn(at, "\r") : 0;
        if (*at++ != *echo)
            return 0;
    }
    return (size_t)(at - shown);
}

/* The echo is the terminal's or a line editor's. After a password there is only a line end. */
static void remove_echo(struct terminal *terminal)
{
    struct text *shown = &terminal->shown;
    char *start = shown->data + terminal->echo_at;
    size_t size = echo_size(start, text_string(&terminal->echo));
    if (!size && terminal->echo_is_optional)
        size = echo_size(start, "\n");
    if (!size)
        return;
    shown->size -= size;
    memmove(start, start + size, shown->size - terminal->echo_at + 1);
    text_free(&terminal->echo);
    terminal->echo_is_optional = false;
}

static void press_keys(struct terminal *terminal)
{
    struct termios modes = {0};
    struct text keys = text_of("");
    size_t left = terminal->line.size - terminal->sent,
           size = left < PIECE_SIZE ? left : PIECE_SIZE;
    tcgetattr(terminal->device, &modes);
    bool by_lines = modes.c_lflag & ICANON, echoes = modes.c_lflag & ECHO;
    text_add(&keys, terminal->line.data + terminal->sent, size);
    terminal->sent += size;
    text_free(&terminal->echo);
    if (echoes || !by_lines)
        text_put(&terminal->echo, keys.data);
    terminal->echo_at = terminal->shown.size;
    terminal->echo_is_optional = !echoes && ends_with(keys.data, "\n");
    /* After other keys this one hands them over, and alone it is the end of input. */
    if (!size || (by_lines && size < left))
        text_printf(&keys, "%c", END_KEY);
    file_write_all(terminal->keyboard, keys.data, keys.size);
    text_free(&keys);
    terminal->offered = SIZE_MAX;
    note_event(terminal);
}

void terminal_type(struct terminal *terminal, const char *line)
{
    text_free(&terminal->line);
    text_printf(&terminal->line, "%s%s", line ? line : "", line ? "\n" : "");
    terminal->shown.data[0] = '\0';
    terminal->sent = terminal->shown.size = 0;
    press_keys(terminal);
}

double terminal_pause(const struct terminal *terminal)
{
    return (clock_seconds() - terminal->last_event) / 4;
}

/* Unlike a count of the bytes, this first waits for those that are on their way. */
static bool is_readable(int descriptor)
{
    return poll(&(struct pollfd){descriptor, POLLIN, 0}, 1, 0) != 0;
}

/* In this order: once the keys are taken, whoever took them is awake until it waits anew, and what
 * it printed before then is ours to read. */
bool terminal_attend(struct terminal *terminal, struct relay *screen)
{
    double now = clock_seconds(), passed = now - fmax(terminal->last_look, terminal->last_event);
    terminal->last_look = now;
    if (screen->from < 0 || is_readable(screen->from) || is_readable(terminal->device))
        return true;
    enum waiting waiting = waiting_for(terminal->device);
    if (waiting == NOT_WAITING || is_readable(screen->from))
        return true;
    terminal->idle += passed;
    terminal->doubted += waiting == PERHAPS_WAITING ? passed : 0;
    remove_echo(terminal);
    if (terminal->sent < terminal->line.size) {
        press_keys(terminal);
        return true;
    }
    bool certain = waiting == WAITING || terminal->idle > terminal->patience;
    if (!certain && terminal->offered == terminal->shown.size)
        return true;
    terminal->offered = terminal->shown.size;
    return terminal->on_wait(terminal->context, certain);
}

void terminal_close(struct terminal *terminal)
{
    int left = 0;
    remove_echo(terminal);
    terminal->unread = is_readable(terminal->device) &&
                       ioctl(terminal->device, FIONREAD, &left) == 0 &&
                       (size_t)left == terminal->line.size;
    close(terminal->device);
    close(terminal->keyboard);
    text_free(&terminal->line);
    text_free(&terminal->echo);
}
