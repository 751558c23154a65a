# The goals that staff type, and the two that the autograder's scripts call on the server.

.PHONY: handout autograder regrade selftest mg-serve mg-prove mg-answers mg-autograded
.PHONY: mg-handout mg-autograder mg-selftest mg-record mg-recorded

# A step may have this name.
mg_record := $(filter-out $(STEPS),record)
.PHONY: $(mg_record)

# $(call mg_proof,NAME,FACTS,SETTINGS): grades solution/, and fails unless it gets full marks.
mg_proofs = $(mg_out)eval/.proof/$(shell uname -n)
mg_proof = $(if $(wildcard solution/),$(if $(mg_dry),,+)$(mg_quiet)$(mg_helpers)lab-author solution \
  $(mg_proofs)/solution $(mg_manifest) && $(MAKE_COMMAND) -f $(firstword $(mg_makefiles)) mg-prove \
  FROM=$(mg_proofs)/solution OUT=$(mg_proofs)/$1 mg_facts='--keep-going --own-work $2' $3)

# These share their folders, so each runs whole in a make of its own, one at a time.
handout autograder selftest $(mg_record): $(mg_manifest_file)
	$(mg_refuse_late_settings)
	+$(mg_quiet)$(if $(mg_dry),,exec $(mg_helpers)lab-author turn $(mg_manifest) -- )$(mg_self) mg-$@

mg-handout mg-autograder: mg-%: $(mg_manifest_file) $(mg_needs)
	$(mg_quiet)$(mg_helpers)lab-author withdraw $* $(mg_manifest)
	$(if $(filter handout,$*),$(call mg_proof,students,--for-handout,CONFINE=no),$(call \
	  mg_proof,server,--as-server))
	$(mg_quiet)$(mg_helpers)lab-author $* $(if $(filter handout,$*),$(mg_proofs)/students) $(mg_manifest)

mg-record: $(mg_manifest_file)
	$(mg_quiet)$(mg_helpers)lab-author record $(mg_manifest)
	$(if $(mg_dry),,+)$(mg_quiet)$(MAKE_COMMAND) -f $(firstword $(mg_makefiles)) mg-recorded \
	  FROM=$(mg_out)eval/.record/solution OUT=$(mg_out)eval/.record/graded \
	  mg_facts='--keep-going --own-work --recording'

mg-recorded: $(mg_manifest_file)
	+$(mg_quiet)$(mg_self) -k mg-records || :
	$(mg_quiet)$(mg_helpers)lab-author recorded \
	  $(if $(and $(filter OVERWRITE,$(mg_overridden)),$(filter yes,$(OVERWRITE))),yes,no) $(mg_manifest)

regrade:
	$(if $(filter local slurm,$(mg_engine)),,$(error ENGINE must be local or slurm, not "$(ENGINE)"))
	+$(mg_quiet)$(mg_self) mg-regrade mg_facts=--regrade

mg-serve:
	+$(mg_quiet)$(call mg_despite_faults,mg-results,--as-server --began $(mg_began) \
	  --metadata $(mg_metadata) --results $(mg_results),mg_config=../autograder_config.xml)

mg-prove: $(mg_manifest_file)
	+$(mg_quiet)$(mg_self) -k mg-records \
	  mg_facts='$(or $(mg_facts),--keep-going --as-server --began $(mg_began))' || :
	$(mg_quiet)$(mg_helpers)lab-author proof $(mg_manifest)

ifneq ($(filter mg-selftest,$(mg_goals)),)
mg_trials := $(addprefix mg-trial-,$(shell $(mg_helpers)lab-author trials $(mg_lab)))
$(if $(mg_trials),,$(error Nothing was run))
mg_selftest := $(mg_out)eval/.selftest
.PHONY: $(mg_trials)

mg-answers: $(mg_manifest_file) $(mg_needs)
	$(mg_quiet)$(mg_helpers)lab-author answers $(mg_manifest)

# A trial that breaks a step is reported at the end, with all the others.
$(mg_trials): mg-trial-%: mg-answers
	+$(mg_quiet)$(mg_self) -k $(if $(filter solution,$*),bundle,mg-records) mg_facts=--keep-going \
	  FROM=$(mg_selftest)/answers/$* OUT=$(mg_selftest)/graded/$* \
	  >$(if $(mg_dry),/dev/null,$(mg_selftest)/$*.log) 2>&1 || :

mg-autograded: mg-trial-solution
	$(mg_quiet)$(mg_helpers)lab-author server $(mg_manifest)
	$(mg_quiet)MAKEFLAGS=$(if $(filter CONFINE,$(mg_overridden)),CONFINE=$(CONFINE)) \
	  PYTHON=$(call mg_shell_quote,$(PYTHON)) AUTOGRADER_ROOT=$(mg_selftest)/server \
	  $(mg_selftest)/server/source/run_autograder >$(mg_selftest)/server.log 2>&1 || :

mg-selftest: $(mg_trials) mg-autograded
	$(mg_quiet)$(mg_helpers)lab-author selftest $(mg_manifest)
endif
