/* The input is a roster file, for a download of three in each layout. */
#include "class/identify.h"
#include "fuzz.h"

struct trial {
    const char *path;
    struct roster roster;
};

static void attempt(void *context)
{
    struct trial *trial = context;
    roster_identify(&trial->roster, trial->path, "lab1");
}

static void assert_nobody_is_lost(const char *path, const char *layout)
{
    struct trial trial = {path, {layout}};
    FOR_EACH (char, id, LIST("lab1-ann", "lab1-red", "101")) {
        struct member *member = NEW(struct member, id, .sender = person_new(id, "red", ""));
        list_add(&member->people, member->sender);
        list_add(&trial.roster.members, member);
    }
    if (refuses(attempt, &trial))
        return;
    FOR_EACH (struct member, member, trial.roster.members) {
        assert(member->people.count);
        FOR_EACH (struct person, person, member->people) {
            assert(*person->id);
            FOR_EACH (struct person, absent, trial.roster.absent)
                assert(absent != person);
        }
    }
}

void examine(struct text input)
{
    const char *path = as_file(input);
    FOR_EACH (char, layout, LIST("plain", "canvas", "moodle", "gradescope"))
        assert_nobody_is_lost(path, layout);
}
