#!/usr/bin/env bash
# cargo installs the binary from a git URL and from its package, and each answers all five skills.
source .ci/lib.sh

work=$(mktemp -d)
on_exit "rm -rf $work"

# install_and_ask NAME SOURCE...
install_and_ask() {
  # The dev profile and the checkout's target folder save building the dependencies again.
  CARGO_INCREMENTAL=0 cargo install --debug --locked --target-dir target --root "$work/$1" "${@:2}"
  cp examples/compose/client.py "$work"
  (cd "$work" && "$1/bin/magisterium-mock" run --quiet -- python3 client.py) | tee "$work/answers"
  for answer in 'catholic_qa: .*Eucharist' 'document_search: .*"results": \[{' \
    'document_fetch: .*Lumen Gentium' 'liturgical_readings: .*Mass readings' \
    'saints_of_the_day: .*Martyrology'; do
    grep -q "^$answer" "$work/answers" || fail "$1: no line matches $answer"
  done
}

# A commit of the working tree, which may differ from HEAD or be a shallow clone.
git init --quiet --bare "$work/repository"
snapshot=(git --git-dir "$work/repository" --work-tree . -c user.name=CI -c user.email=ci@example.com)
"${snapshot[@]}" add --all
"${snapshot[@]}" commit --quiet --message Snapshot
install_and_ask from-git --git "file://$work/repository" magisterium-mock

cargo package --locked --allow-dirty --no-verify --target-dir "$work"
mkdir "$work/crate"
# Fresh times, or cargo could take the checkout's build for this one's.
tar -xf "$work"/package/*.crate --touch --strip-components 1 -C "$work/crate"
install_and_ask from-package --path "$work/crate"
