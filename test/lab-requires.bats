# STEP.requires: a step scores 0 unless others have passed.
# shellcheck disable=SC2016 # Make or the checker expands these.
load helpers
load lab

BARRED='this step scores 0 until you pass rule (House rules)'

# guarded_lab [SETTING]...: `a` is worth 10, and comes first, but requires `rule`, which is worth 0.
guarded_lab() {
    one_step 'STEPS += rule' 'a.requires = rule' 'rule.title = House rules' 'rule.points = 0' \
        'rule.starts_from = rule.txt' 'rule.evaluate = sh checks/rule.sh' "$@"
    checker rule "$(scores_if 'grep -q kept work/rule.txt')"
    put rule.txt kept
}

outcome() {
    recorded "$1" '"\(.status) \(.score) \(.checks[0].note // "")"'
}

@test "a required step runs first, also under -j, and one that passes costs nothing" {
    guarded_lab
    run -0 make -j4 a
    ran rule a
    is "$(recorded a .score)" 10
}

@test "a step scores 0 with the reason, and does not run, while a required one fails" {
    guarded_lab 'a.extra = 2'
    put rule.txt broken
    run -0 make
    ran rule
    has "$BARRED"
    has 'TOTAL 0/10'
    is "$(outcome a)" "graded 0 $BARRED"
}

@test "part of a required step's points is not a pass" {
    guarded_lab 'rule.points = 2'
    checker rule 'grade-assert that 1 one -- true' 'grade-assert that 1 two -- false'
    run -0 make
    has 'TOTAL 1/12'
}

@test "a step is graded again when the outcome of a required one changes, and only then" {
    guarded_lab
    run -0 make
    ran rule a
    put rule.txt 'still kept'
    run -0 make
    ran rule
    put rule.txt broken
    run -0 make
    has 'TOTAL 0/10'
    put rule.txt kept
    run -0 make
    has 'TOTAL 10/10'
}

@test "a rule that an untouched template keeps is passed, and one that it breaks is not" {
    guarded_lab
    put partial/rule.txt kept
    run -0 make
    has 'TOTAL 10/10'
    put partial/rule.txt broken
    put rule.txt broken
    run -0 make
    is "$(outcome a)" "graded 0 $BARRED"
    has "✗ (0/0)"
}

@test "an error in a required step is a fault, and not a 0 that was earned" {
    guarded_lab
    checker rule 'exit 3'
    run -2 make
    ran rule
    has 'rule was not graded'
    run -0 make bundle
    has '(0/10) not run'
    lacks "$BARRED"
}

@test "an unknown, hand-graded or circular requirement is refused" {
    guarded_lab 'STEPS += essay' 'essay.starts_from = essay.txt'
    run -2 make a.requires=rules
    has 'a.requires: there is no step named rules'
    run -2 make a.requires=essay
    has 'a.requires: essay is marked by hand'
    run -2 make rule.requires=a
    has 'a.requires: the steps form a cycle, a -> rule -> a'
    run -2 make a.requires=a
    has 'a.requires: the steps form a cycle, a -> a'
    ran
}

@test "a step may require one that is as secret or less, and no other" {
    guarded_lab
    put hidden/key x
    run -2 make rule.visibility=after_due_date
    has 'a.requires: rule is more secret'
    run -2 make rule.uses=hidden/key
    has 'a.requires: rule is more secret'
    run -0 make rule.uses=hidden/key a.visibility=hidden
    is "$(recorded a .score)" 10
}

@test "a required step with a check that is shown later is the lab's fault, even when it passes" {
    guarded_lab
    checker rule "echo '{\"name\":\"x\",\"score\":0,\"max_score\":0,\"visibility\":\"hidden\"}'"
    run -2 make
    has 'it requires rule, which has checks that are shown later than it is'
}

@test "a self-reported score does not count if a step that is run again fails" {
    guarded_lab 'SELF_REPORTED = a'
    run -0 make
    cp submission/submission.zip ../honest.zip
    unzip -q ../honest.zip -d ../forged
    put ../forged/rule.txt broken
    run -0 make FROM=../honest.zip CONFINE=no
    has 'TOTAL 10/10'
    run -0 make FROM=../forged CONFINE=no
    has "$BARRED"
    has 'TOTAL 0/10'
}

@test "a regrade bars each student by their own work" {
    guarded_lab
    put ../class/ada/a.txt right
    put ../class/ada/rule.txt kept
    put ../class/bob/a.txt right
    put ../class/bob/rule.txt broken
    run -0 make -j2 regrade CLASS=../class CONFINE=no
    is "$(jq .score regrade/graded/*{ada,bob}*/results.json | xargs)" '10 0'
}
