# What a step's student code finds around it, and the settings that widen its limits.
# shellcheck disable=SC2016,SC2030,SC2031,SC2153 # Student scripts are quoted; see machines.bash.
load helpers
load machines

# lab_of SCRIPT [SETTING]...: a lab whose student runs SCRIPT, and has a point if that succeeds.
lab_of() {
    put Makefile 'STEPS = a' 'a.points = 1' 'a.starts_from = prog' 'a.outputs = said' \
        'a.evaluate = grade-assert attempt 1 Runs --timeout 60 -- bash prog' \
        "${@:2}" "include $OPEN/prefix/share/makegrade/mk/lab.mk"
    put prog "$1"
}

# scores SCORE [ARGUMENT]...
scores() {
    there make -s a "${@:2}"
    is "$(jq .score eval/a.json)" "$1"
}

odd_shell() {
    ulimit -Ss 1024 -Sn 200
    umask 077
    trap '' PIPE
    export LC_ALL=POSIX TZ=Asia/Tokyo MALLOC_PERTURB_=1
}

@test "student code finds one environment, whatever the shell that ran make was set to" {
    for machine in $MACHINES; do
        visit "$machine"
        lab_of 'word=é; yes | true; set -- "${PIPESTATUS[0]}"
            echo $1 $(ulimit -s) $(ulimit -n) $(umask) $(date +%Z) ${#word} $MALLOC_PERTURB_ >said'
        for confine in no yes; do
            (odd_shell && scores 1 CONFINE=$confine)
            is "$(<said)" '141 8192 1024 0022 UTC 1'
        done
    done
}

@test "a JVM under grade-cases fits its heap to the step's memory" {
    put Churn.java 'class Churn { public static void main(String[] arguments) {
        byte[][] kept = new byte[400][];
        for (int i = 0; i < 20000; i++) kept[i % 400] = new byte[100000];
        System.out.println(Runtime.getRuntime().maxMemory() >> 20 < 200); } }'
    javac Churn.java
    for machine in $MACHINES; do
        visit "$machine"
        cp "$BATS_TEST_TMPDIR/Churn.class" .
        put cases/one.out true
        lab_of '' 'a.memory = 200' 'a.consumes = Churn.class' \
            'a.evaluate = grade-cases --timeout 60 cases -- java Churn'
        scores 1 CONFINE=no
        scores 1 CONFINE=yes
    done
}

@test "a thousand threads are allowed by default" {
    for machine in $MACHINES; do
        visit "$machine"
        lab_of 'python3 -c "import threading
all = threading.Barrier(1001)
for _ in range(1000): threading.Thread(target=all.wait).start()
all.wait()"'
        scores 1 CONFINE=yes
    done
}

@test "processes, disk and printed are the step's to set" {
    visit "${CONTAINERS%% *}"
    local limit
    for limit in 'processes 5 50 for i in {1..20}; do sleep 1 & done; wait' \
        'disk 1 8 head -c 4M /dev/zero >/tmp/big.$$; sleep 1; rm /tmp/big.$$' \
        'printed 1 8 head -c 4M /dev/zero'; do
        read -r name low high script <<<"$limit"
        local checker='a.evaluate = grade-run -- bash prog >out; grade-assert that 1 Runs -- test $$? = 0'
        lab_of "$script" "a.$name = $low" "$checker"
        scores 0 CONFINE=yes
        lab_of "$script" "a.$name = $high" "$checker"
        scores 1 CONFINE=yes
    done
}

@test "outputs_size is the step's to set" {
    visit user
    lab_of 'truncate -s 70M said' 'a.outputs_size = 80'
    scores 1
    is "$(wc -c <said)" $((70 << 20))
}

@test "a lab whose own data passes a limit is at fault, until it raises the limit" {
    visit user
    mkdir cases
    seq 300000 | tee data >cases/one.out
    for setting in printed disk; do
        local settings=('a.consumes = data' 'a.evaluate = grade-cases cases -- cat data')
        lab_of '' "${settings[@]}" "a.$setting = 1"
        run -2 there make -s a
        has "the step's \`$setting\`"
        is "$(jq -r .status eval/a.json)" error
        lab_of '' "${settings[@]}" "a.$setting = 3"
        scores 1
    done
}

@test "a server is reached at the address of the host's name, or any other of this machine's" {
    for machine in $MACHINES; do
        visit "$machine"
        local addresses=$HOSTNAME
        [[ $machine != *container ]] || addresses+=" $(hostname -I | cut -d ' ' -f 1)"
        lab_of "python3 -c 'import socket, sys
for host in sys.argv[1:]:
    server = socket.create_server((host, 0))
    socket.create_connection(server.getsockname(), 5).send(b\"x\")
    assert server.accept()[0].recv(1) == b\"x\"' $addresses"
        scores 1 CONFINE=yes
    done
}

@test "steps that share the machine's ports take turns" {
    for machine in $MACHINES; do
        visit "$machine"
        put prog 'import socket, time' \
            "held = socket.create_server(('127.0.0.1', $((20000 + $$ % 10000))))" 'time.sleep(0.5)'
        {
            echo 'STEPS = a b'
            for step in a b; do
                printf "$step.%s\\n" 'points = 1' 'starts_from = prog' 'network = yes' \
                    'evaluate = grade-assert attempt 1 Listens -- python3 prog'
            done
            echo "include $OPEN/prefix/share/makegrade/mk/lab.mk"
        } >Makefile
        there make -s -j2 a b CONFINE=yes
        is "$(jq -s 'map(.score) | add' eval/[ab].json)" 2
    done
}

@test "a link out of work/ is dead for the checker and alive for a later run, on an own build too" {
    for machine in $MACHINES; do
        visit "$machine"
        lab_of 'ln -s /usr/bin/true link; mkfifo pipe' 'a.evaluate = sh check.sh'
        put check.sh 'grade-run -- sh prog' 'test ! -e work/link -a ! -p work/pipe || exit' \
            'grade-assert attempt 1 Alive -- test -x link -a -p pipe'
        scores 1
        scores 1 CONFINE=yes
    done
}

@test "a running server can read what the checker then writes in work/, and nothing beside it" {
    for machine in $MACHINES; do
        visit "$machine"
        lab_of 'mkdir www; exec python3 -m http.server -b 127.0.0.1 -d .. '$((20000 + $$ % 10000)) \
            'a.evaluate = python3 check.py'
        put check.py <<END
import os, subprocess, time, urllib.request
def get(path):
    try:
        return urllib.request.urlopen("http://127.0.0.1:$((20000 + $$ % 10000))/" + path).read()
    except OSError:
        return None
server = subprocess.Popen(["grade-run", "--", "sh", "prog"])
while not get("work/prog"):
    time.sleep(0.05)
os.mkdir("work/www/new")
for path in "work/www/new/page", "answer":
    with open(path, "w") as file:
        file.write("text")
seen = get("work/www/new/page"), get("answer")
server.terminate(), server.wait()
right = seen == (b"text", None) and os.stat("work/www").st_mode & 0o7777 == 0o755
print('{"name": "Served", "score": %d, "max_score": 1}' % right)
END
        scores 1 CONFINE=yes
    done
}

@test "what a Python checker makes in work/ between two calls is the student's to read and change" {
    for machine in $MACHINES; do
        visit "$machine"
        lab_of '' 'a.starts_from = log.py' 'a.evaluate = $(PYTHON) check.py'
        put log.py 'def add(folder):' '    with open(folder + "/log", "r+") as file:' \
            '        file.write(file.read())' '    open(folder + "/new", "w").close()'
        put check.py <<'END'
import pathlib, tempfile
from makegrade import Checks, student
with Checks().attempt(1, "Adds"):
    log = student("log")
    for _ in range(3):
        folder = pathlib.Path(tempfile.mkdtemp(dir="work"))
        (folder / "log").write_text("x")
        log.add(folder.name)
        assert (folder / "log").read_text() == "xx" and (folder / "new").exists()
END
        scores 1 CONFINE=yes
    done
}
