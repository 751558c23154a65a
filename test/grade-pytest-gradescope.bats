#!/usr/bin/env bats
# grade-pytest with the real gradescope-utils.
load pytest

setup_file() {
    install_pypi
}

# suite: a TestCase's methods, from standard input.
suite() {
    {
        echo 'import subprocess, unittest, model'
        echo 'from gradescope_utils.autograder_utils.decorators import *'
        echo 'from gradescope_utils.autograder_utils.files import check_submitted_files'
        echo 'class T(unittest.TestCase):'
        sed 's/^/    /'
    } | tests
}

@test "weights, partial credit, numbers, tags and the leaderboard reach the results" {
    pytest_lab
    suite <<'PY'
@weight(1)
@number("1.1")
@tags("easy", "sums")
def test_a(self):
    """One is one

    and no more."""
    self.assertEqual(model.N, 1)
@partial_credit(4)
def test_b(self, set_score=None):
    set_score(3)
    self.fail("nearly")
@weight(1)
def test_c(self):
    print("Try again")
    self.assertEqual(model.N, 2)
def test_d(self): self.fail()
@leaderboard("Size", "asc")
def test_e(self, set_leaderboard_value=None): set_leaderboard_value(model.N)
PY
    model <<<'N = 1'
    grade
    results=../out/submission/submitted_results.json
    is "$(jq -c '[.tests[] | [.score, .max_score, .status]]' "$results")" \
        '[[2,2,"passed"],[6,8,"failed"],[0,2,"failed"],[0,0,"failed"]]'
    is "$(jq -c '.tests[0] | [.number, .tags]' "$results")" '["1.1",["easy","sums"]]'
    is "$(jq -cS .leaderboard "$results")" '[{"name":"Size","order":"asc","value":1}]'
    is "$(record '.checks[0].name')" 'One is one'
    is "$(note T.test_c)" $'1 != 2\nTry again'
}

@test "student code cannot carry the input of a hidden test into a message that is shown" {
    pytest_lab
    suite <<'PY'
@visibility("hidden")
def test_a(self): self.assertEqual(model.seen("SESAME"), 0)
@hide_errors("Not yet")
def test_b(self): self.assertEqual(model.seen("SESAME"), 0)
def test_c(self): self.assertEqual(model.seen("open"), 0)
PY
    model <<<$'all = []\ndef seen(word): all.append(word); print(all); return all'
    grade
    is "$(record '[.checks[] | .name, .visibility] | join(" ")')" \
        'T.test_c visible T.test_b visible T.test_a hidden'
    is "$(note T.test_b)" 'Not yet'
    lacks SESAME "$(jq '.tests |= map(select(.visibility == "visible"))' \
        ../out/submission/submitted_results.json)"
}

@test "/autograder/submission is the student's work, and /autograder/source has the lab's files too" {
    pytest_lab
    put checks/data.txt lab
    suite <<'PY'
def test_a(self): self.assertEqual(check_submitted_files(["model.py", "no.py"]), ["no.py"])
def test_b(self): self.assertIn("print", open("/autograder/submission/model.py").read())
def test_c(self): self.assertEqual(open("/autograder/source/checks/data.txt").read(), "lab\n")
def test_d(self):
    self.assertEqual(subprocess.check_output("python3 /autograder/source/model.py", shell=True,
                                             cwd="/autograder/submission"), b"1\n")
PY
    model <<<'print(1)'
    grade
    is "$(scores)" '3 3 3 3'
    is "$(record '[.checks[] | has("visibility")] | any')" false
}

@test "tests that all weigh 0 do not share the points" {
    pytest_lab
    suite <<<$'@weight(0)\ndef test_intro(self): pass'
    model <<<''
    grade 2
    has 'every test has a weight of 0' "$output$(<../out/eval/s/checker.log)"
}
