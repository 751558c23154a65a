#include "checkers/calls/uses.h"
#include "run/shown.h"
#include "score/check.h"

static const char help[] =
    "usage: grade-calls [OPTION]... [FILE]...\n"
    "\n"
    "Prints a check line for each name that the student's C, C++, Python or Java must not use, or\n"
    "must. It looks at symbols and syntax trees, never at text. A FILE may be a folder; the "
    "default\n"
    "is every source file of the student's.\n"
    "\n"
    "  --ban NAMES      functions, classes or modules, with commas between; may be repeated\n"
    "  --require NAMES  the same, for those that must be used\n"
    "  --flags WORDS    options for the compiler, such as -Iinclude\n"
    "  --points N       what the checks are worth together (default: GRADE_POINTS)\n"
    "  --confine        confine the compiler, as a step does for someone else's work\n";

enum { SHOWN_PLACES = 5 };

static const struct language {
    const char *endings;
    void (*find_uses)(struct search *search, struct list files);
} languages[] = {
    {".c .cc .cpp .cxx .C", uses_in_c}, {".py", uses_in_python}, {".java", uses_in_java}, {0}};

static struct list written_in(const struct language *language, struct list files)
{
    struct list chosen = {0}, endings = list_words(language->endings);
    FOR_EACH (char, file, files)
        if (strchr(file, '.') && list_has(endings, strrchr(file, '.')))
            list_add(&chosen, file);
    return chosen;
}

static bool add_file(const char *name, const char *path, const struct stat *about, void *files)
{
    if (S_ISREG(about->st_mode))
        list_add(files, format("%s", name));
    return true;
}

/* What a step only consumes is not the student's to answer for, unless it is named. */
static struct list files_to_search(const char *work, struct list named)
{
    struct list all = {0}, files = {0}, places = {0};
    FOR_EACH (char, name, named) {
        if (!same(name, ".") && !path_inside(name))
            die("%s is not inside the student's folder. Name it from there", name);
        if (!exists(path_join(work, name)))
            die("there is no %s among the student's files", name);
        list_add(&places, same(name, ".") ? name : path_inside(name));
    }
    folder_walk(work, add_file, &all);
    const struct step_facts *step = step_facts();
    FOR_EACH (char, file, all)
        if (named.count ? list_has(places, ".") || path_within_any(file, places)
                        : path_within_any(file, step->starts_from) ||
                              !path_within_any(file, step->consumes))
            list_add(&files, file);
    return files;
}

static struct list names_in(struct list options)
{
    struct list names = {0};
    FOR_EACH (char, part, list_split(list_join(options, ","), ",")) {
        const char *name = trimmed(part);
        if (!*name || strpbrk(starts_with(name, "operator") ? "" : name, " ()*"))
            die("\"%s\" is not a name. Write names such as qsort,math.sqrt with commas between",
                name);
        FOR_EACH (char, type, LIST("list.", "str.", "dict.", "set."))
            if (starts_with(name, type))
                die("%s: a Python object's type is not known until it runs. Write %s", name,
                    strchr(name, '.'));
        list_add_new(&names, name);
    }
    return names;
}

static struct list places_of(const struct search *search, const char *name)
{
    struct list places = {0};
    const char *wanted = plain_name(name);
    FOR_EACH (struct use, use, search->uses)
        if (places.count < SHOWN_PLACES && same(use->name, wanted))
            list_add_new(&places, excerpt_line(use->place));
    return places;
}

static void print_checks(const struct search *search, struct list banned, struct list required,
                         points worth)
{
    struct split split = {.whole = worth};
    struct student view = student_before_input(search->student);
    for (size_t i = 0; i < banned.count + required.count; i++)
        split_count(&split, 1);
    FOR_EACH (char, name, banned) {
        struct list places = places_of(search, name);
        const char *note = format("it is used at %s", list_join(places, ", "));
        check_print(format("Does not use %s", name), !places.count, split_next(&split, 1),
                    view.secret ? "it is used" : note);
    }
    FOR_EACH (char, name, required)
        check_print(format("Uses %s", name), places_of(search, name).count > 0,
                    split_next(&split, 1), "the code never uses it");
}

int main(int argc, char **argv)
{
    struct search search = {.student = student_new()};
    struct list bans = {0}, requirements = {0};
    const char *flags = "", *points_option = NULL;
    struct list named = options_operands(
        argv, help,
        OPTIONS({"--ban", .values = &bans}, {"--require", .values = &requirements},
                {"--flags", .value = &flags}, {"--points", .value = &points_option},
                {"--confine", .flag = &search.student->confined}));
    struct list banned = names_in(bans), required = names_in(requirements);
    if (!banned.count && !required.count)
        usage_error("give --ban or --require");
    points worth = points_to_share(points_option);
    struct list files = files_to_search(search.student->work, named);

    search.flags = list_words(flags);
    search.readable = student_readable_folder(search.student);
    search.student->limits.seconds = long_run_seconds();
    search.student->input_is_open = true;
    student_use_copy(search.student, (struct list){0});
    size_t searched = 0;
    for (const struct language *language = languages; language->endings; language++) {
        struct list own = written_in(language, files);
        if (own.count)
            language->find_uses(&search, own);
        searched += own.count;
    }
    if (!searched || search.failure)
        check_print("The code compiles", 0, (double)worth / POINT,
                    searched ? search.failure : "there is no C, C++, Python or Java file");
    else
        print_checks(&search, banned, required, worth);
    return 0;
}
