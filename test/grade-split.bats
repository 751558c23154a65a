#!/usr/bin/env bats
# grade-split on plain classes, odd or hostile uploads, and a folder that it has split into before.
# shellcheck disable=SC2016 # names that look like shell are the point
load helpers
load split

@test "a plain class may mix folders and zips, and keeps execute bits" {
    put download/007/src/run.sh true
    chmod +x download/007/src/run.sh
    zip_of download/007.zip main.c
    mkdir download/idle
    run -0 grade-split -o class download
    members_are '[007] 007: src/run.sh' '[007] 007: 007.zip' '[idle] idle: '
    [ -x "class/$(roster '.members[0].key')/src/run.sh" ]
    cmp download/007.zip "class/$(roster '.members[1].key')/007.zip"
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
