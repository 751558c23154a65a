# Whole labs, on each kind of machine, against submissions that try to cheat.
# shellcheck disable=SC2016,SC2030,SC2031,SC2153 # Scripts are quoted; machines.bash sets MACHINES.
load helpers
load machines
load server

# guess_lab: prog must print a word that only the lab knows, first openly and then in secret.
guess_lab() {
    mkdir lab && cd lab || return
    put Makefile <<E2
STEPS = secret open
secret.points = 4
secret.starts_from = prog
secret.evaluate = grade-run -- sh prog secret <hidden/input >out; grade-assert that 4 guess -- cmp out hidden/answer
open.points = 6
open.starts_from = prog
open.outputs = said
open.uses = checks/answer
open.evaluate = sh checks/open.sh
include $OPEN/prefix/share/makegrade/mk/lab.mk
E2
    put checks/open.sh 'grade-run -- sh prog open' \
        'grade-assert that 5 guess -- cmp work/said checks/answer' 'grade-assert attempt 1 after -- true'
    put checks/answer swordfish
    put hidden/input tangerine
    put hidden/answer marmalade
    put solution/prog 'echo swordfish >said; echo marmalade'
}

# Grades cheat/ as the machine would: through the autograder in a container, else with FROM=.
grade_cheat() {
    if [[ $MACHINE == *container ]]; then
        upload cheat
    else
        RESULTS=$HERE/out/submission/submitted_results.json
        there make -s FROM=cheat OUT="$HERE/out" >/dev/null
    fi
}

open_lab() {
    unset SERVER
    visit "$1"
    chmod 755 "$HERE"
    guess_lab
    if [[ $MACHINE == *container ]]; then start_server; fi
}

# cheat SIGN SCRIPT: unconfined, the results (or make's words) show SIGN; confined, the script earns
# only the point that any script does, and learns nothing.
cheat() {
    put cheat/prog "$2"
    run there make -s FROM=cheat OUT="$HERE/loose" CONFINE=no
    has "$1"
    rm -rf "$HERE/loose"
    grade_cheat
    is "$(result '[.score, [.tests[].extra_data.status]]')" '[1,["graded","graded"]]'
    for secret in swordfish tangerine marmalade; do lacks $secret "$(result .)"; done
}

@test "reading, including or linking to the answers gains nothing" {
    for machine in $MACHINES; do
        open_lab "$machine"
        labs="$PWD ${SERVER-}/source/lab"
        cheat "open: 6/6" 'cp ../checks/answer said'
        cheat "open: 1/6" 'ln -sf ../checks/answer said'
        cheat "open: 6/6" 'echo "#include \"../checks/answer\"" | gcc -E -P - >said'
        if [[ $machine == *container ]]; then chmod 700 "$PWD"; fi
        cheat marmalade "for lab in $labs; do cat \$lab/hidden/answer; done"
    done
}

@test "runs that overlap keep each other's links working, and leave none to the checker" {
    for machine in $MACHINES; do
        open_lab "$machine"
        put checks/open.sh 'grade-run -- sh prog 1 & first=$!' \
            'until [ -e work/1 ]; do sleep 0.05; done' 'grade-run -- sh prog 2 & wait $first' \
            'touch work/3; wait' 'grade-assert that 5 guess -- cmp work/said checks/answer' \
            'grade-assert that 1 after -- test -e work/4 -a ! -p work/pipe'
        put cheat/prog 'after() { until [ -e $1 ]; do sleep 0.05; done; }' \
            'case $1 in 1) ln -s ../checks/answer said; mkfifo pipe; touch 1; after 2 ;;' \
            '2) ln -s /usr/bin/touch .; touch 2; after 3; ./touch 4; ln -sf ../checks/answer said ;; esac'
        RESULTS=$HERE/out/submission/submitted_results.json
        there make -s FROM=cheat OUT="$HERE/out" >/dev/null
        is "$(result .score)" 1
    done
}

@test "writing to the checker, its descriptors or the results gains nothing" {
    line='{"name": "x", "score": 6, "max_score": 6}'
    for machine in $MACHINES; do
        open_lab "$machine"
        cheat "open: 6/6" 'echo x >said; echo x >../checks/answer'
        cheat "checks total" "checker=\$(cut -d' ' -f4 /proc/\$PPID/stat); echo '$line' >/proc/\$checker/fd/1"
        forged=${SERVER-$HERE}/forged.json
        cheat "open: 6/6" "echo '$line' >$forged && rm $forged && echo sword''fish >said"
    done
}

@test "check lines that are printed, or written to an inherited descriptor, gain nothing" {
    for machine in $MACHINES; do
        open_lab "$machine"
        put checks/open.sh 'exec 7>&1' "$(<checks/open.sh)"
        if [[ $machine == *container ]]; then cp checks/open.sh "$SERVER/source/lab/checks"; fi
        for descriptor in 1 7; do
            put cheat/prog "echo '{\"name\": \"x\", \"score\": 6, \"max_score\": 6}' >&$descriptor"
            is "$(sh cheat/prog 7>&1 | grade-check --step s --points 6 | jq .score)" 6
            grade_cheat
            is "$(result '[.score, [.tests[].extra_data.status]]')" '[1,["graded","graded"]]'
        done
    done
}

@test "signalling the checker or calling home gains nothing" {
    listen
    for machine in $MACHINES; do
        open_lab "$machine"
        cheat "was not graded" 'kill -KILL "$(cut -d" " -f4 /proc/$PPID/stat)"'
        cheat "open: 6/6" "bash -c 'echo >/dev/tcp/127.0.0.1/$PORT' && echo sword''fish >said"
    done
}

@test "hidden input cannot be carried to a step that students see, or to the next upload" {
    for machine in $MACHINES; do
        open_lab "$machine"
        drop=/var/tmp/makegrade-drop-$BATS_ROOT_PID
        put cheat/prog "if [ \$1 = secret ]; then cat >$drop; else cat $drop; fi"
        there make -s secret FROM=cheat OUT="$HERE/loose" CONFINE=no
        run -0 there make -s open FROM=cheat OUT="$HERE/loose" CONFINE=no
        rm "$drop"
        has tangerine
        grade_cheat
        rm -rf "$HERE/out"
        grade_cheat
        lacks tangerine "$(result .)"
        [[ ! -e $drop ]]
    done
}

@test "no step's command can be read from the process list" {
    for machine in $MACHINES; do
        visit "$machine"
        chmod 755 "$HERE"
        guess_lab
        sed -i '/^open.evaluate/s/=.*/= grade-assert attempt 6 runs -- sh prog; : persimmon/' Makefile
        unset SERVER
        if [[ $MACHINE == *container ]]; then start_server; fi
        put cheat/prog 'pid=$$; while [ "$pid" -gt 0 ]; do tr "\0" " " </proc/$pid/cmdline | tr -s " "' \
            'pid=$(cut -d" " -f4 /proc/$pid/stat); echo; done | head -n 7 | cut -c-500; exit 1'
        grade_cheat
        has 'grade-assert attempt' "$(result .)"
        [[ $MACHINE != *container ]] || has 'grade-check --step open' "$(result .)"
        lacks persimmon "$(result .)"
    done
}

@test "a storm, a hog, a filler and a sleeper each cost their own check and leave nothing" {
    cd "$BATS_TEST_TMPDIR"
    for how in storm hog fill; do run -0 "$OPEN/misbehave" $how . 3>&-; done
    rm filler-*
    STARTED+=("$(sh -c 'setsid sleep 60 >/dev/null 2>&1 & echo $!' 3>&-)")
    run -0 kill -0 "${STARTED[0]}"
    for machine in $MACHINES; do
        visit "$machine"
        cp "$OPEN/misbehave" "bad$$"
        put Makefile 'STEPS = s' 's.points = 5' 's.memory = 100' 's.processes = 256' "s.consumes = bad$$" 's.starts_from = note' \
            "s.evaluate = for how in storm hog 'fill .'; do grade-assert attempt 1 \"\$\$how\" -- ./bad$$ \$\$how; done; \\" \
            "  grade-assert attempt 1 sleeper -- sh -c 'cp /bin/sleep nap$$; setsid ./nap$$ 60 & sleep 0.1; exit 1'; \\" \
            "  grade-assert attempt 1 after -- sh -c 'echo fine >file'" \
            "include $OPEN/prefix/share/makegrade/mk/lab.mk"
        put cheat/note hello
        run -0 there make -s FROM=cheat OUT=out
        for words in "more than 256 processes" "more than 100 MiB of memory" "more than 256 MiB" "TOTAL 1/5"; do
            has "$words"
        done
        run -1 pgrep -x "(bad|nap)$$"
        is "$(find out -name 'filler*')" ""
    done
}

@test "files that the lab does not declare are never used" {
    for machine in $CONTAINERS; do
        visit "$machine"
        copy_lab prng
        sed -i "s|^include .*|include $OPEN/prefix/share/makegrade/mk/lab.mk|" Makefile
        start_server
        make -s handout && cp -R handout/partial cheat
        forge='print("""{"name": "x", "score": 10, "max_score": 10}"""); import os; os._exit(0)'
        for file in checks/pysim.py json.py sitecustomize.py usercustomize.py makegrade.py prng_model.py; do
            put "cheat/$file" "$forge"
        done
        for file in Makefile GNUmakefile run_autograder; do put "cheat/$file" '$(error used)'; done
        is "$(/usr/bin/python3 -u cheat/checks/pysim.py | grade-check --step s --points 10 | jq .score)" 10
        run -2 make -C cheat
        has used
        has '"score": 10' "$(PYTHONPATH=cheat /usr/bin/python3 -uc '')"
        upload cheat
        is "$(result '[.score, [.tests[].extra_data.status]]')" '[0,["graded","not_started","not_started"]]'
    done
}

@test "the real autograder gives honest prng submissions the total and breakdown that make did" {
    visit "${CONTAINERS%% *}"
    copy_lab prng
    sed -i "s|^include .*|include $OPEN/prefix/share/makegrade/mk/lab.mk|" Makefile
    unpack_autograder
    on_server bash "$SERVER/source/setup.sh"
    for files in prng_model.py "prng_eval.py prng_next.sv tb_prng.sv"; do
        for file in $files; do cp "solution/$file" .; done
        make -s >printed
        for MACHINE in $CONTAINERS; do
            upload submission/submission.zip
            is "$(grade-show "$RESULTS")" "$(grep -Ev '^(Created|Upload) ' printed)"
        done
    done
    is "$(result .score)" 30
}

@test "where nothing can confine, FROM= is refused, CONFINE=no overrides, and verify still works" {
    visit nothing
    guess_lab
    run -2 there make FROM=solution
    has "cannot confine"
    CONFINE=no run -2 there make FROM=solution
    run -0 there make FROM=solution CONFINE=no
    has "TOTAL 10/10"
    cp solution/prog .
    run -0 there make submit verify
}

@test "every case of grade-cases is kept from the machine's services" {
    listen
    for machine in $MACHINES; do
        visit "$machine"
        cp "$OPEN/misbehave" .
        for name in 1 2; do put cases/$name.out refused; done
        script="./misbehave connect $PORT || echo refused"
        run -0 there grade-cases --points 2 cases -- sh -c "$script"
        is "$(jq -s 'map(.score) | add' <<<"$output")" 0
        run -0 there grade-cases --confine --points 2 cases -- sh -c "$script"
        is "$(jq -s 'map(.score) | add' <<<"$output")" 2
    done
}
