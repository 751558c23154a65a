#!/usr/bin/env bats
# shellcheck disable=SC2016 # Student scripts are quoted.
# Dialogues: cases that are transcripts, run on a terminal.

load helpers
load machines

setup_suite_data() {
    cat >"$OPEN/mario.c" <<'END'
#include <stdio.h>
#include <stdlib.h>
int main(void)
{
    char line[100];
    int height = 0;
    printf("Height: ");
    if (scanf("%d%*c", &height) != 1)
        return 1;
    while (height < 1) {
        printf("Height: ");
        if (!fgets(line, sizeof line, stdin))
            return 1;
        height = atoi(line);
    }
    for (int row = 1; row <= height; row++)
        printf("%*.*s\n", height, row, "########");
}
END
    cc -o "$OPEN/mario" "$OPEN/mario.c"
    cat >"$OPEN/Mario.java" <<'END'
public class Mario {
    public static void main(String[] words) {
        java.util.Scanner in = new java.util.Scanner(System.in);
        int height;
        do {
            System.out.print("Height: ");
            height = in.nextInt();
        } while (height < 1);
        for (int row = 1; row <= height; row++)
            System.out.println(" ".repeat(height - row) + "#".repeat(row));
    }
}
END
    javac -d "$OPEN" "$OPEN/Mario.java"
}

mario() {
    mkdir -p cases
    printf 'Height: <<-1>>\nHeight: <<2>>\n #\n##\n' >cases/two.talk
}

# talk TEXT: the one case, with printf's escapes.
talk() {
    rm -f cases/*.talk
    mkdir -p cases
    printf '%b' "$1" >cases/one.talk
}

# judged SCORE ARGUMENT...: the one check earns SCORE of 1. Sets $note.
judged() {
    run -0 there grade-cases --points 1 "${@:2}"
    echo "$output"
    [[ $(jq .score <<<"$output") == "$1" ]]
    note=$(jq -r '.note // ""' <<<"$output")
}

PYTHON_MARIO='
height = 0
while height < 1:
    height = int(input("Height: "))
for row in range(1, height + 1):
    print(("#" * row).rjust(height))'

NODE_MARIO='
const lines = require("readline").createInterface({input: process.stdin, output: process.stdout});
const ask = () => lines.question("Height: ", height => {
    if (height < 1) return ask();
    for (let row = 1; row <= height; row++) console.log("#".repeat(row).padStart(height));
    lines.close();
});'

SHELL_MARIO='until ((height > 0)); do read -rp "Height: " height; done; printf " #\n##\n"'

@test "programs in C, Python, Java, Node and the shell are answered, confined, on every machine" {
    for machine in $MACHINES; do
        visit "$machine"
        mario
        cp "$OPEN/mario" "$OPEN/Mario.class" .
        judged 1 --confine cases -- ./mario
        judged 1 --confine cases -- python3 -c "$PYTHON_MARIO"
        judged 1 --confine cases -- python3 -c "import readline$PYTHON_MARIO"
        judged 1 --confine cases -- java Mario
        judged 1 --confine cases -- node -e "$NODE_MARIO ask()"
        judged 1 --confine cases -- bash -c "$SHELL_MARIO"
    done
}

@test "on every machine, waiting is known and not guessed from a pause" {
    for machine in $MACHINES; do
        visit "$machine"
        # A guess would type as soon as the prompt is there, and the flush would discard that.
        talk 'Name: <<Ada>>\nAda\n'
        for start in pass 'import readline'; do
            judged 1 --confine cases -- python3 -c "$start
import termios, time
print('Name: ', end='', flush=True)
time.sleep(0.1)
termios.tcflush(0, termios.TCIFLUSH)
print(input())"
        done
        judged 1 --confine cases -- sh -c 'printf "Name: " >/dev/stderr; head -n1 /dev/stdin'
    done
}

@test "a program may sleep or compute before its prompt, and print it in pieces" {
    visit user
    mario
    judged 1 cases -- python3 -c "
import builtins, time
def input(prompt):
    for piece in prompt[:3], prompt[3:]:
        time.sleep(0.1)
        sum(range(1000000))
        print(piece, end='', flush=True)
    return builtins.input()$PYTHON_MARIO"
    judged 1 cases -- node -e "$NODE_MARIO setTimeout(ask, 300)"
}

@test "a failure says what happened, and shows the conversation so far" {
    visit user
    mario
    judged 0 cases -- bash -c 'read -rp "Height: "'
    [[ $note == $'the program ended instead of asking again\nexpected: Height:\nso far:   Height: <<-1>>' ]]
    judged 0 cases -- bash -c 'while read -rp "Height: "; do :; done'
    [[ $note == 'the program asked for input once too often'*$'Height: <<2>>\n          Height:' ]]
    has $'          ##\nand then: the program ends\nso far:' "$note"
    judged 0 cases -- bash -c "${SHELL_MARIO/ #/#}"
    [[ $note == $'the program printed something else\nline 3 differs\nexpected: " #"\nactual:   "#"\n'* ]]
    judged 0 cases -- bash -c 'read -r'
    [[ $note == 'the program waited for input without asking for it'* ]]
    judged 0 cases -- printf 'Height: Height:  #\n##\n'
    [[ $note == 'the program ended without asking for input'* ]]
    judged 0 cases -- bash -c 'read -rp "Height: "; kill -SEGV $$'
    [[ $note == $'crashed: segmentation fault\nso far:   Height: <<-1>>' ]]
}

@test "--any-prompt ignores the words of a question, but not its absence or any other output" {
    visit user
    mario
    judged 0 cases -- bash -c "${SHELL_MARIO/Height/How tall}"
    judged 1 --any-prompt cases -- bash -c "${SHELL_MARIO/Height/How tall}"
    judged 1 --any-prompt cases -- bash -c "${SHELL_MARIO/Height: /$'How tall?\n'}"
    judged 0 --any-prompt cases -- bash -c "${SHELL_MARIO/Height: /}"
    judged 0 --any-prompt cases -- bash -c "${SHELL_MARIO/ #/#}"
    talk 'Guess: <<1>>\nToo low\nGuess: <<2>>\n'
    judged 1 --any-prompt cases -- bash -c 'read -rp "? "; echo Too low; read -rp "? "'
    judged 0 --any-prompt cases -- bash -c 'read -rp "? "; echo Too high; read -rp "? "'
}

@test "the comparison options, arguments and the exit status apply" {
    visit user
    talk 'Radius: <<1>>\nArea 3.14\n'
    echo 3 >cases/one.status
    echo AREA >cases/one.args
    local program='read -rp "radius: "; echo "$0 3.1416"; exit 3'
    judged 0 cases -- bash -c "$program"
    judged 1 --ignore-case --abs 0.01 cases -- bash -c "$program"
    judged 0 --ignore-case --abs 0.01 cases -- bash -c "${program%;*}"
    talk '\\w+: <<1>>\nAREA [\\d.]+\n'
    judged 1 --regex cases -- bash -c "$program"
}

@test "a program may read all its input without asking, with or without looking for the end" {
    visit user
    talk '<<2>>\n<<3>>\n<<^D>>\n5\n'
    judged 1 cases -- python3 -c 'import sys; print(sum(map(int, sys.stdin.read().split())))'
    judged 1 cases -- python3 -c 'import sys; print(sum(map(int, sys.stdin)), sys.stdin.read())'
    judged 1 --any-prompt cases -- python3 -c 'print(int(input()) + int(input()))'
    judged 1 cases -- node -p 'eval(fs.readFileSync(0, "utf8").trim().replace("\n", "+"))'
    judged 0 cases -- python3 -c 'print(int(input()) * int(input()))'
    talk '> <<^D>>\nBye\n'
    judged 1 cases -- bash -c 'read -rp "> " || printf "\nBye\n"'
    judged 0 cases -- printf '> Bye\n'
}

@test "a password is typed on /dev/tty, and a line that is printed back is not taken for its echo" {
    visit user
    talk 'Password: <<abc>>\nabc\n<<def>>\ndef\n'
    judged 1 --confine cases -- python3 -c 'import getpass; print(getpass.getpass()); print(input())'
    judged 0 --confine cases -- python3 -c 'import getpass; print(getpass.getpass()); input()'
}

@test "a line longer than the terminal holds arrives whole" {
    visit user
    talk "? <<$(printf 'x%.0s' {1..10000})>>\n10000\n? <<>>\n0\n"
    for start in pass 'import readline'; do
        judged 1 cases -- python3 -c "$start
for _ in 1, 2: print(len(input('? ')))"
    done
}

@test "a transcript may hold a literal <<, and be saved on Windows or without trailing blanks" {
    visit user
    talk '\xEF\xBB\xBFcout \\<< x >>\r\nC:\\\\<<a << b >> c>> \r\na \\<< b >> c'
    judged 1 cases -- bash -c 'echo "cout << x >>  "; read -rp "C:\\"; echo "$REPLY"'
}

@test "a malformed transcript is the lab's fault, by line" {
    talk 'one\nHeight: <<2>\n'
    run -2 grade-cases --points 1 cases -- true
    [[ $output == *'cases/one.talk:2: what is typed after << must end the line'* ]]
    talk '<<\x03>>\n'
    run -2 grade-cases --points 1 cases -- true
    [[ $output == *'cases/one.talk:1: a control character'* ]]
    talk '<<1>>\n'
    touch cases/one.in
    run -2 grade-cases --points 1 cases -- true
    [[ $output == *'no one.in beside it'* ]]
}

@test "limits hold on a terminal" {
    visit user
    mario
    judged 0 --timeout 0.2 cases -- bash -c 'read -rp "Height: "; while :; do :; done'
    [[ $note == 'ran for more than 0.2 s'* ]]
    judged 0 --timeout 0.1 cases -- sleep 60
    [[ $note == *'mostly waiting or asleep' ]]
    judged 0 cases -- head -c 100M /dev/zero
    [[ $note == 'printed more than 64 MiB'* ]]
}

@test "a hidden dialogue shows only the kind of failure, and the program cannot read a transcript" {
    visit user
    mkdir -p hidden
    printf 'Code: <<sesame>>\nCode: <<open>>\n' >hidden/door.talk
    run -0 --separate-stderr there grade-cases --confine --points 1 hidden -- \
        bash -c 'read -rp "Code: "; echo "$REPLY"'
    [[ $output == *'"the program ended instead of asking again"'* && $output != *sesame* ]]
    talk 'secret\n'
    cd cases
    judged 0 . -- cat one.talk
    [[ $note == *'No such file'* ]]
}
