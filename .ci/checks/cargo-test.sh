#!/usr/bin/env bash
# The README's test command, then the tests that read reference data in ../shared.
source .ci/lib.sh

cargo test --locked
cargo test --locked --tests -- --ignored
