# A whole class: each student is this same lab with another FROM and OUT, and make is the scheduler.
# Only the students' keys, which are letters, digits and dashes, ever reach make or a shell.

ENGINE := $(if $(filter ENGINE,$(mg_variables)),$(strip $(ENGINE)),local)
ifeq ($(filter local slurm,$(ENGINE)),)
$(error ENGINE must be local or slurm, not "$(ENGINE)")
endif
ifeq ($(and $(filter CLASS,$(mg_overridden)),$(value CLASS)),)
$(error Name the download: make -j regrade CLASS=download.zip)
endif

# $(call mg_in_regrade,/NAME)
mg_in_regrade = $(call mg_shell_quote,$(mg_out)regrade$1)
mg_class := $(call mg_quote,FROM=$(value CLASS)) $(call mg_quote,OUT=$(mg_out)regrade) \
  _role=server $(mg_lab)

# A bare -j sets no limit, and a class is large enough to need one.
mg_unlimited = $(if $(filter --jobserver%,$(MAKEFLAGS)),,$(filter -j,$(MAKEFLAGS))$(findstring j,$(mg_flags)))
mg_jobs = $(if $(mg_unlimited),-j$(shell nproc 2>/dev/null || getconf _NPROCESSORS_ONLN))

# $(call mg_pass,PASS): grades those whom lab-queue picks.
mg_pass_local = +$(mg_quiet)$(MAKE) $(mg_again) mg-queue mg_pass=$1 \
  $(if $(filter alone,$1),mg_serial=yes,$(mg_jobs))
mg_pass_slurm = $(mg_quiet)sh $(mg_home)share/slurm/submit.sh $1 $(call mg_in_regrade,) \
  $(call mg_shell_quote,$(MAKE_COMMAND)) $(mg_again)
define mg_run_pass
$(mg_quiet)$(mg_helpers)lab-queue $1 $(call mg_in_regrade,)
$(call mg_pass_$(ENGINE),$1)
endef

.PHONY: regrade mg-queue

regrade: $(mg_needs)
	$(mg_refuse_late_settings)
	$(mg_quiet)$(mg_helpers)lab-class --open $(mg_class)
	$(mg_quiet)$(mg_bin)grade-split -o $(call mg_in_regrade,/class) -- $(call mg_shell_quote,$(value CLASS))
	$(mg_quiet)$(mg_helpers)lab-class $(mg_class)
	$(call mg_run_pass,first)
ifeq ($(ENGINE),slurm)
	$(call mg_run_pass,unfinished)
	$(call mg_run_pass,unfinished)
endif
	$(call mg_run_pass,alone)
	$(mg_quiet)$(mg_helpers)lab-wrap-up $(call mg_in_regrade,)
	$(mg_quiet)$(mg_bin)grade-book -o $(call mg_in_regrade,/grades.csv) $(call mg_in_regrade,)
	$(mg_quiet)$(mg_helpers)lab-wrap-up --verdict $(call mg_in_regrade,)

ifneq ($(filter mg-queue,$(MAKECMDGOALS)),)
ifdef mg_serial
.NOTPARALLEL:
endif

# Shard I of N takes every Nth student.
mg_students := $(addprefix mg-student-,$(if $(mg_dry),,$(shell \
  awk 'NR % $(or $(mg_shards),1) == $(or $(mg_shard),0)' $(call mg_in_regrade,/queue))))
.PHONY: $(mg_students)

mg-queue: $(mg_students)
	@:

# Whatever becomes of one student is in their results, or in their having none.
$(mg_students): mg-student-%:
	$(mg_quiet){ $(MAKE) $(mg_again) -k mg-records mg_role=server mg_regrading=yes \
	  FROM=$(call mg_in_regrade,/class/$*) OUT=$(call mg_in_regrade,/graded/$*); \
	  test $$? -le 2 && $(mg_bin)grade-merge --lab $(call mg_quote,FROM=$(mg_out)regrade/class/$*) \
	  $(call mg_quote,OUT=$(mg_out)regrade/graded/$*) _role=server DAILY_LIMIT= \
	  $(call mg_quote,_metadata=$(mg_out)regrade/graded/$*/metadata.json) \
	  $(call mg_quote,_results=$(mg_out)regrade/graded/$*/results.json) $(mg_lab); \
	  } >$(call mg_in_regrade,/graded/$*/make.log) 2>&1 && \
	  $(mg_helpers)lab-tick $(mg_pass) $(call mg_in_regrade,) $* || :
endif
