# The programs that a lab's rules compile, which each student's make builds for itself.
# shellcheck disable=SC2016 # Make or the checker expands these.
load helpers
load lab
load author

# The step passes if checks/judge does.
judge_lab() {
    marked_lab 'open.evaluate = grade-assert that 4 judged -- checks/judge' \
        'checks/judge: checks/judge.c ; cc -o $@ $<'
    put checks/judge.c 'int main(void) { return 0; }'
}

@test "a program goes as the sources and their headers, and is built where it runs" {
    judge_lab
    put checks/judge.c '#include "verdict.h"' 'int main(void) { return VERDICT; }'
    put checks/verdict.h '#define VERDICT 0'
    put checks/answers.txt 42
    run -0 make handout
    is "$(cd handout/checks && echo *)" 'judge.c verdict.h'
    cp solution/double.sh handout
    run -0 make -C handout
    has 'TOTAL 4/4'
}

@test "no handout is made with a program that students could not build" {
    judge_lab
    put checks/judge.c '#include "../support/verdict.h"' 'int main(void) { return VERDICT; }'
    put support/verdict.h '#define VERDICT 0'
    run -2 make handout
    has 'students could not build checks/judge'
    has 'support/verdict.h: No such file'
    [ ! -e handout.zip ]
    run -0 make handout open.uses=support/verdict.h
    run -0 make handout PUBLISH=checks/judge
    cp solution/double.sh handout
    run -0 make -C handout
    has 'TOTAL 4/4'
}

@test "a corrected handout's source is compiled again, though its time is the old one" {
    judge_lab
    run -0 make handout
    unzip -q handout.zip -d ../student
    cp solution/double.sh ../student
    run -0 make -C ../student
    put checks/judge.c '#include <stdio.h>' 'int main(void) { return puts("corrected") < 0; }'
    run -0 make handout
    unzip -qo handout.zip -d ../student
    run -0 make -C ../student
    is "$(../student/checks/judge)" corrected
}
