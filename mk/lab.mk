# The last line of every lab's Makefile includes this file. share/doc/lab.md is its manual, and
# pipeline.mk is the grading itself. It keeps to GNU make 3.81, and its names start with mg_ or mg-.

mg_makefiles := $(filter-out $(lastword $(MAKEFILE_LIST)),$(MAKEFILE_LIST))
mg_home := $(patsubst %mk/lab.mk,%,$(lastword $(MAKEFILE_LIST)))
mg_goals := $(or $(MAKECMDGOALS),submit)
# Options for `lab plan` that say why this make was started. Only our own recipes give any.
mg_facts :=

ifeq ($(wildcard $(mg_home)mk/programs.mk),)
$(error make cannot use a space in the path of lab.mk. Include it by a relative path or a link)
endif

MAKEFLAGS += -r --no-print-directory
.SUFFIXES:
# What a lab's own rule left half made would pass for an input next time.
.DELETE_ON_ERROR:
.DEFAULT_GOAL := submit

ifeq ($(origin mg_inspecting),command line)
include $(mg_home)mk/settings.mk $(mg_home)mk/inspect.mk
else

# A handout or an autograder pins the settings that its own folder could not tell it.
mg_copy :=
mg_derived :=
include $(wildcard .makegrade/copy.mk)
include $(mg_home)mk/programs.mk $(mg_home)mk/settings.mk

# These goals read the settings for themselves, or start make again with other facts.
mg_manifest :=
ifneq ($(filter-out grades help clean regrade mg-serve,$(mg_goals)),)
include $(mg_home)mk/plan.mk
include $(mg_home)mk/$(if $(filter --regrade,$(mg_facts)),class,pipeline).mk
endif

include $(mg_home)mk/submit.mk $(mg_home)mk/author.mk

# `make -j clean submit` means one and then the other.
ifneq ($(filter grades clean,$(mg_goals)),)
.NOTPARALLEL:
endif
endif
