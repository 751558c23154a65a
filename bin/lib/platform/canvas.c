#include "platform/canvas.h"
#include "upload/names.h"

#define ANONYMOUS "anon_"
#define HEX "[0-9a-f]"
#define FOUR_HEX HEX HEX HEX HEX

/* What follows "<digits>_" at AT; or NULL. */
static const char *after_number(const char *at)
{
    size_t digits = strspn(at, DIGITS);
    return digits && at[digits] == '_' ? at + digits + 1 : NULL;
}

/* REST follows the id, and is <attachment>_<file>. Typed text and links have no attachment. */
static struct ownership owned_by(const char *name, const char *id, bool late, const char *rest)
{
    bool is_typed = same(rest, "text.html") || same(rest, "link.html");
    const char *file = is_typed ? rest : after_number(rest);
    if (!file || !*file)
        return (struct ownership){0};
    return (struct ownership){format("%s_%s", name, id),
                              format("%s", id),
                              format("%s", name),
                              file,
                              is_typed ? NULL : text_between(rest, file - 1),
                              late};
}

/* [LATE_]anon_<five letters and digits>_<rest> */
static struct ownership anonymous_owner_of(const char *name)
{
    bool late = starts_with(name, "LATE_");
    const char *id = late ? name + strlen("LATE_") : name;
    if (fnmatch(ANONYMOUS "[!_][!_][!_][!_][!_]_*", id, 0) != 0)
        return (struct ownership){0};
    const char *end = strchr(id + strlen(ANONYMOUS), '_');
    return owned_by(text_between(id, end), text_between(id, end), late, end + 1);
}

bool canvas_is_anonymous(const char *id)
{
    return starts_with(id, ANONYMOUS);
}

/* <name>[_LATE]_<user>_<rest>. It takes the first number that can be a user's, since whoever sent
 * the file chose what follows. */
static struct ownership owner_of(const char *name)
{
    if (strchr(name, '/'))
        return (struct ownership){0};
    struct ownership found = anonymous_owner_of(name);
    for (const char *at = name; !found.owner && (at = strchr(at, '_')); at++) {
        const char *rest = after_number(at + 1);
        bool late = at - name >= 5 && strncasecmp(at - 5, "_LATE", 5) == 0;
        if (rest)
            found = owned_by(text_between(name, late ? at - 5 : at), text_between(at + 1, rest - 1),
                             late, rest);
    }
    return found;
}

/* team_1_101_9001_a.c is user 1's 9001_a.c, or else the group team_1's a.c. Returns the second
 * reading, if there is one. */
static struct ownership as_numbered_group(const struct ownership *first)
{
    enum { LONGEST_GROUP_NUMBER = 3 };
    if (first->late || !first->attachment || strlen(first->id) > LONGEST_GROUP_NUMBER ||
        *first->file == '0')
        return (struct ownership){0};
    return owned_by(first->owner, first->attachment, false, first->file);
}

/* Groups share a name, as team_1 and team_2, or a number, as red_1 and blue_1. People do not. */
static bool look_like_groups(struct list doubtful)
{
    struct list owners = {0}, names = {0}, ids = {0};
    FOR_EACH (struct ownership, ownership, doubtful) {
        list_add(&owners, ownership->owner);
        list_add(&names, ownership->name);
        list_add(&ids, ownership->id);
    }
    list_sort_unique(&owners);
    list_sort_unique(&names);
    list_sort_unique(&ids);
    return 2 * names.count <= owners.count || 2 * ids.count <= owners.count;
}

static double distance(const char *number, const char *other)
{
    return fabs(strtod(number, NULL) - strtod(other, NULL));
}

/* Canvas numbers attachments as they come, so those of one assignment lie close together. */
static void find_numbered_groups(struct list ownerships)
{
    struct list doubtful = {0};
    const char *sure = NULL;
    FOR_EACH (struct ownership, ownership, ownerships) {
        if (as_numbered_group(ownership).owner)
            list_add(&doubtful, ownership);
        else if (ownership->attachment)
            sure = ownership->attachment;
    }
    bool groups = look_like_groups(doubtful);
    FOR_EACH (struct ownership, first, doubtful) {
        struct ownership second = as_numbered_group(first);
        if (sure && second.attachment
                ? distance(second.attachment, sure) < distance(first->attachment, sure)
                : groups)
            *first = second;
    }
}

static const char *without_uuid(const char *file)
{
    for (const char *at = file; (at = strchr(at + 1, '-'));)
        if (fnmatch("-" FOUR_HEX FOUR_HEX "-" FOUR_HEX "-4" HEX HEX HEX "-" FOUR_HEX
                    "-" FOUR_HEX FOUR_HEX FOUR_HEX "*",
                    at, 0) == 0)
            return format("%.*s%s", (int)(at - file), file,
                          at + strlen("-00000000-0000-4000-0000-000000000000"));
    return file;
}

/* A name that a student has used before gains -1 to -7, and after that a UUID. Only the UUID is
 * surely Canvas's: whether part-1.c is part.c depends on what the lab asks for. */
static void undo_renaming(struct list ownerships)
{
    jv taken = jv_object();
    FOR_EACH (struct ownership, ownership, ownerships)
        json_set(&taken, format("%s/%s", ownership->owner, ownership->file), jv_true());
    FOR_EACH (struct ownership, ownership, ownerships)
        if (!json_has(taken, format("%s/%s", ownership->owner, without_uuid(ownership->file))))
            ownership->file = without_uuid(ownership->file);
    jv_free(taken);
}

static void settle(struct list ownerships)
{
    find_numbered_groups(ownerships);
    undo_renaming(ownerships);
}

/* lab_1_2030_ann.zip and Lab_1_2031_bob.zip are two students, not Canvas's user 1. A real download
 * has several names and ids, and most of its files are not zips with one id. */
static bool are_numbered_zips(struct list ownerships)
{
    enum { MANY = 4 };
    struct list stems = {0}, ids = {0};
    jv zips_by_id = jv_object();
    size_t files = 0, zips = 0, most = 0;
    FOR_EACH (struct ownership, ownership, ownerships) {
        const char *id = ownership->id + strspn(ownership->id, "0");
        list_add(&stems, folded(ownership->name));
        list_add(&ids, id);
        files++;
        if (!name_archive_ending(ownership->file))
            continue;
        size_t count =
            json_has(zips_by_id, id) ? (size_t)jv_number_value(json_get(zips_by_id, id)) : 0;
        json_set(&zips_by_id, id, jv_number((double)++count));
        most = count > most ? count : most;
        zips++;
    }
    list_sort_unique(&stems);
    list_sort_unique(&ids);
    return most > 1 && 2 * zips > files &&
           (stems.count == 1 || ids.count == 1 || (most >= MANY && 2 * most > files));
}

const struct platform canvas = {"canvas",
                                owner_of,
                                .is_look_alike = are_numbered_zips,
                                .settle = settle,
                                .title = "Canvas",
                                .ids_described =
                                    "of Canvas's own ids, as a gradebook exported from Canvas has",
                                .id_heading = "ID",
                                .telltale_headings = {"Student", "LastName"}};

/* Canvas takes the first two numbers in the name, so nothing of the student's goes before them. */
char *canvas_feedback_name(const char *id, const char *attachment, const char *file)
{
    return format("%s%s_%s_%s", canvas_is_anonymous(id) ? "" : "student_", id, attachment, file);
}

const char *canvas_title_in(const char *heading)
{
    const char *open = strrchr(heading, '(');
    size_t digits = open ? strspn(open + 1, DIGITS) : 0;
    return digits && same(open + 1 + digits, ")") ? text_between(heading, open) : heading;
}
