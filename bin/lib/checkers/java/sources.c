#include "checkers/java/java.h"

/* "Grader" for "checks/Grader.java". */
static char *java_class_of(const char *path)
{
    return substring(path_base(path), strcspn(path_base(path), ".$"));
}

static bool is_copy_of(const char *path, const char *grader)
{
    if (!same(java_class_of(path), java_class_of(grader)))
        return false;
    return ends_with(path, ".class") ||
           (ends_with(path, ".java") && same(file_read(path).data, file_read(grader).data));
}

/* Finds copies of a grader, compiled or not, and the files that the runner supplies itself. */
static struct list left_out(const char *work, struct list graders)
{
    struct list paths = {0};
    FOR_EACH (char, name, folder_files(work)) {
        char *path = path_join(work, name);
        bool found = list_has(LIST("Weight.java", "module-info.java"), path_base(name));
        FOR_EACH (char, grader, graders)
            found = found || is_copy_of(path, grader);
        if (found)
            list_add(&paths, path);
    }
    return paths;
}

static void add_source(struct list *entries, const char *side, const char *name, const char *path)
{
    list_add(entries, entry_new(format("%s/%s", side, replaced(name, "\n", " ")),
                                file_read_typed(path), false));
}

/* The name by which tests open a consumed file: its base name, or its path in a consumed folder. */
static const char *plain_name(const char *name, struct list consumed)
{
    FOR_EACH (char, path, consumed)
        if (path_within(name, path))
            return same(name, path) ? path_base(name) : name + strlen(path) + 1;
    return NULL;
}

static bool shares_a_name(const char *name, struct list others)
{
    FOR_EACH (char, path, others)
        if (!same(path, name) && same(path_base(path), path_base(name)))
            return true;
    return false;
}

/* Among files of one base name, `starts_from` wins over `consumes`, and that over any other. */
static bool is_overridden(const char *name, struct list own, struct list consumed, struct list all)
{
    struct list helpers = {0};
    if (path_within_any(name, own))
        return false;
    if (path_within_any(name, consumed))
        return shares_a_name(name, own);
    FOR_EACH (char, path, all)
        if (path_within_any(path, consumed))
            list_add(&helpers, path);
    return shares_a_name(name, helpers);
}

/* The classes that the lab asks for: those it names, and those in a folder that have a template. */
static struct list asked_for(struct list own)
{
    struct list names = {0}, classes = {0};
    list_extend(&names, step_facts()->templates);
    list_extend(&names, own);
    FOR_EACH (char, name, names)
        if (ends_with(name, ".java"))
            list_add_new(&classes, java_class_of(name));
    return classes;
}

struct list java_stage(struct student *student, struct list graders)
{
    struct list own = step_facts()->starts_from, consumed = step_facts()->consumes;
    struct list entries = {0}, declared = asked_for(own), asked = {0};
    bool none_declared = step_facts()->work && !declared.count;
    FOR_EACH (char, grader, graders)
        add_source(&entries, "grader", grader + strspn(grader, "/"), grader);
    FOR_EACH (char, name, declared)
        list_add(&asked, format("%s.java", name));
    list_extend(&asked, own);
    list_add(&entries, entry_new("asked", text_of(list_join(asked, "\n")), false));
    list_add(&entries, entry_from_file("Weight", home_path("share/java/Weight.java")));
    student_use_copy(student, left_out(student->work, graders));
    struct list names = folder_files(student->work);
    FOR_EACH (char, name, names) {
        const char *path = path_join(student->work, name);
        const char *plain = path_within_any(name, own) ? NULL : plain_name(name, consumed);
        if (is_overridden(name, own, consumed, names))
            continue;
        if (!ends_with(name, ".java")) {
            if (plain && !is_folder(path_join(student->work, plain)))
                entry_write(entry_from_file(plain, path), student->work);
            continue;
        }
        add_source(&entries, "work", name, path);
        if (plain || !step_facts()->work)
            list_add(&declared, java_class_of(name));
    }
    list_add(&entries, entry_new("declared", text_of(list_join(declared, "\n")), false));
    if (none_declared)
        list_add(&entries, entry_new("none-declared", text_of(""), false));
    return entries;
}
