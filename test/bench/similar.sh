#!/bin/bash
# Looking for similar submissions among 500. Each is a template and 40 functions of makegrade's own
# C, drawn at random, so that most pairs share something. The last is the first with other names.
make -s -C "$ROOT" build/pypi
ln -sf /usr/bin/python3 "$ROOT/build/pypi/bin"

mkdir -p lab/partial class/s{1..500}
cp "$ROOT/labs/wordfreq/solution/src/table.c" lab/partial/work.c
printf '%s\n' 'STEPS = work' 'work.points = 1' 'work.starts_from = work.c' \
    'work.evaluate = grade-assert that 1 Arrived -- true' "include $ROOT/mk/lab.mk" >lab/Makefile
tee class/s{1..499}/work.c <lab/partial/work.c >/dev/null
awk -v RS= '/\n}$/ { functions[count++] = $0 }
    END {
        srand(1)
        for (student = 1; student < 500; student++) {
            file = "class/s" student "/work.c"
            for (i = 0; i < 40; i++) print functions[int(rand() * count)] "\n" >>file
            close(file)
        }
    }' "$ROOT"/bin/lib/*/*.c
sed 's/name/label/g; s/path/place/g; s|;$|; // mine|' class/s1/work.c >class/s500/work.c

# cost FILE: of a regrade, as [seconds of CPU, peak kB].
cost() {
    command time --format '[%U + %S, %M]' --output "$1" make -j2 -C lab regrade CLASS=../class >/dev/null
}

cost grading
rm -f lab/regrade/similar.json
export PATH=$ROOT/build/pypi/bin:$PATH PYTHONPATH=$ROOT/build/pypi
cost comparing
cost unchanged
jq -e '[.submissions[.pairs[0].sides[].submission].name] | sort == ["s1", "s500"]' \
    lab/regrade/similar.json >/dev/null
report "comparing 500 students, CPU" "$(jq -n "$(<comparing)[0]")" s 60 "$(cat class/*/* | wc -l) lines"
report "its peak memory" "$(jq -n "$(<comparing)[1] * 1024 / 1e6")" MB 500
report "nothing changed / that" "$(jq -n "$(<unchanged)[0] / $(<comparing)[0]")" x 0.15
