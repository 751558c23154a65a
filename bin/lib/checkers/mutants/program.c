#include "checkers/mutants/program.h"

#include <sodium.h>

enum { LONGEST_TAIL = 65536, FIXED_TIME = 946684800 };

static struct list sources_of(const char *path, const char *name)
{
    struct list entries = {0};
    if (is_folder(path))
        return entries_from_folder(path);
    list_add(&entries, entry_from_file(name, path));
    return entries;
}

static struct program *build_program(const char *source, const char *right, const char *build,
                                     const char *scratch)
{
    folder_remove(scratch);
    folder_make(scratch);
    FOR_EACH (char, layer, LIST(right, source))
        FOR_EACH (struct entry, entry, sources_of(layer, path_base(right)))
            entry_write(entry, scratch);
    int nothing = file_open("/dev/null");
    if (build && spawn_wait(LIST("/bin/sh", "-c", "cd \"$1\" && eval \"$2\"", "sh", scratch, build),
                            (int[]){nothing, 2, 2}) != 0)
        die("--build failed on %s. The right program and every faulty one must build", source);
    close(nothing);
    return NEW(struct program, source, "", entries_from_folder(scratch));
}

struct program *program_right(const char *right, const char *build, const char *scratch)
{
    return build_program(right, right, build, scratch);
}

static const char *hint_for(const char *path)
{
    const char *ending = is_folder(path) ? NULL : strrchr(path_base(path), '.');
    const char *hint = format("%s.hint", ending ? substring(path, (size_t)(ending - path)) : path);
    return is_file(hint) ? trimmed(file_read_typed(hint).data) : "";
}

struct list programs_faulty(const char *folder, const char *right, const char *build,
                            const char *scratch)
{
    struct list names = folder_names(folder), programs = {0};
    list_sort_naturally(&names);
    FOR_EACH (char, name, names) {
        const char *path = path_join(folder, name);
        if (is_litter(name) || name[0] == '.' || ends_with(name, ".hint"))
            continue;
        if (is_folder(right) && !is_folder(path))
            die("%s must be a folder of the files that differ from those in %s", path, right);
        struct program *program = build_program(path, right, build, scratch);
        program->hint = hint_for(path);
        list_add(&programs, program);
    }
    if (!programs.count)
        die("%s holds no faulty programs. Put each there as a file or a folder", folder);
    return programs;
}

static bool settle(const char *name, const char *path, const struct stat *about, void *unused)
{
    const struct timespec times[] = {{FIXED_TIME, 0}, {FIXED_TIME, 0}};
    if (chmod(path, about->st_mode & S_IXUSR ? 0755 : 0644) != 0 ||
        utimensat(AT_FDCWD, path, times, 0) != 0)
        die_errno("cannot prepare %s", path);
    return true;
}

void program_install(const struct program *program, const char *place)
{
    static char tail[LONGEST_TAIL];
    folder_remove(place);
    FOR_EACH (struct entry, entry, program->files) {
        struct text content = {0};
        text_add(&content, text_string(&entry->content), entry->content.size);
        if (entry->executable && starts_with(text_string(&content), "\177ELF")) {
            randombytes_buf(tail, sizeof tail);
            text_add(&content, tail, 1 + randombytes_uniform(sizeof tail));
        }
        file_create(path_join(place, entry->name), content, entry->executable);
        text_free(&content);
    }
    folder_walk(place, settle, NULL);
    settle("", place, &(struct stat){.st_mode = S_IXUSR}, NULL);
}

struct list program_command(const struct program *program, struct list command, const char *place)
{
    struct list words = {0};
    FOR_EACH (char, word, command) {
        const char *name = path_inside(word);
        bool is_own = name && entries_reach(program->files, name);
        list_add(&words, is_own ? path_join(place, name) : same(word, ".") ? place : word);
    }
    return words;
}
