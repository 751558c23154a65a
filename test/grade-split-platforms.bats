#!/usr/bin/env bats
# grade-split on the names in Gradescope's, Canvas's and Moodle's downloads.
load helpers
load split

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
