/* C and C++. Each file is compiled with a section for every function, so that each reference to
 * another function, whether a call or a pointer, is a relocation that objdump can place. */
#include "checkers/calls/objdump.h"
#include "checkers/calls/uses.h"

/* Compilers call these by themselves to copy a struct or fill an array. The student's own calls
 * are told apart by giving them another symbol. */
#define IMPLICIT "memcpy memmove memset"
#define WRITTEN "__written_"

struct reference {
    const char *holder, *target; /* symbols */
    const char *place;           /* NULL outside the student's files */
    const char *file;
    bool is_local;   /* the target is defined in the same file */
    bool is_by_main; /* that file defines main */
};

static const char *write_prelude(const struct search *search)
{
    const char *path = path_join(search->readable, "prelude.h");
    struct text text = {0};
    FOR_EACH (char, name, list_words(IMPLICIT))
        text_printf(&text, "#pragma redefine_extname %s " WRITTEN "%s\n", name, name);
    file_create(path, text, false);
    chmod(path, 0644);
    return path;
}

/* __NO_CTYPE keeps isdigit and its like functions, which glibc would make table look-ups. With
 * DWARF 5, objdump 2.40 names the wrong file for a line of a header. */
static void compile(struct search *search, const char *file, const char *prelude,
                    const char *object)
{
    struct list argv = LIST(ends_with(file, ".c") ? "cc" : "c++");
    list_extend(&argv, search->flags);
    list_extend(&argv, list_words("-c -gdwarf-4 -O0 -w -fno-builtin -fno-lto -ffunction-sections "
                                  "-fdata-sections -U_FORTIFY_SOURCE -D__NO_CTYPE"));
    list_extend(&argv, LIST("-include", prelude, "-o", object, format("./%s", file)));
    search_run(search, argv, NULL);
}

/* Two files that define main are two programs, and neither can use the other's functions. */
struct globals {
    jv beside_main, elsewhere;
};

static bool is_linked(const struct globals *globals, const struct reference *reference)
{
    return reference->is_local || json_has(globals->elsewhere, reference->target) ||
           (!reference->is_by_main && json_has(globals->beside_main, reference->target));
}

/* Adds OBJECT's global symbols to GLOBALS, and returns all that it defines. */
static jv read_defined(struct search *search, const char *object, struct globals *globals)
{
    jv defined = jv_object();
    struct list shared = {0};
    FOR_EACH (char, line, search_run(search, LIST("nm", "-P", "--defined-only", object), NULL)) {
        struct list words = list_words(line);
        if (words.count < 2)
            continue;
        json_set(&defined, symbol_in(words.items[0]), jv_true());
        if (isupper(*(unsigned char *)words.items[1]))
            list_add(&shared, symbol_in(words.items[0]));
    }
    FOR_EACH (char, symbol, shared)
        json_set(json_has(defined, "main") ? &globals->beside_main : &globals->elsewhere, symbol,
                 jv_true());
    return defined;
}

static void read_references(struct search *search, const char *file, const char *object, jv defined,
                            struct list *references)
{
    struct list lines = search_run(search, LIST("objdump", "-r", "-l", object), NULL);
    FOR_EACH (struct relocation, each, objdump_relocations(lines, search->student->work))
        list_add(references, NEW(struct reference, each->holder, each->target, each->place, file,
                                 *each->target == '.' || json_has(defined, each->target),
                                 json_has(defined, "main")));
}

/* An object from each C++ symbol in REFERENCES to its name in the source. */
static jv demangle(struct search *search, struct list references)
{
    struct list symbols = {0};
    jv names = jv_object();
    FOR_EACH (struct reference, reference, references)
        FOR_EACH (char, symbol, LIST(reference->holder, reference->target))
            if (starts_with(symbol, "_Z"))
                list_add(&symbols, symbol);
    if (!symbols.count)
        return names;
    list_sort_unique(&symbols);
    struct text feed = text_of(format("%s\n", list_join(symbols, "\n")));
    struct list lines = search_run(search, LIST("c++filt", "-p"), &feed);
    for (size_t i = 0; i < symbols.count && i < lines.count; i++)
        json_set_text(&names, symbols.items[i], lines.items[i]);
    return names;
}

/* The standard library's templates are compiled into the student's objects. */
static bool is_standard(const char *name)
{
    return starts_with(name, "std::") || starts_with(name, "__gnu_cxx::") ||
           starts_with(name, "__pstl::") || strstr(name, " for std::");
}

/* The C library's headers give many functions another symbol than their name. */
static const char *as_written(const char *symbol)
{
    if (same(symbol, "__assert_fail") || same(symbol, "_setjmp"))
        return same(symbol, "_setjmp") ? "setjmp" : "assert";
    FOR_EACH (char, prefix,
              list_words(WRITTEN " __isoc99_ __isoc23_ __xpg_ __sysv_ __posix_ __libc_ _IO_ __"))
        if (starts_with(symbol, prefix)) {
            symbol += strlen(prefix);
            break;
        }
    FOR_EACH (char, suffix, list_words("_chk _time64 64"))
        if (ends_with(symbol, suffix))
            return substring(symbol, strlen(symbol) - strlen(suffix));
    return symbol;
}

static void add_uses(struct search *search, const char *symbol, const char *place)
{
    const char *name = plain_name(symbol);
    list_add(&search->uses, NEW(struct use, as_written(name), place));
    list_add(&search->uses, NEW(struct use, name, place));
    for (const char *dot = name; (dot = strchr(dot, '.')); dot++)
        list_add(&search->uses, NEW(struct use, substring(name, (size_t)(dot - name)), place));
}

void uses_in_c(struct search *search, struct list files)
{
    const char *prelude = write_prelude(search), *object = ".grade-calls.o";
    struct list references = {0}, implicit = list_words(IMPLICIT);
    struct globals globals = {jv_object(), jv_object()};
    FOR_EACH (char, file, files) {
        compile(search, file, prelude, object);
        read_references(search, file, object, read_defined(search, object, &globals), &references);
    }
    jv names = demangle(search, references);
    FOR_EACH (struct reference, each, references) {
        const char *target = json_get_text(names, each->target, each->target);
        bool by_library = !each->place && is_standard(json_get_text(names, each->holder, ""));
        bool to_own = is_linked(&globals, each) && !is_standard(target);
        if (!by_library && !to_own && !list_has(implicit, target))
            add_uses(search, target, each->place ? each->place : each->file);
    }
}
