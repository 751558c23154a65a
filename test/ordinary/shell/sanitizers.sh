#!/bin/bash
set -euo pipefail

gcc -fsanitize=address,undefined -o hello project/*.c
./hello
