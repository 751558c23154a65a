#!/bin/bash
set -euo pipefail

env/bin/python -c 'import pip, sys; assert sys.prefix != sys.base_prefix; print("ok")'
