#!/usr/bin/env bats
# What a checker finds in work/ while student code, which is still running, plants things there.
load python

setup() {
    cd "$BATS_TEST_TMPDIR" || return
    put hidden/answer 42
    model <<'PY'
import os, threading
from os import getcwd, mkdir, mkfifo, symlink

def write(path, text):
    with open(path, "w") as file:
        file.write(text)

def keep_swapping():
    def swap():
        while True:
            for make in (lambda: write("next", "7"), lambda: symlink("../hidden/answer", "next"),
                         lambda: mkfifo("next")):
                make()
                os.replace("next", "out")
            os.rename("real", "folder"), os.rename("folder", "real")
            os.rename("fake", "folder"), os.rename("folder", "fake")
    mkdir("real"), write("real/answer", "7"), symlink("../hidden", "fake")
    threading.Thread(target=swap, daemon=True).start()
PY
}

# confined_check [IMPORTS]: a confined step's checker, from standard input, must reach its end.
# IMPORTS come before makegrade's.
confined_check() {
    new_lab . <<MK
STEPS = work
PYTHON = $CHECKER_PYTHON
work.points = 1
work.starts_from = model.py
work.uses = hidden/answer
work.evaluate = \$(PYTHON) checks/work.py
MK
    put checks/work.py <<PY
${1-}
from makegrade import Checks, student
import io, os, pathlib
model = student("model")

def missing(read, path):
    try:
        read(path)
    except FileNotFoundError:
        return True
    return False

$(cat)
Checks().that(True, 1, "Reached the end")
PY
    run -0 make work FROM=work
    has 1/1
}

@test "a link out of work/, a loop and a named pipe are missing files, however they are opened" {
    confined_check 'import pathlib; pathlib.Path("hidden/answer").read_text()' <<'PY'
import shutil
model.symlink("../hidden/answer", "relative")
model.symlink(os.path.abspath("hidden/answer"), "absolute")
model.symlink("relative", "chain")
model.symlink("../hidden", "folder")
model.symlink(".", "here")
model.symlink("loop", "loop")
model.mkfifo("pipe")
os.symlink("work", "alias")
work = os.open("work", os.O_RDONLY)
for name in "relative absolute chain folder/answer here/../hidden/answer loop pipe".split():
    for path in f"work/{name}", f"alias/{name}", os.getcwd() + f"/hidden/..//work/./{name}":
        for read in (open, io.open, os.stat, lambda path: os.open(path.encode(), os.O_RDWR),
                     lambda path: pathlib.Path(path).read_text(),
                     lambda path: shutil.copy(path, "copy")):
            assert missing(read, path), (read, path)
        assert not os.path.exists(path) and not pathlib.Path(path).exists()
    assert missing(lambda path: os.open(path, os.O_RDONLY, dir_fd=work), name), name
os.chdir("work")
assert missing(open, "relative") and missing(open, "pipe")
PY
}

@test "numpy and pandas find them missing too, though imported first" {
    confined_check 'import numpy, pandas' <<'PY'
model.symlink("../hidden/answer", "link")
model.mkfifo("pipe")
model.write("plain", "7")
assert numpy.loadtxt("work/plain") == 7 and list(pandas.read_csv("work/plain")) == ["7"]
for read in (numpy.loadtxt, numpy.genfromtxt, numpy.load, numpy.fromfile, pandas.read_csv,
             numpy.lib._datasource._file_openers[None]):
    assert missing(read, "work/link") and missing(read, "work/pipe"), read
PY
}

@test "writing makes a new file in their place, and spoils nothing outside work/" {
    confined_check <<'PY'
model.symlink("../hidden/answer", "link")
model.symlink("../hidden/new", "dangling")
model.symlink("../hidden", "folder")
model.mkfifo("pipe")
for path in map(pathlib.Path, ("work/link", "work/dangling", "work/pipe")):
    path.write_text("input")
    assert path.read_text() == "input"
assert missing(lambda path: open(path, "w"), "work/folder/answer")
assert os.listdir("hidden") == ["answer"] and open("hidden/answer").read() == "42\n"
PY
}

@test "links within work/, and the checker's own files and paths, work as ever" {
    confined_check <<'PY'
import shutil, tempfile
model.mkdir("deep")
model.write("plain", "7")
model.symlink("../plain", "deep/up")
model.symlink(model.getcwd() + "/deep", "absolute")
held = len(os.listdir("/proc/self/fd"))
for path in "work/plain", "work/deep/up", "work/absolute/up", "work/deep/../plain":
    with open(path) as file:
        assert (file.read(), file.name, os.path.getsize(path)) == ("7", path, 1)
        assert os.get_blocking(file.fileno())
assert len(os.listdir("/proc/self/fd")) == held
os.symlink("hidden/answer", "mine")
assert open("mine").read() == open("work/../hidden/answer").read() == "42\n"
assert os.path.isdir("work") and os.path.isdir("work/absolute/") and missing(open, "work/none")
with tempfile.NamedTemporaryFile(dir="work") as file:
    assert os.path.isfile(file.name)
shutil.rmtree("work/deep")
assert shutil.rmtree.avoids_symlink_attacks and not os.path.exists("work/deep")
PY
}

@test "a thread that keeps swapping a file for a link or a pipe never shows the answer" {
    confined_check <<'PY'
model.keep_swapping()
for path in "work/out", "work/folder/answer":
    tries = reads = 0
    while tries < 10000 or not reads:
        tries += 1
        try:
            with open(path) as file:
                assert file.read() == "7"
            reads += 1
        except (FileNotFoundError, NotADirectoryError):
            pass
PY
}
