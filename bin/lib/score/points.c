#include "score/points.h"

/* Binary fractions miss decimal ones by far less than this many thousandths. */
#define SLACK 1e-6

points points_round(double number)
{
    return llround(number * POINT);
}

points points_truncate(double number)
{
    return (points)trunc(number * POINT + copysign(1e-4, number));
}

double points_number(const char *string, const char *what)
{
    double number;
    if (!number_parse(string, &number) || number < 0 || number > MOST_POINTS)
        die("%s must be a number from 0 to %d, not \"%s\"", what, MOST_POINTS, string);
    return number;
}

points points_parse(const char *string, const char *what)
{
    double number = points_number(string, what);
    if (fabs(number * POINT - (double)points_round(number)) > SLACK)
        die("%s has more than three decimals: %s", what, string);
    return points_round(number);
}

points points_to_share(const char *option)
{
    const char *from_step = getenv("GRADE_POINTS");
    if (!option && !from_step)
        die("say how many points to share out with --points N");
    return option ? points_parse(option, "--points") : points_parse(from_step, "GRADE_POINTS");
}

points points_fraction(points whole, double fraction)
{
    if (fraction >= 1)
        return whole;
    if (!(fraction > 0) || whole == 0)
        return 0;
    points part = (points)floor((double)whole * fraction + SLACK);
    return part < whole ? part : whole - 1;
}

void split_count(struct split *split, double weight)
{
    split->total_weight += weight;
    if (weight > 0 && (split->least_weight == 0 || weight < split->least_weight))
        split->least_weight = weight;
}

double split_next(struct split *split, double weight)
{
    if (split->total_weight <= 0)
        return 0;
    double rate = (double)split->whole / split->total_weight, before = split->weight_so_far;
    split->weight_so_far += weight;
    if (rate * split->least_weight < 1)
        return rate * weight / POINT;
    return (round(rate * split->weight_so_far) - round(rate * before)) / POINT;
}

char *points_text(points value)
{
    return format("%.15g", (double)value / POINT);
}

jv points_json(points value)
{
    return jv_number((double)value / POINT);
}

points points_need(jv object, const char *key, const char *where)
{
    double number = jv_number_value(json_need(object, key, JV_KIND_NUMBER, where));
    if (!(fabs(number) <= 1000.0 * MOST_POINTS))
        die("%s: \"%s\" is not a usable number of points", where, key);
    return points_truncate(number);
}
