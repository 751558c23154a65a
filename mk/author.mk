# For a lab's author: the students' copy, and the lab's proof against its own answers.

.PHONY: handout selftest mg-answers mg-autograded

handout: $(mg_needs)
	$(mg_refuse_late_settings)
	$(mg_quiet)$(mg_helpers)lab-handout $(mg_lab)

ifneq ($(filter selftest,$(MAKECMDGOALS)),)
mg_trials := $(addprefix mg-trial-,$(shell $(mg_helpers)lab-trials $(mg_lab)))
ifeq ($(mg_trials),)
$(error Nothing was run)
endif
.PHONY: $(mg_trials)

# $(call mg_in_selftest,NAME)
mg_in_selftest = $(call mg_shell_quote,$(mg_out)eval/.selftest/$1)

mg-answers: $(mg_needs)
	$(mg_refuse_late_settings)
	$(mg_quiet)$(mg_helpers)lab-trials --answers $(mg_lab)

# A trial that breaks a step is for lab-selftest to report, with all the others.
$(mg_trials): mg-trial-%: mg-answers
	$(mg_quiet)$(MAKE) $(mg_again) -k $(if $(filter solution,$*),bundle,mg-records) mg_role=selftest \
	  FROM=$(call mg_in_selftest,answers/$*) OUT=$(call mg_in_selftest,graded/$*) \
	  >$(if $(mg_dry),/dev/null,$(call mg_in_selftest,$*.log)) 2>&1 || :

mg-autograded: mg-trial-solution
	$(mg_quiet)test -f $(call mg_in_selftest,graded/solution/submission/submission.zip) || \
	  { cat $(call mg_in_selftest,solution.log) >&2; exit 2; }
	$(mg_quiet)$(mg_helpers)lab-autograder $(call mg_quote,OUT=$(mg_out)eval/.selftest) $(mg_lab) >/dev/null
	$(mg_quiet)$(mg_helpers)lab-trials --server $(mg_lab)
	$(mg_quiet)MAKEFLAGS=$(if $(filter CONFINE,$(mg_overridden)),CONFINE=$(CONFINE)) \
	  PYTHON=$(call mg_shell_quote,$(PYTHON)) AUTOGRADER_ROOT=$(call mg_in_selftest,server) \
	  $(call mg_in_selftest,server/source/run_autograder) >$(call mg_in_selftest,server.log) 2>&1 || :

selftest: $(mg_trials) mg-autograded
	$(mg_quiet)$(mg_helpers)lab-selftest $(mg_lab)
endif
