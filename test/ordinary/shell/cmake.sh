#!/bin/bash
set -euo pipefail

cmake -S project -B build >&2
cmake --build build >&2
build/hello
