# A whole class: each student is this same lab with another FROM and OUT, and make is the scheduler.
# Only the students' keys, which are letters, digits and dashes, ever reach make or a shell.

ENGINE := $(if $(filter ENGINE,$(mg_variables)),$(strip $(ENGINE)),local)
ifeq ($(filter local slurm,$(ENGINE)),)
$(error ENGINE must be local or slurm, not "$(ENGINE)")
endif
ifeq ($(and $(filter CLASS,$(mg_overridden)),$(value CLASS)),)
$(error Name the download: make -j regrade CLASS=download.zip)
endif

mg_regrade := $(if $(filter -%,$(firstword $(mg_out))),./)$(mg_out)regrade
# $(call mg_in_regrade,/NAME)
mg_in_regrade = $(call mg_shell_quote,$(mg_regrade)$1)
mg_download := $(call mg_shell_quote,$(value CLASS))
mg_class := $(call mg_quote,FROM=$(value CLASS)) $(call mg_quote,OUT=$(mg_regrade)) \
  _role=server $(mg_lab)

# A bare -j sets no limit, and a class is large enough to need one.
mg_unlimited = $(if $(filter --jobserver%,$(MAKEFLAGS)),,$(filter -j,$(MAKEFLAGS))$(findstring \
  j,$(mg_flags)))
mg_jobs = $(if $(mg_unlimited),-j$(shell nproc 2>/dev/null || getconf _NPROCESSORS_ONLN))

# The lab's own rules have had their turn, and under -B lab-class has dropped the records. Students
# graded side by side must not repeat either.
mg_settled = $(mg_again) $(addprefix -o ,$(mg_needs) $(mg_prefix)built.mk) mg_forced=

# $(call mg_run_pass,PASS): grades those whom lab-queue picks. The + shares make's job slots.
mg_run_pass = $(if $(mg_dry),,+)$(mg_quiet)$(mg_helpers)lab-queue $(call mg_in_regrade,) $1 -- \
  $(call mg_make_$(ENGINE),$1) $(mg_settled) mg-queue mg_pass=$1
mg_make_local = $(call mg_shell_quote,$(MAKE_COMMAND)) $(mg_jobs)
mg_make_slurm = sh $(mg_home)share/slurm/submit.sh $(call mg_in_regrade,) $1 \
  $(call mg_shell_quote,$(MAKE_COMMAND))

.PHONY: regrade mg-queue

regrade: $(mg_needs)
	$(mg_refuse_late_settings)
	$(mg_quiet)test -e $(mg_download) || \
	  { printf 'CLASS: there is no folder or zip named %s\n' $(mg_download) >&2; exit 2; }
	$(mg_quiet)$(mg_helpers)lab-class --open $(mg_class)
	$(mg_quiet)$(mg_helpers)lab-queue $(call mg_in_regrade,)
ifeq ($(ENGINE),slurm)
	$(mg_quiet)sh $(mg_home)share/slurm/submit.sh $(call mg_in_regrade,)
endif
	$(mg_quiet)$(mg_bin)grade-split -o $(call mg_in_regrade,/class) -- $(mg_download)
	$(mg_quiet)$(mg_helpers)lab-class $(mg_class)
	$(call mg_run_pass,first)
ifeq ($(ENGINE),slurm)
	$(call mg_run_pass,unfinished)
	$(call mg_run_pass,unfinished)
endif
	$(call mg_run_pass,alone)
	$(mg_quiet)$(mg_helpers)lab-class --close $(mg_class)
	$(mg_quiet)$(mg_helpers)lab-wrap-up $(call mg_in_regrade,)
	$(mg_quiet)$(mg_bin)grade-book -o $(call mg_in_regrade,/grades.csv) $(call mg_in_regrade,)
	$(mg_quiet)$(mg_bin)grade-report -o $(call mg_in_regrade,/report.html) $(call mg_in_regrade,)
	$(mg_quiet)$(mg_helpers)lab-wrap-up --verdict $(call mg_in_regrade,)

ifneq ($(filter mg-queue,$(MAKECMDGOALS)),)
ifeq ($(mg_pass),alone)
.NOTPARALLEL:
endif

# Shard I of N takes every Nth student.
mg_students := $(addprefix mg-student-,$(shell \
  awk 'NR % $(or $(mg_shards),1) == $(or $(mg_shard),0)' <$(call mg_in_regrade,/queue)))
.PHONY: $(mg_students)

mg-queue: $(mg_students)
	@:

mg_theirs = $(mg_regrade)/graded/$*
mg_receipt = $(call mg_shell_quote,$(mg_theirs)/eval/.upload.json)
# grade-check judges freshness itself, so lab-current need not be asked first.
mg_grade_student = $(MAKE) $(mg_settled) -k mg-records mg_role=server mg_regrading=yes \
  mg_is_current= FROM=$(call mg_in_regrade,/class/$*) OUT=$(call mg_shell_quote,$(mg_theirs))
mg_merge_student = $(mg_bin)grade-merge --lab $(call mg_quote,FROM=$(mg_regrade)/class/$*) \
  $(call mg_quote,OUT=$(mg_theirs)) _role=server DAILY_LIMIT= \
  $(call mg_quote,_metadata=$(mg_theirs)/metadata.json) \
  $(call mg_quote,_results=$(mg_theirs)/results.json) $(mg_lab)

# Whatever becomes of one student is in their results, or in their having none. Without a new
# receipt the upload was not unpacked, and the records may be those of an earlier one.
$(mg_students): mg-student-%:
	+$(mg_quiet){ { test ! -e $(mg_receipt) || rm $(mg_receipt); } && \
	  { $(mg_grade_student); test $$? -le 2; } && test -e $(mg_receipt) && $(mg_merge_student); \
	  } >$(call mg_shell_quote,$(mg_theirs)/make.log) 2>&1; \
	  $(mg_helpers)lab-tick $(call mg_in_regrade,) $(mg_pass) $* $$? || :
endif
