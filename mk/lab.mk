# The last line of every lab's Makefile includes this file. share/doc/lab.md is its manual.
# It keeps to what GNU make 3.81 has, and its own names start with mg_ or mg-.

mg_makefiles := $(filter-out $(lastword $(MAKEFILE_LIST)),$(MAKEFILE_LIST))
mg_home := $(patsubst %mk/lab.mk,%,$(lastword $(MAKEFILE_LIST)))

ifeq ($(wildcard $(mg_home)mk/programs.mk),)
$(error make cannot use a space in the path of lab.mk. Include it by a relative path or a link)
endif

MAKEFLAGS += -r --no-print-directory
.SUFFIXES:
# What a lab's own rule left half made would pass for an input next time.
.DELETE_ON_ERROR:
.DEFAULT_GOAL := submit

# A handout or an autograder pins the settings that its own folder could not tell it.
mg_copy :=
include $(wildcard .makegrade/copy.mk)

include $(mg_home)mk/programs.mk
include $(mg_home)mk/settings.mk

.PHONY: grades help clean
grades help clean:
	$(mg_quiet)$(mg_helpers)lab-$@ $(mg_lab)

# `make -j clean submit` means one and then the other. The server runs its secret steps last.
ifneq ($(filter grades clean,$(MAKECMDGOALS))$(filter server,$(mg_role)),)
.NOTPARALLEL:
endif

# Those three need no graph, and stay quick.
ifneq ($(filter-out grades help clean,$(or $(MAKECMDGOALS),submit)),)
include $(mg_home)mk/steps.mk
include $(mg_home)mk/submit.mk
endif

ifneq ($(filter autograder mg-serve mg-prove,$(MAKECMDGOALS)),)
include $(mg_home)mk/autograder.mk
endif

ifneq ($(filter handout selftest,$(MAKECMDGOALS)),)
include $(mg_home)mk/author.mk
endif

ifneq ($(filter regrade mg-queue,$(MAKECMDGOALS)),)
include $(mg_home)mk/regrade.mk
endif
