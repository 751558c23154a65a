# The guides against lab.mk and each other, and the man pages that are made from them and --help.
# shellcheck disable=SC2016 # backquotes are Markdown's, and dollars sed's
load helpers

MAN=$BATS_FILE_TMPDIR/man

setup_file() {
    sh "$ROOT/share/man/make-pages.sh" "$MAN" "$ROOT"/build/bin/*
}

# shown PAGE: as a reader sees it, with each run of blanks and line ends as one space.
shown() {
    mandoc -Tascii -O width=1000 "$MAN/$1" | col -b | tr -s ' \t\n' ' '
}

# described FIRST LAST: what is quoted in the first column of lab.md's tables, between those headings.
described() {
    sed -n "/^#* $1/,/^#* $2/p" "$ROOT/share/doc/lab.md" | grep '^| `' | cut -d '|' -f 2 |
        grep -o '`[^`]*`' | tr -d '`'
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
    grep -ohP '\$\((value )?\K(?!MAKE|MFLAGS)[A-Z_]+(?=\))|^[A-Z_]+(?= \?=)' "$ROOT"/mk/*.mk
    grep -ohP '\$\{\K(?!SLURM|SBATCH)[A-Z_]+(?=:-)' "$ROOT"/share/slurm/submit.sh
}

# anchors PAGE: its headings, as GitHub names them.
anchors() {
    sed -nE 's/^#+ //p' "$1" | tr 'A-Z ' 'a-z-' | tr -cd 'a-z0-9_\n-'
}

@test "each program's page holds every word of its --help, in order" {
    for program in "$ROOT"/build/bin/*; do
        echo "trying $program"
        page=$(shown "man1/${program##*/}.1" | sed 's/.* SYNOPSIS //; s/ DESCRIPTION / /')
        has "$("$program" --help | tr -d '`' | tr -s ' \n' ' ' | sed 's/^usage: //')" "$page"
    done
}

@test "a guide's page has its tables, links and backslashes as text" {
    page=$(shown man7/lab.mk.7)
    has 'STEP SETTINGS Write STEP.SETTING = VALUE.' "$page"
    has 'write $$ for $ and \# for #.' "$page"
    has 'requires Steps that must pass, or this one scores 0' "$page"
    lacks '](' "$page$(shown man5/makegrade-formats.5)"
}

@test "lab.md describes every setting, and no others" {
    is "$({ described 'Step settings' Targets && described FROM How && echo OVERWRITE; } | sort)" \
        "$({ defined STEP_SETTINGS && lab_settings; } | sort -u)"
}

@test "lab.md describes every target, and no others" {
    is "$(described Targets FROM | sed -n 's/^make //p' | grep -v STEP | sort)" "$(defined TARGETS | sort)"
}

@test "the README leads to every guide" {
    for guide in "$ROOT"/share/doc/*.md; do
        has "(share/doc/${guide##*/}" "$(<"$ROOT/README.md")"
    done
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
