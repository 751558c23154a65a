#!/bin/sh
# usage: lint-make.sh MAKEFILE...
# Rejects what GNU make 3.81, the one that macOS ships, lacks or silently ignores.
specials='\.(ONESHELL|SHELLFLAGS|SHELLSTATUS|RECIPEPREFIX|WAIT|EXTRA_PREREQS|NOTINTERMEDIATE)\b'
functions='\$[({](file|let|intcmp|guile)[ 	]'
operators='^[^	=]*(!=|::=|&:)'
directives='^ *((override +|export +)*(undefine|private|-?load) |(override +)?define +[^ ]+ *[:+?]*=)'
private_to_target='^[^	=]*: *private '
if grep -HnE -e "$specials" -e "$functions" -e "$operators" -e "$directives" \
    -e "$private_to_target" "$@" | grep -vE '^[^:]*:[0-9]+: *#'; then
    echo "lint-make: GNU make 3.81 does not have what these lines use" >&2
    exit 1
fi
