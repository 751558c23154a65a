#!/bin/bash
set -euo pipefail

echo '@test "adds" { ((1 + 1 == 2)); }' >sum.bats
bats sum.bats >&2
echo ok
