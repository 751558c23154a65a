/* What differs between HDL simulators: their command lines, and how they say that a run failed. */
#pragma once

#include "run/student.h"

/* In the student's folder, for the time of one simulation. */
#define SIM_FOLDER ".grade-sim"

/* For modules that state none. The simulators' own defaults differ. */
#define SIM_TIMESCALE "1ns/1ps"

/* Paths are relative to the student's folder. */
struct design {
    const char *top;
    struct list sources, include_folders;
    struct list defines;  /* NAME or NAME=VALUE */
    struct list plusargs; /* each with its + */
};

struct commands {
    struct list compile; /* whose warnings are worth showing */
    struct list link;    /* if any; what it prints matters only when it fails */
    struct list simulate;
};

struct simulator {
    const char *name;
    const char *tools, *how_to_install; /* the programs that it needs, and how to get them */
    const char *failure;                /* a pattern for what $error, $fatal and $stop print */
    const char *epilogue; /* a pattern for what it adds to every clean run, if anything */
    const char *litter;   /* the names that it leaves outside SIM_FOLDER */
    bool builds_slowly;   /* it makes machine code, with more than one case's time and memory */

    /* May write to SIM_FOLDER. Dies if this machine's version will not do. */
    struct commands (*prepare)(struct student *student, const struct design *design);
};

extern const struct simulator icarus, verilator, xsim;

/* Adds each of VALUES to ARGV after OPTION: as a word of its own if OPTION ends in a space. */
void add_options(struct list *argv, const char *option, struct list values);
