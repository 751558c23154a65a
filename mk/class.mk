# A whole class: pipeline.mk once for each student whose results have lost their key, and then the
# class's own products. Only students' keys, which are letters, digits and dashes, reach make.

mg_class = $(mg_helpers)lab-class $1 $(mg_manifest)
mg_slurm := sh $(mg_home)share/slurm/submit.sh $(mg_out)
export SHARD_SIZE SHARD_CPUS
.PHONY: mg-regrade mg-open mg-graded mg-similar mg-queue
.PRECIOUS: $(mg_out)class/roster.json

mg-regrade: $(mg_out)grades.csv $(mg_out)report.html
	$(mg_quiet)$(call mg_class,verdict)

$(mg_out)grades.csv: mg-graded
	$(mg_quiet)$(call mg_class,book) -- grade-book $(mg_out)

# A comparison that fails costs only its part of the report.
mg-similar: mg-graded
	$(mg_quiet)$(mg_helpers)lab-similar compare $(mg_manifest) $(if $(mg_forced),--again) || \
	  rm -f $(mg_out)similar.json

$(mg_out)report.html: mg-similar
	$(mg_quiet)$(mg_bin)grade-report -o $@ $(mg_out)

# A bare -j sets no limit, and a class is large enough to need one.
mg_unlimited = $(if $(filter --jobserver% -j1,$(MFLAGS)),,$(findstring j,$(filter-out --% -I%,$(filter -%,$(MFLAGS)))))
mg_engine_local = $(MAKE_COMMAND) $(if $(mg_unlimited),-j$(shell nproc 2>/dev/null || getconf _NPROCESSORS_ONLN))
mg_engine_slurm = $(mg_slurm) $1 $(MAKE_COMMAND)
# $(call mg_pass,NAME): grades those who are due. The + shares make's job slots.
mg_pass = $(if $(mg_dry),,+)$(mg_quiet)$(call mg_class,queue) $1 $(if $(mg_forced),--again) -- \
  $(call mg_engine_$(mg_engine),$1) -f $(firstword $(mg_makefiles)) mg-queue mg_queue=$1

mg-graded: $(mg_out)class/roster.json
	$(call mg_pass,first)
	$(if $(filter slurm,$(mg_engine)),$(call mg_pass,unfinished)$(mg_newline)$(call mg_pass,unfinished))
	$(call mg_pass,alone)
	$(mg_quiet)$(call mg_class,close)

$(mg_out)class/roster.json: mg-open
	$(mg_quiet)$(mg_bin)grade-split -o $(@D) $(mg_split_arguments) -- $(call mg_shell_quote,$(value CLASS))

$(mg_needs):
mg-open: $(mg_manifest_file) $(mg_needs)
	$(mg_refuse_late_settings)
	$(call mg_proof,server,--as-server)
	$(mg_quiet)$(call mg_class,open)
	$(if $(filter slurm,$(mg_engine)),$(mg_quiet)$(mg_slurm))

ifeq ($(mg_goals),mg-queue)
ifeq ($(mg_queue),alone)
.NOTPARALLEL:
endif
# Shard I of N takes every Nth student.
mg_students := $(addprefix mg-student-,$(shell \
  awk 'NR % $(or $(mg_shards),1) == $(or $(mg_shard),0)' <$(mg_out)queue))
.PHONY: $(mg_students)
mg-queue: $(mg_students) ; @:

# A shard's machine need not have the tools of the one that sent it.
ifdef mg_shards
.PHONY: mg-shard-proved
$(mg_students): mg-shard-proved
mg-shard-proved:
	$(call mg_proof,server,--as-server)
endif

# Whatever becomes of one student is in their results, or in their having none.
$(mg_students): mg-student-%: $(mg_manifest_file)
	+$(mg_quiet)$(MAKE) -k -f $(mg_manifest_file).mk -f $(mg_home)mk/pipeline.mk mg-records mg-results \
	  mg_manifest='$(mg_manifest) --student $*' mg_helpers='$(mg_helpers)' mg_quiet=$(mg_quiet) \
	  mg_out=$(mg_out)graded/$*/ mg_results=$(mg_out)graded/$*/results.json \
	  >$(mg_out)graded/$*/make.log 2>&1; $(call mg_class,progress) $(mg_queue) $* || :
endif
