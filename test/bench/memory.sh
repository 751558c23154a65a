#!/bin/bash
# The peak memory of each filter on the records and files of a graded lab.
solved_lab prng
make autograder >/dev/null
unzip -q submission/submission.zip -d upload
jq -c '.checks[]' eval/pyeval.json >check-lines

filter() {
    peak_memory "$1" 8 "$@"
}

filter grade-assert fraction 0.5 10 "Half right"
filter grade-check --step pyeval --points 10 --input prng_eval.py <check-lines
filter grade-merge eval/{pysim,pyeval,svsim}.json
filter grade-show eval/{pysim,pyeval,svsim}.json
peak_memory "grade-show --format junit" 8 grade-show --format junit eval/{pysim,pyeval,svsim}.json
filter grade-bundle -o again.zip upload/*
filter check-required-files autograder_build/autograder_config.xml upload
filter grade-config --mk
filter grade-run -- true
