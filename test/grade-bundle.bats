load helpers
load filters

@test "files arrive flat, with their bytes and execute bits" {
    put 'vectors/my data.csv' $'x\r'
    put café.sh true
    chmod +x café.sh
    touch empty
    run -0 grade-bundle -o out/s.zip 'vectors/my data.csv' empty café.sh
    LC_ALL=C.UTF-8 unzip -q out/s.zip -d got
    is "$(echo got/*)" 'got/café.sh got/empty got/my data.csv'
    cmp 'vectors/my data.csv' 'got/my data.csv'
    [[ -x got/café.sh && ! -x got/empty && ! -s got/empty ]]
}

@test "a folder goes in under its own name, without litter" {
    put lab/src/deep/a.c a
    put lab/src/.DS_Store litter
    run -0 grade-bundle -o s.zip lab/src/
    is "$(unzip -Z1 s.zip)" src/deep/a.c
}

@test "the zip does not depend on order, times, modes or the time zone" {
    put a one
    put b two
    TZ=UTC0 grade-bundle -o first.zip a b
    touch -t 200102030405 a
    chmod 600 b
    TZ=JST-9 grade-bundle -o - b a >second.zip
    cmp first.zip second.zip
}

@test "a new zip replaces the old one whole" {
    touch a b
    grade-bundle -o s.zip a
    run -0 grade-bundle -o s.zip b
    is "$(unzip -Z1 s.zip)" b
}

@test "a missing file, or two of one name, leaves no zip" {
    put one/a 1
    put two/a 2
    refuses 'cannot read absent' grade-bundle -o s.zip one/a absent
    refuses 'both be named a' grade-bundle -o s.zip one/a two/a
    [[ ! -e s.zip ]]
}

@test "a write that fails leaves the old zip and nothing else" {
    touch a
    grade-bundle -o out/s.zip a
    seq 20000 >big
    run -2 bash -c 'trap "" XFSZ; ulimit -f 1; grade-bundle -o out/s.zip big'
    has 'cannot write out/s.zip'
    is "$(ls -A out) $(unzip -Z1 out/s.zip)" 's.zip a'
}

@test "-o never replaces what is not a zip" {
    put main.c mine
    put util.c other
    mkfifo pipe
    refuses 'main.c exists and is not a zip' grade-bundle -o main.c util.c
    refuses 'pipe exists and is not a zip' grade-bundle -o pipe util.c
    is "$(<main.c)" mine
}

@test "a zip is not packed into itself" {
    put src/a 1
    refuses 'packed into itself' grade-bundle -o src/s.zip src
}

@test "nothing to pack is refused" {
    mkdir empty
    refuses 'at least one file' grade-bundle -o s.zip
    refuses 'empty holds no files' grade-bundle -o s.zip empty
}

@test "--tree keeps every file under its own path, litter too" {
    put tree/src/a.orig kept
    put tree/.hidden kept
    put beside.txt kept
    run -0 grade-bundle -o a.zip beside.txt --tree tree
    is "$(unzip -Z1 a.zip | xargs)" ".hidden beside.txt src/a.orig"
    run -2 grade-bundle -o tree/a.zip --tree tree
    has "packed into itself"
}
