#!/bin/bash
set -euo pipefail

touch file
mkdir folder
[[ $(stat -c %a file) == 644 && $(stat -c %a folder) == 755 ]]
echo ok
