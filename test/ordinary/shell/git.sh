#!/bin/bash
set -euo pipefail

git init -q first
git -C first config user.name Student
git -C first config user.email student@example.com
echo text >first/file
git -C first add file
git -C first commit -qm 'Add a file'
git clone -q first second
cmp first/file second/file
echo ok
