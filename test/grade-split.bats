#!/usr/bin/env bats
# shellcheck disable=SC2016 # names that look like shell are the point
load helpers
load downloads

roster() {
    jq -r "$1" class/roster.json
}

# Each member on a line: their people's id and name, then their files.
members() {
    local key people
    while read -r key people; do
        echo "$people: $(find "class/$key" -type f -printf '%P\n' | LC_ALL=C sort | paste -sd,)"
    done < <(roster '.members[] | "\(.key) \(.people | map("[\(.id)] \(.name)") | join(" + "))"')
}

# members_are LINE...
members_are() {
    is "$(members)" "$(printf '%s\n' "$@")"
}

# folder_of ID
folder_of() {
    echo "class/$(roster ".members[] | select(any(.people[]; .id == \"$1\")) | .key")"
}

# split_names NAME...
split_names() {
    zip_of download.zip "$@"
    run -0 grade-split -o class download.zip
}

@test "a Gradescope export gives groups, leading zeros, addresses and times" {
    submission 11 'Zoë Müller' "'0042'" zoe@example.edu 'Li Na' 007 li@example.edu
    submission 12 '"Pat \"PJ\" O'\''Neil"' '' pat@example.edu
    run -0 grade-split -o class download
    is "$output" '2 submission(s), in the gradescope layout'
    members_are '[0042] Zoë Müller + [007] Li Na: main.c' "[] Pat \"PJ\" O'Neil: main.c"
    is "$(<"$(folder_of 007)/main.c")" submission_11
    is "$(roster '.members[1] | .people[0].email, .submitted_at')" \
        $'pat@example.edu\n2030-01-02 03:04:05.123456000 Z'
}

@test "stray ... lines, a byte-order mark and CRLF in the metadata change nothing" {
    submission 1 Ann 1 ann@example.edu
    echo '...' >>download/submission_metadata.yml
    submission 2 Bob 2 bob@example.edu
    printf '... \n---\n' >>download/submission_metadata.yml
    submission 3 Cy 3 cy@example.edu
    sed -i '1s/^/\xef\xbb\xbf/; s/$/\r/' download/submission_metadata.yml
    run -0 grade-split -o class download
    members_are '[1] Ann: main.c' '[2] Bob: main.c' '[3] Cy: main.c'
}

@test "an earlier submission's people are not this one's, unless an alias says so" {
    put download/submission_1/a.c one
    put download/submission_2/a.c two
    put download/submission_metadata.yml \
        submission_1: '  :submitters: [{":name": Ann, ":sid": 1}]' \
        '  :history:' '  - :submitters: &1 [{":name": Bob, ":sid": 2}]' \
        submission_2: '  :submitters: *1'
    run -0 grade-split -o class download
    members_are '[1] Ann: a.c' '[2] Bob: a.c'
}

@test "a folder without metadata, and metadata without a folder, are both listed and reported" {
    submission 1 Ann 1 ann@example.edu
    rm -r download/submission_1
    put download/submission_2/main.c two
    run -0 grade-split -o class download
    has 'submission_2 has no submitter'
    has 'Ann has no files to grade'
    members_are '[] submission_2: main.c' '[1] Ann: '
}

@test "malformed metadata is refused with its line" {
    submission 1 Ann 1 ann@example.edu
    echo 'submission_2: ]' >>download/submission_metadata.yml
    run -2 grade-split -o class download
    has 'submission_metadata.yml, line 8'
    [ ! -e class ]
}

@test "a Canvas download goes by user id, whatever LATE, -1 and the file's own digits" {
    split_names leeann_101_9001_main-1.c leeann_101_9002_test_1_2_a.txt \
        leeann_LATE_102_9003_main.c núñezjosé_late_103_9004_all.zip kimbo_104_text.html
    has 'in the canvas layout'
    members_are '[101] leeann: main-1.c,test_1_2_a.txt' '[102] leeann: main.c' \
        '[103] núñezjosé: all.zip' '[104] kimbo: text.html'
    is "$(<"$(folder_of 102)/main.c")" leeann_LATE_102_9003_main.c
}

@test "Canvas's LATE and its attachments' numbers are kept" {
    split_names ann_LATE_1_11_a.c ann_LATE_1_12_a.c.bak bob_2_link.html _3_13_a.c
    is "$(roster '.members[] | "\(.sender.id) \(.late) \([.attachments[]?.id] | join(","))"')" \
        $'1 true 11,12\n2 null \n3 null 13'
}

@test "Canvas's UUID comes off a name, before either dot, unless that name came too" {
    local id=5f0c1b7e-8a2d-4c3e-9b1a-2f6d7e8a9b0c
    split_names "ann_1_11_"{a-$id.tar.gz,v1.2-$id.py,Makefile-$id,part-1.c} \
        bob_2_12_a.c "bob_2_13_a-$id.c"
    members_are '[1] ann: Makefile,a.tar.gz,part-1.c,v1.2.py' "[2] bob: a-$id.c,a.c"
}

@test "an anonymous Canvas download is split by its stand-in ids" {
    split_names anon_aB3xQ_9001_2_a.c LATE_anon_Ab3Xq_9002_a.c anon_77777_text.html
    has 'in the canvas layout'
    members_are '[anon_aB3xQ] anon_aB3xQ: 2_a.c' '[anon_Ab3Xq] anon_Ab3Xq: a.c' \
        '[anon_77777] anon_77777: text.html'
    is "$(roster '[.members[].late] | tojson')" '[null,true,null]'
}

@test "a number that ends a Canvas group's name is not taken for a user's" {
    split_names red_1_101_9001_a.zip blue_1_102_9002_a.zip
    members_are '[101] red_1: a.zip' '[102] blue_1: a.zip'
    split_names team_1_101_9001_a.c team_2_102_text.html team_3_LATE_103_9003_a.c
    members_are '[101] team_1: a.c' '[102] team_2: text.html' '[103] team_3: a.c'
    split_names red_101_9001_a.c area_51_102_9002_a.c 7_103_9003_a.c
    members_are '[101] red: a.c' '[102] area_51: a.c' '[103] 7: a.c'
}

@test "a number that starts a file's name is not taken for Canvas's attachment" {
    split_names ann_1_9001_20301234_a.c bob_2_9002_20301235_a.c
    members_are '[1] ann: 20301234_a.c' '[2] bob: 20301235_a.c'
    split_names ann_1_9001_2_a.c ann_2_9002_2030_a.c cy_3_9003_a.c
    members_are '[1] ann: 2_a.c' '[2] ann: 2030_a.c' '[3] cy: a.c'
}

@test "three files of one name all stay, and none takes the name" {
    split_names ann_1_11_main.c ann_1_12_main.c ann_1_13_main.c ann_1_14_util.c
    members_are '[1] ann: copy-1/main.c,copy-2/main.c,copy-3/main.c,util.c'
    is "$(<"$(folder_of 1)/copy-3/main.c")" ann_1_13_main.c
}

@test "Moodle's three shapes give the same class" {
    for shape in / _/ _; do
        split_names "Ann Lee_7_assignsubmission_file${shape}_main.c" \
            "Ann Lee_8_assignsubmission_file${shape}main.c" \
            "Zoë O'Neil_9_assignsubmission_file${shape}lab_2_3_a.c" \
            "Zoë O'Neil_9_assignsubmission_onlinetext${shape}onlinetext.html"
        has 'in the moodle layout'
        members_are '[7] Ann Lee: _main.c' '[8] Ann Lee: main.c' \
            "[9] Zoë O'Neil: lab_2_3_a.c,onlinetext.html"
    done
}

@test "Moodle's groups, its default group and blind marking lose nobody" {
    split_names {'Team 1_7','Default group',Participant_8,Participant_9}_assignsubmission_file/a.c
    members_are '[7] Team 1: a.c' '[] Default group: a.c' '[8] Participant: a.c' \
        '[9] Participant: a.c'
}

@test "a file named like another student's stays with whoever sent it" {
    split_names Ann_7_assignsubmission_file/Bob_8_assignsubmission_file/a.c \
        Bob_8_assignsubmission_file/b.c
    members_are '[7] Ann: Bob_8_assignsubmission_file/a.c' '[8] Bob: b.c'
    split_names ann_1_11_bob_2_12_a.c bob_2_12_b.c
    members_are '[1] ann: bob_2_12_a.c' '[2] bob: b.c'
}

@test "a plain class may mix folders and zips, and keeps execute bits" {
    put download/007/src/run.sh true
    chmod +x download/007/src/run.sh
    zip_of download/007.zip main.c
    mkdir download/idle
    run -0 grade-split -o class download
    members_are '[007] 007: src/run.sh' '[007] 007: submission.zip' '[idle] idle: '
    [ -x "class/$(roster '.members[0].key')/src/run.sh" ]
    cmp download/007.zip "class/$(roster '.members[1].key')/submission.zip"
}

@test "zips that are named by a pattern with numbers are not one Canvas student's" {
    split_names lab_1_2030_ann.zip lab_1_2030_bob.zip
    has '2 submission(s), in the plain layout'
    rm -r download.zip class
    split_names hw_1_1001_ann.zip HW_1_1002_bob.zip lab_01_1003_cy.zip
    has '3 submission(s), in the plain layout'
    rm -r download.zip class
    split_names cs_101_1_ann.zip CS_101_1_bob.zip cs_102_1_cy.zip
    has '3 submission(s), in the plain layout'
    rm -r download.zip class
    split_names lab_1_2030_{ann.zip,bob.zip,ann.pdf}
    has '2 submission(s), in the plain layout'
    rm -r download.zip class
    split_names lab_1_203{0_ann,1_bob,2_cy,3_di}.zip hw_2_2034_eve.zip
    has '5 submission(s), in the plain layout'
    rm -r download.zip class
    split_names ann_1_100{1_a,2_b,3_c}.zip bob_2_1004_a.zip
    has '2 submission(s), in the canvas layout'
}

@test "names are data, and keys are letters, digits and dashes" {
    for name in '$(touch pwned)' '`touch pwned`' "a'b\"c" '-rf %*' $'two\nlines' 王芳; do
        put "download/$name/main.c" "$name"
    done
    run -0 grade-split -o class download
    for place in 0 1 2 3 4 5; do
        key=$(roster ".members[$place].key")
        [[ $key =~ ^[a-z0-9][a-z0-9-]*$ ]]
        is "$(<"class/$key/main.c")" "$(roster ".members[$place].people[0].name")"
    done
    [ ! -e pwned ]
}

@test "folders whose names differ only in bytes that are not UTF-8 stay two" {
    put download/$'Ren\xe9'/a.c one
    put download/$'Ren\xe8'/b.c two
    run -0 grade-split -o class download
    has '2 submission(s)'
}

@test "wrapper folders are seen through, also beside litter and a loose file" {
    submission 1 Ann 1 ann@example.edu
    mkdir -p outer/__MACOSX && mv download outer/assignment_5_export
    touch outer/__MACOSX/._x outer/.DS_Store outer/notes.txt
    zip -qr export.zip outer
    run -0 grade-split -o class export.zip
    has 'outer/notes.txt fits no student'
    members_are '[1] Ann: main.c'
    split_names a/b/ann_1_11_x.c a/b/bob_2_12_x.c a/b/._bob_2_12_x.c
    members_are '[1] ann: x.c' '[2] bob: x.c'
    split_names lab/ann/x.c lab/bob/x.c readme.txt
    has 'lab/ is taken to hold the class'
    members_are '[ann] ann: x.c' '[bob] bob: x.c'
}

@test "a lone student's folder is not taken for a wrapper" {
    split_names ann/main.c ann/src/util.c
    members_are '[ann] ann: main.c,src/util.c'
}

@test "files that fit nobody are reported, and kept in the roster" {
    split_names ann_1_11_x.c bob_2_12_x.c notes.txt opened/{a,b,c,d}.c
    has 'notes.txt fits no student'
    is "$(roster '.remarks | length')" 5
    members_are '[1] ann: x.c' '[2] bob: x.c'
}

@test "a student with nothing but litter is still listed" {
    split_names ann/x.c bob/ cy/x.pyc dee/venv/x.py .git/config old.bak/x.c
    members_are '[ann] ann: x.c' '[bob] bob: ' '[cy] cy: ' '[dee] dee: '
    has 'cy has no files to grade'
    has 'old.bak is left out'
    split_names ann_1_11_x.c bob_2_12_x.c.bak
    members_are '[1] ann: x.c' '[2] bob: '
}

# gives ID NAME CONTENT: a lab that needs only NAME gets it from that student's folder.
gives() {
    rm -rf out
    run -0 grade-unpack -o out "$(folder_of "$1")" "$2"
    is "$(<"out/$2")" "$3"
}

@test "an upload with a link stays packed, and the link is never followed" {
    put download/ann/main.c mine
    put download/bob/other.c his
    chmod +x download/bob/other.c
    ln -s ../ann/main.c download/bob/main.c
    ln -s ann download/cy
    find download | sort | zip -qy download.zip -@
    for download in download download.zip; do
        run -0 grade-split -o class "$download"
        has 'cy fits no student, and is a link'
        members_are '[ann] ann: main.c' '[bob] bob: packed-upload.zip'
        gives bob other.c his
        [ -x out/other.c ]
        run -1 grade-unpack -o none "$(folder_of bob)" main.c other.c
        has 'main.c is a link'
    done
}

@test "a bad name costs its student nothing, and nothing is written outside" {
    split_names ann/x.c bob/../ann/x.c bob/y.c 'cy\..\..\x.c' cy/y.c dee/a dee/y.c dee/a/b \
        "eve/$(printf 'x%.0s' {1..300})" eve/y.c ../out/x.c /out/x.c
    has '../out/x.c fits no student'
    is "$(find . -name x.c -exec cat {} +)" ann/x.c
    for student in bob cy dee eve; do gives $student y.c $student/y.c; done
}

@test "a bomb or a host of files costs only a student whose lab needs them" {
    python3 - <<'PYTHON'
import zipfile
with zipfile.ZipFile("download.zip", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
    archive.writestr("ann/big", bytes(101 << 20))
    archive.writestr("bob/sly", bytes(1 << 20))
    archive.getinfo("bob/sly").file_size = 10
    for n in range(10001):
        archive.writestr(f"cy/env/{n}", "")
    for student in "ann", "bob", "cy":
        archive.writestr(f"{student}/x.c", student)
PYTHON
    run -0 grade-split -o class download.zip
    (($(du -sm class | cut -f1) < 10))
    for student in ann bob cy; do gives $student x.c $student; done
    run -1 grade-unpack -o none "$(folder_of ann)" big
    has 'more than 100 MiB'
    run -1 grade-unpack -o none "$(folder_of bob)" sly
    has 'larger than its zip says'
}

@test "a plain class may hold a tar for a student" {
    put download/ann/x.c ann
    put x.c bob
    tar -czf download/bob.tar.gz x.c
    run -0 grade-split -o class download
    gives bob x.c bob
}

@test "a damaged download is a fault, not a student's zero" {
    put download/ann/x.c intact
    put download/bob/x.c fine
    zip -qr0 download.zip download
    LC_ALL=C sed -i s/intact/broken/ download.zip
    run -2 grade-split -o class download.zip
    has 'Download it again'
}

@test "a second download changes only what changed, and keeps each student's key" {
    submission 1 Ann 1 ann@example.edu
    submission 2 Bob 2 bob@example.edu
    submission 3 Cy 3 cy@example.edu
    put download/submission_2/old.c old
    grade-split -o class download
    ann=$(folder_of 1) bob=$(folder_of 2) cy=$(folder_of 3)
    before=$(stat -c %i.%y "$ann/main.c")
    rm -r download
    submission 1 Ann 1 ann@example.edu
    submission 4 Bob 2 bob@example.edu
    submission 5 Bob 5 bob5@example.edu
    run -0 grade-split -o class download
    has 'Cy is no longer in the download'
    members_are '[1] Ann: main.c' '[2] Bob: main.c' '[5] Bob: main.c'
    is "$(stat -c %i.%y "$ann/main.c")" "$before"
    is "$(<"$bob/main.c")" submission_4
    [ ! -e "$cy" ]
}

@test "--layout overrides the guess, and must fit" {
    zip_of download.zip ann_1_11_x.zip bob_2_12_x.zip
    run -0 grade-split --layout plain -o class download.zip
    has 'in the plain layout'
    run -2 grade-split --layout moodle -o class download.zip
    has "not in moodle's layout"
    run -2 grade-split --layout blackboard -o class download.zip
    has 'must be gradescope, canvas, moodle or plain'
}

@test "it writes neither into the download nor among other files" {
    put download/ann/x.c mine
    put notes/keep.txt mine
    run -2 grade-split -o download/class download
    has 'must not lie one inside the other'
    run -2 grade-split -o notes download
    has 'Name a new folder'
    is "$(ls notes)" keep.txt
}

@test "a download without submissions is refused, and the earlier split stays" {
    split_names ann/x.c bob/x.c
    put loose/x.c nobody
    run -2 grade-split -o class loose
    has 'holds no submission'
    run -2 grade-split -o class loose/x.c
    has 'not a usable zip'
    members_are '[ann] ann: x.c' '[bob] bob: x.c'
}
