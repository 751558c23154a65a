# Building the autograder, and the two goals that its scripts call on the server.

.PHONY: autograder mg-serve mg-prove

autograder: $(mg_needs)
	$(mg_refuse_late_settings)
	$(mg_quiet)$(mg_helpers)lab-autograder $(mg_lab)

# What is missing is judged step by step; the required-files check puts it in the staff's log.
mg-serve:
	$(mg_quiet)$(MAKE) $(mg_again) -k mg-records || :
	$(mg_quiet)$(mg_bin)check-required-files ../autograder_config.xml \
	  $(call mg_shell_quote,$(mg_out)eval/.upload) || :
	$(mg_quiet)$(mg_bin)grade-merge --lab $(mg_lab)

mg-prove:
	$(mg_quiet)$(MAKE) $(mg_again) -k mg-records || :
	$(mg_quiet)$(mg_helpers)lab-proof $(mg_lab)
