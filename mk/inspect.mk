# Stands in for the rest of lab.mk while make is asked, in a dry run, about the lab's own settings
# and rules. bin/lib/lab/rules.c reads the answer.

.PHONY: mg-settings mg-divider
mg-settings:
	: $@$(strip $(if $(filter yes,$(mg_inspecting)),$(foreach v,$(sort $(mg_also) $(call \
	  mg_settings_among,$(mg_variables))),$(info mg-setting $v=$(call mg_one_line,$($v))))))
mg-divider:
	: $@
