# Finds the programs from lab.mk's own place. A checkout builds them on first use.

ifneq ($(wildcard $(addsuffix ../../libexec/makegrade,$(filter %/share/makegrade/,$(mg_home)))),)
mg_prefix := $(mg_home)../../
else
mg_prefix := $(mg_home)build/
# Two labs may be the first user at once.
mg_build = echo 'Building makegrade...' >&2 && \
  MAKEFLAGS= MFLAGS= $(if $(wildcard /usr/bin/flock),flock $(mg_home)Makefile) \
  $(MAKE_COMMAND) -s -j4 -C $(or $(mg_home),.) >&2

ifeq ($(wildcard $(mg_prefix)built.mk),)
ifneq ($(shell $(mg_build) && echo built),built)
$(error makegrade could not be built. Run `make setup` in $(abspath $(mg_home)))
endif
endif

# An update of the checkout touches these folders. Make then remakes this file and starts again.
include $(mg_prefix)built.mk
# Not in the middle of grading, though, and not merely for -B.
ifndef mg_facts
$(mg_prefix)built.mk: $(addprefix $(mg_home),$(mg_source_folders)) \
  $(if $(filter handout,$(mg_goals)),$(wildcard $(addprefix $(mg_home),$(mg_carried_files))))
	@$(if $(mg_forced),:,$(mg_build))
endif
endif

mg_bin := $(mg_prefix)bin/
mg_helpers := $(mg_prefix)libexec/makegrade/
# A handout's programs are scripts that call a loader. Calling it from here saves a shell each time.
include $(wildcard $(mg_helpers)helpers.mk)
mg_quiet := $(if $(filter 1,$(V)),,@)
