load helpers
load filters

# install_into PREFIX: as much of an installation as grade-config looks at.
install_into() {
    put "$1/share/makegrade/mk/lab.mk" ''
    mkdir "$1/bin"
    cp "$ROOT/build/bin/grade-config" "$1/bin"
}

@test "in a checkout it names the checkout's lab.mk" {
    run -0 grade-config --mk
    [[ $output == /* && $output -ef $ROOT/mk/lab.mk ]]
}

@test "installed, it names its own lab.mk, even through a link" {
    install_into prefix
    ln -s prefix/bin/grade-config link
    run -0 ./link --mk
    is "$output" "$(pwd -P)/prefix/share/makegrade/mk/lab.mk"
}

@test "a path that make could not include is refused" {
    install_into 'my tools'
    refuses 'without spaces' 'my tools/bin/grade-config' --mk
}

@test "a damaged installation is named" {
    install_into prefix
    rm prefix/share/makegrade/mk/lab.mk
    refuses 'install makegrade again' prefix/bin/grade-config --mk
}

@test "without --mk it shows its usage" {
    refuses 'usage: grade-config --mk' grade-config
}
