#!/bin/bash
set -euo pipefail

mkdir tree
echo text >tree/file
ln tree/file tree/hard
ln -s file tree/soft
scratch=$(mktemp -d)
tar -cz tree | tar -xz -C "$scratch"
mv "$scratch/tree" restored
rmdir "$scratch"
[[ restored/soft -ef restored/hard ]]
echo ok
