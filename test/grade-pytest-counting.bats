#!/usr/bin/env bats
# How grade-pytest counts tests, so that student code cannot change what any is worth.
load pytest

@test "a file that student code keeps from loading fails each of its tests, and no other file's" {
    pytest_lab 's.starts_from = model.py other.py'
    tests <<'PY'
import pytest
from model import f, Card
LIMIT = f(1) + 1

@pytest.mark.parametrize("card", [Card(1), Card(2)])
def test_card(card): pass
def test_raises():
    with pytest.raises(Exception): f(None)
PY
    tests test_other <<<$'import other\ndef test_other(): assert other.N == 1'
    model other <<<'N = 1'
    local source why
    while IFS='|' read -r source why; do
        model <<<"$source"
        grade
        is "$(scores)" '0 0 0 3'
        has "$why" "$(note test_raises)"
    done <<'CASES'
Card = int|cannot import name 'f' from 'model'
def f(:|at model.py, line 1
import os; os._exit(0)|ended the program
Card = int; f = print|unsupported operand
CASES
}

@test "a conftest.py that student code breaks costs the tests under it" {
    pytest_lab
    tests conftest <<<$'import pytest\nfrom model import f\n@pytest.fixture\ndef one(): return f()'
    tests <<<$'def test_a(one): assert one == 1\ndef test_b(one): assert one == 2'
    model <<<'def f(): return 1'
    grade
    is "$(scores)" '6 0'
    model <<<'def g(): return 1'
    grade
    is "$(scores)" '0 0'
}

@test "a file that needs real answers to load keeps its share when student code breaks it" {
    pytest_lab
    tests <<<$'import model\na, b = model.pair()\ndef test_a(): pass'
    tests test_other <<<'def test_other(): pass'
    model <<<'def pair(): raise ValueError("no pair")'
    grade
    is "$(scores)" '0 6'
    has 'no pair' "$(note test_a)"
}

@test "student code that supplies a test's cases, or leaves a test out, changes no test's worth" {
    pytest_lab
    tests <<'PY'
import pytest, model
from model import *
@pytest.mark.parametrize("n", CASES)
def test_theirs(n): assert n > 0
@pytest.mark.parametrize("n", [1, 2])
def test_ours(n): assert n == 1
if hasattr(model, "extra"):
    def test_extra(): assert model.extra
PY
    model <<<'CASES, extra = [1, 2, 3, 0], True'
    grade
    is "$(scores)" '0.75 0.75 0.75 0 3 0 3'
    model <<<'CASES = []'
    grade
    is "$(scores)" '0 0 3 0'
    is "$(note test_extra)" 'your code kept this test from being defined'
}

@test "cases that come from the student's files or a program's output change no test's worth" {
    pytest_lab 's.starts_from = model.py numbers' 's.accepts = *.n' 's.consumes = data'
    put data/ours '1 2'
    model <<<''
    local cases
    for cases in 'open("numbers").read().split()' 'os.popen("cat numbers").read().split()' \
        'sorted(path.stem[0] for path in pathlib.Path().glob("*.n"))' \
        'sorted(name[0] for name in os.listdir() if name.endswith(".n"))'; do
        printf '%s\n' 'import os, pathlib, pytest' "@pytest.mark.parametrize('n', $cases)" \
            'def test_theirs(n): assert n == "1"' \
            '@pytest.mark.parametrize("n", open("data/ours").read().split())' \
            'def test_ours(n): assert n == "1"' | tests
        put ../upload/numbers '1 1 1 2'
        touch ../upload/{1a,1b,1c,2}.n
        grade
        is "$(scores)" '1 1 1 0 4 0'
    done
}

@test "a suite that builds, changes folder or reads answers in its hooks keeps a share for each case" {
    pytest_lab 's.consumes = data'
    local name
    for name in data/a data/b checks/cases/c; do put "$name" ''; done
    tests conftest <<'PY'
import json, os
def pytest_sessionstart():
    os.system("touch built")
    os.chmod("built", 0o755)
def pytest_generate_tests(metafunc):
    if "theirs" in metafunc.fixturenames:
        with open("model.py") as file:
            answers = json.load(file)
        metafunc.parametrize("theirs", answers)
PY
    tests <<'PY'
import glob, os, pytest
os.chdir(os.getcwd())
@pytest.mark.parametrize("path", [*glob.glob("checks/cases/*"), *(e.path for e in os.scandir("data"))])
def test_ours(path): assert path in ("data/a", "data/b", "checks/cases/c")
def test_theirs(theirs): assert theirs
PY
    model <<<'[1, 0]'
    grade
    is "$(scores)" '3 3 3 1.5 0'
}

@test "tests that cannot be listed without the student's work need --weights" {
    pytest_lab
    tests <<<$'import model, os\nif model.READY is not True: os._exit(0)\ndef test_a(): pass'
    model <<<'READY = True'
    grade 2
    has 'List them with --weights' "$output$(<../out/eval/s/checker.log)"
    put checks/weights '1 test_a'
    run -0 make FROM=../upload OUT=../out 'options=--weights checks/weights'
    is "$(scores)" 12
}

@test "a build that keeps one file from loading costs only that file's tests" {
    pytest_lab
    tests <<<$'import subprocess\nsubprocess.run(["grep", "-q", "x", "model.py"], check=True)\ndef test_a(): pass'
    tests test_other <<<$'def test_b(): pass\ndef test_c(): pass'
    model <<<'y = 1'
    grade
    is "$(scores)" '0 4 4'
    has 'exit status 1' "$(note test_a)"
}

@test "tests that only student code brings about are a fault without --weights" {
    pytest_lab
    tests <<<$'import model\nfor name in model.NAMES: globals()["test_" + name] = lambda: None'
    model <<<'NAMES = ["free"]'
    grade 2
    has 'student code decides whether the test test_free exists' "$output$(<../out/eval/s/checker.log)"
    tests <<<$'import json\nfor name in json.load(open("model.py")): globals()["test_" + name] = lambda: None'
    model <<<'["listed"]'
    grade 2
    has 'student code decides whether the test test_listed exists' "$output$(<../out/eval/s/checker.log)"
}

@test "a student's data or program that keeps a file from loading is no fault of the lab's" {
    pytest_lab 's.starts_from = model.py config.json'
    local loading
    for loading in 'json.load(open("config.json"))' 'os.system("grep } config.json >found"); assert os.stat("found").st_size'; do
        printf '%s\n' 'import json, os, pytest' "$loading" 'def test_one(): pass' \
            '@pytest.mark.parametrize("n", [1, 2])' 'def test_two(n): assert n == 1' | tests
        model <<<''
        put ../upload/config.json '{}'
        grade
        is "$(scores)" '4 4 0'
        put ../upload/config.json '{'
        grade
        is "$(record '"\(.status) \(.score)"')" 'graded 0'
    done
}
