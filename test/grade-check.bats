load helpers
load filters

# tally POINTS [OPTION]...
tally() {
    grade-check --step s --points "$@"
}

# repeat COUNT LINE
repeat() {
    yes "$2" | head -n "$1"
}

@test "check lines become a record, with notes only on the checks that fall short" {
    { check Count 4 4 unseen; check Range 1.5 3 'too big'; echo '{"note": "hello"}'; } >checks
    run -0 tally 7 <checks
    gives '[.format, .step, .title, .status, .score, .max_score]' '[1,"s","s","graded",5.5,7]'
    gives '[.checks[].note, .notes[]]' '[null,"too big","hello"]'
}

@test "other lines are a log on standard error" {
    { echo compiling; echo '{"debug": 1}'; check Works 0 1; } >checks
    run -0 --separate-stderr tally 1 <checks
    gives '[.status, .score]' '["graded",0]'
    is "${stderr-}" $'compiling\n{"debug": 1}'
}

@test "a byte-order mark, CRLF and a missing last newline change nothing" {
    printf '\xef\xbb\xbf%s\r\n%s' "$(check A 1 1)" "$(check B 0 1 no)" >saved
    run -0 tally 2 <saved
    is "$output" "$({ check A 1 1; check B 0 1 no; } | tally 2)"
}

@test "ten tenths make exactly 1, and three thirds make a whole" {
    run -0 tally 1 < <(repeat 10 "$(check Tenth 0.1 0.1)")
    has '"score": 1,'
    run -0 tally 10 < <(repeat 3 "$(check Third 3.3333333333333335 3.3333333333333335)")
    gives '[.score, .checks[].score]' '[10,3.333,3.334,3.333]'
}

@test "nothing rounds up to full marks" {
    run -0 tally 1 < <(check Nearly 0.9999 1)
    gives .score 0.999
    run -0 tally 1 < <(check Miss 0 0.0001; repeat 9999 "$(check Hit 0.0001 0.0001)")
    gives '[.score, .checks[0].max_score]' '[0.999,0.001]'
    gives '[.checks[].max_score * 1000] | add' 1000
}

@test "checks that do not add up give an error record that names both numbers" {
    run -2 --separate-stderr tally 10 < <(check Works 8 8)
    gives '[.status, .score, .max_score]' '["error",0,10]'
    has 'points = 10, but its checks total 8' "${stderr-}"
    run -2 tally 10 </dev/null
    has 'total 0 (standard input, 0 lines)'
}

@test "extra credit counts beyond the maximum" {
    run -0 tally 10 --extra 2 < <(check Works 10 10; check Bonus 2 2)
    gives '[.score, .max_score]' '[12,10]'
}

@test "a score that is not a number within its range is refused by line" {
    for score in NaN Infinity -Infinity 1e999 -0.5 1.0001 '"1"' null true; do
        run -2 --separate-stderr tally 2 < <(check Fine 1 1; check Odd "$score" 1)
        gives '[.status, .score]' '["error",0]'
        has 'standard input, line 2: ' "${stderr-}"
    done
}

@test "a truncated or wrong-shaped line is refused by line" {
    for line in '{"name": "A", "sco' '{"name": "A"}' '{"score": 1, "max_score": 1}' '{"note": 1}' \
        '{"note": "a"} {"note": "b"}' '{"leaderboard": "L"}' \
        '{"leaderboard": "L", "value": 1, "order": "up"}'; do
        run -2 tally 1 < <(check Fine 1 1; echo "$line")
        has 'standard input, line 2: '
    done
}

@test "a check worth nothing fails by its note or by saying so" {
    { check A 0 0; check B 0 0 why; check C 0 0 | jq -c '.passed = false'; } >checks
    run -0 tally 0 <checks
    gives '[.checks[].passed]' '[true,false,false]'
}

@test "invalid UTF-8, NULs and terminal escapes become readable text" {
    check Works 0 1 $'\xff'' a\u0000b \u001b[31mred\u001b[0m\r\nend' | tally 1 >s.json
    iconv -f UTF-8 -t UTF-8 s.json >/dev/null
    is "$(jq -r '.checks[0].note' s.json)" $'\xef\xbf\xbd a\\x00b red\nend'
}

@test "a long note keeps its head and its tail" {
    run -0 tally 1 < <(check Works 0 1 "first $(repeat 50000 é | tr -d '\n') last")
    gives '.checks[0].note | test("^first é+\n.* bytes left out .*\né+ last$")' true
    ((${#output} < 20000))
}

@test "a gigabyte of log takes little memory and keeps its head and tail" {
    { echo first; head -c 1000000000 /dev/zero; echo last; check Works 1 1; } |
        command time -o peak -f %M grade-check --step s --points 1 >s.json 2>log
    is "$(jq .score s.json)" 1
    is "$(head -n 1 log) $(tail -c 5 log)" 'first last'
    (($(<peak) < 50000))
}

@test "a flood of malformed lines takes little memory" {
    run -2 command time -qo peak -f %M grade-check --step s --points 1 < <(repeat 1000000 '{"x')
    has 'line 1: it is not valid JSON'
    (($(<peak) < 50000))
}

@test "a title comes through unchanged" {
    title="Ada's \"café\", \$\$ & 100% \\n"
    run -0 tally 0 --title "$title" </dev/null
    gives .title "$title"
}

@test "the record names the SHA-256 of each input, a folder's files included" {
    put 'my model.py' one
    put src/a.c two
    run -0 tally 0 --input 'my model.py' --input src </dev/null
    gives '.inputs | to_entries[] | "\(.value)  \(.key)"' "$(sha256sum 'my model.py' src/a.c)"
    refuses 'cannot read absent.py' tally 0 --input absent.py </dev/null
}

@test "a checker learns its points, and may exit 1" {
    # shellcheck disable=SC2016 # The checker expands it.
    run -0 tally 2 --extra 0.5 -- sh -c 'grade-assert fraction 1 "$GRADE_POINTS" All; exit 1'
    gives '[.status, .score]' '["graded",2.5]'
}

@test "a checker that crashes earns an error record, whatever it printed" {
    check Works 1 1 >checks
    for ending in 'exit 2' 'kill -KILL $$'; do
        run -2 --separate-stderr tally 1 -- sh -c "cat checks; $ending"
        gives '[.status, .score, .checks]' '["error",0,[]]'
    done
}

@test "a missing tool is a fault even when the checker scores it" {
    run -2 --separate-stderr tally 1 -- \
        sh -c 'grade-assert attempt 0 A -- no-such-simulator 2>log; grade-assert zero 1 Runs no'
    gives '.status, .reason' $'error\nno-such-simulator is not installed, or is not on PATH'
}

@test "when time runs out, the checks so far count and the rest is 0" {
    check Early 1 1 >checks
    run -0 tally 3 --timeout 0.3 -- sh -c 'cat checks; while :; do :; done'
    gives '[.status, .score, .checks[].max_score]' '["graded",1,1,2]'
    has 'timed out'
}

# shellcheck disable=SC2016 # The checker's shell expands it.
@test "the checker gets its own copy of the step's facts, which is removed afterwards" {
    put facts/step '{"memory": 64, "deadline": 50, "reads": ["/opt", [47, 255]]}'
    GRADE_STEP=$PWD/facts/step run -0 tally 0 -- sh -c 'cp "$GRADE_STEP" seen'
    is "$(jq -c '[.memory, .seconds, .reads, (.streams | length)]' seen)" '[64,25,["/opt",[47,255]],2]'
    is "$(ls -A facts)" step
}

@test "the step's deadline ends a checker that only waits" {
    GRADE_STEP=$(step_with '{"deadline": 0.3}') run -0 tally 1 -- sleep 60
    gives '[.score, .cut_short]' '[0,true]'
}

@test "the step's folders are cut from notes" {
    GRADE_WORK=$PWD/work run -0 tally 1 -- grade-assert zero 1 Runs "$PWD/work/a.c, $PWD/b.c"
    gives '.checks[0].note' 'a.c, b.c'
}

@test "--log takes the log, and makes no file for an empty one" {
    run -0 --separate-stderr tally 0 --log quiet -- true
    [ ! -e quiet ]
    run -0 --separate-stderr tally 0 --log loud -- echo hello
    is "$(cat loud)/$stderr" hello/
}

# shellcheck disable=SC2016 # The checker's shell expands these.
@test "a shell command is on no command line, and in no environment that it passes on" {
    run -0 tally 0 -- sh -c 'ps -ww -o args= -p $$ -p $PPID >seen; echo "${GRADE_SCRIPT-}" >>seen # swordfish'
    has grade-check "$(cat seen)"
    lacks '# swordfish' "$(cat seen)"
}

@test "a mistake in the options is named" {
    refuses '--step and --points are required' grade-check --step s
    refuses '--points must be a number' tally ten
    refuses '--points must be a number' tally -1
    refuses 'more than three decimals' tally 0.0005
    refuses 'from standard input, or from a command' tally 1 checks.txt
}
