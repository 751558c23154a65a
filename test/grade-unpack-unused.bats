# An upload's limits and dangers count only for the files that the lab takes.
load helpers
load uploads

# add_many ZIP FOLDER COUNT: adds that many empty files.
add_many() {
    /usr/bin/python3 -c 'import sys, zipfile
with zipfile.ZipFile(sys.argv[1], "a") as made:
    for n in range(int(sys.argv[3])): made.writestr(f"{sys.argv[2]}/{n}", "")' "$@"
}

@test "unused links, pipes, huge, deep and broken files cost nothing, and are not mentioned" {
    put up/model.py answer
    put "up/$(printf 'd/%.0s' {1..25})deep" x
    put up/broken.zip 'PK but no more'
    put up/$'\xff\n' x
    ln -s /etc/passwd up/link
    mkfifo up/pipe
    truncate -s 120M up/film
    tar --sparse -cf up.tar up
    zip -qry1 up.zip up
    for upload in up up.tar up.zip; do
        run -0 grade-unpack -o "from-$upload" $upload model.py
        is "${output/Used up\/model.py as model.py./}" ""
        is "$(<"from-$upload/model.py")" answer
    done
}

@test "many files refuse an upload only if the lab would take them" {
    zip_of hw/model.py=answer
    add_many up.zip hw/anything 10001
    run -0 grade-unpack -o out up.zip model.py
    run -1 grade-unpack -o all up.zip model.py anything
    has "more than 10000 files"
    [[ ! -e all ]]
}

@test "a project's file or folder is preferred to those of packages installed beneath it" {
    zip_of report.pdf=r hw/main.py=mine hw/src/a.py=mine hw/env/pip/main.py=pips hw/env/src/a.py=pips
    run -0 grade-unpack -o out up.zip main.py src
    has "Used hw/main.py as main.py."
    has "Used hw/src as src."
    is "$(cat out/main.py out/src/a.py)" minemine
}

@test "a name that leads out is never taken, and is named if it was wanted" {
    for name in ../model.py /etc/model.py 'a\..\..\model.py' 'C:\model.py'; do
        zip_of "$name=x"
        run -1 grade-unpack -o none up.zip model.py
        has "leads out of the upload"
        zip_of "$name=x" hw/model.py=fine hw/src/a=a hw/src/../../../b=b
        run -0 grade-unpack -o in/out up.zip model.py src
    done
    is "$(find . -type f ! -name up.zip | sort | xargs)" "./in/out/model.py ./in/out/src/a"
}

@test "a link is never followed, and costs only itself" {
    put up/src/real.py real
    ln -s /etc/passwd up/model.py
    ln -s /etc/passwd up/src/other.py
    ln -s src/real.py up/real.py
    zip -qry up.zip up && tar -cf up.tar up
    for upload in up up.zip up.tar; do
        run -1 grade-unpack -o "from-$upload" $upload model.py src
        has "model.py is a link"
        has "src/other.py is a link"
        is "$(cd "from-$upload" && find . ! -type d)" ./src/real.py
        run -0 grade-unpack -o "real-$upload" $upload real.py
    done
}

@test "a needed file past the size refuses the upload, whatever its zip declares" {
    truncate -s 110M model.py
    zip -q1 big.zip model.py && tar --sparse -cf big.tar model.py
    for upload in big.zip big.tar; do
        run -1 grade-unpack -o out $upload model.py
        has "with model.py, come to more than 100 MiB"
    done
    /usr/bin/python3 -c 'import struct
real, claimed = struct.pack("<I", 110 << 20), struct.pack("<I", 10)
open("liar.zip", "wb").write(open("big.zip", "rb").read().replace(real, claimed))'
    run -1 grade-unpack -o out liar.zip model.py
    has "larger than its zip says"
    [[ ! -e out ]]
}

@test "looking ends at the bound on bytes, with a word, and what was seen is used" {
    put first.py a && put last.py b
    truncate -s 1T bomb
    tar --sparse -czf up.tgz first.py bomb last.py
    rm bomb
    run -1 grade-unpack -o out up.tgz first.py last.py
    has "too large or deep to look through"
    is "$(ls out)" first.py
}

@test "looking ends at the bound on names, of which a long one counts as several" {
    zip_of first.py=a
    add_many up.zip "$(printf %060000d 0)" 1100
    run -0 grade-unpack -o out up.zip first.py
    has "too large or deep to look through"
}

@test "looking ends at the bound on archives, and the shallow ones come first" {
    zip_of sample=x
    mkdir -p up/data
    for n in {1..70}; do cp up.zip "up/data/$n.zip"; done
    zip_of model.py=a-longer-answer && mv up.zip up/work.zip
    run -0 grade-unpack -o out up model.py
    has "too large or deep to look through"
}
