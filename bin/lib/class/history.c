#include "class/history.h"

enum { MOST_NAMED = 10 };

static jv scores_of(const struct regrade *regrade, const struct scores *scores)
{
    jv steps = jv_object();
    const points *mark = scores->steps;
    FOR_EACH (struct graded_step, step, regrade->steps)
        json_set(&steps, step->name, points_json(*mark++));
    return JSON_OBJECT({"total", points_json(scores->total)}, {"steps", steps});
}

struct history {
    jv scores; /* by key */
    jv keys;   /* each person's latest */
};

static struct history history_read(const struct regrade *regrade)
{
    const char *path = path_join(regrade->folder, "scores.json");
    if (!is_file(path))
        return (struct history){jv_object(), jv_object()};
    jv json = class_file_load(path);
    return (struct history){jv_copy(json_need(json, "scores", JV_KIND_OBJECT, path)),
                            jv_copy(json_need(json, "keys", JV_KIND_OBJECT, path))};
}

static void store(const struct regrade *regrade, const char *name, jv json)
{
    json_set(&json, "format", jv_number(CLASS_FORMAT));
    file_replace(path_join(regrade->folder, name), json_line(json), false);
}

/* A new name or group gives a student a new key. Of a group's earlier scores, the highest is the
 * one that somebody could have lost. */
void history_recall(const struct regrade *regrade)
{
    struct history history = history_read(regrade);
    jv previous = jv_copy(history.scores);
    FOR_EACH (struct member, member, regrade->roster.members) {
        if (json_has(history.scores, member->key))
            continue;
        points highest = -1;
        FOR_EACH (struct person, person, member->people) {
            const char *key = json_get_text(history.keys, person_handle(person), "");
            jv theirs = json_get(history.scores, key);
            if (json_has(theirs, "total") && points_need(theirs, "total", key) > highest) {
                highest = points_need(theirs, "total", key);
                json_set(&previous, member->key, theirs);
            }
        }
    }
    store(regrade, "previous.json", JSON_OBJECT({"scores", previous}));
}

static void keep_key(jv *keys, const struct member *member)
{
    FOR_EACH (struct person, person, member->people)
        if (*person_handle(person))
            json_set_text(keys, person_handle(person), member->key);
}

/* A student who has no total keeps their last good scores. */
struct shortfall history_keep(const struct regrade *regrade)
{
    struct history history = history_read(regrade);
    struct shortfall shortfall = {0};
    FOR_EACH (struct member, member, regrade->roster.members) {
        struct scores scores = scores_read(regrade, member);
        if (scores.total != NO_SCORE) {
            json_set(&history.scores, member->key, scores_of(regrade, &scores));
            keep_key(&history.keys, member);
        } else if (scores.status == UNMARKED) {
            shortfall.unmarked++;
        } else if (shortfall.faults++ < MOST_NAMED) {
            say("%s: %s; see %s", member_name(member), scores.reason,
                regrade_path(regrade, member, "make.log"));
        }
        scores_free(&scores);
    }
    store(regrade, "scores.json", JSON_OBJECT({"scores", history.scores}, {"keys", history.keys}));
    return shortfall;
}
