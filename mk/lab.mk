# The last line of every lab's Makefile includes this file. share/doc/lab.md is its manual.
# It keeps to what GNU make 3.81 has, and its own names start with mg_ or mg-.

mg_makefiles := $(filter-out $(lastword $(MAKEFILE_LIST)),$(MAKEFILE_LIST))
mg_home := $(patsubst %mk/lab.mk,%,$(lastword $(MAKEFILE_LIST)))

MAKEFLAGS += -r --no-print-directory
.SUFFIXES:
.DEFAULT_GOAL := submit

# A handout or an autograder pins the settings that its own folder could not tell it.
mg_copy :=
include $(wildcard .makegrade/copy.mk)

include $(mg_home)mk/programs.mk
include $(mg_home)mk/settings.mk

.PHONY: grades help clean
grades help clean:
	$(mg_quiet)$(mg_helpers)lab-$@ $(mg_lab)

# Those three need no graph, and stay quick.
ifneq ($(filter-out grades help clean,$(or $(MAKECMDGOALS),submit)),)
include $(mg_home)mk/steps.mk
include $(mg_home)mk/submit.mk
endif

ifneq ($(filter autograder mg-serve mg-prove,$(MAKECMDGOALS)),)
include $(mg_home)mk/autograder.mk
endif
