# `lab plan` checks the lab, and answers with the variables that bin/lib/lab/plan.h lists. Each line
# ends in ";$.", since $(shell) joins lines. Every later helper reads the lab from its manifest.

$(eval $(subst ;$$.,$(mg_newline),$(shell $(mg_helpers)lab plan $(if $(mg_dry),--dry-run) $(mg_lab))))
ifndef mg_manifest
# Nothing can tell now whether the zip is outdated.
$(if $(mg_dry)$(mg_overridden),,$(if $(wildcard eval/.prepare),$(shell rm -f submission/submission.zip)))
$(error Nothing was run)
endif

# It is named by its digest, so it is missing when a setting has changed.
$(mg_manifest_file):
	$(mg_quiet)$(mg_helpers)lab manifest $(mg_lab)

# For a recipe, which make expands when it has read every line.
mg_as_read := $(foreach v,$(call mg_settings_among,$(.VARIABLES)),<$v=$(value $v)>)
mg_refuse_late_settings = $(foreach v,$(call mg_settings_among,$(.VARIABLES)),$(if \
  $(findstring <$v=$(value $v)>,$(mg_as_read)),,$(error \
  $v is set after the include of lab.mk, too late to count. Move it above that line)))

# Keys that plan found current share one check, unless each step's rules must succeed or fail alone.
mg_whole_lab := $(and $(filter .zip,$(mg_current)),$(if $(filter-out submit,$(mg_goals))$(findstring \
  k,$(mg_flags)),,yes))
mg_current := $(if $(mg_whole_lab)$(mg_dry),$(mg_current))
