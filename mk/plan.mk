# `lab plan` checks the lab and writes its manifest, which every later helper reads. It answers with
# the variables that bin/lib/lab/plan.h lists, each line ending in ";$." since $(shell) joins lines.

$(eval $(subst ;$$.,$(mg_newline),$(shell $(mg_helpers)lab plan $(if $(mg_dry),--dry-run) $(mg_lab))))
ifndef mg_manifest
# Nothing can tell now whether the zip is outdated.
$(if $(mg_dry)$(mg_facts)$(mg_overridden),,$(shell rm -f submission/submission.zip))
$(error Nothing was run)
endif

# A file that no rule builds is reported by the step that misses it, which can name the setting.
$(mg_needs):

# For a recipe, which make expands when it has read every line.
mg_as_read := $(foreach v,$(call mg_settings_among,$(.VARIABLES)),<$v=$(value $v)>)
mg_refuse_late_settings = $(foreach v,$(call mg_settings_among,$(.VARIABLES)),$(if \
  $(findstring <$v=$(value $v)>,$(mg_as_read)),,$(error \
  $v is set after the include of lab.mk, too late to count. Move it above that line)))

# Keys that plan found current share one check, unless each step's rules must succeed or fail alone.
mg_whole_lab := $(and $(filter .zip,$(mg_current)),$(if $(filter-out submit,$(mg_goals))$(findstring \
  k,$(mg_flags)),,yes))
mg_current := $(if $(mg_whole_lab)$(mg_dry),$(mg_current))
