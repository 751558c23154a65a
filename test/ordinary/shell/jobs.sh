#!/bin/bash
set -euo pipefail

sleep 60 &
[[ $(ps -o ppid= -p $!) -eq $$ && $(pgrep -P $$) == *$!* ]]
kill %1
timeout 0.01 sleep 60 || [[ $? == 124 ]]
echo ok
