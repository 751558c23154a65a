#include "checkers/env/planted.h"

#include <fnmatch.h>

/* What Python, pytest, make and Node look for by themselves. */
static const char loaded_unasked[] =
    "*.py *.pyc *.so site-packages *.dist-info *.egg-info "
    "pytest.ini .pytest.ini pytest.toml .pytest.toml pyproject.toml tox.ini setup.cfg "
    "GNUmakefile makefile node_modules package.json";

/* Where an answer is an archive, nobody can name its files beforehand. */
static const char unpackers[] = "unzip tar zipfile tarfile";

struct sweep {
    struct list given, texts, patterns;
    struct text *log;
};

bool mentions(const char *text, const char *name)
{
    for (const char *at = text; (at = strstr(at, name)); at++)
        if ((at == text || !is_word_letter(at[-1])) && !is_word_letter(at[strlen(name)]))
            return true;
    return false;
}

static bool any_mentions(struct list texts, const char *name)
{
    FOR_EACH (char, text, texts)
        if (mentions(text, name))
            return true;
    return false;
}

/* A shared library is the linker's business, and a makefile may spell its name in pieces. */
static bool is_loaded_unasked(const char *base, struct list patterns)
{
    FOR_EACH (char, pattern, patterns)
        if (fnmatch(pattern, base, 0) == 0)
            return fnmatch("lib*.so", base, 0) != 0;
    return false;
}

static bool visit(const char *name, const char *path, const struct stat *about, void *context)
{
    const struct sweep *sweep = context;
    bool folder = S_ISDIR(about->st_mode);
    if (entries_reach(sweep->given, name))
        return folder;
    /* A virtual environment that the instructor runs. */
    if (folder && any_mentions(sweep->texts, path_join(name, "bin")))
        return false;
    if (!is_loaded_unasked(path_base(name), sweep->patterns) || any_mentions(sweep->texts, name))
        return folder;
    if (!ends_with(name, ".pyc"))
        text_printf(sweep->log, "removed %s, which the environment does not name\n",
                    excerpt_line(name));
    folder_remove(path);
    return false;
}

/* Every place is searched, since a link beside the grader can lead to any. */
void planted_remove(const struct box *box, struct list given, struct list texts, struct text *log)
{
    struct sweep sweep = {.texts = texts, .patterns = list_words(loaded_unasked), .log = log};
    struct stat about;
    FOR_EACH (char, unpacker, list_words(unpackers))
        if (any_mentions(texts, unpacker))
            return;
    FOR_EACH (char, place, box_writable_places(box)) {
        sweep.given = same(place, box->work) ? given : (struct list){0};
        if (lstat(place, &about) == 0 && S_ISDIR(about.st_mode))
            folder_walk(place, visit, &sweep);
    }
}
