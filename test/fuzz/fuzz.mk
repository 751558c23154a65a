# Builds the harnesses for run.sh, from the top of the tree, with the Makefile's own flags.
include Makefile

sanitized := clang $(compile_flags) -O1 -g -fsanitize=fuzzer,address,undefined \
  -fno-sanitize-recover=all
# Not every module: the others would take several times as long to compile.
fuzzed := $(wildcard bin/lib/base/*.c bin/lib/checkers/compare/*.c bin/lib/upload/*.c \
  bin/lib/notebook/*.c) \
  $(patsubst %,bin/lib/%.c,\
  score/check score/mark score/points score/record score/tally score/visibility \
  $(addprefix checkers/suite/,suite tap xunit mend libtest gotest gradescope) \
  class/marksheet class/lookup class/table class/identify class/index class/roster-file \
  checkers/calls/objdump checkers/cases/transcript checkers/cases/metadata \
  checkers/env/expand checkers/env/values class/layout \
  platform/platform platform/canvas platform/moodle platform/gradescope-export)

.SECONDARY:
build/fuzz/obj/%.o: %.c test/fuzz/fuzz.mk
	@mkdir -p $(@D)
	$(sanitized) -MMD -MP -c -o $@ $<

build/fuzz/bin/%: $(patsubst %.c,build/fuzz/obj/%.o,test/fuzz/%.c test/fuzz/fuzz.c $(fuzzed))
	@mkdir -p $(@D)
	$(sanitized) -o $@ $^ $(libraries)

-include $(shell find build/fuzz/obj -name '*.d' 2>/dev/null)
