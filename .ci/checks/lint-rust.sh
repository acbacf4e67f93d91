#!/usr/bin/env bash
# rustfmt and clippy, on every crate in the tree.
source .ci/lib.sh

cp Cargo.lock fuzz # The product's own versions of its dependencies.
for manifest in $(sources Cargo.toml '*/Cargo.toml'); do
  cargo fmt --manifest-path "$manifest" --check
  cargo clippy --manifest-path "$manifest" --target-dir target --all-targets -- --deny warnings
done
