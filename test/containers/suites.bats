# The suites that elsewhere imitate a container, inside a real one.
load docker

# in_container SUITE: runs it on the built checkout, for the kinds of machine that are containers.
in_container() {
    new_container --init --memory 4g --pids-limit 16384 --workdir /srv "$TOOLS_IMAGE" sh -ec "
        echo 'MACHINES=\$CONTAINERS' >>test/machines.bash
        sh test/run.sh test/$1"
    tar -c -C "$ROOT" Makefile README.md bin mk gradescope share labs test \
        build/{obj,bin,libexec,*.a,*.h} | docker cp - "$CONTAINER:/srv"
    docker start --attach "$CONTAINER"
}

@test "confined code stays confined in Docker" {
    in_container confine.bats
}

@test "cheating gains nothing in Docker" {
    in_container trust.bats
}
