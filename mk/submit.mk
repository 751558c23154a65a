# From the records to the results and the zip.

define mg_pack
$(mg_quiet)$(mg_bin)grade-merge --lab $1 $(mg_lab)
$(mg_quiet)$(mg_bin)grade-bundle --lab $1 $(mg_lab)
endef

.PHONY: submit bundle verify mg-submission mg-verify

mg-submission: mg-records
	$(call mg_unless_current,,$(call mg_pack))

submit: mg-submission
	$(mg_quiet)$(mg_helpers)lab-grades --submitted $(mg_lab)

bundle:
	$(mg_quiet)$(MAKE) $(mg_again) -k mg-records mg_role=bundle || :
	$(call mg_pack,_role=bundle)
	$(mg_quiet)$(mg_helpers)lab-grades --submitted $(mg_lab)

mg_out := $(and $(filter OUT,$(mg_overridden)),$(value OUT),$(value OUT)/)
mg_shell_quote = '$(subst ','\'',$1)'
mg_compare :=
mg_zip := $(call mg_shell_quote,$(mg_out)submission/submission.zip)

verify: $(filter submit bundle,$(MAKECMDGOALS))
	$(mg_quiet)test -f $(mg_zip) || \
	  { echo 'There is no zip yet. Run `make submit` first.' >&2; exit 2; }
	$(mg_quiet)test ! -f $(mg_zip) || $(MAKE) $(mg_again) mg-verify mg_role=verify FROM=$(mg_zip) \
	  OUT=$(call mg_shell_quote,$(mg_out)eval/.verify) $(if $(filter FROM,$(mg_overridden)),,mg_compare=--own-zip)

mg-verify:
	$(mg_quiet)$(MAKE) $(mg_again) -k mg-records || :
	$(mg_quiet)$(mg_bin)grade-merge --lab $(mg_lab)
	$(mg_quiet)$(mg_helpers)lab-grades --submitted $(mg_compare) $(mg_lab)
