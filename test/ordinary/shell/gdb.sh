#!/bin/bash
set -euo pipefail

gcc -g -o hello project/*.c
gdb -batch -ex 'break greeting' -ex run -ex backtrace ./hello >session
grep -q '^#1 .* main' session
echo ok
