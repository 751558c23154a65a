# The goals that students type.

mg_self = $(MAKE) -f $(firstword $(mg_makefiles))
# $(call mg_despite_faults,GOAL,FACTS,SETTINGS): grades every step that can be, and then makes GOAL.
mg_despite_faults = $(mg_self) -k mg-records mg_facts='--keep-going $2' $3; \
  $(mg_self) $1 mg_facts='--keep-going $2' $3

.PHONY: submit bundle verify grades help clean mg-shown $(mg_steps) $(mg_steps:%=try-%)

submit: $(mg_zip)
mg-shown: $(mg_results)
submit mg-shown:
	$(mg_quiet)$(call mg_do,show)

bundle:
	+$(mg_quiet)$(call mg_despite_faults,submit)

verify: $(mg_manifest_file) $(filter submit bundle,$(mg_goals))
	$(mg_quiet)test -f $(mg_zip) || { echo 'There is no zip yet. Run `make submit` first.' >&2; exit 2; }
	+$(mg_quiet)test ! -f $(mg_zip) || \
	  { $(call mg_despite_faults,mg-shown,--as-server --own-work,FROM=$(mg_zip) OUT=$(mg_out)eval/.verify); }
	$(mg_quiet)$(call mg_do,compare)

$(foreach s,$(mg_graded),$(eval $s: $(mg_out)eval/$s.json))
$(mg_steps): mg-prepare
	$(mg_quiet)$(call mg_do,show) $@

$(mg_steps:%=try-%): try-%: mg-prepare
	$(mg_quiet)$(call mg_do,try) $*

grades help clean:
	$(mg_quiet)$(mg_helpers)lab$(if $(filter grades,$@),$(if $(filter FROM,$(mg_overridden)),-upload)) $@ $(mg_lab)
