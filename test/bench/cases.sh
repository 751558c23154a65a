#!/bin/bash
# Compiling a C program and running its cases, confined and through make.
for count in 50 500 5000; do
    cases_lab "lab$count" $count
done
cp -R answer bare
grade() { echo "make -C lab$1 sum FROM=../answer OUT=../out$1"; }
eval "$(grade 50)" | grep 'sum: 10/10' >/dev/null

TURNS=21 ratio "50 cases / a bare C loop" 1.5 "./bare-loop $PWD/lab50/checks 50 $PWD/bare" \
    "$(grade 50)" --runs 3 --prepare "rm -rf out50"
ratio "5,000 cases / 500 cases" 11 "$(grade 500)" "$(grade 5000)" --runs 3 \
    --prepare "rm -rf out500 out5000"
