#include "checkers/compare/unordered.h"
#include "checkers/compare/describe.h"

#include <sodium.h>
#include <stdint.h>

struct wanted {
    uint64_t hash;
    uint32_t number; /* of its line */
    uint32_t taken;  /* in the first of equal hashes: how many of them were found */
};

/* The key is random, so no output can be crafted to collide. Leaves the line's last piece. */
static uint64_t hash_line(struct lines *lines)
{
    static unsigned char key[crypto_shorthash_KEYBYTES];
    static struct text folded;
    uint64_t hash = 0;
    if (!folded.data)
        crypto_shorthash_keygen(key);
    do {
        folded.size = 0;
        text_add(&folded, (const char *)&hash, sizeof hash);
        line_fold(lines->how, lines->line, &folded);
        crypto_shorthash((unsigned char *)&hash, (const unsigned char *)folded.data, folded.size,
                         key);
    } while (lines->continues && lines_next(lines));
    return hash;
}

static int in_order(const void *a, const void *b)
{
    const struct wanted *first = a, *second = b;
    if (first->hash != second->hash)
        return first->hash < second->hash ? -1 : 1;
    return first->number < second->number ? -1 : 1;
}

static bool take(struct wanted *all, size_t count, uint64_t hash)
{
    size_t low = 0, high = count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        *(all[middle].hash < hash ? &low : &high) = middle + (all[middle].hash < hash);
    }
    if (low == count || low + all[low].taken == count || all[low + all[low].taken].hash != hash)
        return false;
    all[low].taken++;
    return true;
}

static const char *first_missing(const struct lines *expected, const struct wanted *all,
                                 size_t count)
{
    uint32_t number = UINT32_MAX;
    for (size_t i = 0, first = 0; i < count; i++) {
        first = all[i].hash == all[first].hash ? first : i;
        if (i - first >= all[first].taken && all[i].number < number)
            number = all[i].number;
    }
    if (!is_file(expected->source.path ? expected->source.path : ""))
        return format("expected line %u is missing", number);
    struct lines again = {expected->how, expected->source};
    lines_open(&again);
    while (lines_next(&again) && again.number < number)
        continue;
    const char *words = format("a line is missing\nexpected: %s", describe_line(again.line, 0));
    lines_close(&again);
    return words;
}

struct verdict compare_unordered(struct lines *expected, struct lines *actual)
{
    struct text table = text_of("");
    struct verdict verdict = {0};
    size_t given = 0, found = 0;
    while (lines_next(expected))
        if (expected->line.size)
            text_add(
                &table,
                (const char *)&(struct wanted){hash_line(expected), (uint32_t)expected->number},
                sizeof(struct wanted));
    struct wanted *all = (void *)table.data;
    size_t count = table.size / sizeof *all;
    qsort(all, count, sizeof *all, in_order);
    while (lines_next(actual)) {
        if (!actual->line.size)
            continue;
        given++;
        if (take(all, count, hash_line(actual)))
            found++;
        else if (!verdict.difference)
            verdict.difference = format("line %ld is not expected, or not so often\nactual:   %s",
                                        actual->number, describe_line(actual->line, 0));
    }
    if (found < count)
        verdict.difference =
            format("%s%s%s", verdict.difference ? verdict.difference : "",
                   verdict.difference ? "\n" : "", first_missing(expected, all, count));
    verdict.fraction =
        verdict.difference ? (double)found / (double)(given > count ? given : count) : 1;
    text_free(&table);
    return verdict;
}
