#!/bin/bash
set -euo pipefail

diff <(head -c 4 /dev/zero | wc -c) <(head -c 4 /dev/urandom | wc -c) >/dev/null
[[ $(echo piped | cat /dev/stdin) == piped ]]
echo warning >/dev/stderr
echo ok >/dev/stdout
