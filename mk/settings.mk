# Gathers the lab's settings into mg_lab, as quoted NAME=VALUE arguments.

define mg_newline


endef
mg_shell_quote = '$(subst ','\'',$1)'
mg_one_line = $(subst $(mg_newline),\n,$(subst \,\\,$1))
mg_quote = $(call mg_shell_quote,$(call mg_one_line,$1))

mg_paths := FROM OUT CONFINE CLASS
mg_settings := STEPS LAB BUNDLE PACKAGES TIME_LIMIT SELF_REPORTED LATE_PENALTY LATE_GRACE \
  DAILY_LIMIT POLICY DUE EXTENSIONS MARKS ROSTER EARLIER CONFIG SHARED PUBLISH STANDALONE \
  DEVCONTAINER
# Exporting a variable expands it, and a folder's name may hold a $.
unexport $(mg_paths)

# Every variable that the lab or the command line set, and those of them from the command line.
mg_origins := $(foreach v,$(filter-out mg_% .% MAKE% GNUMAKE% -% CURDIR SHELL,$(.VARIABLES)),\
  $v=$(origin $v))
mg_from = $(patsubst %=$1,%,$(filter %=$1,$(mg_origins)))
mg_overridden := $(call mg_from,command)
mg_variables := $(call mg_from,file) $(call mg_from,override) $(mg_overridden)

# The system's Python is the server's too, and the only one sure to see Debian's modules. Where
# the lab's modules must have come from elsewhere, the user's own Python has them.
mg_own_modules = $(if $(filter FROM,$(mg_overridden)),,$(wildcard requirements.txt))$(strip \
  $(foreach p,$(filter python3-%,$(PACKAGES)),$(if $(wildcard /usr/share/doc/$p),,$p)))
ifeq ($(origin PYTHON),undefined)
PYTHON := $(or $(if $(mg_own_modules),,$(wildcard /usr/bin/python3)),python3)
endif
SIM ?= icarus
mg_engine := $(if $(filter ENGINE,$(mg_variables)),$(strip $(ENGINE)),local)

# Make 3.81 may put its one-letter flags after a long option, and then with a dash.
mg_flags := $(firstword $(filter-out - --% -I% -O% -j% -l%,$(filter -%,-$(MAKEFLAGS))))
mg_dry := $(findstring n,$(mg_flags))
mg_forced := $(findstring B,$(mg_flags))

mg_settings_among = $(filter $(mg_settings) $(addsuffix .%,$(STEPS)),$1)
mg_lab := $(foreach v,$(sort $(call mg_settings_among,$(mg_variables)) PYTHON SIM),$(call \
  mg_quote,$v=$($v))) \
  $(foreach v,$(filter $(mg_paths),$(mg_overridden)),$(call mg_quote,$v=$(value $v))) \
  $(foreach v,$(filter-out $(mg_paths),$(mg_overridden)),--override $(call mg_quote,$v=$(value $v))) \
  $(foreach v,variables overridden makefiles copy derived,--$v $(call mg_shell_quote,$(strip $(mg_$v)))) \
  --make $(call mg_shell_quote,$(MAKE_COMMAND)) $(mg_facts)
