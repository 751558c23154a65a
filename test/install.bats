# Labs outside the checkout: against an installed makegrade, and against one not yet built.
# shellcheck disable=SC2016 # Make or the checker expands these.
load helpers
load lab

setup_file() {
    export INSTALLED=$BATS_FILE_TMPDIR/prefix
    make -s -C "$ROOT" install PREFIX="$INSTALLED"
}

# includes LINE: the lab's last line becomes LINE, and the checkout leaves PATH.
includes() {
    put Makefile "$(sed '$d' Makefile)" "include $1"
    PATH=${PATH//$ROOT\/build\/bin:/}
}

@test "a lab includes the installed lab.mk by path, with nothing on PATH" {
    chain_lab
    includes "$INSTALLED/share/makegrade/mk/lab.mk"
    run -0 make V=1
    has "TOTAL 10/10"
    lacks "$ROOT/build"
}

@test "a lab finds the installed lab.mk through grade-config" {
    chain_lab
    includes '$(shell grade-config --mk)'
    run -0 env PATH="$INSTALLED/bin:$PATH" make V=1
    has "TOTAL 10/10"
    has "$INSTALLED"
}

@test "a Python checker imports the installed module" {
    one_step 'a.evaluate = $(PYTHON) checks/a.py'
    put checks/a.py 'import makegrade' \
        'makegrade.Checks().that(False, 10, "Where", makegrade.__file__)'
    includes "$INSTALLED/share/makegrade/mk/lab.mk"
    run -0 make
    has "$INSTALLED/share/makegrade/share/python"
}

@test "the installed copy makes the same autograder as the checkout" {
    chain_lab
    run -0 make autograder
    mv autograder.zip ../checkout.zip
    includes '$(shell grade-config --mk)'
    run -0 env PATH="$INSTALLED/bin:$PATH" make autograder
    cmp autograder.zip ../checkout.zip
}

@test "a staged install works where it lands, and uninstall removes every file" {
    run -0 make -C "$ROOT" install DESTDIR="$PWD/stage" PREFIX=/opt/mg
    chain_lab
    includes ../stage/opt/mg/share/makegrade/mk/lab.mk
    run -0 make
    run -0 make -C "$ROOT" uninstall DESTDIR="$BATS_TEST_TMPDIR/stage" PREFIX=/opt/mg
    is "$(find ../stage -type f)" ""
}

@test "a checkout is built on first use, and again after an update" {
    mkdir 'my checkout'
    cp -R "$ROOT"/{Makefile,bin,mk,share} 'my checkout'
    sed -i 's/^CFLAGS = .*/CFLAGS = -O0/' 'my checkout/Makefile'
    chain_lab 'my checkout/labs/chain'
    includes ../../mk/lab.mk
    run -0 make
    has "Building makegrade"
    has "TOTAL 10/10"
    run -0 make
    lacks "Building makegrade"
    ran first second apart
    sed -i 's/\(define MAKEGRADE_VERSION\) .*/\1 "next"/' ../../bin/lib/base/options.h
    run -0 make
    has "Building makegrade"
    ran first second apart
}

@test "a checkout that cannot be built says what to do" {
    mkdir checkout
    cp -R "$ROOT/mk" checkout
    put checkout/Makefile 'all: ; false'
    chain_lab
    includes ../checkout/mk/lab.mk
    run -2 make
    has "make setup"
}

@test "the tarball holds all that the installed copy does, and nothing built" {
    run -0 make -s -C "$ROOT" dist
    tar -xf "$ROOT/${output#Created }"
    run -1 diff -rq -x __pycache__ makegrade-*/ "$INSTALLED/share/makegrade"
    is "$(grep -Ev '^Only in makegrade-[^/]*/: (test|\..*)$' <<<"$output")" ""
    is "$(find makegrade-*/ -name build -o -name eval -o -name '*.pyc')" ""
}

@test "the .deb needs make and its libraries, only recommends the rest, and works where it lands" {
    run -0 make -s -C "$ROOT" deb
    deb=$ROOT/${lines[-1]#Created }
    for package in make libjq1 libzip; do has $package "$(dpkg-deb -f "$deb" Depends)"; done
    for package in iverilog default-jdk-headless; do
        lacks $package "$(dpkg-deb -f "$deb" Depends)"
        has $package "$(dpkg-deb -f "$deb" Recommends)"
    done
    dpkg-deb -x "$deb" unpacked
    chain_lab
    includes ../unpacked/usr/share/makegrade/mk/lab.mk
    run -0 make
    has "TOTAL 10/10"
    cp -R ../unpacked/usr/share/makegrade/labs/roman ..
    run -0 env PATH="$PWD/../unpacked/usr/bin:$PATH" make -C ../roman FROM=solution
    has "TOTAL 20/20"
}

@test "a course's repository can carry makegrade as a submodule" {
    export GIT_AUTHOR_NAME=test GIT_AUTHOR_EMAIL=test@example.invalid GIT_CONFIG_GLOBAL=/dev/null
    export GIT_COMMITTER_NAME=test GIT_COMMITTER_EMAIL=test@example.invalid
    git init -q upstream
    cp -R "$ROOT"/{.gitignore,Makefile,bin,mk,gradescope,share} upstream
    sed -i 's/^CFLAGS = .*/CFLAGS = -O0/' upstream/Makefile
    git -C upstream add -A
    git -C upstream commit -qm start
    git init -q course
    git -C course -c protocol.file.allow=always submodule add -q "file://$PWD/upstream" makegrade
    chain_lab course/chain
    includes ../makegrade/mk/lab.mk
    run -0 make submit autograder
    has "TOTAL 10/10"
    is "$(git -C ../makegrade status --porcelain)" ""
}
