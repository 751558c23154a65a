#include "class/identify.h"
#include "class/index.h"
#include "class/layout.h"
#include "class/roster-file.h"
#include "platform/canvas.h"
#include "platform/moodle.h"

/* The rows of a roster file, indexed by their place in ROWS. */
struct directory {
    const char *label;
    const struct platform *platform;
    struct list rows;
    struct index ids, accounts, numbers, groups; /* IDS has the emails too */
    const char *prefix;                          /* of repositories' names */
    bool blind;                                  /* the download gives everyone the same name */
};

static struct directory directory_read(const char *path, const char *lab, const char *layout)
{
    const struct platform *platform = platform_named(layout);
    struct directory directory = {
        file_label(path), platform,    roster_file_read(path, lab, platform),
        index_new(),      index_new(), index_new(),
        index_new()};
    for (size_t i = 0; i < directory.rows.count; i++) {
        const struct roster_row *row = directory.rows.items[i];
        index_add(&directory.ids, person_school_id(row->person, platform), i);
        index_add(&directory.ids, row->person->email, i);
        index_add(&directory.numbers, person_number(row->person, platform), i);
        index_add(&directory.groups, name_squeezed(row->group), i);
        FOR_EACH (char, account, row->accounts)
            index_add(&directory.accounts, account, i);
    }
    return directory;
}

static const struct roster_row *row_at(const struct directory *directory, jv place)
{
    return directory->rows.items[index_number(place)];
}

static bool is_among(struct list people, const struct person *person)
{
    FOR_EACH (struct person, each, people)
        if (each == person)
            return true;
    return false;
}

static void add_person(struct list *people, const struct person *person)
{
    if (!is_among(*people, person))
        list_add(people, person);
}

static void add_people(struct list *people, const struct directory *directory, jv places)
{
    JSON_EACH (place, places)
        add_person(people, row_at(directory, place)->person);
}

static _Noreturn void refuse_doubt(const struct directory *directory, const char *name,
                                   const char *first, const char *second)
{
    die("%s: the submission of %s could be that of %s, or of %s. Correct one", directory->label,
        excerpt_line(name), excerpt_line(first), excerpt_line(second));
}

/* PEOPLE, if they are at most one. */
static struct list only(const struct directory *directory, struct list people, const char *name)
{
    if (people.count > 1)
        refuse_doubt(directory, name, person_label(people.items[0]), person_label(people.items[1]));
    return people;
}

static struct list group_named(const struct directory *directory, const char *name)
{
    struct list people = {0};
    jv places = index_find(&directory->groups, name_squeezed(name));
    JSON_EACH (place, places) {
        const char *first = row_at(directory, json_at(places, 0))->group;
        if (strcasecmp(first, row_at(directory, place)->group) != 0)
            refuse_doubt(directory, name, first, row_at(directory, place)->group);
    }
    add_people(&people, directory, places);
    return people;
}

/* A folder is named after a person or a group. */
static struct list people_called(const struct directory *directory, const char *name)
{
    struct list people = {0}, group = group_named(directory, name);
    add_people(&people, directory, index_find(&directory->ids, name));
    add_people(&people, directory, index_find(&directory->accounts, name));
    if (only(directory, people, name).count && group.count &&
        (group.count > 1 || !is_among(group, people.items[0])))
        refuse_doubt(directory, name, person_label(people.items[0]), "the group of that name");
    return people.count ? people : group;
}

static bool is_known(const struct directory *directory, const char *name)
{
    return json_count(index_find(&directory->ids, name)) ||
           json_count(index_find(&directory->accounts, name)) ||
           json_count(index_find(&directory->groups, name_squeezed(name)));
}

/* What stands before the names of repositories, such as "lab1-". It is one for the whole download,
 * and has to explain two folders, so that lab1-mary-ann is never taken for ann's. */
static const char *common_prefix(const struct directory *directory, struct list members,
                                 const char *lab)
{
    jv counts = jv_object();
    const char *best = format("%s-", lab);
    double most = 1;
    FOR_EACH (struct member, member, members) {
        const char *folder = member->sender->id;
        for (const char *at = folder; !is_known(directory, folder) && (at = strpbrk(at, "-_"));) {
            const char *prefix = text_between(folder, ++at);
            if (!is_known(directory, at))
                continue;
            double count = json_has(counts, prefix) ? jv_number_value(json_get(counts, prefix)) : 0;
            json_set(&counts, prefix, jv_number(++count));
            best = count > most ? prefix : best;
            most = fmax(most, count);
        }
    }
    return best;
}

static struct list in_folder(const struct directory *directory, const char *folder)
{
    bool prefixed = !is_known(directory, folder) && starts_with(folder, directory->prefix);
    return people_called(directory, prefixed ? folder + strlen(directory->prefix) : folder);
}

static bool have_one_name(struct list members)
{
    struct list names = {0};
    FOR_EACH (struct member, member, members)
        list_add(&names, member->sender->name);
    list_sort_unique(&names);
    return names.count == 1 && members.count > 1;
}

/* A group's files bear its name, with a member's number on Canvas and its own on Moodle. */
static struct list by_number(const struct directory *directory, const struct person *sender)
{
    struct list people = {0}, group = group_named(directory, sender->name);
    add_people(&people, directory, index_find(&directory->numbers, sender->id));
    const struct person *numbered =
        only(directory, people, sender->name).count ? people.items[0] : NULL;
    if (numbered && same(name_squeezed(numbered->name), name_squeezed(sender->name)))
        return people;
    if (numbered && group.count && directory->platform == &canvas && !is_among(group, numbered))
        refuse_doubt(directory, sender->name, person_label(numbered),
                     "a group that they are not in");
    if (group.count)
        return group;
    bool is_another = numbered && directory->platform == &moodle && !directory->blind &&
                      !same(numbered->name, numbered->id) &&
                      names_differ(sender->name, numbered->name);
    return is_another ? (struct list){0} : people;
}

static struct list by_id_or_email(const struct directory *directory, const struct person *person)
{
    struct list people = {0};
    add_people(&people, directory, index_find(&directory->ids, person->id));
    add_people(&people, directory, index_find(&directory->ids, person->email));
    return only(directory, people, person->name);
}

static struct list people_behind(const struct directory *directory, const struct person *person)
{
    if (directory->platform == &plain_folders)
        return in_folder(directory, person->id);
    return directory->platform->id_heading ? by_number(directory, person)
                                           : by_id_or_email(directory, person);
}

static void find_absent(struct roster *roster, const struct directory *directory, jv present)
{
    FOR_EACH (struct roster_row, row, directory->rows) {
        if (json_has(present, row->person->id))
            continue;
        json_set(&present, row->person->id, jv_true());
        list_add(&roster->absent, row->person);
        list_add(&roster->remarks, format("%s handed in nothing", person_label(row->person)));
    }
}

static _Noreturn void refuse_strangers(const struct directory *directory,
                                       const struct person *stranger)
{
    const struct platform *platform = directory->platform;
    const char *columns = platform == &canvas          ? "canvas id or group"
                          : platform == &moodle        ? "participant or group"
                          : platform == &plain_folders ? "account or group"
                                                       : "id or email";
    die("%s names nobody of this download, such as %s. Give it a column headed %s, or grade "
        "without it",
        directory->label, person_label(stranger), columns);
}

void roster_identify(struct roster *roster, const char *path, const char *lab)
{
    struct directory directory = directory_read(path, lab, roster->layout);
    directory.prefix = common_prefix(&directory, roster->members, lab);
    directory.blind = have_one_name(roster->members);
    jv present = jv_object();
    const struct person *stranger = NULL;
    FOR_EACH (struct member, member, roster->members) {
        struct list people = {0};
        FOR_EACH (struct person, named, member->people) {
            struct list found = people_behind(&directory, named);
            FOR_EACH (struct person, person, found) {
                if (json_has(present, person->id))
                    list_add(&roster->remarks,
                             format("%s has more than one submission", person_label(person)));
                json_set(&present, person->id, jv_true());
                add_person(&people, person);
            }
            if (found.count)
                continue;
            stranger = named;
            list_add(&people, named);
            list_add(&roster->remarks, format("%s is not in the roster file", person_label(named)));
        }
        member->people = people;
    }
    if (stranger && !json_count(present))
        refuse_strangers(&directory, stranger);
    find_absent(roster, &directory, present);
}
