#!/usr/bin/env bats
# An installed grade-pytest on each kind of machine that confines.
load helpers
load machines

@test "on every machine, student code shares the tests' temporary files and cannot read the tests" {
    for machine in $MACHINES; do
        visit "$machine"
        put lab/Makefile 'STEPS = s' 's.points = 3' 's.starts_from = model.py' \
            's.evaluate = grade-pytest checks/' "include $OPEN/prefix/share/makegrade/mk/lab.mk"
        put lab/checks/test_model.py <<'PY'
import subprocess, pytest, model
def test_module(tmp_path):
    (tmp_path / "a").write_text("one")
    model.copy(tmp_path / "a", tmp_path / "b")
    assert (tmp_path / "b").read_text() == "one"
def test_program(tmp_path):
    (tmp_path / "a").write_text("two")
    subprocess.run(["cp", "a", "b"], cwd=tmp_path, check=True)
    assert (tmp_path / "b").read_text() == "two"
def test_closed(tmp_path):
    with pytest.raises(OSError): model.copy(__file__, tmp_path / "b")
    assert subprocess.call(["cat", __file__]) == 1
PY
        put upload/model.py 'from shutil import copyfile as copy'
        run -0 there make -C lab FROM=../upload OUT=../out
        has 'TOTAL 3/3'
    done
}
