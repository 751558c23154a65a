#!/bin/bash
set -euo pipefail

./outward ok
