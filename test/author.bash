# What the suites of selftest and handout share.
# shellcheck disable=SC2016 # Make or the checker expands these.

ANSWER='echo $((number + number)) | tr -d " "'

# marked_lab [SETTING]...: double.sh doubles a number, for 4 points.
marked_lab() {
    new_lab < <(printf '%s\n' 'STEPS = open' 'open.points = 4' 'open.starts_from = double.sh' \
        'open.evaluate = sh checks/open.sh' "$@")
    put solution/double.sh 'number=$1' '# BEGIN SOLUTION' "$ANSWER" '# STUB: echo todo' \
        '# END SOLUTION'
    put checks/open.sh "$(doubles 2 4 3 two)" "$(doubles -3 -6 1 negative)"
}

# doubles NUMBER RESULT POINTS NAME: a checker's line.
doubles() {
    echo "grade-run -- sh double.sh $1 >out; grade-assert that $3 $4 -- grep -qx -e $2 out"
}

# secret_steps_lab [SETTING]...: the same, with 5 hidden points and 1 that is shown later.
secret_steps_lab() {
    marked_lab 'STEPS += secret later' 'secret.points = 5' 'secret.starts_from = double.sh' \
        'secret.evaluate = sh hidden/tangerine.sh' 'later.points = 1' \
        'later.starts_from = double.sh' 'later.visibility = after_due_date' \
        'later.uses = checks/later.txt' 'later.evaluate = sh checks/later.sh' "$@"
    put hidden/tangerine.sh "$(doubles 86753091 173506182 5 large)"
    put checks/later.sh "$(doubles 4321 8642 1 later)"
    put checks/later.txt 8642
}
