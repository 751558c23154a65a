#!/bin/sh
# usage: check-image.sh OS-RELEASE
# Says so if the system that the file describes is not one that the autograder supports. It never
# fails, since grading the solution will show whether the lab works there anyway.
set -eu

ID='' VERSION_ID='' PRETTY_NAME='an unknown system'
# shellcheck disable=SC1090 # the system's own file
[ ! -r "$1" ] || . "$1"

# Debian's next release has no number yet.
major=${VERSION_ID%%.*}
case $ID in
debian) [ "${major:-11}" -lt 11 ] || exit 0 ;;
ubuntu) [ "${major:-0}" -lt 22 ] || exit 0 ;;
esac
echo "This image is $PRETTY_NAME, which makegrade does not support."
echo "Choose a base image with Ubuntu 22.04 or later, or Debian 11 or later."
