/* The input is a YAML file of a Kattis problem. */
#include "checkers/cases/metadata.h"
#include "fuzz.h"

struct trial {
    struct text content;
    struct comparison how;
};

static void attempt(void *context)
{
    struct trial *trial = context;
    jv metadata = metadata_parse(trial->content, "testdata.yaml");
    assert(json_is(metadata, JV_KIND_OBJECT));
    struct list flags = metadata_words(metadata, "output_validator_flags");
    list_extend(&flags, metadata_words(metadata, "output_validator_args"));
    trial->how = metadata_comparison(flags, "testdata.yaml");
}

static bool accepts(const struct comparison *how, const char *expected, const char *actual)
{
    return !compare(how, (struct source){.content = text_of(expected)},
                    (struct source){.content = text_of(actual)})
                .difference;
}

void examine(struct text input)
{
    struct trial trial = {input};
    if (refuses(attempt, &trial))
        return;
    assert(trial.how.absolute >= 0 && trial.how.relative >= 0);
    assert(accepts(&trial.how, "yes 1.5\n", "yes 1.5\n"));
    assert(!accepts(&trial.how, "yes 1.5\n", "no 1.5\n"));
    assert(accepts(&trial.how, "yes 1.5\n", "yes\n1.5") == !trial.how.gaps_count);
}
