# The man pages and guides against the programs, lab.mk and each other.
# shellcheck disable=SC2016 # backquotes are Markdown's, and dollars sed's and awk's
load helpers
load reader

MAN=$ROOT/share/man

programs() {
    ls "$ROOT/build/bin"
}

# The options that --help lists, or shows in its usage.
options_in_help() {
    "$1" --help | sed -nE '1,/^$/p; s/^  (-[^ ]+).*/ \1/p' |
        grep -oE '[ []--?[a-z][a-z-]*' | cut -c 2- | cat - <(printf '%s\n' --help --version) |
        sort -u
}

# options_in PAGE LINE-PATTERN
options_in() {
    grep "$2" "$1" | grep -oE '\bFl -?[a-z][a-z-]*' | sed 's/Fl /-/' | sort -u
}

# entries MACRO: the words that head an entry of lab.mk(7) under that macro.
entries() {
    grep '^\.It' "$MAN/lab.mk.7" | grep -oE "\b$1 .*" | tr ' ' '\n' |
        grep -vxE ',|[A-Z][a-z]|step' | sort -u
}

# defined NAME: the words of that macro in the C that checks a lab.
defined() {
    sed -n "/^#define $1 /,/[^\\\\]\$/p" "$ROOT"/bin/lib/lab/{lab,settings}.c | grep -o '".*"' |
        grep -oE '\w+'
}

lab_settings() {
    new_lab <<<'STEPS = a
a.starts_from = a.txt
known: ; @echo $(mg_settings) $(mg_paths)'
    make -s known | tr ' ' '\n'
    # Others reach no program: make or a script reads them.
    grep -ohP '\$\((value )?\K(?!MAKE)[A-Z_]+(?=\))|^[A-Z_]+(?= \?=)' "$ROOT"/mk/*.mk
    grep -ohP '\$\{\K(?!SLURM|SBATCH)[A-Z_]+(?=:-)' "$ROOT"/share/slurm/submit.sh
}

# examples PAGE: its examples as Markdown, for `follow`.
examples() {
    sed -n '/^\.Sh EXAMPLES/,/^\.Sh SEE/{s/^\\&//; s/\\e/\\/g; p}' "$1" | awk '
        /^\.Ed/ { print "```"; inside = 0 }
        inside == 1 { print /^\$ / ? "```console" : "```text"; inside = 2 }
        inside { print }
        /^\.Bd/ { inside = 1 }
        /^\.Pa .* :$/ { print "`" $2 "`:" }'
}

# anchors PAGE: its headings, as GitHub names them.
anchors() {
    sed -nE 's/^#+ //p' "$1" | tr 'A-Z ' 'a-z-' | tr -cd 'a-z0-9_\n-'
}

@test "every program has a page, and every page a program" {
    is "$(cd "$MAN" && printf '%s\n' *.1 | sed 's/\.1$//' | sort)" "$(programs | sort)"
}

@test "each page describes the options of --help, and names no others" {
    for program in $(programs); do
        echo "trying $program"
        is "$(options_in "$MAN/$program.1" '^\.It')" "$(options_in_help "$program")"
        is "$(options_in "$MAN/$program.1" '^\.')" "$(options_in_help "$program")"
    done
}

@test "every page has its name and the required sections" {
    for page in "$MAN"/*; do
        name=${page##*/}
        sections=(NAME DESCRIPTION EXAMPLES 'SEE ALSO')
        [[ $name == *.5 ]] || sections+=(SYNOPSIS 'EXIT STATUS')
        for line in "${sections[@]/#/.Sh }" ".Nm ${name%.*}"; do
            grep -qxF "$line" "$page" || { echo "$name lacks $line" && false; }
        done
    done
}

@test "lab.mk(7) describes every setting, and no others" {
    is "$(entries Va)" "$({ defined STEP_SETTINGS && lab_settings; } | sort -u)"
}

@test "lab.mk(7) describes every target, and no others" {
    is "$(entries Cm)" "$({ defined TARGETS && echo try-; } | sort -u)"
}

@test "every page's examples print what it says" {
    for page in "$MAN"/*; do
        mkdir "$BATS_TEST_TMPDIR/${page##*/}" && cd "$BATS_TEST_TMPDIR/${page##*/}"
        examples "$page" >../examples.md
        has '```console' "$(<../examples.md)"
        follow ../examples.md
    done
}

@test "every page and guide that a page refers to exists" {
    while read -r _ name section _; do
        [[ $name == make || $name == timeout ]] || stat "$MAN/$name.$section" >/dev/null
    done < <(grep -h '^\.Xr' "$MAN"/*)
    while read -r guide; do
        stat "$ROOT/${guide#share/makegrade/}" >/dev/null
    done < <(grep -oh 'share/makegrade/[^ ]*' "$MAN"/*)
}

@test "every relative link in the README and the guides leads to a file and its heading" {
    for page in "$ROOT/README.md" "$ROOT"/share/doc/*.md; do
        while IFS='#' read -r path anchor; do
            target=${path:+${page%/*}/$path}
            [[ -e ${target:=$page} ]] || echo "$page: there is no $path"
            [[ -z $anchor ]] || grep -qxF -- "$anchor" <(anchors "$target") ||
                echo "$page: there is no $path#$anchor"
        done < <(sed 's/`[^`]*`//g' "$page" | grep -oE '\]\([^):]+\)' | sed 's/^..//; s/.$//')
    done >broken
    is "$(<broken)" ''
}
