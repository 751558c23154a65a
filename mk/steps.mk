# The graph of steps. Each record is always considered, and its recipe expands to nothing when the
# record is current. Make expands a recipe only after its prerequisites have finished, so that
# judgement sees their final bytes.

mg_plan := $(shell $(mg_helpers)lab-plan $(mg_lab))
ifeq ($(filter sound,$(mg_plan)),)
# Nothing can tell now whether the zip is outdated.
$(if $(mg_dry)$(mg_overridden),,$(shell rm -f submission/submission.zip))
$(error Nothing was run)
endif
mg_planned = $(patsubst $1/%,%,$(filter $1/%,$(mg_plan)))
mg_records := $(patsubst %,eval/%.json,$(call mg_planned,run))
mg_needs := $(sort $(foreach s,$(STEPS),$(call mg_planned,needs/$s)))

# For a recipe, which make expands when it has read every line.
mg_as_read := $(foreach v,$(call mg_settings_among,$(.VARIABLES)),<$v=$(value $v)>)
mg_refuse_late_settings = $(foreach v,$(call mg_settings_among,$(.VARIABLES)),$(if \
  $(findstring <$v=$(value $v)>,$(mg_as_read)),,$(error \
  $v is set after the include of lab.mk, too late to count. Move it above that line)))

mg_all_current :=
mg_is_current = $(if $(mg_forced),,$(or $(mg_all_current),$(shell \
  $(mg_helpers)lab-current $1 $(mg_lab))))
# $(call mg_unless_current,OPTIONS,COMMAND)
mg_unless_current = $(if $(call mg_is_current,$1),,$2)

.PHONY: mg-prepare mg-records $(mg_records) $(STEPS) $(STEPS:%=try-%)

mg-prepare:
	$(mg_refuse_late_settings)
ifneq ($(filter FROM,$(mg_overridden)),)
	$(mg_quiet)$(mg_bin)grade-unpack --lab $(mg_lab)
else ifeq ($(filter prepared,$(mg_plan)),)
	$(mg_quiet)$(mg_helpers)lab-prepare $(mg_lab)
else ifeq ($(or $(MAKECMDGOALS),submit) $(filter zipped,$(mg_plan)),submit zipped)
# The zip was current a moment ago. If it still is once the lab's own rules have had their turn,
# that one answer serves for every step.
	$(eval mg_all_current := $(call mg_is_current,))
mg-prepare: $(mg_needs)
endif

mg-records: mg-prepare $(mg_records)

$(mg_records): eval/%.json: mg-prepare
	$(call mg_unless_current,--step $*,$(mg_quiet)$(mg_bin)grade-check --step $* --lab $(mg_lab))

$(STEPS): %: mg-prepare
	$(mg_quiet)$(mg_helpers)lab-grades --step $* $(mg_lab)

$(STEPS:%=try-%): try-%: mg-prepare
	$(mg_quiet)$(mg_helpers)lab-try --step $* $(mg_lab)

define mg_edges
$1: $(filter eval/$1.json,$(mg_records))
eval/$1.json try-$1: $(call mg_planned,needs/$1) \
  $(patsubst %,eval/%.json,$(call mg_planned,after/$1))
endef
$(foreach s,$(STEPS),$(eval $(call mg_edges,$s)))

# A file that no rule builds is for grade-check to miss, since it can name the setting.
$(mg_needs):
