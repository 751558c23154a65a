#include "platform/platform.h"

struct person *person_new(const char *id, const char *name, const char *email)
{
    return NEW(struct person, trimmed(id), trimmed(name), trimmed(email));
}

const char *person_handle(const struct person *person)
{
    return *person->id ? person->id : person->email;
}

char *person_label(const struct person *person)
{
    const char *id = person_handle(person);
    return excerpt_line(!*id || same(id, person->name) ? person->name
                                                       : format("%s (%s)", person->name, id));
}

const char *person_number(const struct person *person, const struct platform *platform)
{
    return !platform->id_heading ? "" : person->number ? person->number : person->id;
}

const char *person_school_id(const struct person *person, const struct platform *platform)
{
    return person->number || !platform->id_heading ? person->id : "";
}

void ownership_free(struct ownership ownership)
{
    free(ownership.owner);
    free(ownership.id);
    free(ownership.name);
    free(ownership.attachment);
}

char *text_between(const char *start, const char *end)
{
    return substring(start, (size_t)(end - start));
}
