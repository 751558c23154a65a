# Follows a page of the manual as its reader would.
# shellcheck disable=SC2016 # backquotes are Markdown's

# type_in COMMAND: runs it in this shell, so that a cd lasts, and keeps what it prints in $output.
type_in() {
    local log=$BATS_FILE_TMPDIR/typed.$$
    echo "\$ $1"
    eval "$1" >"$log" 2>&1 </dev/null || { cat "$log" && return 1; }
    output=$(<"$log")
}

# follow PAGE: in a console block, runs each `$ ` line, which must print the lines below it. Any
# other block is saved under the name that ends the paragraph before it, as in `name`:
follow() {
    local line block='' file='' names_file='`([^`]+)`:$'
    while IFS= read -r line; do
        case $block:$line in
        :'```'*) block=${line#'```'} && { [ "$block" = console ] || put "$file" </dev/null; } ;;
        :) ;;
        :*) file='' && if [[ $line =~ $names_file ]]; then file=${BASH_REMATCH[1]}; fi ;;
        *:'```') block='' ;;
        'console:$ '*) type_in "${line#'$ '}" ;;
        console:*) has "$line" "$output" ;;
        *) printf '%s\n' "$line" >>"$file" ;;
        esac
    done <"$1"
}
