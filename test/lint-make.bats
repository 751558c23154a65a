# shellcheck disable=SC2016 # These are make's words.
load helpers

@test "each thing that make 3.81 lacks is rejected, with its line" {
    for line in .ONESHELL: '.SHELLFLAGS = -ec' 'x := $(file <a)' 'x != date' 'x ::= 1' 'a b &: c' \
        'define x =' 'undefine x' 'private x = 1' 'a: private x = 1' 'a: b .WAIT c'; do
        put new.mk 'fine = 1' "$line"
        run -1 sh "$ROOT/test/lint-make.sh" new.mk
        has "new.mk:2:"
    done
}

@test "comments, recipes and values may hold those words" {
    put old.mk '# no .ONESHELL here' 'define x' endef 'y = a != b' 'a: b' $'\ttest a != b'
    run -0 sh "$ROOT/test/lint-make.sh" old.mk "$ROOT"/mk/*.mk
}
