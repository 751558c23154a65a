# What the suites of similarity share: a lab in three languages, and invented answers to it.
load report

# The real tool, as `pip install --target` lays it out.
with_compare50() {
    install_pypi
    ln -sf /usr/bin/python3 "$ROOT/build/pypi/bin"
    export PATH=$ROOT/build/pypi/bin:$PATH PYTHONPATH=$ROOT/build/pypi
}

without_compare50() {
    PATH=${PATH//$ROOT\/build\/pypi\/bin:/} HOME=$BATS_TEST_TMPDIR
}

# Each template is longer than any answer, so that it would decide the ranking if it counted.
code_lab() {
    new_lab <<END
STEPS = work
work.points = 1
work.starts_from = work.c work.py Work.java
work.accepts = extra/*
work.consumes = given.py
work.evaluate = grade-assert that 1 Arrived -- true
${1-}
END
    put partial/work.c <<'END'
int read_all(int *into, int most) {
    int count = 0;
    while (count < most && scanf("%d", &into[count]) == 1) count++;
    if (ferror(stdin)) { perror("input"); exit(1); }
    switch (count) { case 0: puts("none"); break; default: printf("%d read\n", count); }
    return count;
}
END
    put partial/work.py <<'END'
def read_all(path):
    try:
        with open(path, encoding="utf-8") as file:
            return [int(word) for line in file if not line.startswith("#") for word in line.split()]
    except (OSError, ValueError) as error:
        raise SystemExit("cannot read " + path + ": " + str(error)) from None
END
    put partial/Work.java <<'END'
class Input {
    static List<Integer> readAll(String path) throws IOException {
        try (Scanner in = new Scanner(new File(path))) {
            return in.tokens().map(Integer::valueOf).collect(Collectors.toList());
        } catch (NumberFormatException error) { throw new IOException("bad " + path, error); }
    }
}
END
    put given.py <<'END'
def table(rows, width=8):
    rule = "+".join("-" * width for _ in rows[0])
    return "\n".join([rule, *("|".join(str(cell).rjust(width) for cell in row) for row in rows), rule])
END
}

# writes FOLDER FILE: the template, and then standard input.
writes() {
    mkdir -p "$1" && cp -n partial/* "$1" && cat >>"$1/$2"
}

# original FOLDER FILE
original() {
    case $2 in
    *.c) echo 'int longest(const int *values, int count) {
    int best = 0, run = 0;
    for (int at = 0; at < count; at++) {
        run = at && values[at] > values[at - 1] ? run + 1 : 1;
        if (run > best) best = run;
    }
    return best;
}' ;;
    *.py) echo 'def longest(values):
    best = run = 0
    for at in range(len(values)):
        run = run + 1 if at and values[at] > values[at - 1] else 1
        best = max(best, run)
    return best' ;;
    *.java) echo 'class Work {
    static int longest(int[] values) {
        int best = 0, run = 0;
        for (int at = 0; at < values.length; at++) {
            run = at > 0 && values[at] > values[at - 1] ? run + 1 : 1;
            best = Math.max(best, run);
        }
        return best;
    }
}' ;;
    esac | writes "$1" "$2"
}

# disguised FOLDER FILE: the original with other names and a comment on every line.
disguised() {
    local mark=//
    [[ $2 != *.py ]] || mark='#'
    original "$1" "$2"
    sed -i -E "/longest|class Work/,\$ { s/best/peak/g; s/run/streak/g; s/values/xs/g
        s/\\bat\\b/position/g; s,\$, $mark all my own work, }" "$1/$2"
}

# independent FOLDER: other solutions of the same task.
independent() {
    writes "$1" work.c <<'END'
int longest(const int *p, int n) {
    const int *end = p + n, *start = p;
    long most = n > 0;
    while (++p < end) {
        if (*p <= *(p - 1)) start = p;
        else if (p - start >= most) most = p - start + 1;
    }
    return (int)most;
}
END
    writes "$1" work.py <<'END'
def longest(numbers):
    cuts = [0] + [i + 1 for i, (a, b) in enumerate(zip(numbers, numbers[1:])) if b <= a]
    return max(end - start for start, end in zip(cuts, cuts[1:] + [len(numbers)]))
END
    writes "$1" Work.java <<'END'
class Work {
    static int longest(int[] a) {
        int[] ending = new int[a.length];
        Arrays.fill(ending, 1);
        for (int i = 1; i < a.length; ++i) if (a[i - 1] < a[i]) ending[i] += ending[i - 1];
        return Arrays.stream(ending).max().orElse(0);
    }
}
END
}

# pairs: those of the last regrade, one a line, in order.
pairs() {
    jq -r '.submissions as $all | .pairs[] | [($all[.sides[].submission] | .name, .term),
        (select(.own) | "own")] | map(select(. != "")) | join(" ")' regrade/similar.json
}
