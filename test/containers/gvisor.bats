# gVisor counts forked memory in every process, refuses a subreaper and has no mount namespace.
# shellcheck disable=SC2016 # The sandbox's shell expands these.
load ../helpers

setup() {
    HERE=$(mktemp -d /var/tmp/makegrade-gvisor.XXXXXX)
    chmod 755 "$HERE"
    cd "$HERE" || return
}

teardown() {
    rm -rf --one-file-system "$HERE"
}

# under_gvisor SCRIPT: its output passes through a pipe, since runsc rewinds a file.
under_gvisor() {
    mkdir -p work
    (cd work && timeout 300 runsc --root "$HERE/state" --network=none "do" sh -c "$1") 2>&1 | cat
}

@test "memory that forked processes share counts once, and a hog is still ended" {
    put share.c '#include <string.h>' '#include <sys/wait.h>' '#include <unistd.h>' \
        'char shared[24 << 20];' 'int main(void) { memset(shared, 1, sizeof shared);' \
        'for (int i = 0; i < 6; i++) if (!fork()) return sleep(2);' 'while (wait(0) > 0); }'
    mkdir work
    cc -o work/share share.c
    run -0 under_gvisor 'for memory in 96 8; do for confine in "" --confine; do
        grade-run $confine --timeout 60 --memory $memory -- ./share 2>/dev/null; printf "$? "
    done; done'
    is "$output" '0 0 137 137 '
}

@test "a detached process of confined code ends with its command" {
    run -0 under_gvisor 'grade-run --confine -- sh -c "(setsid sleep 99 &); sleep 1; pgrep -c sleep"
        sleep 1; pgrep -c sleep'
    is "$output" $'1\n0'
}

@test "confined code has an account and a loopback" {
    put work/serve.py 'import getpass, socket' 'server = socket.create_server(("127.0.0.1", 0))' \
        'socket.create_connection(server.getsockname()).send(getpass.getuser().encode())' \
        'print(server.accept()[0].recv(7).decode())'
    run -0 under_gvisor 'grade-run --confine --timeout 60 -- python3 serve.py'
    is "$output" student
}
