load helpers
load filters
load machines
load import

setup() {
    PATH=$OPEN/prefix/bin:/usr/bin:/bin
    cd "$BATS_TEST_TMPDIR" || return
}

# by_pytest [OPTION]...: runs test_it.py, which comes from standard input.
by_pytest() {
    put test_it.py
    imported "$@" report.xml -- /usr/bin/python3 -m pytest -q --junitxml=report.xml test_it.py
}

# by_bats [OPTION]...: runs it.bats, whose tests come from standard input as NAME|BODY.
by_bats() {
    sed 's/\(.*\)|\(.*\)/@test "\1" {\n\2\n}/' >it.bats
    imported "$@" -- env -i PATH=/usr/local/bin:/usr/bin:/bin bats --tap it.bats
}

@test "of pytest's tests only those that pass earn, and a failed teardown counts once" {
    by_pytest <<'EOF'
import pytest
@pytest.fixture
def untidy():
    yield
    raise OSError("in teardown")
def test_right(): pass
def test_wrong(): assert 1 + 1 == 3, "bad sum"
def test_skipped(): pytest.skip("later")
@pytest.mark.xfail
def test_known(): assert False
def test_both(untidy): assert False
def test_untidy(untidy): pass
EOF
    earns 2
    is "${#lines[@]}" 6
    has 'bad sum'
    has 'skipped: later'
}

@test "pytest's names take weights, by name, class or pattern" {
    printf '\xef\xbb\xbf# weights\r\n1\ttest_n[* (3 tests)\r\n\r\n3 test_n[0]\r\n' >weights
    printf '%s\n' '4 test_it.TestA.test_same' '2 test_absent' >>weights
    by_pytest --weights weights <<'EOF'
import pytest
@pytest.mark.parametrize("n", range(4))
def test_n(n): assert n < 2
class TestA:
    def test_same(self): pass
class TestB:
    def test_same(self): assert False
EOF
    earns 8
    gives 'select(.name == "test_absent") | .max_score' 2
}

@test "an import error or a sudden exit under pytest is a zero, whatever report lay there" {
    by_pytest --expect 2 <<<'import nonesuch'
    earns 0
    has nonesuch
    put report.xml '<testsuite><testcase name="a"/><testcase name="b"/></testsuite>'
    by_pytest --expect 2 <<<$'import os\ndef test_a(): os._exit(0)'
    earns 0
    has 'the suite left no report that can be read'
}

@test "stopping pytest after the tests that pass gains nothing" {
    for stop in 'raise KeyboardInterrupt' 'pytest.exit("bye", 0)'; do
        suite=$(printf '%s\n' 'import pytest' 'def test_a(): pass' "def test_b(): $stop" \
            'def test_c(): assert False' 'def test_d(): assert False')
        by_pytest --expect 4 <<<"$suite"
        earns 3
        by_pytest <<<"$suite"
        earns 0
    done
}

@test "of bats's tests only those that pass earn, and a # stays in a name" {
    by_bats <<<$'case #1|true\nwrong|echo because; false\nlater|skip'
    earns 4
    gives .name $'case #1\nwrong\nlater'
    has because
    put weights '3 case #1' '1 wrong'
    by_bats --weights weights <<<$'case #1|true\nwrong|false'
    earns 9
}

@test "a bats test with a directive in its name is skipped only if it is" {
    by_bats <<<$'a # skip b|true\nc|skip why\nd # skip e|skip\nf # todo g|false'
    earns 3
    gives .name $'a # skip b\nc\nd # skip e\nf # todo g'
    put weights '3 a # skip b' '1 c'
    imported --weights weights <<<$'1..2\nok 1 a # skip b\nok 2 c # skip why'
    earns 9
}

@test "a suite that runs out of time keeps the tests it reported" {
    imported --timeout 0.2 -- sh -c 'echo 1..3; echo ok; while :; do :; done'
    earns 4
    has 'ran for more than 0.2 s'
}

@test "a suite that fulfils its plan earns in full, whatever its exit status" {
    imported -- sh -c 'echo 1..1; echo ok; exit 3'
    earns 12
}

@test "TAP's directives, YAML, subtests and a last plan are understood" {
    imported <<'EOF'
TAP version 14
# Subtest: parent
    ok 1 - inner
    not ok 2 - other
    1..2
not ok 1 - parent
  ---
  message: ok then
  ...
ok 2 - escaped \# skip
ok 3 # sKiP no tool
not ok 4 # todo soon
1..4
EOF
    earns 3
    gives 'select(.score > 0) | .name' 'escaped # skip'
    has 'message: ok then'
}

@test "tests that are lost, repeated or after a bail-out earn nothing" {
    for report in '1..4\nok 1' '1..4\nok 1\nok 1\nok 1' '1..4\nok 1\nnot ok 2\nok 2' \
        '1..4\nok\nBail out!\nok\nok' '\xef\xbb\xbf1..4\r\nok 3\r\nokay'; do
        imported < <(printf '%b' "$report")
        earns 3
    done
    imported --expect 4 <<<$'1..1\nok'
    earns 3
    imported <<<'1..0 # SKIP all'
    earns 0
    imported --expect 4 </dev/null
    earns 0
}

@test "TAP that ends without a plan earns only against a declared count" {
    imported --expect 4 <<<$'ok\nok'
    earns 6
    imported <<<$'ok\nok'
    earns 0
}

@test "more tests than a pattern declares share its weight" {
    put weights '1 a* (1 test)' '1 b'
    imported --weights weights <<<$'1..4\nok a1\nok a2\nok a3\nok unlisted'
    earns 6
}

@test "Surefire's bare testsuite is read, and tests of one name stay apart" {
    imported --expect 4 <<'EOF'
<?xml version="1.0" encoding="UTF-8"?>
<testsuite name="ATest" tests="99" failures="0">
  <properties><property name="java.version" value="17"/></properties>
  <testcase name="adds" classname="ATest"><system-out><![CDATA[<failure/>]]></system-out></testcase>
  <testcase name="adds" classname="ATest"><system-out>again</system-out></testcase>
  <testcase name="adds" classname="ATest"><failure message="expected:&lt;2&gt;"/></testcase>
  <testcase name="throws" classname="ATest"><error type="E"><![CDATA[at A.java]]></error></testcase>
</testsuite>
EOF
    earns 6
    has 'expected:<2>'
}

@test "whatever student code makes of the report, the step is graded" {
    for evaluate in 'grade-import --expect 2 -- sh main.sh' \
        'grade-run -- sh main.sh | grade-import --expect 2' \
        'grade-run -- sh main.sh >work/r; grade-import --expect 2 work/r'; do
        cd "$BATS_TEST_TMPDIR"
        printf '%s\n' 'STEPS = main' 'main.points = 10' 'main.starts_from = main.sh' \
            "main.evaluate = $evaluate" | put settings
        new_lab <settings
        for program in 'echo junk' 'echo "<testsuite"' 'echo 1..2; echo 1..2' 'echo ok 999999' \
            'printf "not ok \377\0 "; yes | head -n 2000000 | tr -d "\n"' \
            'echo 1..30000; yes not ok | head -n 30000'; do
            put main.sh "$program"
            run -0 make main
            is "$(jq -c '[.status, .score]' eval/main.json)" '["graded",0]'
        done
    done
}

@test "a report that was closed, bloated or made a folder is a zero" {
    visit user
    for program in 'echo 1..0 >r; chmod 0 r' 'truncate -s 100M r' 'mkdir r' true; do
        run -0 --separate-stderr there grade-import --points 12 r -- sh -c "$program"
        earns 0
    done
}

@test "--confine keeps the suite from the files around it" {
    put secret $'1..1\nok'
    mkdir work
    cd work
    imported - -- cat "$BATS_TEST_TMPDIR/secret"
    earns 12
    imported --confine --trust-report --expect 1 -- cat "$BATS_TEST_TMPDIR/secret"
    earns 0
}

@test "in a secret step, neither the tests' names nor their messages show" {
    GRADE_STEP=$(step_with '{"secret": true}') imported -- printf '1..2\nnot ok 1 swordfish\n# marlin\n'
    earns 0
    has 'Hidden test 1' "$output"
    lacks swordfish "$output"
    lacks marlin "$output"
    put weights '3 test[swordfish]' '1 marlin* (2 tests)'
    GRADE_STEP=$(step_with '{"secret": true}') imported --weights weights -- false
    earns 0
    has 'Hidden test 2' "$output"
    lacks swordfish "$output"
    lacks marlin "$output"
}

@test "a malformed report of the instructor's own is a fault, with its line" {
    refuses 'beyond the plan' grade-import --points 1 <<<$'1..1\nok\nok'
    refuses 'line 2' grade-import --points 1 <<<$'<testsuite>\n<a></testsuite>'
    for other in '<html/>' '<?xml version="1.0"?><test-run/>' '{"passes": 1}' 'Ran 3 tests'; do
        refuses 'its format is unknown' grade-import --points 1 <<<"$other"
    done
    { printf '<testsuite' && seq -f ' a%g="1"' 201 && echo '/>'; } >wide.xml
    refuses 'more than 200 attributes' grade-import --points 1 wide.xml
    refuses DOCTYPE grade-import --points 1 <<<'<!DOCTYPE a [<!ENTITY b "c">]><testsuite/>'
    refuses absent grade-import --points 1 absent
}

@test "a mistake in the weights or the count is a fault" {
    for mistake in 'test_a|line 1: expected a weight' 'x a|line 1: the weight' \
        '0 a|no test a weight' '1 a*|how many tests' \
        '1 a\n2 a|line 2: a is listed twice' '\xff\xfe1\0|UTF-16'; do
        printf '%b' "${mistake%|*}" >weights
        refuses "${mistake#*|}" grade-import --points 1 --weights weights </dev/null
    done
    refuses 'whole number' grade-import --points 1 --expect 1.5 </dev/null
    refuses 'at most one of' grade-import --points 1 --expect 1 --weights weights </dev/null
}

@test "tests beyond the declared number do not make a failure cost less" {
    run -0 grade-import --expect 2 --points 4 <<<$'1..4\nnot ok\nok\nok\nok'
    is "$(grade-check --step s --points 4 <<<"$output" | jq .score)" 2
    run -0 grade-import --expect 2 --points 4 <<<$'1..3\nok\nok\nok'
    is "$(grade-check --step s --points 4 <<<"$output" | jq .score)" 4
}

@test "a comment may follow a weight, and a name may still hold a #" {
    put weights '1 a  # easy' '2 b # hard' '3 c # d' '3 e* (2 tests) # many' '0 c'
    imported --weights weights <<<$'1..6\nok 1 a\nok 2 b\nok 3 c # d\nok 4 e1\nok 5 e2\nnot ok 6 c'
    earns 12
}

@test "a parent earns nothing if a subtest was skipped, before it or after it" {
    for group in '    ok 1 - a # SKIP\n    ok 2 - b\n    1..2\nok 1 - group' \
        '    1..0 # SKIP all\nok 1 - group' '    not ok 1 # TODO\nok 1 - group' \
        'ok 1 - group {\n    ok 1 - a # skip\n    1..1\n}'; do
        imported < <(printf '%b' "$group\n    ok 1 - inner\nok 2 - next\n1..2")
        earns 6
        gives 'select(.score > 0) | .name' next
    done
}

@test "what student code prints among TAP lines changes no verdict" {
    for noise in 'debug 3 ' 'here' ' 7 ' '###' 'ok\n' 'not ok\n' 'ok so far\n' 'ok ' '<b>\n' \
        '1..5 is the range\n' '{"a": 1}\n' 'look 2 - x\n' '\377\0'; do
        imported < <(printf '%b' "${noise}\n1..3\n${noise}ok 1 - a\n${noise}not ok 2 - b\n" \
            "${noise}ok 3 - c\n$noise")
        earns 8
        gives 'select(.score == 0) | .name' b
    done
}

@test "several plans add up, and one that is cut short loses only its own tests" {
    imported <<<$'1..3\nok 1\n1..1\nok 1\nok 1\nnot ok 2\n1..2'
    earns 6
    imported --expect 4 <<<$'TAP version 13\nok 1\nTAP version 13\n1..2\nok 1\nok 2'
    earns 9
}

@test "several files or a folder add up, and a file that is named twice counts once" {
    put reports/a.xml '<testsuite><testcase classname="Stack" name="empty"/></testsuite>'
    put reports/b.xml '<testsuite><testcase classname="Queue" name="empty">' \
        '<failure error_type="KeyError" error_msg="1"/></testcase></testsuite>'
    put reports/c.tap 1..1 'ok 1 - c'
    put reports/summary.xml '<summary/>'
    imported reports reports/a.xml
    earns 8
    gives .name $'Stack.empty\nQueue.empty\nc'
    has 'KeyError: 1'
    mkdir none
    refuses 'none holds no report' grade-import --points 1 none
}

@test "in COMMAND's folder, an old report is removed and a broken one costs only its own tests" {
    put reports/old.tap 1..1 ok
    put reports/pom.xml '<project/>'
    put run.sh 'printf "1..1\nok\n" >reports/a.tap' 'echo "<testsuite>" >reports/b.xml'
    imported --expect 4 reports -- sh run.sh
    earns 3
    is "$(ls reports)" $'a.tap\nb.xml\npom.xml'
    imported reports -- sh run.sh
    earns 0
}

@test "a stray byte in XML spoils only itself, and a declared encoding is honoured" {
    imported < <(printf '%b' 'a < b\n<testsuite><testcase name="a"/><testcase name="b">' \
        '<failure message="x\377\1\0&#27;y"/></testcase></testsuite> & more')
    earns 6
    has 'x????#27;y'
    imported < <(printf '%b' '<?xml version="1.0" encoding="ISO-8859-1"?>' \
        '<testsuite><testcase name="\351"/></testsuite>')
    gives .name é
}

@test "on someone else's work, a report that they could write needs --trust-report and a count" {
    put upload/main.sh 'printf "1..1\nok\n"'
    for evaluate in 'grade-import OPTION -- sh main.sh' \
        'grade-run -- sh main.sh >work/r; grade-import OPTION work/r'; do
        cd "$BATS_TEST_TMPDIR"
        printf '%s\n' 'STEPS = main' 'main.points = 10' 'main.starts_from = main.sh' \
            "main.evaluate = ${evaluate/OPTION/\$(trust)}" | put settings
        new_lab <settings
        put main.sh true
        run -2 make FROM="$BATS_TEST_TMPDIR/upload" OUT="$BATS_TEST_TMPDIR/out"
        has 'grade-cases or student(); or accept that with --trust-report'
        run -2 make FROM="$BATS_TEST_TMPDIR/upload" OUT="$BATS_TEST_TMPDIR/out" trust=--trust-report
        has 'with --expect or --weights. This one has 1'
        run -0 make FROM="$BATS_TEST_TMPDIR/upload" OUT="$BATS_TEST_TMPDIR/out" \
            trust='--trust-report --expect 1'
        has 'TOTAL 10/10'
    done
    imported --trust-report -- sh "$BATS_TEST_TMPDIR/upload/main.sh"
    gives '.tags[]' trusted-report
}
