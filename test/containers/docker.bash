# Gradescope's part, played by Docker: root, and the default seccomp profile and capabilities.
load ../helpers
load ../server

setup() {
    : "${SERVER_IMAGE:?run these suites with test/containers.sh}"
    cd "$BATS_TEST_TMPDIR" || return
    CREATED=()
}

# Newest first, since an image cannot go before its containers.
teardown() {
    local each
    for each in "${CREATED[@]}"; do
        case $each in
        sha256:*) docker image rm "$each" ;;
        *) docker container rm --force --volumes "$each" ;;
        esac >/dev/null
    done
}

# new_container ARGUMENT...: creates $CONTAINER, which lasts as long as the test.
new_container() {
    CONTAINER=$(docker create "$@")
    CREATED=("$CONTAINER" "${CREATED[@]}")
}

# build_image BASE: runs the setup.sh of $SERVER on BASE, and keeps the outcome as $IMAGE.
build_image() {
    new_container "$1" bash /autograder/source/setup.sh
    docker cp "$SERVER/." "$CONTAINER:/autograder"
    SETUP_LOG=$BATS_TEST_TMPDIR/setup.log
    docker start --attach "$CONTAINER" >"$SETUP_LOG" 2>&1 || { tail -n 40 "$SETUP_LOG" && false; }
    IMAGE=$(docker commit "$CONTAINER")
    CREATED=("$IMAGE" "${CREATED[@]}")
}

# deploy: $IMAGE grades the lab in the current folder. It has this machine's release, and so can
# borrow the checkout's objects.
deploy() {
    unpack_autograder
    lend_objects
    build_image "$SERVER_IMAGE"
}

# submit FOLDER...: grades their files, each laid over the last, in a new container of Gradescope's
# default size. The results are then in $RESULTS.
submit() {
    local folder sent
    sent=$(mktemp -d "$BATS_TEST_TMPDIR/sent.XXXXXX")
    mkdir "$sent/submission" "$sent/results"
    for folder; do cp -R "$folder/." "$sent/submission"; done
    find "$sent/submission" -type f -exec chmod 644 {} +
    cp "$ROOT/share/policy/example-metadata.json" "$sent/submission_metadata.json"
    new_container --memory 768m --memory-swap 768m --cpus 0.5 --workdir /autograder "$IMAGE" \
        ./run_autograder
    docker cp "$sent/." "$CONTAINER:/autograder"
    docker start --attach "$CONTAINER"
    RESULTS=$sent/results.json
    docker cp "$CONTAINER:/autograder/results/results.json" "$RESULTS"
    grade-show "$RESULTS"
}

# scores_are SCORES: every checker ran, and the steps worth points got this JSON array.
scores_are() {
    is "$(result '[.tests[].extra_data.status] - ["by_hand"] | unique')" '["graded"]'
    is "$(result '[.tests[] | select(.max_score + .score > 0).score]')" "$1"
}
