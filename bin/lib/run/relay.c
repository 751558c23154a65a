#include "run/relay.h"
#include "run/live.h"

static void reset(struct relay *relay, int from, struct sink to)
{
    relay->from = from;
    relay->to = to;
    relay->feeds_command = false;
    relay->counted = relay->size = relay->sent = 0;
}

static void open_pipe(int ends[2], int ours)
{
    spawn_pipe(ends);
    fcntl(ends[ours], F_SETFL, O_NONBLOCK);
    fchmod(ends[0], 0666); /* or another uid could not open /dev/stdin and /dev/stdout */
}

int relay_open_output(struct relay *relay, struct sink to)
{
    int ends[2];
    open_pipe(ends, 0);
    reset(relay, ends[0], to);
    return ends[1];
}

void relay_adopt_output(struct relay *relay, int from, struct sink to)
{
    reset(relay, from, to);
}

int relay_open_input(struct relay *relay, int file, const struct text *feed)
{
    int ends[2];
    open_pipe(ends, 1);
    reset(relay, file, (struct sink){.descriptor = ends[1], .unlimited = true});
    relay->feeds_command = true;
    relay->feed = feed;
    relay->position = feed ? 0 : lseek(file, 0, SEEK_CUR);
    /* Most inputs fit in the pipe: read, write, and meet the end before the command starts. */
    for (int i = 0; i < 3 && relay->from >= 0; i++)
        relay_advance(relay);
    return ends[0];
}

struct pollfd relay_wants(const struct relay *relay)
{
    if (relay->from >= 0 && (relay->feeds_command || relay->sent < relay->size))
        return (struct pollfd){.fd = relay->to.descriptor, .events = POLLOUT};
    return (struct pollfd){.fd = relay->from, .events = POLLIN};
}

static void stop(struct relay *relay)
{
    close(relay->feeds_command ? relay->to.descriptor : relay->from);
    relay->from = -1;
}

static void send_some(struct relay *relay)
{
    /* A descriptor that polls as writable takes PIPE_BUF bytes without blocking. */
    size_t size = relay->size - relay->sent;
    if (!relay->feeds_command && size > PIPE_BUF)
        size = PIPE_BUF;
    ssize_t wrote = write(relay->to.descriptor, relay->buffer + relay->sent, size);
    if (wrote >= 0)
        relay->sent += (size_t)wrote;
    else if (errno == EPIPE)
        stop(relay);
    else if (errno != EINTR && errno != EAGAIN)
        die_errno("cannot pass on the command's output");
}

static ssize_t read_more(struct relay *relay)
{
    if (!relay->feeds_command)
        return read(relay->from, relay->buffer, sizeof relay->buffer);
    if (!relay->feed)
        return pread(relay->from, relay->buffer, sizeof relay->buffer, relay->position);
    size_t size = relay->feed->size - (size_t)relay->position;
    size = size < sizeof relay->buffer ? size : sizeof relay->buffer;
    memcpy(relay->buffer, text_string(relay->feed) + relay->position, size);
    return (ssize_t)size;
}

static bool receive_some(struct relay *relay)
{
    ssize_t got = read_more(relay);
    if (got < 0 && (errno == EINTR || errno == EAGAIN))
        return false;
    if (got <= 0) {
        stop(relay);
        return false;
    }
    relay->position += got;
    relay->counted += relay->to.unlimited ? 0 : (size_t)got;
    relay->sent = 0;
    relay->size = relay->to.take ? 0 : (size_t)got;
    if (!relay->feeds_command && !relay->to.protocol)
        live_add(relay->buffer, (size_t)got);
    if (relay->to.take)
        relay->to.take(relay->to.context, relay->buffer, (size_t)got);
    return true;
}

void relay_advance(struct relay *relay)
{
    if (relay->sent < relay->size)
        send_some(relay);
    else
        receive_some(relay);
}

void relay_close(struct relay *relay)
{
    while (relay->from >= 0 && !relay->feeds_command) {
        if (relay->sent < relay->size)
            send_some(relay);
        else if (!receive_some(relay))
            break;
    }
    if (relay->from >= 0)
        stop(relay);
}

void sink_to_text(void *text, const char *data, size_t size)
{
    text_add(text, data, size);
}
