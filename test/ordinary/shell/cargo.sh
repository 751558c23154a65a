#!/bin/bash
set -euo pipefail

cargo init -q --vcs none --name hello crate
echo 'fn main() { println!("ok"); }' >crate/src/main.rs
cd crate
cargo run -q --offline
