# Uploads that are tar, 7z or rar.
load helpers

# rar_of ARCHIVE FILE...: a stored rar, since no free program writes one.
rar_of() {
    /usr/bin/python3 -c 'import struct, sys, zlib
def block(kind, flags, body):
    head = struct.pack("<BHH", kind, flags, 7 + len(body)) + body
    return struct.pack("<H", zlib.crc32(head) & 0xFFFF) + head
with open(sys.argv[1], "wb") as made:
    made.write(b"Rar!\x1a\x07\0" + block(0x73, 0, bytes(6)))
    for path in sys.argv[2:]:
        data, name = open(path, "rb").read(), path.replace("/", "\\").encode()
        about = struct.pack("<IIBIIBBHI", len(data), len(data), 2, zlib.crc32(data), 0, 20, 0x30, len(name), 0x20)
        made.write(block(0x74, 0x8000, about + name) + data)
    made.write(block(0x7B, 0, b""))' "$@"
}

@test "every format gives the same files, alone or inside an upload, and starts no program" {
    put hw/model.py answer
    put hw/src/run true
    chmod +x hw/src/run
    mkdir all
    for ending in tar tgz tar.bz2 tar.xz; do tar -caf all/gnu.$ending ./hw; done
    for ending in tar.gz tar.zst 7z; do bsdtar -caf all/bsd.$ending hw; done
    7zz a -bso0 all/solid.7z hw
    rar_of all/stored.rar hw/model.py hw/src/run
    cp all/gnu.tgz 'all/again.tar (1).gz' && cp all/stored.rar all/misnamed.zip
    for archive in all/*; do
        rm -rf out inner outer.zip && zip -q outer.zip "$archive"
        run -0 env PATH=/nowhere "$(command -v grade-unpack)" -o out "$archive" model.py src
        run -0 grade-unpack -o inner outer.zip model.py src
        diff -r hw out && diff -r hw inner
        [[ -x out/src/run || $archive == *.rar || $archive == *.zip ]]
    done
}

@test "accented names are read in any locale" {
    put hw/lösung.py answer && put hw/other.py x
    LC_ALL=C.UTF-8 7zz a -bso0 up.7z hw && LC_ALL=C.UTF-8 bsdtar --format pax -cf up.tar hw
    for archive in up.7z up.tar; do
        LC_ALL=C run -0 grade-unpack -o "from-$archive" $archive lösung.py
    done
}

@test "files that tar stored as a hard link or with holes have their content" {
    put hw/first answer && ln hw/first hw/second
    put hw/holes start && truncate -s 1M hw/holes hw/hollow
    tar --sparse -cf gnu.tar hw && bsdtar -cf bsd.tar hw
    for archive in gnu.tar bsd.tar; do
        run -0 grade-unpack -o "from-$archive" $archive hw
        diff -r hw "from-$archive/hw"
    done
}

@test "a solid archive is read once, however many files are taken" {
    mkdir hw
    for n in {1..30}; do head -c 50000 /dev/urandom >"hw/$n"; done
    7zz a -bso0 -mx1 up.7z hw
    ASAN_OPTIONS=detect_leaks=0 run -0 strace -qqf -o trace -P "$PWD/up.7z" -e trace=read \
        grade-unpack -o out up.7z {30..1}
    diff -r hw out
    (($(awk '{ bytes += $NF } END { print bytes }' trace) < 2 * $(stat -c %s up.7z)))
}

@test "an archive that breaks off or has a password is named as the reason" {
    put model.py answer && head -c 300000 /dev/urandom >noise && put view.py late
    tar -cz model.py noise view.py | head -c 200000 >cut.tgz
    run -1 grade-unpack -o out cut.tgz model.py view.py
    has "Only part of cut.tgz could be read"
    is "$(ls out)" model.py
    rar_of whole.rar model.py noise && head -c 200000 whole.rar >cut.rar
    run -1 grade-unpack -o out cut.rar model.py noise
    has "noise cannot be unpacked"
    mkdir up && 7zz a -bso0 -psecret -mhe up/sealed.7z model.py && 7zz a -bso0 -psecret named.7z model.py
    run -1 grade-unpack -o none up model.py
    has "sealed.7z is not a usable zip, tar, 7z or rar"
    run -1 grade-unpack -o none named.7z model.py
    has "model.py cannot be unpacked"
    has encrypted
    [[ ! -e none ]]
}

@test "an archive that asks for gigabytes of memory is not opened, and costs nothing else" {
    put model.py answer
    tar -c model.py | xz >modest.txz
    python3 - <<'END'
import zlib
data = bytearray(open("modest.txz", "rb").read())
end = 12 + 4 * data[12]
data[data.index(b"\x21\x01", 13) + 2] = 38  # a dictionary of 2 GiB
data[end:end + 4] = zlib.crc32(data[12:end]).to_bytes(4, "little")
open("greedy.txz", "wb").write(data)
END
    export ASAN_OPTIONS=${ASAN_OPTIONS-}:allocator_may_return_null=1
    run -1 grade-unpack -o none greedy.txz model.py
    has memory
    mkdir up && mv {greedy,modest}.txz up
    run -0 grade-unpack -o out up model.py
}
