# shellcheck disable=SC2016 # The programs under test are shell text, for another shell to expand.
# What a case may state beside its output, and the files that it may not have.
load helpers
load filters

# earns SCORE SCRIPT [OPTION]...: grades the shell SCRIPT on cases/ for 4 points.
earns() {
    run -0 --separate-stderr grade-cases --points 4 "${@:3}" cases -- sh -c "$2"
    is "$(jq -s 'map(.score) | add' <<<"$output")" "$1"
}

@test "standard error is free without NAME.err, and compared like the output with it" {
    put cases/1.out fine
    earns 4 'echo fine; echo noise >&2'
    put cases/1.err 'No such file'
    earns 4 'echo fine; echo No such file >&2'
    earns 0 'echo fine'
    has 'on standard error, the output ends too soon'
    earns 0 'echo fine; echo No such file'
    earns 0 'echo fine; echo NO SUCH FILE >&2'
    earns 4 'echo fine; echo NO SUCH FILE >&2' --ignore-case
    : >cases/1.err
    earns 0 'echo fine; echo noise >&2'
}

@test "with --fraction a case earns what its worst part does" {
    put cases/1.out fine
    printf 'a\nb\n' >cases/1.err
    earns 2 'echo fine; printf "a\nx\n" >&2' --fraction
    earns 0 'echo wrong; printf "a\nb\n" >&2' --fraction
}

@test "a text file in NAME.writes is compared with the options, and is gone for the next case" {
    mkdir cases
    touch cases/{1,2}.out
    put cases/1.in write
    put cases/1.writes/out/sum.txt 'Sum 3'
    put cases/2.writes/out/sum.txt 'Sum 3'
    earns 4 'mkdir out; echo Sum 3.001 >out/sum.txt' --abs 0.01
    earns 0 'mkdir out; echo Sum 4 >out/sum.txt'
    has 'in the file out/sum.txt, line 1 differs'
    earns 2 'if read x; then mkdir out; echo Sum 3 >out/sum.txt; fi'
    has 'the file out/sum.txt was not written'
}

@test "a binary file in NAME.writes must match byte for byte, whatever the options" {
    mkdir -p cases/1.writes
    : >cases/1.out
    printf 'A\0\r\n' >cases/1.writes/image
    earns 4 'printf "A\0\r\n" >image' --ignore-case
    earns 0 'printf "a\0\r\n" >image' --ignore-case
    has 'the byte at offset 0 is 0x61, but 0x41 is expected'
    earns 0 'printf "A\0\r" >image'
    has 'it has 3 bytes, but 4 are expected'
    earns 0 'printf "A\0\r\n\n" >image'
    has 'longer than the 4 bytes'
}

@test "a link, a pipe or a folder where a file must be written fails the case unread" {
    put cases/1.writes/out/a right
    : >cases/1.out
    earns 0 "mkdir out; ln -s $PWD/cases/1.writes/out/a out/a"
    has 'is not an ordinary file'
    earns 0 "ln -s $PWD/cases/1.writes/out out"
    has 'is not an ordinary file'
    earns 0 'mkdir out; mkfifo out/a'
    has 'is not an ordinary file'
    earns 0 'mkdir -p out/a'
    has 'is not an ordinary file'
}

@test "expected errors and files are kept from student code, even in its own folder" {
    : >1.out
    put 1.err oops
    put 1.writes/a right
    run -0 grade-cases --points 1 . -- sh -c 'cat 1.err >&2; echo right >a'
    gives .score 0
    run -0 grade-cases --points 1 . -- sh -c 'echo oops >&2; cp 1.writes/a a; true'
    gives .score 0
}

@test "a file that looks like part of a case is a fault that names the nearest ending" {
    local stray
    put cases/1.out x
    for stray in 1.ot:.out 1.input:.in 1.rc:.status 1.run:.args 1.stderr:.err 1.wieght:.weight \
        1.hunt:.hint 1.OUT:.out 2.ot:.out 2.expected:.out 2.err.txt:.err; do
        put "cases/${stray%:*}" x
        refuses "cases/${stray%:*} looks like part of a case" grade-cases --points 1 cases -- true
        has "the nearest that does is ${stray#*:}." "${stderr-}"
        rm "cases/${stray%:*}"
    done
    for stray in 2.args 2.err 2.writes/a; do
        put "cases/$stray" x
        refuses 'the case cases/2 needs one answer' grade-cases --points 1 cases -- true
        rm -r "cases/${stray%/*}"
    done
    mkdir cases/1.writes
    refuses 'cases/1.writes must be a folder that holds' grade-cases --points 1 cases -- true
}

@test "notes, generators, pictures and a file that the arguments name are left alone" {
    put cases/1.out x
    put cases/1.args 1.csv
    touch cases/{README,README.txt,Makefile,gen.py,words.txt,data.bin,notes.odt,testdata.yaml} \
        cases/1.{desc,png,py,interaction,yaml,in.statement,csv,out.bak}
    earns 4 'echo x'
}

@test "in a secret step, expected errors or files that the checker made hide their case" {
    local made
    for made in 1.err 1.writes/a; do
        cd "$BATS_TEST_TMPDIR"
        rm -rf lab
        new_lab <<EOF
STEPS = s
s.points = 1
s.starts_from = p.sh
s.evaluate = mkdir -p checks/cases/$(dirname $made) && cp hidden/word checks/cases/$made && \\
  grade-cases checks/cases -- sh p.sh
EOF
        put hidden/word swordfish
        put checks/cases/1.out x
        put solution/p.sh 'echo x; echo y >a'
        put partial/p.sh true
        run -0 make -s FROM=solution
        run -0 cat graded/*/eval/s.json
        has 'the output is wrong'
        lacks swordfish
    done
}
