# What DEVCONTAINER puts in a handout. containers/devcontainer.bats builds it.
load helpers
load author

@test "a handout has a dev container only on request, with the lab's packages and none of its secrets" {
    secret_steps_lab 'PACKAGES = jq bc' 'STANDALONE = no'
    printf 'numpy\r\n' >requirements.txt
    run -0 make handout DEVCONTAINER=yes
    has $'\nFROM debian:12\n' "$(<handout/.devcontainer/Dockerfile)"
    is "$(jq -r .build.dockerfile handout/.devcontainer/devcontainer.json)" Dockerfile
    is "$(unzip -p handout/.devcontainer/setup.zip packages.txt)" $'jq\nbc'
    is "$(unzip -p handout/.devcontainer/setup.zip requirements.txt)" numpy
    run -0 unzip -Z1 handout/.devcontainer/setup.zip
    is "$(grep -v ^makegrade/ <<<"$output" | sort | xargs)" "packages.txt requirements.txt setup.sh"
    run -0 make handout
    [ ! -e handout/.devcontainer ]
}

@test "a DEVCONTAINER that is no image, or that would replace the lab's own, is refused" {
    marked_lab
    run -2 make handout DEVCONTAINER=true
    has 'DEVCONTAINER must be yes, no, or an image'
    put .devcontainer/devcontainer.json '{}'
    run -2 make handout DEVCONTAINER=yes PUBLISH=.devcontainer
    has 'Keep one of them'
    [ ! -e handout.zip ]
}

@test "makegrade's own files in an uploaded dev container are never taken for a student's" {
    new_lab <<'END'
STEPS = list
DEVCONTAINER = yes
STANDALONE = no
list.points = 1
list.starts_from = list.c main.c
list.evaluate = grade-assert that 1 'It has a list' -- test -s work/list.c
END
    put partial/list.c todo
    put partial/main.c todo
    run -0 make handout
    mkdir ../upload
    cp -R handout/.devcontainer ../upload
    put ../upload/main.c mine
    run -0 make FROM=../upload
    has "TOTAL 0/1"
    has list.c
}
