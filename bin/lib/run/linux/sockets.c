#include "run/linux/sockets.h"
#include "run/arrivals.h"
#include "run/linux/caller.h"

#include <linux/filter.h>
#include <linux/seccomp.h>
#include <netinet/in.h>
#include <sys/ioctl.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/un.h>
#include <sys/utsname.h>

/* From seccomp_unotify(2), as of Linux 5.9: not every set of headers has them. */
struct added_descriptor {
    __u64 id;
    __u32 flags, ours, theirs, their_flags;
};
#define ADD_DESCRIPTOR SECCOMP_IOW(3, struct added_descriptor)
enum { CARRY_ON = 1 };

enum { MOST_FILTERED_PORTS = 1000, MOST_MESSAGES = 1024 };

struct list sockets_in_use(void)
{
    enum { LOCAL_ADDRESS = 1, STATE = 3, UNIX_PATH = 7 }; /* columns */
    struct list services = {0};
    FOR_EACH (char, table, LIST("tcp", "tcp6", "udp", "udp6", "unix")) {
        const char *path = path_join("/proc/net", table);
        FOR_EACH (char, line, list_split(exists(path) ? file_read(path).data : "", "\n")) {
            struct list row = list_words(line);
            const char *port = row.count > STATE ? strchr(row.items[LOCAL_ADDRESS], ':') : NULL;
            /* Ours only hold a name, and never listen. */
            if (same(table, "unix") && row.count > UNIX_PATH && ends_with(row.items[0], ":") &&
                !starts_with(row.items[UNIX_PATH], "@makegrade-"))
                list_add(&services, row.items[UNIX_PATH]);
            else if (port && (*table == 'u' || same(row.items[STATE], "0A"))) /* listening */
                list_add(&services, format("%ld", strtol(port + 1, NULL, 16)));
        }
    }
    list_sort_unique(&services);
    return services;
}

int sockets_open_handover(void)
{
    struct utsname kernel;
    struct rlimit files;
    int ends[2];
    if (uname(&kernel) != 0 || strverscmp(kernel.release, "5.9") < 0 ||
        getrlimit(RLIMIT_NOFILE, &files) != 0 ||
        setrlimit(RLIMIT_NOFILE, &(struct rlimit){files.rlim_max, files.rlim_max}) != 0 ||
        socketpair(AF_UNIX, SOCK_DGRAM | SOCK_CLOEXEC, 0, ends) != 0)
        return -1;
    return dup3(ends[1], HANDOVER, O_CLOEXEC) < 0 ? -1 : ends[0];
}

/* Sends DESCRIPTOR over CHANNEL, or if it is -1, receives one. */
static int transfer(int channel, int descriptor)
{
    _Alignas(struct cmsghdr) char control[CMSG_SPACE(sizeof(int))] = {0};
    struct cmsghdr *header = (struct cmsghdr *)control;
    struct msghdr message = {.msg_iov = &(struct iovec){(char[1]){0}, 1},
                             .msg_iovlen = 1,
                             .msg_control = control,
                             .msg_controllen = sizeof control};
    *header = (struct cmsghdr){
        .cmsg_len = CMSG_LEN(sizeof(int)), .cmsg_level = SOL_SOCKET, .cmsg_type = SCM_RIGHTS};
    memcpy(CMSG_DATA(header), &descriptor, sizeof descriptor);
    if ((descriptor >= 0 ? sendmsg(channel, &message, 0)
                         : recvmsg(channel, &message, MSG_DONTWAIT | MSG_CMSG_CLOEXEC)) != 1)
        return -1;
    memcpy(&descriptor, CMSG_DATA(header), sizeof descriptor);
    return descriptor;
}

bool sockets_send_listener(int listener)
{
    return transfer(HANDOVER, listener) >= 0;
}

int sockets_receive_listener(int channel)
{
    return transfer(channel, -1);
}

static bool keeps_to_loopback(const struct sandbox *sandbox)
{
    return !sandbox->network && !sandbox->isolation.own_network;
}

static bool set_option(int handle, int name, const void *value, size_t size)
{
    return setsockopt(handle, SOL_SOCKET, name, value, (socklen_t)size) == 0;
}

/* Another thread could change an address after we have approved it. So the kernel itself keeps the
 * socket on the loopback, and drops every packet that comes from a service's port. Recent kernels
 * refuse a container the second for TCP, and there Landlock does it. */
static bool fence_in(int handle, struct list services)
{
    struct sock_filter code[2 * MOST_FILTERED_PORTS + 2] = {BPF_STMT(BPF_LD | BPF_H | BPF_ABS, 0)};
    struct sock_fprog program = {1, code};
    FOR_EACH (char, service, services) {
        if (!isdigit((unsigned char)*service) || program.len > 2 * MOST_FILTERED_PORTS)
            continue;
        __u32 port = (__u32)strtol(service, NULL, 10);
        code[program.len++] = (struct sock_filter)BPF_JUMP(BPF_JMP | BPF_JEQ, port, 0, 1);
        code[program.len++] = (struct sock_filter)BPF_STMT(BPF_RET, 0);
    }
    code[program.len++] = (struct sock_filter)BPF_STMT(BPF_RET, UINT32_MAX);
    return set_option(handle, SO_BINDTODEVICE, "lo", sizeof "lo") &&
           set_option(handle, SO_DONTROUTE, &(int){1}, sizeof(int)) &&
           (set_option(handle, SO_ATTACH_FILTER, &program, sizeof program) || errno == EPERM) &&
           set_option(handle, SO_LOCK_FILTER, &(int){1}, sizeof(int));
}

bool sockets_can_filter_tcp(void)
{
    struct sock_fprog program = {1, &(struct sock_filter)BPF_STMT(BPF_RET, 0)};
    int handle = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    bool attached = set_option(handle, SO_ATTACH_FILTER, &program, sizeof program);
    close(handle);
    return attached;
}

/* Returns the caller's new descriptor, or minus an errno. */
static int give_socket(const struct sandbox *sandbox, const struct seccomp_notif *call)
{
    int type = (int)call->data.args[1], kind = type & ~(SOCK_CLOEXEC | SOCK_NONBLOCK), given = -1;
    int protocol = (int)call->data.args[2];
    uid_t guest = sandbox->isolation.guest;
    if ((kind != SOCK_STREAM && kind != SOCK_DGRAM) ||
        (protocol && protocol != IPPROTO_TCP && protocol != IPPROTO_UDP))
        return -EPERM; /* we are root, and could make a raw one */
    int handle = socket((int)call->data.args[0], type | SOCK_CLOEXEC, protocol);
    struct added_descriptor added = {call->id, 0, (__u32)handle, 0, type & SOCK_CLOEXEC};
    if (handle >= 0 && fchown(handle, guest, guest) == 0 &&
        fence_in(handle, sandbox->isolation.services))
        given = ioctl(sandbox->requests, ADD_DESCRIPTOR, &added);
    given = given < 0 ? -errno : given;
    close(handle);
    return given;
}

/* A socket file may be reached if the guest made it, or if it lies in work/. */
static int judge_path(const struct sandbox *sandbox, pid_t caller, const char *name)
{
    char path[64], real[PATH_MAX] = "";
    struct stat about;
    if (sandbox->isolation.namespaces)
        return 0;
    int file = caller_open_path(sandbox, caller, name);
    snprintf(path, sizeof path, "/proc/self/fd/%d", file);
    bool own = file >= 0 && fstat(file, &about) == 0 && readlink(path, real, sizeof real - 1) > 0 &&
               (about.st_uid == sandbox->isolation.guest || path_within(real, sandbox->work));
    close(file);
    return own ? 0 : file < 0 ? ENOENT : ECONNREFUSED;
}

union address {
    struct sockaddr_in v4;
    struct sockaddr_in6 v6;
    struct sockaddr_un local;
    char bytes[sizeof(struct sockaddr_un) + 1];
};

/* Not only 127.0.0.1: programs commonly listen on whatever the host's name stands for. */
static bool is_this_machine(union address to)
{
    to.v4.sin_family = to.v4.sin_family == AF_INET6 ? AF_INET6 : AF_INET;
    to.v4.sin_port = 0;
    int handle = socket(to.v4.sin_family, SOCK_DGRAM | SOCK_CLOEXEC, 0);
    bool bound = bind(handle, (struct sockaddr *)&to, sizeof to) == 0;
    close(handle);
    return bound;
}

/* Returns an errno, or 0. */
static int judge_address(const struct sandbox *sandbox, pid_t caller, int memory, __u64 at,
                         __u64 size)
{
    union address to = {0};
    char name[sizeof to + 1];
    size = (socklen_t)size < sizeof to.local ? (socklen_t)size : sizeof to.local;
    if (!at || !size)
        return 0;
    if (pread(memory, &to, size, (off_t)at) != (ssize_t)size)
        return EFAULT;
    if (to.local.sun_family == AF_UNIX && *to.local.sun_path)
        return judge_path(sandbox, caller, to.local.sun_path);
    if (to.local.sun_family == AF_UNIX)
        snprintf(name, sizeof name, "@%s", to.local.sun_path + 1);
    else if (to.v4.sin_family == AF_NETLINK || !keeps_to_loopback(sandbox))
        return 0;
    else if (!is_this_machine(to))
        return ENETUNREACH;
    else
        snprintf(name, sizeof name, "%u", ntohs(to.v4.sin_port));
    return list_has(sandbox->isolation.services, name) ? ECONNREFUSED : 0;
}

static int judge_call(const struct sandbox *sandbox, const struct seccomp_notif *call)
{
    const __u64 *argument = call->data.args;
    pid_t caller = (pid_t)call->pid;
    int memory = caller_open_memory(sandbox, caller), cause = 0;
    unsigned messages = call->data.nr == SYS_sendmsg ? 1 : (unsigned)argument[2];
    if (call->data.nr == SYS_connect || call->data.nr == SYS_sendto) {
        argument += call->data.nr == SYS_connect ? 1 : 4;
        cause = judge_address(sandbox, caller, memory, argument[0], argument[1]);
        messages = 0;
    }
    for (unsigned i = 0; i < messages && i < MOST_MESSAGES && !cause; i++) {
        struct msghdr message;
        off_t at = (off_t)(argument[1] + i * sizeof(struct mmsghdr));
        cause = pread(memory, &message, sizeof message, at) != sizeof message
                    ? EFAULT
                    : judge_address(sandbox, caller, memory, (uintptr_t)message.msg_name,
                                    message.msg_namelen);
    }
    close(memory);
    return cause;
}

void sockets_serve(const struct sandbox *sandbox)
{
    struct seccomp_notif call = {0};
    if (ioctl(sandbox->requests, SECCOMP_IOCTL_NOTIF_RECV, &call) != 0)
        return;
    struct seccomp_notif_resp answer = {.id = call.id};
    static bool may_be_server;
    if (call.data.nr == SYS_socket && !may_be_server)
        arrivals_expect(sandbox);
    may_be_server |= call.data.nr == SYS_socket;
    if (call.data.nr == SYS_prctl) {
        answer.flags = caller_may_close(sandbox, (pid_t)call.pid) ? CARRY_ON : 0;
    } else if (call.data.nr == SYS_socket && keeps_to_loopback(sandbox)) {
        answer.val = give_socket(sandbox, &call);
        answer.error = answer.val < 0 ? (int)answer.val : 0;
    } else {
        answer.error = call.data.nr == SYS_socket ? 0 : -judge_call(sandbox, &call);
        answer.flags = answer.error ? 0 : CARRY_ON;
    }
    ioctl(sandbox->requests, SECCOMP_IOCTL_NOTIF_SEND, &answer);
}
