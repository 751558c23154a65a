#!/bin/bash
# labs/patio through make, against the same checks under check50, which runs them in parallel
# too. It gets the same compiler, and runs the student's tests only once on each program.
venv=$ROOT/build/check50
if [ ! -x "$venv/bin/check50" ]; then
    /usr/bin/python3 -m venv "$venv"
    "$venv/bin/pip" install -q check50==3.5.0
fi

solved_lab patio
mkdir ../checks ../student
cp -R checks/dialogues hidden/faulty ../checks
cp solution/patio.c ../checks/right.c
cp -R solution/. ../student
echo 'check50: true' >../checks/.cs50.yaml
cat >../checks/__init__.py <<'PYTHON'
import re
from pathlib import Path

import check50
import check50.c

HERE = Path(__file__).parent

def talk(path):
    text = path.read_text()
    run = check50.run("./patio")
    for typed in re.findall("<<(.*)>>", text):
        run.stdin(typed)
    run.stdout(text.rpartition(">>\n")[2], regex=False).exit(0)

def run_tests(source):
    check50.c.compile(str(source), exe_name="patio", cc="cc")
    for path in sorted(Path("tests").glob("*.talk")):
        talk(path)

def catch(source):
    try:
        run_tests(source)
    except check50.Failure:
        return
    raise check50.Failure("no test fails")

def add(name, dependency, action, path):
    def check():
        action(path)
    check.__name__ = check.__qualname__ = check.__doc__ = name
    globals()[name] = check50.check(dependency)(check)

@check50.check()
def compiles():
    """compiles, without sqrt or pow"""
    check50.c.compile("patio.c", cc="cc")
    if re.search(r"\b(sqrt|pow)[fl]?\b", check50.run("nm -u patio").stdout()):
        raise check50.Failure("a banned call")

for number, path in enumerate(sorted(HERE.glob("dialogues/*.talk"))):
    add(f"dialogue{number}", compiles, talk, path)
add("right", None, run_tests, HERE / "right.c")
for number, path in enumerate(sorted(HERE.glob("faulty/*.c"))):
    add(f"faulty{number}", globals()["right"], catch, path)
PYTHON

check50="env -C ../student $venv/bin/check50 --dev ../checks -o json"
$check50 | jq -e '[.results[].passed] | length == 12 and all' >/dev/null
make | grep 'TOTAL 10/10' >/dev/null

jobs=-j$(nproc)
ratio "patio / check50" 0.1 "$check50" "make $jobs" --prepare "rm -rf eval submission" --runs 5
ratio "its rule and dialogues / check50" 0.1 "$check50 --target $(echo dialogue{0..5})" \
    "make $jobs patio" --prepare "rm -rf eval submission" --runs 5
