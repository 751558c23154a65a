# A handout's dev container, built from a base that has neither a compiler nor our libraries.
load docker

# base_with_wheel: $BASE is an image whose pip finds the package `shout`, and asks no index.
base_with_wheel() {
    put wheel/shout.py 'upper = str.upper'
    put wheel/shout-1.dist-info/METADATA 'Metadata-Version: 2.1' 'Name: shout' 'Version: 1'
    put wheel/shout-1.dist-info/WHEEL 'Wheel-Version: 1.0' 'Root-Is-Purelib: true'
    touch wheel/shout-1.dist-info/RECORD
    (cd wheel && python3 -m zipfile -c ../shout-1-py3-none-any.whl ./*)
    new_container --env PIP_NO_INDEX=1 --env PIP_FIND_LINKS=/srv "$STUDENT_IMAGE" true
    docker cp shout-1-py3-none-any.whl "$CONTAINER:/srv"
    BASE=$(docker commit "$CONTAINER")
    CREATED=("$BASE" "${CREATED[@]}")
}

@test "a student's make works in the dev container, where the carried programs are for another processor" {
    base_with_wheel
    copy_lab systemverilog
    echo shout >requirements.txt
    run -0 make handout DEVCONTAINER="$BASE"
    unzip -q handout.zip -d student
    find student -type f -exec chmod 644 {} +
    sed -i "s/$(uname -m)/another/" student/.makegrade/carried/start.sh
    docker build --quiet --force-rm --memory 2g --iidfile built student/.devcontainer
    CREATED=("$(<built)" "${CREATED[@]}")

    cp solution/larger.sv student/answer.txt
    chown -R 1000:1000 student
    new_container --init --network none --memory 768m --pids-limit 4096 --workdir /workspaces/lab \
        --user "$(jq -r .remoteUser student/.devcontainer/devcontainer.json)" \
        --volume "$PWD/student:/workspaces/lab" "$(<built)" bash -lec \
        'exec 2>&1; make; cp answer.txt larger.sv; make submit verify; python3 -c "import shout"'
    run -0 docker start --attach "$CONTAINER"
    is "$(grep TOTAL <<<"$output" | xargs)" "TOTAL 0/10 TOTAL 10/10 TOTAL 10/10"
    lacks "Building makegrade"
    run -0 make FROM=student/submission/submission.zip
    has "TOTAL 10/10"
}
