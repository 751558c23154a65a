/* Answers chmod, utimensat and tmpfile for confined code. A file is opened here first and then
 * judged and changed through that descriptor, so nothing that the caller does can redirect it. */
#include "run/linux/broker.h"

#include <linux/seccomp.h>
#include <sys/ioctl.h>
#include <sys/socket.h>
#include <sys/syscall.h>

/* SECCOMP_IOCTL_NOTIF_ADDFD, which every kernel with Landlock has, but not every set of headers. */
struct added_descriptor {
    __u64 id;
    __u32 flags, ours, theirs, their_flags;
};
#define GIVE_DESCRIPTOR SECCOMP_IOW(3, struct added_descriptor)

struct parcel {
    char byte;
    struct iovec data;
    _Alignas(struct cmsghdr) char control[CMSG_SPACE(sizeof(int))];
    struct msghdr message;
};

static struct cmsghdr *parcel_init(struct parcel *parcel)
{
    *parcel = (struct parcel){.data = {&parcel->byte, 1}};
    parcel->message = (struct msghdr){.msg_iov = &parcel->data,
                                      .msg_iovlen = 1,
                                      .msg_control = parcel->control,
                                      .msg_controllen = sizeof parcel->control};
    return (struct cmsghdr *)parcel->control;
}

bool broker_send(int channel, int listener)
{
    struct parcel parcel;
    struct cmsghdr *header = parcel_init(&parcel);
    header->cmsg_level = SOL_SOCKET;
    header->cmsg_type = SCM_RIGHTS;
    header->cmsg_len = CMSG_LEN(sizeof listener);
    memcpy(CMSG_DATA(header), &listener, sizeof listener);
    return sendmsg(channel, &parcel.message, 0) == 1;
}

int broker_receive(int channel)
{
    struct parcel parcel;
    struct cmsghdr *header = parcel_init(&parcel);
    int listener = -1;
    if (recvmsg(channel, &parcel.message, MSG_DONTWAIT | MSG_CMSG_CLOEXEC) == 1)
        memcpy(&listener, CMSG_DATA(header), sizeof listener);
    return listener;
}

struct request {
    int folder;              /* or the file itself, where there is no name */
    __u64 name, times, mode; /* the first two are addresses in the caller */
    bool sets_times;
};

static struct request understand(const struct seccomp_data *call)
{
    const __u64 *argument = call->args;
    int descriptor = (int)argument[0];
    if (call->nr == SYS_utimensat)
        return (struct request){descriptor, argument[1], argument[2], 0, true};
    if (call->nr == SYS_fchmodat)
        return (struct request){descriptor, argument[1], 0, argument[2], false};
    if (call->nr == SYS_fchmod)
        return (struct request){descriptor, 0, 0, argument[1], false};
    return (struct request){AT_FDCWD, argument[0], 0, argument[1], false};
}

/* Reads as much as is mapped, up to SIZE. */
static bool peek(pid_t caller, __u64 address, void *into, size_t size)
{
    char path[64];
    snprintf(path, sizeof path, "/proc/%d/mem", caller);
    int memory = open(path, O_RDONLY | O_CLOEXEC);
    if (memory < 0)
        return false;
    ssize_t got = pread(memory, into, size, (off_t)address);
    close(memory);
    return got > 0;
}

static int open_target(pid_t caller, const struct request *request)
{
    char name[PATH_MAX] = "", path[PATH_MAX + 64];
    if (request->name && !peek(caller, request->name, name, sizeof name - 1))
        return -1;
    const char *slash = *name ? "/" : "", *own = "/proc/self/";
    if (starts_with(name, own))
        snprintf(path, sizeof path, "/proc/%d/%s", caller, name + strlen(own));
    else if (name[0] == '/')
        snprintf(path, sizeof path, "%s", name);
    else if (request->folder == AT_FDCWD)
        snprintf(path, sizeof path, "/proc/%d/cwd%s%s", caller, slash, name);
    else
        snprintf(path, sizeof path, "/proc/%d/fd/%d%s%s", caller, request->folder, slash, name);
    return open(path, O_PATH | O_CLOEXEC);
}

/* Returns an errno, or 0. */
static int carry_out(const struct sandbox *sandbox, pid_t caller, struct request request)
{
    char handle[64], real[PATH_MAX] = "";
    struct timespec times[2] = {{0}};
    int target = open_target(caller, &request), result = -1;
    if (target < 0)
        return errno;
    snprintf(handle, sizeof handle, "/proc/self/fd/%d", target);
    if (readlink(handle, real, sizeof real - 1) < 0 ||
        !(path_within(real, sandbox->work) || path_within(real, sandbox->temporary)))
        errno = EPERM;
    else if (!request.sets_times)
        result = chmod(handle, request.mode & 0777);
    else if (!request.times || peek(caller, request.times, times, sizeof times))
        result = utimensat(AT_FDCWD, handle, request.times ? times : NULL, 0);
    int cause = result == 0 ? 0 : errno;
    close(target);
    return cause;
}

/* A file with no name, from the private folder whichever was asked for. Returns the caller's new
 * descriptor, or minus an errno. Not by O_TMPFILE, since we may be under the same filter. */
static int hand_nameless_file(const struct sandbox *sandbox, const struct seccomp_notif *call)
{
    char path[PATH_MAX];
    int flags = (int)call->data.args[2], given = -1;
    snprintf(path, sizeof path, "%s/.XXXXXX", sandbox->temporary);
    int file = mkostemp(path, O_CLOEXEC | (flags & O_APPEND));
    if (file < 0)
        return -errno;
    struct added_descriptor gift = {call->id, 0, (__u32)file, 0, flags & O_CLOEXEC};
    if (unlink(path) == 0 && (!sandbox->guest || fchown(file, sandbox->guest, sandbox->guest) == 0))
        given = ioctl(sandbox->requests, GIVE_DESCRIPTOR, &gift);
    given = given < 0 ? -errno : given;
    close(file);
    return given;
}

void broker_serve(const struct sandbox *sandbox)
{
    struct seccomp_notif call = {0};
    if (ioctl(sandbox->requests, SECCOMP_IOCTL_NOTIF_RECV, &call) != 0)
        return;
    int result = call.data.nr == SYS_openat
                     ? hand_nameless_file(sandbox, &call)
                     : -carry_out(sandbox, (pid_t)call.pid, understand(&call.data));
    struct seccomp_notif_resp answer = {
        .id = call.id, .val = result, .error = result < 0 ? result : 0};
    ioctl(sandbox->requests, SECCOMP_IOCTL_NOTIF_SEND, &answer);
}
