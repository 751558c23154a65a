/* The input is what a checker printed. */
#include "fuzz.h"
#include "score/tally.h"

#include <stdlib.h>

static struct tally fed(struct text lines, points worth, size_t portion)
{
    struct tally tally = {.record = record_new("step", "Step", worth),
                          .expected = worth,
                          .source = "the input",
                          .log = allocate(sizeof(struct excerpt)),
                          .folders = LIST("/lab/")};
    for (size_t at = 0; at < lines.size; at += portion)
        tally_feed(&tally, lines.data + at, lines.size - at < portion ? lines.size - at : portion);
    return tally;
}

static struct tally finished(struct text lines, points worth, size_t portion)
{
    struct tally tally = fed(lines, worth, portion);
    tally_finish(&tally);
    char *log = excerpt_finish(tally.log);
    assert(is_safe_to_show(log));
    free(log);
    return tally;
}

static void assert_sound(const struct record *record)
{
    points earned = 0, offered = 0;
    bool all_passed = true;
    FOR_EACH (struct check, check, record->checks) {
        assert(check->score >= 0 && check->score <= check->max_score);
        assert(is_safe_to_show(check->name) && is_safe_to_show(check->note));
        earned += check->score;
        offered += check->max_score;
        all_passed &= check->passed || !check->max_score;
    }
    FOR_EACH (char, note, record->notes)
        assert(is_safe_to_show(note));
    assert(is_safe_to_show(record->reason));
    assert(record->score == earned);
    if (record->status == GRADED)
        assert(offered == record->max_score && all_passed == (earned == offered));
    else
        assert(earned == 0 && *record->reason);
    assert(record_from_json(record_to_json(record), "the record")->score == earned);
}

void examine(struct text input)
{
    /* Few inputs would add up to a total that was fixed beforehand. */
    points worth = points_round(finished(input, 0, input.size).offered);
    struct record *whole = finished(input, worth, input.size).record;
    assert_sound(whole);
    assert(json_equal(record_to_json(whole), record_to_json(finished(input, worth, 7).record)));

    struct tally cut = fed(input, worth + POINT, input.size);
    tally_cut(&cut, "timed out");
    assert_sound(cut.record);
    assert(cut.record->score <= worth);
}
