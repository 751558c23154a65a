load helpers
load uploads

# finds NAME...: model.py comes out of an upload that holds it under each NAME in turn.
finds() {
    for name; do
        zip_of "$name=answer" __MACOSX/._model.py=junk ._model.py=junk .DS_Store=junk
        rm -rf out
        run -0 grade-unpack -o out up.zip model.py
        is "$(<out/model.py)" answer
        is "$output" "Used ${name//\\//} as model.py."
    done
}

@test "a file under its own name is taken without a word, and nothing else is" {
    put up/model.py answer
    put up/Makefile theirs
    run -0 grade-unpack -o out up model.py
    is "$output" ""
    is "$(ls -A out)" model.py
}

@test "a zipped folder, backslashes and the wrong letter case are seen through" {
    finds lab/model.py 'My Lab\part 1\model.py' Model.PY
}

@test "the marks of browsers, Canvas and Notepad are seen through" {
    finds 'model (1).py' 'model(12).py' model-1.py 'model copy.py' model.py.txt model.py.py 'Model (2)-1.py.txt'
}

@test "a file with a merely similar name is not taken" {
    zip_of model2.py=x mymodel.py=x model.pyx=x model_old.py=x
    run -1 grade-unpack -o out up.zip model.py
    has "Missing required submission files: model.py"
    has "The upload holds: model2.py, mymodel.py, model.pyx, model_old.py"
}

@test "a zip inside the upload is looked into" {
    zip_of lab/model.py=answer
    put outer/notes.txt hello
    mv up.zip 'outer/submission (1).ZIP'
    run -0 grade-unpack -o out outer model.py
    is "$(<out/model.py)" answer
}

@test "two different candidates are never guessed between, but two equal ones are one" {
    for pair in 'a/model.py b/model.py' 'model-1.py model-2.py' 'old/model.py Model.py'; do
        zip_of "${pair% *}=one" "${pair#* }=two"
        run -1 grade-unpack -o out up.zip model.py
        has "More than one file could be model.py"
        [[ ! -e out/model.py ]]
    done
    zip_of a/model.py=same b/model.py=same
    run -0 grade-unpack -o out up.zip model.py
}

@test "the whole lab folder gives the student's file, not its template or an old copy" {
    zip_of lab/model.py=answer lab/partial/model.py=template lab/eval/s/work/model.py=old lab/backup/model.py=old
    run -0 grade-unpack -o out up.zip model.py
    is "$(<out/model.py)" answer
}

@test "one wanted file is never taken for another" {
    zip_of part-1.py=one test/util.py=tests
    run -1 grade-unpack -o out up.zip part.py part-1.py util.py test/util.py
    has "Missing required submission files: part.py, util.py"
}

@test "files that lost their folders, whole folders and accepted files are put in place" {
    zip_of hw/main.c=m hw/include/a.h=a hw/include/sub/b.h=b hw/extra.h=e hw/extra.o=o
    run -0 grade-unpack -o out --accept '*.h' up.zip src/main.c include
    is "$(cd out && find . -type f | sort | xargs)" "./extra.h ./include/a.h ./include/sub/b.h ./src/main.c"
}

@test "a damaged zip is refused, and one that does not exist is a fault" {
    zip_of model.py=answer
    head -c 50 up.zip >cut.zip
    run -1 grade-unpack -o out cut.zip model.py
    has "not a usable zip"
    run -2 grade-unpack -o out absent.zip model.py
    has "absent.zip is neither a folder nor an archive"
}

@test "a file that is already in the destination is never replaced" {
    zip_of model.py=theirs
    put out/model.py mine
    run -2 grade-unpack -o out up.zip model.py
    is "$(<out/model.py)" mine
}

@test "a zipped folder may be named handout or solution" {
    finds handout/model.py solution/model.py
}

@test "a student's folder arrives whole, with its zips and whatever its subfolders are named" {
    put up/src/eval/tree.c code
    put up/lib/checks/bounds.h code
    zip_of sample=data
    mv up.zip up/src/data.zip
    zip -qr whole.zip up
    for upload in up whole.zip; do
        run -0 grade-unpack -o "from-$upload" --accept 'lib/*' $upload src
        run -0 diff -r up "from-$upload"
    done
}

@test "an accepted file loses Canvas's mark where the code knows it without one" {
    zip_of 'main-1.c=#include "util.h" "part-2.h"' util-1.h=u part-2.h=p other-1.h=o
    run -0 grade-unpack -o out --accept '*.h' up.zip main.c
    has "Used util-1.h as util.h."
    is "$(cd out && echo *)" "main.c other-1.h part-2.h util.h"
    zip_of 'main.c=#include "util.h"' util-1.h=u
    run -0 grade-unpack -o unmarked --accept '*.h' up.zip main.c
    is "$(cd unmarked && echo *)" "main.c util-1.h"
    zip_of 'main-1.c=#include "util.v2.h" "a.b-2.h" "c.d.h"' util.v2-1.h=u a.b-2.h=a c-1.d.h=c
    run -0 grade-unpack -o dotted --accept '*.h' up.zip main.c
    is "$(cd dotted && echo *)" "a.b-2.h c.d.h main.c util.v2.h"
}

# helper_arrives NAME=CONTENT...: the upload gives src/main.c and its helper src/add.h.
helper_arrives() {
    zip_of "$@"
    rm -rf out
    run -0 grade-unpack -o out --accept 'src/*.c' --accept 'src/*.h' up.zip REPORT.md src/main.c
    is "$(cd out && find . -type f | sort | xargs)" "./REPORT.md ./src/add.h ./src/main.c"
    is "$(<out/src/add.h)" right
}

@test "accepted files come from beside the code, wherever the report is" {
    helper_arrives REPORT.md=r code/src/main.c=m code/src/add.h=right
    helper_arrives lab/REPORT.md=r lab/code/main.c=m lab/code/add.h=right
    helper_arrives REPORT.md=r Src/main.c=m Src/add.h=right
    helper_arrives REPORT.md=r lab/src/Main.c=m lab/src/add.h=right
    helper_arrives REPORT.md=r main.c=m add.h=right
    has "Used add.h as src/add.h."
    helper_arrives REPORT.md=r 'code/src/main.c=#include "add.h"' src/add.h=right src/scrap.c=wrong
    helper_arrives old/REPORT.md=r old/src/add.h=wrong old/src/gone.h=wrong src/main.c=m src/add.h=right
}

@test "code in a zip beside a loose report keeps its accepted files" {
    zip_of main.py=m util.py=u
    put both/REPORT.md r
    mv up.zip both/code.zip
    run -0 grade-unpack -o out --accept '*.py' both REPORT.md main.py
    is "$(cd out && echo *)" "REPORT.md main.py util.py"
}

@test "an accepted file that was dragged in flat goes to its pattern's folder" {
    zip_of main.c=m add.h=a
    run -0 grade-unpack -o out --accept 'include/*.h' up.zip src/main.c
    is "$(<out/include/add.h)" a
}

@test "an accepted file that is left out, or could be either of two, is reported" {
    zip_of main.py=m spare/util.py=u
    run -0 grade-unpack -o out --accept '*.py' up.zip main.py
    has "Left out spare/util.py. If it is part of your answer, upload it as util.py."
    zip_of one/a.py=a one/util.py=1 two/b.py=b two/util.py=2
    run -1 grade-unpack -o two --accept '*.py' up.zip a.py b.py
    has "More than one file could be util.py"
    [[ ! -e two/util.py ]]
}

@test "a folder in the wrong letter case is used, unless the right one is there" {
    zip_of Src/a.c=a
    run -0 grade-unpack -o out up.zip src
    is "$(<out/src/a.c)" a
    zip_of Src/a.c=old src/b.c=b
    run -0 grade-unpack -o both up.zip src
    is "$(ls both/src)" b.c
}

@test "a second copy of a required file is not accepted beside it" {
    zip_of Main.c=m 'main copy.c=m'
    run -0 grade-unpack -o out --accept '*.c' up.zip main.c
    is "$(ls out)" main.c
}

@test "a file that lost its folder goes to the one that the code names" {
    zip_of 'a.c=#include "../include/far.h" "near.h"' far.h=f near.h=n
    run -0 grade-unpack -o out --accept 'src/*.h' --accept 'include/*.h' up.zip src/a.c
    is "$(cd out && find . -type f | sort | xargs)" "./include/far.h ./src/a.c ./src/near.h"
}

@test "names match in either Unicode form, and come out in the lab's" {
    local joined=$'\303\266' apart=$'o\314\210'
    for pair in "$joined $apart" "$apart $joined"; do
        read -r labs theirs <<<"$pair"
        zip_of "l${theirs}sung (1).py=a" "b${theirs}se/x.py=b" "h${theirs}r1.txt=c" "$theirs.py=d"
        run -0 grade-unpack -o "$labs" --accept "h${labs}r*" --accept '*.py' up.zip \
            "l${labs}sung.py" "b${labs}se"
        is "$(cd "$labs" && cat "l${labs}sung.py" "b${labs}se/x.py" "h${labs}r1.txt" "$theirs.py")" abcd
    done
}

@test "the only file of its kind is taken under any name, with a word, if one file is needed" {
    zip_of 'hw/Ann Lee hw1.PY=answer' hw/notes.txt=n
    run -0 grade-unpack -o out up.zip model.py
    is "$output" "Used hw/Ann Lee hw1.PY as model.py."
    is "$(<out/model.py)" answer
    run -1 grade-unpack -o two up.zip model.py view.py
    [[ ! -e two ]]
}

@test "a file that is only in partial/ is taken, with a word" {
    zip_of lab/partial/model.py=answer lab/README.md=x
    run -0 grade-unpack -o out up.zip model.py
    has "Used lab/partial/model.py as model.py"
    is "$(<out/model.py)" answer
}
