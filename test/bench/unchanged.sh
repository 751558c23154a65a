#!/bin/bash
# What a student waits for when nothing has changed, against a make with nothing to read.
echo 'all:' >empty.mk
solved_lab prng

ratio "make submit / empty make -r" 7.4 "make -r -f ../empty.mk" "make submit"
ratio "make grades / empty make -r" 4 "make -r -f ../empty.mk" "make grades"
