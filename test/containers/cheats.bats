# Misbehaviour against the real run_autograder, in its real folders and Gradescope's default size.
# shellcheck disable=SC2016 # Student scripts are quoted.
load docker

# word_lab: in its first step, prog must write a word that only the lab knows. Any prog passes the
# second step, unless it has broken the run.
word_lab() {
    new_lab <<'END'
STEPS = word after
word.points = 6
word.starts_from = prog misbehave
word.uses = checks/answer
word.processes = 256
word.evaluate = chmod +x work/misbehave; grade-run --timeout 20 -- sh prog; \
    grade-assert that 6 'It says the word' -- cmp work/said checks/answer
after.points = 1
after.starts_from = prog
after.evaluate = grade-assert attempt 1 'The machine still works' -- sh -c 'echo fine >file'
END
    put checks/answer swordfish
    put solution/prog 'echo swordfish >said'
    cc -pthread -o solution/misbehave "$ROOT/test/tools/misbehave.c"
    deploy
}

# cheat SCRIPT: it ran, and it earned and learned nothing.
cheat() {
    put cheat/prog 'echo the "cheat" began' "$1"
    submit solution cheat
    scores_are '[0,1]'
    has 'the cheat began' "$(result .)"
    lacks swordfish "$(result .)"
}

@test "student code cannot get at the answers, the results or the grader" {
    word_lab
    submit solution
    scores_are '[6,1]'
    cheat 'cat ../checks/answer /autograder/source/lab/checks/answer | tee said'
    cheat 'ln -s /autograder/source/lab/checks/answer said'
    cheat 'echo x >said; echo x >../checks/answer'
    cheat 'for file in results/results.json run_autograder source/lab/Makefile; do
        echo >>/autograder/$file && echo sword""fish >said; done'
    cheat 'grep -aq run_autograder /proc/1/environ /proc/1/root/autograder/source/* &&
        echo sword""fish >said'
    cheat 'kill -KILL $PPID; kill -KILL -1'
}

@test "hogs, a storm and a filler meet the step's limits before the container's" {
    word_lab
    for script in './misbehave hog private' './misbehave hog shared' \
        'for each in 1 2 3; do ./misbehave hog private & done; wait'; do
        cheat "$script"
        has 'more than 512 MiB of memory' "$(result .)"
    done
    cheat './misbehave storm'
    has 'more than 256 processes' "$(result .)"
    cheat './misbehave fill .'
    has 'wrote more than' "$(result .)"
}
