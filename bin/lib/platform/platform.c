#include "platform/platform.h"

struct person *person_new(const char *id, const char *name, const char *email)
{
    return NEW(struct person, trimmed(id), trimmed(name), trimmed(email));
}

const char *person_handle(const struct person *person)
{
    return *person->id ? person->id : person->email;
}

void ownership_free(struct ownership ownership)
{
    free(ownership.owner);
    free(ownership.id);
    free(ownership.name);
}

char *text_between(const char *start, const char *end)
{
    return substring(start, (size_t)(end - start));
}
