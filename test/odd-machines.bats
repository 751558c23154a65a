# Older kernels, and tools that want more of a machine than most.
# shellcheck disable=SC2016,SC2030,SC2031,SC2153 # Student scripts are quoted; see machines.bash.
load helpers
load env
load machines

# lab_with SETTING...: a lab of one step, a, that is worth a point.
lab_with() {
    put Makefile 'STEPS = a' 'a.points = 1' "$@" "include $OPEN/prefix/share/makegrade/mk/lab.mk"
}

# on_first_landlock COMMAND: as on Linux 5.15, where a ruleset forbids every rename across folders.
# This kernel would allow them, so the trace must show that we only asked for the version.
on_first_landlock() {
    local trace=$BATS_TEST_TMPDIR/trace
    MACHINE=$MACHINE HERE=$HERE strace -f -qq -o "$trace" -e signal=none -e trace=/^landlock_ \
        -e inject=landlock_create_ruleset:retval=1 bash -c 'there "$@"' bash "$@"
    has 'LANDLOCK_CREATE_RULESET_VERSION' "$(<"$trace")"
    is "$(grep -Ev 'LANDLOCK_CREATE_RULESET_VERSION|resumed>|\?\?\?' "$trace")" ''
}

@test "with Landlock's first version a rename across folders works, and the lab stays closed" {
    export -f there as_user
    for machine in $MACHINES; do
        visit "$machine"
        chmod 755 .
        # The network setting is what calls for Landlock where there are namespaces.
        lab_with 'a.starts_from = prog' 'a.outputs = said' 'a.network = yes' \
            'a.evaluate = grade-assert attempt 1 Runs -- python3 prog'
        put hidden/key swordfish
        put upload/prog <<END
import os
os.makedirs("from/inner")
os.mkdir("to")
os.rename("from/inner", "to/inner")
with open("said", "w") as said:
    print(os.listdir("to"), file=said)
    for path in "$HERE/hidden/key", "$HERE/Makefile":
        try:
            said.write(open(path).read())
        except OSError:
            print("closed", file=said)
END
        on_first_landlock make -s FROM=upload OUT=out
        is "$(jq .score out/eval/a.json)" 1
        is "$(<out/eval/a/work/said)" $'[\'inner\']\nclosed\nclosed'
    done
}

# Its xelab builds a kernel. Its xsim listens on a port of the loopback, starts that kernel, and
# prints what it is sent.
mock_vivado() {
    put "$1/bin/xvlog" '#!/bin/sh' 'mkdir xsim.dir' 'for source; do :; done' \
        'cp "$source" xsim.dir/design'
    put "$1/bin/xelab" '#!/bin/sh' "cp '$1/data/kernel' xsim.dir/xsimk"
    put "$1/data/kernel" <<'END'
#!/usr/bin/python3
import socket, sys
with socket.create_connection(("localhost", int(sys.argv[1]))) as link:
    if link.recv(3) == b"run":
        link.sendall(open("xsim.dir/design", "rb").read())
END
    put "$1/bin/xsim" <<'END'
#!/usr/bin/python3
import socket, subprocess
listener = socket.create_server(("127.0.0.1", 0))
with subprocess.Popen(["xsim.dir/xsimk", str(listener.getsockname()[1])]):
    link, _ = listener.accept()
    link.sendall(b"run")
    print(link.makefile().read(), end="")
END
    chmod -R 755 "$1"
}

@test "confined, xsim runs from a folder in reads and reaches its kernel over the loopback" {
    mock_vivado "$OPEN/vivado"
    PATH=$OPEN/vivado/bin:$PATH
    for machine in $MACHINES; do
        visit "$machine"
        lab_with 'SIM = xsim' 'a.starts_from = tb.sv' "a.reads = $OPEN/vivado" \
            'a.evaluate = grade-sim --top tb tb.sv >heard; grade-assert that 1 Heard -- grep -qx 42 heard'
        put upload/tb.sv 42
        there make -s FROM=upload OUT=out
        is "$(jq .score out/eval/a.json)" 1
        sed -i /reads/d Makefile
        run -2 there make -s FROM=upload OUT=unread
        has '`reads`'
    done
}

@test "on each machine, an environment's Python grader imports nothing that the program added" {
    # shellcheck disable=SC2317 # earns calls it
    grade-env() { there "$OPEN/prefix/bin/grade-env" "$@"; }
    for machine in $MACHINES; do
        visit "$machine"
        no_added_module_is_imported
    done
}
