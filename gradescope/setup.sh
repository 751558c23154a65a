#!/bin/sh
# Gradescope runs this once, as root, to build the image that grades every submission.
set -eu
root=${AUTOGRADER_ROOT:-/autograder}
cd "$root/source"
setup=makegrade/share/setup

sh $setup/check-image.sh /etc/os-release
cat $setup/build.txt packages.txt | xargs sh $setup/install-packages.sh
if grep -qx verilator packages.txt; then
    sh $setup/install-verilator.sh
fi
if grep -q '^[^#]' requirements.txt; then
    sh $setup/install-packages.sh python3-pip
    # Into the system's Python, which is the one that confined code may read.
    PIP_BREAK_SYSTEM_PACKAGES=1 /usr/bin/python3 -m pip install -r requirements.txt
fi
make -s -C makegrade -j"$(nproc)"

# A lab that cannot give its own solution full marks here must never grade a student.
if [ -d solution ]; then
    rm -rf proof
    make -s -C lab mg-prove mg_began="$(date +%s)" FROM=../solution OUT=../proof
    rm -rf solution proof
fi
