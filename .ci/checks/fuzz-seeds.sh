#!/usr/bin/env bash
# Runs each fuzz target on its seeds, so that the targets keep working. fuzz/run does the fuzzing.
source .ci/lib.sh

cp Cargo.lock fuzz # The product's own versions of its dependencies.
for seeds in fuzz/seeds/*; do
  cargo run --quiet --manifest-path fuzz/Cargo.toml --target-dir target --bin "${seeds##*/}" -- \
    -artifact_prefix=target/ "$seeds"/*
done
