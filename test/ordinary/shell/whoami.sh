#!/bin/bash
set -euo pipefail

touch mine
[[ $(whoami) == "$(stat -c %U mine)" && -n $(id -gn) ]]
echo ok
