# What the suites of grade-junit share. Starting Java is slow, so each grader holds many cases.
# shellcheck disable=SC2119,SC2120 # the suites pass the optional arguments

# The runner is compiled once for a whole file.
export XDG_CACHE_HOME=$BATS_FILE_TMPDIR/cache

# grader [FILE]: a class Grader whose members come from standard input.
grader() {
    {
        echo 'import static org.junit.Assert.*; import java.nio.file.*; import org.junit.*;'
        echo "${RUN_WITH-} public class Grader {"
        cat
        echo '}'
    } | put "${1:-checks/Grader.java}"
}

# calc [MEMBER]...: the student's class, which can add.
calc() {
    put Calc.java 'public class Calc {' 'static int add(int a, int b) { return a + b; }' "$@" '}'
}

# java_lab POINTS [SETTING]...: a lab whose step `j` grades Calc.java, with a test of adding.
java_lab() {
    new_lab < <(printf '%s\n' 'STEPS = j' "j.points = $1" 'j.starts_from = Calc.java' \
        'j.evaluate = grade-junit checks/Grader.java' "${@:2}")
    grader <<<'@Test public void adds() { assertEquals(5, Calc.add(2, 3)); }'
    calc
}

# scored [RECORD]: each check as NAME=SCORE/MAXIMUM.
scored() {
    jq -r '[.checks[] | "\(.name)=\(.score)/\(.max_score)"] | join(" ")' "${1:-eval/j.json}"
}

# note_of NAME
note_of() {
    jq -r --arg name "$1" '.checks[] | select(.name == $name).note' eval/j.json
}
