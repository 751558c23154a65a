# What only secret steps use never reaches a handout's makefiles, and all the rest still works.
# shellcheck disable=SC2016 # Make or the checker expands these.
load helpers
load lab

# two_steps: a lab with an open step and a secret one. Its further lines come from standard input.
two_steps() {
    cd "$(mktemp -dp "$BATS_TEST_TMPDIR")" || return
    new_lab < <(printf '%s\n' 'STEPS = open' 'open.points = 1' 'open.starts_from = a.txt' \
        'open.evaluate = sh checks/check.sh' && cat)
    put checks/check.sh "$(scores_if 'grep -q right work/a.txt')"
    put hidden/check.sh "$(scores_if 'grep -q right work/a.txt') # \$KEY"
    put solution/a.txt right
    put partial/a.txt TODO
}

EXAM=$'STEPS += exam\nexam.points = 2\nexam.starts_from = a.txt'

# censored TOTAL [ARGUMENT]...: the handout lacks the secret, and gives right work that total.
censored() {
    run -0 make handout "${@:2}"
    run -1 grep --exclude-dir=carried -rn '31[0-9][0-9][0-9]\|313' handout --exclude-dir=handouts --exclude={templates,digests}
    cp -R handout ../student && cp solution/a.txt ../student
    run -0 make -C ../student
    has "graded on the server"
    has "TOTAL $1"
}

@test "a variable that only a secret step uses is left out, however it is set" {
    local lines
    for lines in 'ANSWER = 31337' 'ANSWER := $(shell expr 31330 + 7)' $'ANSWER = 313\nANSWER += 31337' \
        $'A = 313\nB = 37\nANSWER = $A$(B)' $'define ANSWER\n31337\nendef' 'override ANSWER ?= 31337' \
        $'ANSWER = 1 \\\n  31337' '$(eval ANSWER = 31337)' $'key_exam = 31337\nANSWER = $(key_$(lastword $(STEPS)))' \
        $'ifeq (a,b)\n\tANSWER = 31338\nelse\n\tANSWER = 31337\nendif' $'# It is 31337.\nCC = cc # 31337' \
        $'SEED = 31337\nexport KEY = $(SEED)' $'exam.uses = seed\nseed:\n\techo 31337 >$@' \
        $'exam.uses = seed\nseed: N = 31337\ns%ed: ; echo $(N) 31338 >$@' \
        $'MODE = 31337\nifeq ($(MODE),31338)\nANSWER = 1\nelse ifeq ($(MODE),31337)\nANSWER = 2\nendif' \
        $'debug:\n\tsh hidden/check.sh 31337'; do
        echo "$lines"
        two_steps <<<"$EXAM"$'\nexam.evaluate = sh hidden/check.sh $(ANSWER)\n'"$lines"
        censored 1/3
    done
}

@test "so is one in an included file, or on the command line" {
    two_steps <<<"$EXAM"$'\ninclude parts/exam.mk'
    put parts/exam.mk 'ANSWER = 31337' 'exam.evaluate = sh hidden/check.sh $(ANSWER) $(MORE)'
    censored 1/3 MORE=31338 'exam.reads=/31339'
}

@test "open steps that were written in one line with a secret one keep their settings" {
    two_steps <<'END'
define step
STEPS += $1
$1.title = The $1 one
$1.points = $2
$1.starts_from = a.txt
$1.evaluate = $$(PYTHON) -c pass; sh $3/check.sh $4
endef
$(eval $(call step,easy,4,checks,7) $(mg_newline))
ARGUMENTS = 8 31337
$(foreach s,hard exam,$(eval $(call step,$s,8,$(if $(filter exam,$s),hidden,checks),$(word \
  $(if $(filter exam,$s),2,1),$(ARGUMENTS)))))
END
    censored 13/21
    has "The exam one"
    has 'hard.evaluate = $(PYTHON) -c pass; sh checks/check.sh 8' "$(<handout/.makegrade/copy.mk)"
}

@test "shared variables, other systems' branches and students' own targets stay as written" {
    two_steps <<END
$EXAM
WORD = shared
export MODE = loud
ifeq (\$(shell uname),Plan9)
CC = 8c
endif
exam.evaluate = sh hidden/check.sh \$(WORD) 31337
exam.try = cat a.txt
open.evaluate = test \$\$MODE = loud && ./helper && sh checks/check.sh \$(WORD)
helper: checks/helper.c
	\$(CC) -o \$@ \$<
hello:
	@echo '#' hello \$(WORD)
open.uses = helper checks/helper.c
END
    put checks/helper.c 'int main(void) { return 0; }'
    censored 1/3
    has 'CC = 8c' "$(<handout/Makefile)"
    run -0 make -s -C ../student hello try-exam
    is "$output" $'# hello shared\nright'
}

@test "a rule that students need, and that holds a secret, is refused" {
    two_steps <<END
$EXAM
NUMBERS = 1 31337
exam.evaluate = sh hidden/check.sh \$(lastword \$(NUMBERS))
open.uses = first
first: ; echo \$(firstword \$(NUMBERS)) >\$@
END
    run -2 make handout
    has "Give the secret steps variables and rules of their own"
}

@test "a lab without secrets hands its makefile out as it is" {
    two_steps <<<'# A comment for students.'
    run -0 make handout
    has '# A comment for students.' "$(<handout/Makefile)"
}

@test "a rule goes with a variable that it uses, so that it never runs as another command" {
    two_steps <<END
$EXAM
BUILD = 31337
BUILDER = mason
OBJECTS = \${BUILD}/objects
exam.evaluate = sh hidden/check.sh \$(BUILD)
tidy:
	@echo removing \$(OBJECTS)
hint:
	@echo \$(BUILDER)
advice:
	@echo Test your solution, it may be wrong
END
    run -0 make handout
    has 'the handout loses the rule with `@echo removing $(OBJECTS)`'
    censored 1/3
    run -2 make -C ../student tidy
    has "No rule to make target"
    run -0 make -s -C ../student hint advice
    is "$output" $'mason\nTest your solution, it may be wrong'
}

@test "a conditional on a variable that has gone keeps the branch that it took" {
    two_steps <<END
$EXAM
MODE = 31337
exam.evaluate = sh hidden/check.sh \$(MODE)
hello:
ifndef MODE
	@echo unset
else ifeq (\$(MODE),31337)
	@echo taken
else
	@echo other
endif
END
    censored 1/3
    run -0 make -s -C ../student hello
    is "$output" taken
}
