#!/bin/bash
# nbgrader's own sample assignment under nbgrader, Otter and make, all with one Python. First our
# scores must be nbgrader's, test by test, on its right and wrong answers and on some of ours.
venv=$ROOT/build/notebook-graders
if [ ! -x "$venv/bin/otter" ]; then
    /usr/bin/python3 -m venv "$venv"
    "$venv/bin/pip" install -q nbgrader==0.9.6 otter-grader==7.0.0
fi
export PATH=$venv/bin:$PATH HOME=$PWD
sample=$(echo "$venv"/lib/*/site-packages/nbgrader/docs/source/user_guide)

mkdir -p course/source lab/solution otter/tests
cp -R "$sample/source/ps1" course/source
cp -R "$sample/submitted" course
rm course/*/ps1/problem2.ipynb course/submitted/*/ps1/problem2.ipynb # It has no tests.
cp course/source/ps1/problem1.ipynb lab/solution
printf '%s\n' 'STEPS = ps1' "PYTHON = $venv/bin/python" 'ps1.starts_from = problem1.ipynb' \
    'ps1.evaluate = grade-notebook problem1.ipynb' "include $ROOT/mk/lab.mk" >lab/Makefile
nbgrader="env -C course nbgrader"
$nbgrader generate_assignment ps1 --log-level=ERROR

# answer STUDENT SQUARES SUM: the released notebook, with these two functions' bodies.
answer() {
    mkdir -p "course/submitted/$1/ps1"
    jq --arg squares "def squares(n):$2" --arg sum_of_squares "def sum_of_squares(n):$3" \
        '.cells[] |= (.source = ($ARGS.named[.metadata.nbgrader.grade_id // ""] // .source))' \
        course/release/ps1/problem1.ipynb >"course/submitted/$1/ps1/problem1.ipynb"
}
squares=' return [i * i for i in range(1, n + 1)]'
careful=$'\n if n < 1: raise ValueError\n'$squares
answer right "$careful" ' return sum(squares(n))'
answer careless "$squares" ' return sum(squares(n))'
answer formula "$careful" ' return n * (n + 1) * (2 * n + 1) // 6'
answer unfinished "$careful" ' raise NotImplementedError'
answer misspelt ' retrun []' ' return sum(squares(n))'

$nbgrader autograde ps1 2>nbgrader.log || { cat nbgrader.log >&2 && false; }
for folder in course/submitted/*; do
    student=${folder##*/}
    make -C lab "FROM=../$folder/ps1" "OUT=../out/$student" >/dev/null
    python - "$student" <<'PYTHON'
import json, sys
from nbgrader.api import Gradebook
student = sys.argv[1]
ours = {check["name"]: check["score"] for check in json.load(open(f"out/{student}/eval/ps1.json"))["checks"]}
graded = Gradebook("sqlite:///course/gradebook.db").find_submission_notebook("problem1", "ps1", student)
theirs = {grade.name: grade.auto_score for grade in graded.grades if grade.name in ours}
assert ours == theirs and len(ours) == 4, (student, ours, theirs)
PYTHON
done

# Otter gets the same four test cells, each run among the notebook's variables.
python - <<'PYTHON'
import json
for cell in json.load(open("lab/solution/problem1.ipynb"))["cells"]:
    marks = cell["metadata"].get("nbgrader", {})
    if marks.get("grade") and not marks["solution"]:
        open(f"otter/tests/{marks['grade_id']}.py", "w").write(f"""from otter.test_files import test_case
OK_FORMAT = False
name, points = {marks["grade_id"]!r}, {marks["points"]}
@test_case()
def test(env):
    exec({"".join(cell["source"])!r}, env)
""")
PYTHON
right=course/submitted/right/ps1
env -C otter otter generate >/dev/null
otter="otter run --no-logo -a otter/autograder.zip -o otter $right/problem1.ipynb"
$otter >/dev/null 2>&1
jq -e '[.tests[].score] | add == 3' otter/results.json >/dev/null

ours="make -C lab FROM=../$right OUT=../timed"
ratio "a notebook / nbgrader" 0.5 "$nbgrader autograde ps1 --student right --force" "$ours" \
    --prepare "rm -rf timed" --runs 5
ratio "a notebook / Otter" 0.5 "$otter" "$ours" --prepare "rm -rf timed" --runs 5
