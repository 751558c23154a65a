load helpers
load filters
load machines

setup() {
    PATH=$OPEN/prefix/bin:/usr/bin:/bin
    cd "$BATS_TEST_TMPDIR" || return
}

# compared STATUS EXPECTED ACTUAL [OPTION]...: the two texts take printf's escapes.
compared() {
    printf '%b' "$2" >expected
    printf '%b' "$3" >actual
    run "-$1" --separate-stderr grade-diff "${@:4}" expected actual
}

alike() { compared 0 "$@"; }
unlike() { compared 1 "$@"; }

# repeated COUNT CHARACTER
repeated() {
    head -c "$1" /dev/zero | tr '\0' "$2"
}

@test "line ends, trailing blanks, a byte-order mark and empty last lines count on neither side" {
    for saved in 'a\r\nb\r\n' 'a\rb' 'a \t\nb \n\n \n' '\xef\xbb\xbfa\nb'; do
        alike 'a\nb\n' "$saved"
        alike "$saved" 'a\nb\n'
        is "$output" ''
    done
}

@test "anything else counts" {
    for wrong in '' 'a\n' 'a\nb\nc\n' 'a\n\nb\n' ' a\nb\n' 'A\nb\n' 'ab\n' 'a\nb\0\n' 'b\na\n'; do
        unlike 'a\nb\n' "$wrong"
    done
}

@test "the first difference is shown with its line, in an excerpt centred on it" {
    side=$(repeated 500 x)
    unlike "same\n${side}left$side\nc" "same\n${side}right$side\nd"
    is "${lines[0]}" 'line 2 differs'
    has xleftx "${lines[1]}"
    has xrightx "${lines[2]}"
    ((${#output} < 200))
    unlike 'a\nb' 'a'
    has 'line 2 is missing'
    unlike 'a' 'a\nb'
    has 'line 2 is not expected'
}

@test "lines that differ never look alike" {
    for pair in '\t|\t' '\xc2\xa0|\u00a0' '\xe2\x80\x8b|\u200b' '\xff|\xff' '\x1b|\x1b'; do
        unlike 'a b' "a${pair%|*}b"
        has "\"a${pair#*|}b\""
    done
    unlike 'a' '\xd0\xb0'
    has 'U+0430 where U+0061 is expected'
}

@test "--exact counts every byte" {
    alike 'a \r\n\0' 'a \r\n\0' --exact
    for wrong in 'a' 'a\r\n' 'a \n' 'a\n\n' '\xef\xbb\xbfa\n'; do
        unlike 'a\n' "$wrong" --exact
    done
}

@test "--ignore-case folds letters beyond ASCII too" {
    alike 'Été ok' 'éTÉ OK' --ignore-case
    unlike 'Été ok' 'ete ok' --ignore-case
}

@test "--ignore-space ignores the width of a gap, but not whether there is one" {
    alike '1 2\n3' '\n  1 \t 2\n\n3' --ignore-space
    unlike '1 2' '12' --ignore-space
    unlike '1 2' '1\n2' --ignore-space
}

@test "--abs and --rel let numbers differ up to the tolerance, and words not at all" {
    alike 'x=1 y=0 z=1000' 'x=1.1 y=-0.0 z=1e3' --abs 0.1
    alike 0.3 1.0 --abs 0.7
    for wrong in x=1.11 x=-1 y=1 x=nan x=inf x=0x1 x= 'x=1 1'; do
        unlike x=1 "$wrong" --abs 0.1
    done
    unlike r1 r2 --abs 5
    alike 200 202 --rel 0.01
    unlike 200 202.1 --rel 0.01
    unlike 0 0.001 --rel 0.01
    alike '0 200' '0.001 202' --rel 0.01 --abs 0.001
}

@test "every digit of a long number counts" {
    for tolerance in 0 0.001; do
        unlike 354224848179261915075 354224848179261915076 --abs "$tolerance"
        unlike 354224848179261915075.5 354224848179261915075.502 --abs "$tolerance"
        alike 354224848179261915075 3.54224848179261915075000e20 --abs "$tolerance"
        alike "1$(repeated 6000 0)" 1e6000 --abs "$tolerance"
    done
    alike 1000000000000000000000000 999999999999999999999999.9 --abs 0.1
    unlike 1000000000000000000000000 999999999999999999999999.8 --abs 0.1
    unlike 0.1 0.1000000000000000000000001 --abs 0
    unlike 0 1e-999999999 --abs 0
    alike '0 0' '0e999999999 1e-999999999' --abs 0.001
    unlike 1 1e999999999 --rel 0.5
}

@test "a number may end in a bare point, but a full stop still counts" {
    for pair in '[1. 2.]|[1.0 2.0]' '[1. -2.]|[1 -2]' '[1., 2.]|[1.05, 2]' '[1. 2.|[1.0 2.0' \
        '1.+2.j|1.0+2.0j' 'is 3.|is 3.0.' 'is 3. Bye|is 3.0. Bye'; do
        alike "${pair%|*}" "${pair#*|}" --abs .1
        alike "${pair#*|}" "${pair%|*}" --abs .1
    done
    for pair in '[1. 2.]|[1.0 2.2]' 'is 3.|is 3' 'is 3.0.|is 3.0' 'is 3. Bye|is 3 Bye'; do
        unlike "${pair%|*}" "${pair#*|}" --abs .1
        unlike "${pair#*|}" "${pair%|*}" --abs .1
    done
}

@test "--any-order wants each line as often as expected" {
    alike 'a\nb\na' 'b\na\na' --any-order
    alike 'a\nb' 'B\nA' --any-order --ignore-case
    unlike 'a\nb\na' 'b\nb\na' --any-order
    has 'line 2 is not expected'
    has 'expected: "a"'
    unlike 'a,1\nb,2' 'b,2' --any-order --csv
    has 'expected: "a,1"'
}

@test "--contains finds the lines in order among prompts, as whole words and numbers" {
    alike '5\ndone' 'First? Second? Sum: 5. All done!' --contains
    alike 2.5 'Mean: 2.501 m' --contains --abs 0.01
    unlike '5\ndone' 'done\n5' --contains
    unlike '5\n5' '5' --contains
    for wrong in '' 15 50 -5 5.5 0.5 1e-5; do
        unlike 5 "Sum: $wrong" --contains
    done
    unlike valid invalid --contains
}

@test "--contains tells a number with thousands from a list" {
    for pair in '5|5,000' '500|1,500' '234|1,234,567' '1,234|1,234,567' '567|1,234,567'; do
        unlike "${pair%|*}" "Sum: ${pair#*|}" --contains
        unlike "${pair%|*}" "Sum: ${pair#*|}" --contains --abs 0
    done
    for list in '4,5,6' '5, 000' '5,1000' '5,100,20' '20,5,100' '5,'; do
        alike 5 "$list" --contains
    done
    alike 100 1.5,100 --contains
    alike 5,000 'Sum: 5,000, at last' --contains
    alike 5 5,100 --contains --csv
    unlike 5 '"5,100",x' --contains --csv
}

@test "--regex matches whole lines, or with --contains parts of them" {
    alike 'took \\d+ ms\nyes|yes!' 'took 12 ms\nyes!' --regex
    alike 'o+k' 'It is OOK.' --regex --contains --ignore-case
    for wrong in '' 'no 12' '12 no' '12\xffno' 'no\xff12' '12\n13'; do
        unlike '\\d+' "$wrong" --regex
    done
}

@test "a pattern that would backtrack for ever gives up, and a malformed one is a fault" {
    unlike '(a+)+b?c' "$(repeated 60 a)bbc" --regex
    compared 2 'a\n(' 'a\nb' --regex
    has 'expected, line 2: bad regular expression'
}

@test "--fraction counts matching lines, and surplus ones against them" {
    alike 'a\nb' 'a\nb' --fraction
    is "$output" 1
    for pair in 'a\nx\nc\nd|0.75' 'a\nb|0.5' 'a\nb\nc\nd\ne|0.8' '|0'; do
        unlike 'a\nb\nc\nd' "${pair%|*}" --fraction
        is "$output" "${pair#*|}"
    done
    unlike 'a\n\n\nb' '' --fraction
    is "$output" 0
    unlike 'a\nb' 'x\nb\ny\na' --fraction --any-order
    is "$output" 0.5
    unlike 'a\nb' 'so a' --fraction --contains
    is "$output" 0.5
}

@test "--csv reads a table as spreadsheets save it" {
    table='name,mass\n"Doe, J",1.50\n"two\nlines",2\n'
    alike '\xef\xbb\xbfname;mass;\r\nDoe, J;1,5;\r\n"two\r\nlines";2;\r\n;;\r\n' "$table" --csv
    alike 'sep=;\n"name"; "mass"\nDoe, J;1.5\n"two\nlines";2.0' "$table" --csv
    alike 'a\t1' 'a,1.01' --csv --abs 0.1
    for wrong in '"a,10"' 'a,,10' 'a,1' 'a,10,x' 'a,10\0' 'a,10,\0x'; do
        unlike 'a,10' "$wrong" --csv
    done
    unlike 'a,1\n"b\nb",2' 'a,1\n"b\nb",3' --csv --fraction
    is "$output" 0.5
    has 'row 2 differs'
}

@test "--csv takes every spelling of a number as that number, and leaves codes alone" {
    alike '0,0,0.5,-0.5,2,2,1000,0.00001' '-0.0,-0,.5,-.50,+2,2.,1e3,1.00E-05' --csv
    alike '0,0.00015' '-0,0;1,5E-04' --csv --any-order
    for pair in '1|-1' '0|-0.01' '7|007' '10|1' '1|1e' '0|-' '0|.' '1|1e999999999'; do
        unlike "${pair%|*}" "${pair#*|}" --csv
    done
}

@test "a CSV row that is too long to compare never passes" {
    { echo a; printf '"'; repeated 3000000 ' '; printf '"\nsurplus\n'; } >long
    put short a
    run -1 grade-diff --csv short long
    repeated 1500000 x | sed 's/xxxx/xxx,/g' >wide
    refuses 'wide has a row of more than 1 MiB' grade-diff --csv wide <(cat wide; echo more)
}

@test "large outputs, and a single endless line, are compared in bounded memory" {
    export ASAN_OPTIONS=${ASAN_OPTIONS-}:quarantine_size_mb=0 # or it holds on to what is freed
    put one 1
    for mode in --exact --ignore-case --csv --fraction; do
        run -0 time -f %M -o peak grade-diff "$mode" <(yes "$(repeated 999 x)" | head -n 40000) \
            <(yes "$(repeated 999 x)" | head -n 40000)
        (($(tail -n 1 peak) < 30000))
    done
    for mode in --any-order --contains --csv --fraction; do
        run -1 time -f %M -o peak grade-diff "$mode" one <(repeated 40000000 x)
        (($(tail -n 1 peak) < 30000))
    done
    run -1 grade-diff <(repeated 3000000 x; echo a) <(repeated 3000000 x; echo b)
    has 'xb"'
}

@test "either file may be standard input" {
    put file a
    run -0 grade-diff file - <<<a
    run -1 grade-diff - file <<<b
}

@test "in work/, a file that is missing, a folder or closed is a wrong answer" {
    visit user
    put expected a
    put work/closed a
    chmod 0 work/closed
    mkdir work/folder
    for name in absent folder closed; do
        run -1 there env GRADE_WORK="$PWD/work" grade-diff expected "work/$name"
        has "$name was not written"
    done
}

@test "a missing or UTF-16 expected file, and options that clash, are faults" {
    put file a
    printf '\xff\xfea\0' >wide
    refuses absent grade-diff absent file
    refuses absent grade-diff file absent
    refuses 'wide is in UTF-16' grade-diff wide file
    refuses 'name the expected file' grade-diff - -
    refuses '--abs must be a number' grade-diff --abs -1 file file
    refuses '--exact goes with no other' grade-diff --exact --csv file file
    refuses 'does not go with' grade-diff --any-order --abs 1 file file
    refuses 'does not go with' grade-diff --regex --csv file file
    refuses 'does not go with' grade-diff --csv --ignore-space file file
}

@test "a first line of sep= alone names no delimiter, whatever its line end" {
    printf 'sep=\na,b\n' >expected
    printf 'sep=\r\na,b\r\n' >actual
    run -0 grade-diff --csv expected actual
}

@test "--tokens compares words however they fall on lines, and says where one differs" {
    printf 'one two\nthree 4.0\n' >want
    run -0 grade-diff --tokens want - < <(printf '\n one\r\ntwo\tthree\f4.0')
    run -1 grade-diff --tokens want - <<<$'one\n\ntwo tree 4.0'
    is "$output" $'word 2 of line 3 differs\nexpected: "three"\nactual:   "tree"'
    run -1 grade-diff --tokens want - <<<'onetwo three 4.0'
    run -1 grade-diff --tokens want - <<<'one two three'
    has 'ends too soon: word 2 of line 2 is missing'
    run -1 grade-diff --tokens want - <<<'one two three 4.0 5'
    has 'goes on too long: word 5 of line 1 is not expected'
    run -1 grade-diff --tokens want - <<<'ONE two three 4.01'
    run -0 grade-diff --tokens --ignore-case --abs 0.1 want - <<<'ONE two three 4.01'
    run -0 grade-diff --tokens --any-order want - <<<'4.0 three two one'
    run -1 --separate-stderr grade-diff --tokens --fraction want - <<<'one two x 4.0'
    is "$output" 0.75
    run -2 grade-diff --tokens --exact want want
    run -2 grade-diff --tokens --csv want want
}

@test "--tokens finds the one wrong word of a million on a line, and the end of a very long word" {
    seq 1000000 >want
    run -0 grade-diff --tokens want - < <(tr '\n' ' ' <want)
    run -1 grade-diff --tokens want - < <(sed 's/^999999$/0/' want | tr '\n' ' ')
    has 'word 999999 of line 1 differs'
    head -c 2097152 /dev/zero | tr '\0' a >want
    run -0 grade-diff --tokens want - < <(echo ' ' && cat want && echo)
    run -1 grade-diff --tokens want - < <(cat want && echo a)
}
