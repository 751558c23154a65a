#!/bin/bash
set -euo pipefail

make -s -j4 -C project
project/hello
