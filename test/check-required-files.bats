load helpers
load filters

# config LINE...: the lines start at line 3.
config() {
    put config.xml '<autograder>' '<required_files>' "$@" '</required_files>' '</autograder>'
}

refuses_config() {
    refuses "config.xml, $1" check-required-files config.xml .
}

@test "it is silent when every file is there" {
    config '<!-- sources -->' '<file> a.py </file>' '<file>src/b &amp; é.c</file>'
    put upload/a.py ''
    put 'upload/src/b & é.c' ''
    run -0 check-required-files config.xml upload
    is "$output" ''
}

@test "it exits 1 and names every missing file" {
    config '<file>a.py</file>' '<file>b.py</file>' '<file>c.py</file>'
    put upload/b.py ''
    mkdir upload/c.py
    run -1 check-required-files config.xml upload
    is "$output" 'Missing required submission files: a.py, c.py'
}

@test "a config saved on Windows reads the same" {
    config '<file>é.py</file>'
    { printf '\xef\xbb\xbf'; sed $'s/$/\r/' config.xml; } >marked.xml
    iconv -f UTF-8 -t UTF-16 config.xml >wide.xml
    for saved in marked.xml wide.xml; do
        run -1 check-required-files "$saved" .
        is "$output" 'Missing required submission files: é.py'
    done
}

@test "malformed XML is refused at its first mistake" {
    config '<file>a.py</fil>' '<file>b & c'
    refuses_config 'line 3: '
    put config.xml '<autograder>' '<required_fi'
    refuses_config 'line '
    : >config.xml
    refuses_config 'line 1: '
}

@test "a wrong-shaped config is refused by line, not taken to require nothing" {
    config '<files>a.py</files>'
    refuses_config 'line 3: expected <file>'
    config a.py
    refuses_config 'line '
    has 'between <file> and </file>'
    put config.xml '<autograder/>'
    refuses_config 'line 1: <autograder> has no <required_files>'
    put config.xml '<html/>'
    refuses_config 'line 1: expected <autograder>'
}

@test "a name that is empty or leaves the folder is refused" {
    for name in '' ../a.py "$PWD/config.xml"; do
        config "<file>$name</file>"
        refuses_config "line 3: \"$name\" is not the name of a file"
    done
}

@test "entities are never read" {
    put name.txt secret
    config '<file>&name;</file>'
    put config.xml '<!DOCTYPE autograder [<!ENTITY name SYSTEM "name.txt">]>' "$(<config.xml)"
    refuses_config 'line 1: a DOCTYPE or entity is not allowed'
    lacks secret
}

@test "a missing config or folder is a fault, not a missing file" {
    refuses 'cannot read config.xml' check-required-files config.xml .
    config '<file>a.py</file>'
    refuses 'upload is not a folder' check-required-files config.xml upload
}
