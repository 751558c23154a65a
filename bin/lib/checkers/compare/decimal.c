#include "checkers/compare/decimal.h"

#include <float.h>

enum { MAX_EXPONENT = 1000000000 };

static const char *after_sign(const char *text)
{
    return text + (*text == '-' || *text == '+');
}

static const char *after_digits(const char *text)
{
    return text + strspn(text, DIGITS);
}

size_t decimal_read(const char *text, struct decimal *number)
{
    const char *first = after_sign(text), *point = after_digits(first);
    const char *last = *point == '.' ? after_digits(point + 1) : point, *end = last;
    if (!isdigit((unsigned char)first[*first == '.']))
        return 0;
    *number = (struct decimal){.negative = *text == '-', .point = point};
    if ((*end == 'e' || *end == 'E') && isdigit((unsigned char)*after_sign(end + 1))) {
        number->exponent = strtol(end + 1, NULL, 10);
        if (number->exponent < -MAX_EXPONENT || number->exponent > MAX_EXPONENT)
            return 0;
        end = after_digits(after_sign(end + 1));
    }
    for (const char *at = first; at < last; at++) {
        if (*at == '0' || at == point)
            continue;
        number->lowest = number->exponent + (point - at) - (at < point);
        if (!number->digits) {
            number->digits = at;
            number->highest = number->lowest;
        }
    }
    return (size_t)(end - text);
}

/* The digit for ten to the POWER, with the number's sign. */
static int digit(const struct decimal *number, long power)
{
    if (!number->digits || power > number->highest || power < number->lowest)
        return 0;
    long place = power - number->exponent;
    return (number->point[-place - (place >= 0)] - '0') * (number->negative ? -1 : 1);
}

/* Subtracts from the left, so that the digits which the two share cost no precision. */
long double decimal_distance(const struct decimal *a, const struct decimal *b)
{
    const struct decimal *one = a->digits ? a : b, *other = b->digits ? b : a;
    long power = one->highest > other->highest ? one->highest : other->highest;
    long lowest = one->lowest < other->lowest ? one->lowest : other->lowest;
    long double gap = 0;
    for (; power >= lowest && fabsl(gap) < 1 / LDBL_EPSILON; power--)
        gap = gap * 10 + (digit(a, power) - digit(b, power));
    return gap == 0 ? 0 : fmaxl(fabsl(gap) * powl(10, (long double)(power + 1)), LDBL_MIN);
}

void decimal_add(struct text *out, const struct decimal *number)
{
    text_put(out, number->negative && number->digits ? "-" : "");
    for (long power = number->highest > 0 ? number->highest : 0;
         power >= 0 || power >= number->lowest; power--) {
        text_put(out, power == -1 ? "." : "");
        text_add(out, &DIGITS[abs(digit(number, power))], 1);
    }
}
