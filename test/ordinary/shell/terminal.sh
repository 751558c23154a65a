#!/bin/bash
set -euo pipefail

[[ $(script -qec tty /dev/null) == /dev/pts/* ]]
echo ok
