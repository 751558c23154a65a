#!/bin/sh
# usage: pack.sh FOLDER PROGRAM...
# Fills FOLDER with what a handout carries: an installation of makegrade that needs no library of
# the machine's, the script that unpacks it, and the libraries' notices. It runs in the checkout,
# on Debian or Ubuntu, and the same programs give the same bytes.
set -eu
export LC_ALL=C
umask 022
folder=$1
shift
stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT
prefix=$stage/prefix lib=$stage/prefix/lib kit=$stage/kit
mkdir -p "$lib/C.UTF-8" "$prefix/bin" "$prefix/libexec/makegrade" "$prefix/share/makegrade" "$kit"

# borrow FILE NAME: takes one of this machine's files, and notes its package.
borrow() {
    cp "$1" "$lib/$2"
    real=$(realpath "$1")
    { dpkg-query -S "$real" 2>/dev/null || dpkg-query -S "${real#/usr}"; } |
        sed -n '/^diversion/!s/: .*//p' >>"$stage/packages"
}

# Prints the libraries that those in lib/ still lack.
lacking() {
    find "$lib" -maxdepth 1 -type f -exec readelf -d {} + | sed -n 's/.*(NEEDED).*\[\(.*\)]/\1/p' |
        sort -u | while read -r name; do [ -e "$lib/$name" ] || echo "$name"; done
}

# stand_in FILE NAME: a library with the same symbols, each of which only says that it is missing.
stand_in() {
    find "$lib" -maxdepth 1 -type f -exec nm -Du {} + | awk '{ print $2 }' | sort -u >"$stage/used"
    nm -D --defined-only "$1" | awk '{ sub("@@", "@"); print $3 }' | sort |
        comm -12 - "$stage/used" >"$stage/symbols"
    sed 's/@.*//; s/.*/void left_out(const char *); void &(void) { left_out("&"); }/' \
        "$stage/symbols" >"$stage/stand-in.c"
    awk -F @ '$2 { of[$2] = of[$2] $1 ";" } END { print "NONE {};"
        for (version in of) print version " { " of[version] " };" }' "$stage/symbols" >"$stage/map"
    $CC -shared -fPIC -s -o "$lib/$2" "-Wl,-soname,$2,--version-script,$stage/map" "$stage/stand-in.c"
}

add_programs() {
    # Options, unlike variables, do not reach what the program starts.
    start="${loader##*/} --inhibit-cache --preload apart.so --library-path"
    for program; do
        strip -o "$lib/${program##*/}" "$program"
        case $program in */libexec/*) up=../.. ;; *) up=.. ;; esac
        cat >"$prefix/${program#build/}" <<END
#!/bin/sh
exec "\${0%/*}/$up/lib/"$start '\$ORIGIN' "\${0%/*}/$up/lib/${program##*/}" "\$@"
END
        chmod +x "$prefix/${program#build/}"
    done
    echo "mg_helpers := \$(mg_prefix)lib/$start \$(mg_prefix)lib \$(mg_prefix)lib/" \
        >"$prefix/libexec/makegrade/helpers.mk"
    cp build/libexec/makegrade/jvm-agent.so "$prefix/libexec/makegrade"
    $CC -shared -fPIC -O2 -s -D_GNU_SOURCE -o "$lib/apart.so" share/carry/apart.c -ldl
}

add_libraries() {
    ldd "$@" "$lib/apart.so" >"$stage/places"
    borrow "$loader" "${loader##*/}"
    while names=$(lacking) && [ -n "$names" ]; do
        for name in $names; do
            file=$(awk -v name="$name" '$1 == name { print $3; exit }' "$stage/places")
            case $name in
            # Up to 40 MB, which only XML in rare encodings and encrypted zips would use.
            libicu* | libcrypto.* | libgnutls.*) stand_in "$file" "$name" ;;
            *) borrow "$file" "$name" ;;
            esac
        done
    done
    for file in /usr/lib/locale/C.*/LC_CTYPE; do borrow "$file" C.UTF-8/LC_CTYPE; done
}

notices() {
    packages=$(sort -u "$stage/packages")
    # shellcheck disable=SC1091 # the system's own file
    . /etc/os-release
    echo "programs.tar.gz holds makegrade and, in lib/, unchanged libraries of $PRETTY_NAME,"
    echo "which you may replace. Their source is at https://snapshot.debian.org/package/NAME/ or,"
    echo "for Ubuntu, https://launchpad.net/ubuntu/+source/NAME, under these names and versions:"
    # shellcheck disable=SC2016,SC2086 # dpkg's own fields, for each package
    dpkg-query -Wf '    ${source:Package} ${source:Version}\n' $packages | sort -u
    copyrights=$(for each in $packages; do realpath "/usr/share/doc/${each%:*}/copyright"; done)
    # shellcheck disable=SC2086 # one file a word
    licences=$(grep -ho '/usr/share/common-licenses/[A-Za-z0-9.-]*[A-Za-z0-9]' $copyrights)
    for file in $(printf '%s\n' "$copyrights" "$licences" | sort -u); do
        [ ! -f "$file" ] || { printf '\n==== %s\n\n' "$file" && cat "$file"; }
    done
}

archive() {
    tar -c -C "$stage" --sort=name --mtime=@315705600 --owner=0 --group=0 --numeric-owner \
        --mode=u+w,go-w,a+rX "$1"
}

loader=$(readelf -l "$1" | sed -n 's/.*interpreter: \(.*\)]/\1/p')
add_programs "$@"
add_libraries "$@"
# shellcheck disable=SC2086 # one folder a word
tar -c --exclude __pycache__ $SHARED | tar -x -C "$prefix/share/makegrade"
edition=$(archive prefix | sha256sum | cut -c 1-16)
mv "$prefix" "$stage/$edition"
archive "$edition" | gzip -n >"$kit/programs.tar.gz"
sed "s/@EDITION@/$edition/; s/@SYSTEM@/$(uname -sm)/" share/carry/start.sh >"$kit/start.sh"
notices >"$kit/NOTICES.txt"
# Git must neither change the script's line ends nor follow someone's habit of ignoring archives.
echo '* -text' >"$kit/.gitattributes"
printf '%s\n' '!*' /unpacked/ >"$kit/.gitignore"
rm -rf "$folder"
mkdir -p "${folder%/*}"
mv "$kit" "$folder"
