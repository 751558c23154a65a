#!/bin/bash
# Stands in for docker or podman, by the name it is called by. A container is a folder in
# $ENGINE_STATE. It takes only options that Docker's CLI reference lists for each command.
set -eu
engine=${0##*/}
echo "$engine $*" >>"$ENGINE_STATE/calls"

refuse() {
    echo "$engine: $*" >&2
    exit 125
}

# read_options FLAGS VALUED ARGUMENT...: sets `rest` to what follows the options.
read_options() {
    local flags=" $1 " valued=" ${2//$'\n'/ } "
    shift 2
    while [[ $1 == -* ]]; do
        case $1 in
        --name) name=$2 ;;
        --workdir) workdir=$2 ;;
        --env) export "${2?}" ;;
        esac
        if [[ $flags == *" $1 "* ]]; then
            shift
        elif [[ $valued == *" $1 "* ]]; then
            shift 2
        else
            refuse "unknown flag: $1"
        fi
    done
    rest=("$@")
}

enter() {
    root=$ENGINE_STATE/containers/${1:?}
    cd "$root/$workdir" || refuse "no such container or folder: $1 $workdir"
}

name='' workdir='' verb=$1
shift
[[ $verb != "${ENGINE_FAILS-}" ]] || refuse "cannot connect to the daemon"
case $verb in
image) [[ $1 == inspect ]] && grep -qx "$engine $2" "$ENGINE_STATE/images" ;;
run)
    read_options '--detach --rm' '--cap-drop --entrypoint --memory --memory-swap --name --network
        --pids-limit --pull --security-opt --ulimit --workdir' "$@"
    [[ $engine != podman || -z $workdir ]] || refuse "workdir does not exist on container"
    mkdir "$ENGINE_STATE/containers/${name:?}"
    echo 0123456789ab
    ;;
cp)
    enter "${2%%:*}"
    cp -R "$1" "$root/${2#*:}"
    ;;
exec)
    read_options '' '--env --user --workdir' "$@"
    enter "${rest[0]}"
    set -- "${rest[@]:1}"
    case $1 in
    "${ENGINE_FAILS_INSIDE-}") exit 1 ;;
    mkdir | rm) "${@:1:$#-1}" "$root/${!#}" ;;
    *) IN_CONTAINER=$engine "$@" ;;
    esac
    ;;
rm)
    read_options '--force --volumes' '' "$@"
    enter "${rest[0]}"
    rm -r "$root"
    echo "${rest[0]}"
    ;;
*) refuse "unknown command: $verb" ;;
esac
