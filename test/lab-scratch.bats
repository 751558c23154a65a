# Steps whose files BUNDLE leaves out.
load helpers
load lab
load author

scratch_lab() {
    marked_lab 'STEPS += play' 'BUNDLE = double.sh' 'play.starts_from = play.sh' \
        'play.consumes = double.sh' 'play.try = grade-run -- sh play.sh' "$@"
    put partial/play.sh 'sh double.sh 21'
}

@test "a scratch file is seeded and can be tried, but is not in the zip" {
    scratch_lab 'open.accepts = *.sh'
    cp solution/double.sh .
    run -0 make try-play
    has 42
    run -0 make
    is "$(zipped)" "double.sh submitted_results.json"
    put play.sh 'echo changed'
    run -0 make verify
    lacks play.sh
    run -0 make play help
    has "play: not graded or handed in"
    lacks "by hand"
}

@test "the server does not ask for a scratch file, and the handout has its template" {
    scratch_lab
    run -0 make -j2 selftest
    run -0 make autograder handout
    lacks play.sh
    cmp partial/play.sh handout/partial/play.sh
    run -1 grep play.sh eval/.selftest/server/results/results.json
}

@test "BUNDLE may not omit a file that a graded or marked step reads" {
    scratch_lab
    run -2 make open.consumes=play.sh
    has "BUNDLE omits play.sh, which the step open reads"
    run -2 make 'STEPS=open play essay' essay.starts_from=essay.md essay.consumes=play.sh \
        'BUNDLE=double.sh essay.md'
    has "BUNDLE omits play.sh, which the step essay reads"
    run -2 make 'play.starts_from=play.sh essay.md' 'BUNDLE=double.sh essay.md'
    has "BUNDLE omits play.sh, which play.starts_from names"
}

@test "outputs of one name are handed in by their folders, or left out" {
    one_step 'a.outputs = results/x/status.json results/y/status.json'
    checker a 'echo x >work/results/x/status.json' 'echo y >work/results/y/status.json' \
        "$(scores_if true)"
    run -0 make BUNDLE=a.txt
    is "$(zipped)" "a.txt submitted_results.json"
    run -0 make 'a.outputs=results/x/ results/y/'
    is "$(zipped)" "a.txt submitted_results.json x/status.json y/status.json"
}
