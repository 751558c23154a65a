#!/bin/bash
set -euo pipefail

[[ -L relative && -L absolute && relative -ef absolute ]]
cat relative
