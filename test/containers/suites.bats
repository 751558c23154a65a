# The suites that elsewhere imitate a container, inside a real one.
# shellcheck disable=SC2016 # for the shell in the container
load docker

# in_container MACHINES BATS-ARGUMENT...: runs a suite on the built checkout, for these kinds of
# machine. /tmp is a volume, since fuse-overlayfs can neither nest deeply nor tell that a file that
# is still open has been deleted.
in_container() {
    new_container --init --memory 4g --pids-limit 16384 --volume /tmp --workdir /srv \
        "$TOOLS_IMAGE" sh -ec 'echo "MACHINES=\"$0\"" >>test/machines.bash
            bats --tap --print-output-on-failure "$@"' "$@"
    tar -c -C "$ROOT" Makefile README.md bin mk gradescope share labs test \
        build/{obj,bin,libexec,modules.a,filters.h} | docker cp - "$CONTAINER:/srv"
    docker start --attach "$CONTAINER"
}

@test "confined code stays confined in Docker, with Landlock and without" {
    in_container 'container bare-container' test/confine.bats test/confine-limits.bats
}

# Its other tests set up whole labs, as labs.bats does.
@test "cheating gains nothing in Docker, with Landlock and without" {
    in_container 'container bare-container' --filter 'gain|carried|storm|kept from' test/trust.bats
}

@test "ordinary programs get full marks in Docker" {
    in_container root --filter 'someone else' test/ordinary.bats
}
