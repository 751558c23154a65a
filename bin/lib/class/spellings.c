#include "class/spellings.h"

/* A spreadsheet drops an id's leading zeros. */
static char *without_zeros(const char *id)
{
    return format("0*%s", id + strspn(id, "0"));
}

static void add_ways(jv *places, struct list ways, size_t member, size_t person)
{
    list_sort_unique(&ways);
    FOR_EACH (char, way, ways) {
        jv meant = json_has(*places, way) ? jv_copy(json_get(*places, way)) : jv_array();
        json_append(&meant, JV_ARRAY(jv_number((double)member), jv_number((double)person)));
        json_set(places, way, meant);
    }
}

struct spellings spellings_of(const struct roster *roster)
{
    struct spellings spellings = {roster, jv_object()};
    for (size_t m = 0; m < roster->members.count; m++) {
        const struct member *member = roster->members.items[m];
        for (size_t p = 0; p < member->people.count; p++) {
            const struct person *person = member->people.items[p];
            const char *id = folded(person->id);
            add_ways(&spellings.places,
                     LIST(id, without_zeros(id), folded(person->email), p ? NULL : member->key), m,
                     p);
        }
    }
    return spellings;
}

struct list spellings_find(const struct spellings *spellings, const char *cell)
{
    struct list found = {0};
    const char *way = folded(cell);
    if (!way[strspn(way, "0")])
        return found;
    way = json_has(spellings->places, way) ? way : without_zeros(way);
    JSON_EACH (pair, json_get(spellings->places, way)) {
        size_t place = (size_t)jv_number_value(json_at(pair, 0));
        const struct member *member = spellings->roster->members.items[place];
        list_add(&found, NEW(struct meant, place, member,
                             member->people.items[(size_t)jv_number_value(json_at(pair, 1))]));
    }
    return found;
}
