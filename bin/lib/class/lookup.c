#include "class/lookup.h"

struct lookup lookup_of(const struct roster *roster)
{
    struct lookup lookup = {.places = index_new()};
    for (size_t place = 0; place < roster->members.count; place++) {
        const struct member *member = roster->members.items[place];
        index_add(&lookup.places, member->key, lookup.people.count);
        FOR_EACH (struct person, person, member->people) {
            index_add(&lookup.places, person->id, lookup.people.count);
            index_add(&lookup.places, person->email, lookup.people.count);
            list_add(&lookup.people, NEW(struct submitter, place, member, person));
        }
    }
    return lookup;
}

struct list lookup_find(const struct lookup *lookup, const char *cell)
{
    struct list found = {0};
    JSON_EACH (place, index_find(&lookup->places, cell))
        list_add(&found, lookup->people.items[index_number(place)]);
    return found;
}
