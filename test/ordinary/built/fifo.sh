#!/bin/bash
set -euo pipefail

[[ -p pipe ]]
echo ok >pipe &
cat pipe
