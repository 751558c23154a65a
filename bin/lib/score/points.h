/* Scores, as exact thousandths of a point. */
#pragma once

#include "base/base.h"

typedef int64_t points;

#define POINT 1000
#define MOST_POINTS 1000000
#define NO_SCORE INT64_MIN

/* To the nearest thousandth. */
points points_round(double number);

/* Towards zero, so that another tool's 9.9999 does not become 10. */
points points_truncate(double number);

/* A number of points that a person wrote; dies naming WHAT unless it is from 0 to MOST_POINTS. */
double points_number(const char *string, const char *what);

/* The same, and a whole number of thousandths. */
points points_parse(const char *string, const char *what);

/* OPTION if it was given, or else GRADE_POINTS. */
points points_to_share(const char *option);

/* FRACTION, clamped to 0..1, of WHOLE. Rounds down, so that only 1 gives full marks. */
points points_fraction(points whole, double fraction);

/* Shares WHOLE out by weight: count every weight, then take each one's share, in points. The shares
 * are whole thousandths that add up exactly, unless one would then be worth nothing. */
struct split {
    points whole;
    double total_weight, least_weight, weight_so_far;
};
void split_count(struct split *split, double weight);
double split_next(struct split *split, double weight);

char *points_text(points value); /* "7", "2.5" */
jv points_json(points value);

/* A member that must be a finite number of sane size; dies naming WHERE. */
points points_need(jv object, const char *key, const char *where);
