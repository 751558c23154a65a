#include "upload/members.h"
#include "upload/names.h"

#include <archive.h>
#include <archive_entry.h>
#include <locale.h>

enum { HEADER_SIZE = 512, MEMORY_MIB = 512 };

/* What the unpacking process sends for each member. The member's name follows it; after the last,
 * the reason for stopping early. */
struct message {
    enum { MEMBER, UNREADABLE_MEMBER, LAST } kind;
    mode_t mode;
    unsigned long long offset, size;
    long long bytes_left;
    size_t text_size;
};

struct unpacker {
    struct archive *reader;
    FILE *messages;
    int spool;
    unsigned long long spooled;
    long long allowed, unpacked;
    jv places; /* each file's offset and size, by the digest of its name, for hard links */
};

struct archive *members_reader(void)
{
    int (*const filters[])(struct archive *) = {
        archive_read_support_filter_gzip,    archive_read_support_filter_bzip2,
        archive_read_support_filter_xz,      archive_read_support_filter_zstd,
        archive_read_support_filter_lz4,     archive_read_support_filter_lzip,
        archive_read_support_filter_compress};
    struct archive *reader = archive_read_new(), *trial = archive_read_new();
    if (!reader || !trial)
        die("out of memory");
    /* Where libarchive was built without a filter's library, it warns and would run a program. */
    for (size_t i = 0; i < sizeof filters / sizeof *filters; i++)
        if (filters[i](trial) == ARCHIVE_OK)
            filters[i](reader);
    archive_read_free(trial);
    archive_read_support_format_tar(reader);
    archive_read_support_format_7zip(reader);
    archive_read_support_format_rar(reader);
    archive_read_support_format_rar5(reader);
    return reader;
}

static bool may_go_on(const struct unpacker *unpacker)
{
    return unpacker->unpacked <= unpacker->allowed;
}

static void send_message(const struct unpacker *unpacker, struct message message, const char *text)
{
    message.bytes_left = unpacker->allowed - unpacker->unpacked;
    message.text_size = strlen(text);
    fwrite(&message, sizeof message, 1, unpacker->messages);
    fputs(text, unpacker->messages);
    fflush(unpacker->messages);
}

/* A file too large to take is only measured. */
static void add_content(struct unpacker *unpacker, struct message *message, const char *name,
                        const char *data, size_t size)
{
    unpacker->unpacked += (long long)size;
    message->size += size;
    if (message->size <= UPLOAD_MIB * MIB || name_archive_ending(name)) {
        spool_write(unpacker->spool, data, size);
        unpacker->spooled += size;
    }
}

/* Returns libarchive's status. */
static int spool_content(struct unpacker *unpacker, struct archive_entry *header,
                         struct message *message, const char *name)
{
    char buffer[65536];
    la_ssize_t got = 0;
    message->offset = unpacker->spooled;
    while (may_go_on(unpacker) &&
           (got = archive_read_data(unpacker->reader, buffer, sizeof buffer)) > 0)
        add_content(unpacker, message, name, buffer, (size_t)got);
    /* libarchive can leave out the hole at the end of a sparse file. */
    if (got == 0 && archive_entry_sparse_count(header)) {
        memset(buffer, 0, sizeof buffer);
        for (la_int64_t due; may_go_on(unpacker) &&
                             (due = archive_entry_size(header) - (la_int64_t)message->size) > 0;)
            add_content(unpacker, message, name, buffer, (size_t)fmin((double)due, sizeof buffer));
    }
    /* One volume of a split rar ends early without an error. */
    if (got < 0 || !may_go_on(unpacker) || (la_int64_t)message->size < archive_entry_size(header))
        message->kind = UNREADABLE_MEMBER;
    return got < 0 ? (int)got : ARCHIVE_OK;
}

static char *key_of(const char *name)
{
    return digest_of((struct text){(char *)name, strlen(name)});
}

static void remember_place(struct unpacker *unpacker, const char *name, struct message message)
{
    char *key = key_of(name);
    json_set(&unpacker->places, key,
             JV_ARRAY(jv_number((double)message.offset), jv_number((double)message.size)));
    free(key);
}

/* tar stores a file's second name as a link to its first. */
static void follow_hard_link(const struct unpacker *unpacker, struct message *message,
                             const char *target)
{
    char *key = key_of(target);
    jv place = json_get(unpacker->places, key);
    bool known = json_is(place, JV_KIND_ARRAY);
    message->mode = (message->mode & ~(mode_t)S_IFMT) | (known ? S_IFREG : S_IFLNK);
    if (known) {
        message->offset = (unsigned long long)jv_number_value(jv_array_get(jv_copy(place), 0));
        message->size = (unsigned long long)jv_number_value(jv_array_get(jv_copy(place), 1));
    }
    free(key);
}

static int send_member(struct unpacker *unpacker, struct archive_entry *header)
{
    const char *name = archive_entry_pathname(header) ? archive_entry_pathname(header) : "?";
    struct message message = {MEMBER, archive_entry_mode(header)};
    int status = ARCHIVE_OK;
    unpacker->unpacked += HEADER_SIZE + (long long)strlen(name);
    if (archive_entry_hardlink(header)) {
        follow_hard_link(unpacker, &message, archive_entry_hardlink(header));
    } else if (S_ISREG(message.mode) || !(message.mode & S_IFMT)) {
        status = spool_content(unpacker, header, &message, name);
        if (message.kind == MEMBER)
            remember_place(unpacker, name, message);
    }
    send_message(unpacker, message, name);
    return status;
}

/* An xz or 7z header says how much memory it wants. The limit is added to what is in use, which
 * under a sanitizer is terabytes. */
static void limit_memory(void)
{
    char pages[32] = "";
    int usage = open("/proc/self/statm", O_RDONLY);
    if (usage < 0 || read(usage, pages, sizeof pages - 1) < 0)
        return;
    rlim_t most = (rlim_t)(strtoll(pages, NULL, 10) * sysconf(_SC_PAGESIZE) + MEMORY_MIB * MIB);
    setrlimit(RLIMIT_AS, &(struct rlimit){most, most});
}

static _Noreturn void unpack_all(const struct members *members, int messages)
{
    struct unpacker unpacker = {members_reader(), fdopen(messages, "w"), members->spool,
                                .allowed = members->left->bytes, .places = jv_object()};
    struct archive_entry *header;
    rlim_t seconds = (rlim_t)fmax(1, members->left->seconds);
    setrlimit(RLIMIT_CPU, &(struct rlimit){seconds, seconds + 1});
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    limit_memory();
    /* libarchive gives names in the locale's encoding. */
    if (!setlocale(LC_CTYPE, "C.UTF-8"))
        setlocale(LC_CTYPE, "en_US.UTF-8");
    int status = archive_read_open_fd(unpacker.reader, members->archive, 65536);
    while (status != ARCHIVE_FATAL && may_go_on(&unpacker)) {
        status = archive_read_next_header(unpacker.reader, &header);
        if (status != ARCHIVE_OK && status != ARCHIVE_WARN)
            break;
        status = send_member(&unpacker, header);
    }
    const char *reason = archive_error_string(unpacker.reader);
    bool failed = status != ARCHIVE_EOF && may_go_on(&unpacker);
    send_message(&unpacker, (struct message){LAST}, !failed ? "" : reason ? reason : "damaged");
    _exit(0);
}

static const char *receive_all(const struct members *members, FILE *messages)
{
    struct message message;
    for (bool more = true; more;) {
        if (fread(&message, sizeof message, 1, messages) != 1)
            return "damaged";
        char *text = allocate(message.text_size + 1);
        members->left->bytes = message.bytes_left;
        if (fread(text, 1, message.text_size, messages) != message.text_size)
            return "damaged";
        if (message.kind == LAST)
            return *text ? excerpt_line(text) : NULL;
        more = members->visit(
            (struct upload_file){text, message.kind == MEMBER ? NULL : "cannot be unpacked",
                                 message.mode, .size = message.size, .spool = members->spool,
                                 .offset = message.offset},
            members->context);
        free(text);
    }
    return NULL;
}

const char *members_visit(const struct members *members)
{
    int ends[2], status;
    struct rusage usage;
    fflush(stdout);
    pid_t child = lseek(members->archive, 0, SEEK_SET) == 0 && pipe(ends) == 0 ? fork() : -1;
    if (child < 0)
        die_errno("cannot start to unpack an archive");
    close(ends[child == 0 ? 0 : 1]);
    if (child == 0)
        unpack_all(members, ends[1]);
    FILE *messages = fdopen(ends[0], "r");
    const char *reason = receive_all(members, messages);
    fclose(messages);
    if (wait4(child, &status, 0, &usage) < 0 || (WIFEXITED(status) && WEXITSTATUS(status) != 0))
        die("an archive was not unpacked, through a fault of the machine");
    members->left->seconds -= (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec);
    if (!WIFSIGNALED(status) || WTERMSIG(status) != SIGXCPU)
        return reason;
    members->left->bytes = -1;
    return NULL;
}
