#include "base/base.h"

static const char help[] = "usage: grade-new KIND FOLDER\n"
                           "\n"
                           "Writes a small working lab to FOLDER, which must be new or empty.\n"
                           "\n"
                           "KIND is c, pytest, junit, notebook or systemverilog, or the name of a "
                           "full example in labs/.\n";

#define MADE_BY_MAKE                                                                               \
    "# What make writes.\n/eval/\n/graded/\n/submission/\n/regrade/\n/handout/\n/handout.zip\n"    \
    "/autograder_build/\n/autograder.zip\n__pycache__/\n"

/* Make cannot spell every path, so the lab may need this link to makegrade. */
#define LINK ".makegrade-home"

static const char *find_original(const char *kind)
{
    struct list known = {0};
    FOR_EACH (char, parent, LIST(home_path("share/starters"), home_path("labs"))) {
        if (list_has(folder_names(parent), kind))
            return path_join(parent, kind);
        list_extend(&known, folder_names(parent));
    }
    die("there is no kind named %s. Choose one of: %s", kind, list_join(known, ", "));
}

/* The rest of a lab's folder is somebody's work on it. */
static struct list read_original(const char *original, const char *makefile)
{
    struct list entries = {0};
    FOR_EACH (char, name, LIST(makefile, ".gitignore", "README.md"))
        list_add(&entries, entry_from_file(name, path_join(original, name)));
    FOR_EACH (char, name, list_words("checks hidden partial solution support wrong"))
        if (is_folder(path_join(original, name)))
            entries_add_under(&entries, name, entries_from_folder(path_join(original, name)));
    return entries;
}

/* A new repository counts as empty, since .git is litter. */
static void require_empty(const char *folder)
{
    if (exists(folder) && !is_folder(folder))
        die("%s exists, and is not a folder", folder);
    FOR_EACH (char, name, folder_names(folder))
        if (!is_litter(name))
            die("%s already holds %s. Name a new or empty folder", folder, name);
}

/* What the lab in FOLDER includes: the most portable way to this copy of makegrade. */
static const char *reach_lab_mk(const char *folder)
{
    const char *home = path_absolute(home_path("."));
    const char *on_path = path_find_program("grade-config", path_search());
    bool is_spellable = !strpbrk(home, " \t\n#$%:;=*?[]()&'\"\\");
    if (is_spellable && on_path && same(path_folder(path_absolute(on_path)), home_programs()))
        return "$(shell grade-config --mk)";
    if (is_spellable && same(path_folder(home), path_folder(path_absolute(folder))))
        return format("../%s/mk/lab.mk", path_base(home));
    if (is_spellable)
        return path_join(home, "mk/lab.mk");
    bool is_installed = ends_with(home, "/share/makegrade");
    if (symlink(is_installed ? path_folder(home_programs()) : home, path_join(folder, LINK)) != 0)
        die_errno("cannot make %s", path_join(folder, LINK));
    return is_installed ? LINK "/share/makegrade/mk/lab.mk" : LINK "/mk/lab.mk";
}

int main(int argc, char **argv)
{
    struct list operands = options_operands(argv, help, NULL);
    if (operands.count != 2 || !*(char *)operands.items[1])
        usage_error("name a kind and a folder");
    const char *original = find_original(operands.items[0]), *folder = operands.items[1];
    const char *name = exists(path_join(original, "GNUmakefile")) ? "GNUmakefile" : "Makefile";
    struct list entries = read_original(original, name);
    struct entry *makefile = entry_find(entries, name),
                 *ignored = entry_find(entries, ".gitignore");
    const char *include = strstr(makefile->content.data, "\ninclude ");
    if (!include)
        die("%s has no include line", path_join(original, name));

    require_empty(folder);
    folder_make(folder);
    makefile->content = text_of(
        replaced(makefile->content.data, include, format("\ninclude %s\n", reach_lab_mk(folder))));
    text_put(&ignored->content, MADE_BY_MAKE);
    FOR_EACH (struct entry, entry, entries)
        if (!file_create(path_join(folder, entry->name), entry->content, entry->executable))
            die("%s already holds %s", folder, entry->name);
    printf("Created %s. There, `make selftest` proves it, and `make handout autograder` packs it\n",
           folder);
    return 0;
}
