# The kinds of machine that confinement must hold on, and an installed makegrade that any user can
# run. Containers lack namespaces; `user` and the bare one lack Landlock. Root can stand in for all.
if ((EUID == 0)); then
    MACHINES='root user container bare-container'
    CONTAINERS='container bare-container'
else
    MACHINES=user
    CONTAINERS=user
fi
export MACHINES CONTAINERS

setup_file() {
    OPEN=$(mktemp -d /tmp/makegrade-test.XXXXXX)
    export OPEN
    chmod 755 "$OPEN"
    make -s -C "$ROOT" install PREFIX="$OPEN/prefix"
    cc -o "$OPEN/deny" "$ROOT/test/tools/deny.c" -lseccomp
    cc -pthread -o "$OPEN/misbehave" "$ROOT/test/tools/misbehave.c"
    if declare -F setup_suite_data >/dev/null; then setup_suite_data; fi
}

teardown_file() {
    chmod -R u+rwx "$OPEN"
    rm -rf "$OPEN"
}

setup() {
    PATH=$OPEN/prefix/bin:/usr/bin:/bin
    STARTED=()
    cd "$BATS_TEST_TMPDIR" || return
}

teardown() {
    ((${#STARTED[@]} == 0)) || kill "${STARTED[@]}" 2>/dev/null || true
}

# visit MACHINE: enters a new folder that is closed to all but that machine's user.
visit() {
    MACHINE=$1
    echo "on $MACHINE"
    cd "$(mktemp -d "$OPEN/XXXXXX")" || return
    HERE=$PWD
}

# in_work MACHINE: a folder for student code, beside a secret of the same user's.
in_work() {
    visit "$1"
    put secret swordfish
    mkdir work
    cp "$OPEN/misbehave" work
    cd work || return
}

# as_user COMMAND: runs it as the machine's user, who is first given this test's files.
as_user() {
    if ((EUID == 0)) && [[ $MACHINE == @(user|nothing) ]]; then
        chown -hR nobody: "$HERE"
        setpriv --reuid=nobody --regid=nogroup --clear-groups env HOME="$HERE" "$@"
    elif [[ $MACHINE == *container ]]; then
        # What Docker withholds from root, and matters here.
        setpriv --bounding-set=-sys_admin,-net_admin,-sys_ptrace,-dac_read_search,-sys_resource "$@"
    else
        "$@"
    fi
}

# there COMMAND: runs it on the machine being visited.
there() {
    case $MACHINE in
    root) as_user "$@" ;;
    user) as_user "$OPEN/deny" landlock -- "$@" ;;
    container | nothing) as_user "$OPEN/deny" namespaces -- "$@" ;;
    bare-container) as_user "$OPEN/deny" namespaces landlock -- "$@" ;;
    esac
}

# listen: starts a loopback listener on $PORT, which lasts as long as the test.
listen() {
    local said=$BATS_TEST_TMPDIR/port
    /usr/bin/python3 -c 'import socket, time
listener = socket.create_server(("127.0.0.1", 0), backlog=64)
print(listener.getsockname()[1], flush=True)
time.sleep(300)' >"$said" 3>&- &
    STARTED+=($!)
    until [[ -s $said ]]; do sleep 0.05; done
    PORT=$(<"$said")
    export PORT
}
