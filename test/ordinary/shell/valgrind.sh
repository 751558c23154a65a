#!/bin/bash
set -euo pipefail

gcc -g -o hello project/*.c
valgrind -q --error-exitcode=1 --leak-check=full ./hello
