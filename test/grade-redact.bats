# A solution file to its template.
load helpers

@test "a block gives way to a TODO comment in the marker's own style and indentation" {
    for style in '#|' '//|' '--|' '%|' '/*| */' '<!--| -->' ';;|'; do
        open=${style%|*} close=${style#*|}
        put in top $'\t '"$open BEGIN SOLUTION$close" secret "$open END SOLUTION$close" bottom
        run -0 grade-redact in
        is "$output" $'top\n\t '"$open TODO: your code goes here$close"$'\nbottom'
    done
}

@test "each block gives way to its own stub lines, which keep their indentation" {
    put in '  # BEGIN SOLUTION' '  secret' '  # STUB: if x:' '  # STUB:     pass' '  # END SOLUTION' \
        '/* BEGIN SOLUTION */' secret '/* STUB: return 0; */' '/* END SOLUTION */'
    run -0 grade-redact <in
    is "$output" $'  if x:\n      pass\nreturn 0;'
}

@test "line ends, a byte-order mark, other encodings and a missing last newline are kept" {
    printf '\xef\xbb\xbf# BEGIN SOLUTION\r\nx\r\n# STUB: y\r\n# END SOLUTION\r\ncaf\xe9' >in
    grade-redact in >out
    printf '\xef\xbb\xbfy\r\ncaf\xe9' | cmp - out
}

@test "a marker counts however it is spaced, cased or decorated" {
    for form in '#@ SOLUTION' '### @ SOLUTION ###' '# @  solution' '// @_SOLUTION' '# @ SOLUTION (a)'; do
        put in "${form/@/BEGIN}" secret "${form/@/END}"
        run -0 grade-redact in
        lacks secret
    done
}

@test "an unbalanced or nested marker, or a stub outside a block, is an error with its line" {
    for lines in 'x|# BEGIN SOLUTION|secret' 'secret|# END SOLUTION' 'solution|# STUB: x' \
        '# BEGIN SOLUTION|# BEGIN SOLUTION|secret|# END SOLUTION|# END SOLUTION'; do
        tr '|' '\n' <<<"$lines" >in
        run -2 --separate-stderr grade-redact in
        has "in, line 2: "
        is "$output" ""
    done
}

@test "a marker that is not a comment on its own line is an error, never passed over" {
    for line in 'x = 1  # BEGIN SOLUTION' 'x = 1  # begin solution' 'BEGIN SOLUTION' \
        'REM BEGIN SOLUTION' 'f(/* BEGIN SOLUTION */ "secret" /* END SOLUTION */, "b");'; do
        run -2 grade-redact <<<"$line"
        has "line 1: a solution marker must be a comment on a line of its own"
    done
}

@test "prose and strings are not markers, and a file without any is copied with a warning" {
    put in '# end solution search here' 'print("# BEGIN SOLUTION")' '# APPEND SOLUTION to the list'
    run -0 --separate-stderr grade-redact in
    is "$output" "$(<in)"
    has "nothing was taken out"
}

@test "UTF-16, a missing file and a second file are refused" {
    printf '# BEGIN SOLUTION\n' | iconv -t UTF-16 >in
    run -2 grade-redact in
    has "Save it as UTF-8"
    run -2 grade-redact absent
    has absent
    run -2 grade-redact in in
    has "name one file"
}

@test "a marker whose comment runs on is refused, since its template would not compile" {
    put a.c '/* BEGIN SOLUTION' ' */' 'x = 1;' '/* END SOLUTION */'
    run -2 grade-redact a.c
    has "a.c, line 1: close a marker's comment"
}
