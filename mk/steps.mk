# The graph of steps. Each record is always considered, and its recipe expands to nothing when the
# record is current. Make expands a recipe only after its prerequisites have finished, so that
# judgement sees their final bytes.

mg_plan := $(shell $(mg_helpers)lab-plan $(mg_lab))
ifeq ($(filter sound,$(mg_plan)),)
$(error Nothing was run)
endif
mg_planned = $(patsubst $1/%,%,$(filter $1/%,$(mg_plan)))
mg_records := $(patsubst %,eval/%.json,$(call mg_planned,run))
mg_needs := $(sort $(foreach s,$(STEPS),$(call mg_planned,needs/$s)))

# $(call mg_unless_current,OPTIONS,COMMAND)
mg_unless_current = $(if $(if $(mg_forced),,$(shell $(mg_helpers)lab-current $1 $(mg_lab))),,$2)

.PHONY: mg-prepare mg-records $(mg_records) $(STEPS) $(STEPS:%=try-%)

mg-prepare:
ifneq ($(filter FROM,$(mg_overridden)),)
	$(mg_quiet)$(mg_bin)grade-unpack --lab $(mg_lab)
else ifeq ($(filter prepared,$(mg_plan)),)
	$(mg_quiet)$(mg_helpers)lab-prepare $(mg_lab)
endif

mg-records: mg-prepare $(mg_records)

$(mg_records): eval/%.json: mg-prepare
	$(call mg_unless_current,--step $*,$(mg_quiet)$(mg_bin)grade-check --step $* --lab $(mg_lab))

$(STEPS): %: mg-prepare
	$(mg_quiet)$(mg_helpers)lab-grades --step $* $(mg_lab)

$(STEPS:%=try-%): try-%: mg-prepare
	$(mg_quiet)$(mg_helpers)lab-try --step $* $(mg_lab)

define mg_edges
$1: eval/$1.json
eval/$1.json try-$1: $(call mg_planned,needs/$1) $(patsubst %,eval/%.json,$(call mg_planned,after/$1))
endef
$(foreach s,$(call mg_planned,run),$(eval $(call mg_edges,$s)))

# A file that no rule builds is for grade-check to miss, since it can name the setting.
$(mg_needs):
