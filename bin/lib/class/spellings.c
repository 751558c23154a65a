#include "class/spellings.h"

struct spellings spellings_of(const struct roster *roster)
{
    struct spellings spellings = {.places = index_new()};
    for (size_t place = 0; place < roster->members.count; place++) {
        const struct member *member = roster->members.items[place];
        index_add(&spellings.places, member->key, spellings.people.count);
        FOR_EACH (struct person, person, member->people) {
            index_add(&spellings.places, person->id, spellings.people.count);
            index_add(&spellings.places, person->email, spellings.people.count);
            list_add(&spellings.people, NEW(struct meant, place, member, person));
        }
    }
    return spellings;
}

struct list spellings_find(const struct spellings *spellings, const char *cell)
{
    struct list found = {0};
    JSON_EACH (place, index_find(&spellings->places, cell))
        list_add(&found, spellings->people.items[index_number(place)]);
    return found;
}
