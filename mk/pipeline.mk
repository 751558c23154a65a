# One person's work, from files to zip:
#
#     eval/STEP.key -> eval/STEP.json -> results -> zip
#                      grade-check       grade-merge grade-bundle
#
# A key holds the digests of what its product was made from, and is dated before any product. Its
# rule always runs, and deletes it if a digest has changed. Make then finds the product out of date,
# whatever the clock says. `lab` prepares for each filter, stores what it made, and writes the key.

mg_records := $(mg_graded:%=$(mg_out)eval/%.json)
mg_results := $(mg_out)submission/submitted_results.json
mg_zip := $(mg_out)submission/submission.zip
mg_keys = $(patsubst %,$(mg_out)eval/%.key,$1)
mg_do = $(mg_helpers)lab $1 $(mg_manifest)

# exec leaves no shell behind whose command line would show the checker to student code.
$(mg_records): $(mg_out)eval/%.json: $(mg_out)eval/%.key
	$(mg_quiet)exec $(call mg_do,step) $* $(if $(mg_forced),--again) $(if $(mg_quiet),,--live) -- \
	  grade-check --step $* $(mg_options.$*) --log checker.log -- sh -c $(mg_checker.$*)

$(mg_results): $(call mg_keys,.results) $(if $(mg_keep_going),,$(mg_records))
	$(mg_quiet)$(call mg_do,merge) -- grade-merge $(mg_merge_arguments)

$(mg_zip): $(call mg_keys,.zip) $(mg_results)
	$(mg_quiet)$(call mg_do,pack) -- grade-bundle -o $@ $(mg_results) --tree $(mg_out)eval/.bundle

# A file that no rule builds is reported by the step that misses it, which can name the setting.
$(mg_needs):

# A key is checked once all that it depends on is final.
$(foreach s,$(mg_steps),$(eval $(call mg_keys,$s) try-$s: | $(mg_needs.$s) \
  $(mg_after.$s:%=$(mg_out)eval/%.json)))
$(call mg_keys,.results): | $(if $(mg_keep_going),,$(mg_records))
$(call mg_keys,.zip): | $(mg_results)

$(call mg_keys,$(filter-out $(mg_current),$(mg_graded))): mg-prepare
$(call mg_keys,$(filter-out $(mg_current),$(mg_graded) .results .zip)): $(mg_out)eval/%.key: mg-always
	$(mg_quiet)$(if $(wildcard $@),$(call mg_do,key) $*)

ifndef mg_dry
$(call mg_keys,$(mg_current)): mg-all-keys ;
endif
mg-all-keys: $(mg_manifest_file) $(mg_needs)
	$(mg_refuse_late_settings)
	$(mg_quiet)$(call mg_do,key)

# Before any step, templates are copied up or FROM is unpacked, and an outdated zip is removed.
mg-always: $(mg_manifest_file) $(if $(mg_keep_going),,mg-prepare)
mg-prepare: $(mg_manifest_file)
	$(mg_refuse_late_settings)
	$(mg_quiet)$(if $(mg_from_upload),$(mg_helpers)lab-upload unpack $(mg_manifest) $(if \
	  $(mg_config),-- check-required-files --list $(mg_config) $(mg_out)eval/.upload),$(call mg_do,prepare))

.PHONY: mg-always mg-all-keys mg-prepare mg-records mg-results
mg-records: mg-prepare $(mg_records)
mg-results: $(mg_results)
# A record of an error is worth keeping, and each of these is written whole.
.PRECIOUS: $(mg_records) $(mg_results)

# The server runs its secret steps last.
ifdef mg_as_server
.NOTPARALLEL:
endif
