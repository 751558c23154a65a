#include "score/mark.h"

char *marks_typed_prefix(const char *path)
{
    const char *name = path_base(path), *dot = strrchr(name, '.');
    return format("%.*s-typed-", (int)(dot ? (size_t)(dot - name) : strlen(name)), name);
}

jv mark_to_json(struct mark mark)
{
    return JSON_OBJECT({"score", points_json(mark.score)}, {"reason", jv_string(mark.reason)},
                       {"replaced", ONLY_IF(mark.replaced != NO_SCORE, points_json(mark.replaced))},
                       {"outdated", ONLY_IF(mark.outdated, jv_true())});
}

struct mark mark_from_json(jv json, const char *where)
{
    if (!json_is(json, JV_KIND_OBJECT))
        return (struct mark){0};
    return (struct mark){true, points_need(json, "score", where), json_get_text(json, "reason", ""),
                         json_has(json, "replaced") ? points_need(json, "replaced", where)
                                                    : NO_SCORE,
                         json_get_flag(json, "outdated")};
}

char *mark_line(struct mark mark)
{
    return format("marked by hand%s%s%s%s", mark.replaced == NO_SCORE ? "" : ", in place of ",
                  mark.replaced == NO_SCORE ? "" : points_text(mark.replaced),
                  *mark.reason ? " — " : "", replaced(mark.reason, "\n", "\n    "));
}
