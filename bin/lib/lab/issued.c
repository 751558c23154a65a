#include "lab/issued.h"
#include "lab/files.h"
#include "notebook/write.h"

#define LATEST_FILES ".makegrade/files"
#define ALL_FILES ".makegrade/handouts" /* a list for each handout, named by its digest */
#define EXECUTABLES ".makegrade/executables"
#define BUILT_HERE ".makegrade/built-here"
#define LATEST_TEMPLATES ".makegrade/templates"

struct text template_plain(struct text content)
{
    struct text plain = text_plain(content);
    while (plain.size && plain.data[plain.size - 1] == '\n')
        plain.data[--plain.size] = '\0';
    return plain;
}

static char *line_for(const char *name, struct text content)
{
    return format("%s %s", digest_of(template_plain(content)), name);
}

/* A derived notebook is listed by its essence, and any other by its bytes. */
static char *line_for_template(const struct entry *template)
{
    bool derived = is_notebook_name(template->name) && notebook_is_derived(template->content);
    return line_for(template->name,
                    derived ? notebook_essence(template->content) : template->content);
}

static bool is_among(struct list lines, const char *name, struct text content)
{
    return (is_notebook_name(name) && list_has(lines, line_for(name, notebook_essence(content)))) ||
           list_has(lines, line_for(name, content));
}

static struct list lines_in(const char *path)
{
    return list_split(is_file(path) ? file_read_typed(path).data : "", "\n");
}

struct list issued_lists(struct list entries, struct list templates, struct list built_here)
{
    struct text names = text_of(""), executables = text_of(""), digests = text_of("");
    FOR_EACH (struct entry, entry, entries) {
        text_printf(&names, "%s\n", entry->name);
        if (entry->executable)
            text_printf(&executables, "%s\n", entry->name);
    }
    FOR_EACH (struct entry, template, templates)
        text_printf(&digests, "%s\n", line_for_template(template));
    return LIST((void *)entry_new(LATEST_FILES, names, false),
                (void *)entry_new(format(ALL_FILES "/%.12s", digest_of(names)), names, false),
                (void *)entry_new(EXECUTABLES, executables, false),
                (void *)entry_new(BUILT_HERE, text_of(list_join(built_here, "\n")), false),
                (void *)entry_new(LATEST_TEMPLATES, digests, false));
}

void issued_restore_execute_bits(void)
{
    struct stat about;
    FOR_EACH (char, name, lines_in(EXECUTABLES))
        if (stat(name, &about) == 0 && !(about.st_mode & S_IXUSR))
            chmod(name, about.st_mode | (about.st_mode & 0444) >> 2); /* a disk may have none */
}

struct list issued_built_in(const char *handout)
{
    return lines_in(path_join(handout, BUILT_HERE));
}

/* Unpacked files have one fixed time, so make cannot tell that a source has been corrected. */
void issued_remove_outdated(void)
{
    struct list names = lines_in(BUILT_HERE);
    if (!names.count || !is_file(COPY_DIGESTS))
        return;
    struct text edition = text_of(digest_file(COPY_DIGESTS));
    if (file_holds(BUILT_FOR, edition))
        return;
    FOR_EACH (char, name, names)
        if (is_file(name))
            file_remove(name);
    file_replace(BUILT_FOR, edition, false);
}

static void mark(jv *withdrawn, const char *list, bool gone)
{
    FOR_EACH (char, name, lines_in(list))
        json_set(withdrawn, name, jv_bool(gone));
}

static jv read_withdrawn(void)
{
    jv withdrawn = jv_object();
    struct list lists = folder_files(ALL_FILES);
    if (lists.count < 2 || !is_file(LATEST_FILES))
        return withdrawn;
    FOR_EACH (char, list, lists)
        mark(&withdrawn, path_join(ALL_FILES, list), true);
    mark(&withdrawn, LATEST_FILES, false);
    return withdrawn;
}

bool is_withdrawn(const char *name)
{
    static jv withdrawn;
    if (!json_is(withdrawn, JV_KIND_OBJECT))
        withdrawn = read_withdrawn();
    /* A handout leaves out a program that one of its rules builds. */
    return json_get_flag(withdrawn, name) && !is_compiled(name);
}

bool templates_are_listed(void)
{
    return is_file(LATEST_TEMPLATES);
}

static struct list all_templates(void)
{
    struct list lines = lines_in(EARLIER_TEMPLATES);
    list_extend(&lines, lines_in(LATEST_TEMPLATES));
    list_sort_unique(&lines);
    return lines;
}

bool is_latest_template(const char *name, struct text content)
{
    return is_among(lines_in(LATEST_TEMPLATES), name, content);
}

bool is_issued_template(const char *name, struct text content)
{
    return is_among(all_templates(), name, content);
}

bool templates_are_remembered(void)
{
    return all_templates().count == lines_in(EARLIER_TEMPLATES).count;
}

void templates_remember(void)
{
    file_replace(EARLIER_TEMPLATES, text_of(list_join(all_templates(), "\n")), false);
}
