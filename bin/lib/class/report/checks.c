#include "class/report/checks.h"

/* Running means and sums of squared deviations (Welford's), which are exactly 0 for a constant. */
struct check_tally {
    const char *step, *name;
    int students, passed;
    double mean_share, mean_rest, share_squares, rest_squares, products;
};

static struct check_tally tallies[MOST_CHECKS];
static int count;
static bool overflowed;
static jv places; /* in TALLIES */

/* A step may have two checks of one name, so SEEN counts how often each name has occurred. */
static struct check_tally *find_tally(const char *step, const char *name, jv *seen)
{
    int repeat = json_has(*seen, name) ? (int)jv_number_value(json_get(*seen, name)) + 1 : 1;
    SCOPED char *key = format("%s %d %s", step, repeat, name);
    json_set(seen, name, jv_number(repeat));
    if (!json_is(places, JV_KIND_OBJECT))
        places = jv_object();
    if (!json_has(places, key) && count < MOST_CHECKS) {
        const char *shown = excerpt_line(name);
        tallies[count] =
            (struct check_tally){step, repeat > 1 ? format("%s (%d)", shown, repeat) : shown};
        json_set(&places, key, jv_number(count++));
    }
    jv place = json_get(places, key);
    return json_is(place, JV_KIND_NUMBER) ? &tallies[(int)jv_number_value(place)] : NULL;
}

static void add_pair(struct check_tally *tally, double share, double rest)
{
    double share_gap = share - tally->mean_share, rest_gap = rest - tally->mean_rest;
    tally->students++;
    tally->mean_share += share_gap / tally->students;
    tally->mean_rest += rest_gap / tally->students;
    tally->share_squares += share_gap * (share - tally->mean_share);
    tally->rest_squares += rest_gap * (rest - tally->mean_rest);
    tally->products += share_gap * (rest - tally->mean_rest);
}

static void count_step(const struct work *work, const struct graded_step *step, points earned,
                       unsigned char *missed)
{
    const struct record *record = record_find(work->records, step->name);
    if (!record || record->reported || record->missing.count)
        return;
    jv seen = jv_object();
    FOR_EACH (struct check, check, record->checks) {
        struct check_tally *tally = find_tally(step->name, check->name, &seen);
        overflowed |= !tally;
        if (!tally)
            continue;
        tally->passed += check->passed;
        add_pair(tally,
                 check->max_score ? (double)check->score / (double)check->max_score : check->passed,
                 (double)(earned - check->score));
        missed[(tally - tallies) / 4] |= !check->passed << (tally - tallies) % 4;
    }
    jv_free(seen);
}

jv checks_count(const struct work *work)
{
    unsigned char missed[MOST_CHECKS / 4] = {0};
    points earned = 0; /* without marks, which only some students may have yet */
    FOR_EACH (struct record, record, work->records)
        earned += record->score;
    if (work->scores.status == SCORED || work->scores.status == UNMARKED)
        FOR_EACH (struct graded_step, step, work->regrade->steps)
            count_step(work, step, earned, missed);
    int digits = (count + 3) / 4;
    for (int i = 0; i < digits; i++)
        missed[i] = "0123456789abcdef"[missed[i]];
    return jv_string_sized((const char *)missed, digits);
}

void checks_describe(jv *lab)
{
    jv summary = jv_array();
    for (const struct check_tally *tally = tallies; tally < tallies + count; tally++) {
        double spread = sqrt(tally->share_squares * tally->rest_squares);
        json_append(&summary,
                    JSON_OBJECT({"step", jv_string(tally->step)}, {"name", jv_string(tally->name)},
                                {"students", jv_number(tally->students)},
                                {"passed", jv_number(tally->passed)},
                                {"mean", jv_number(tally->mean_share)},
                                {"discrimination",
                                 ONLY_IF(spread > 0, jv_number(tally->products / spread))}));
    }
    json_set(lab, "checks", summary);
    json_set(lab, "moreChecks", jv_bool(overflowed));
}
