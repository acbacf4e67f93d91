#!/usr/bin/env bash
# The workflows pass actionlint, and the Node and Compose recipes work.
source .ci/lib.sh

apt_install jq
tools=$CI_DIR/recipes
[[ -x $tools/bin/actionlint ]] ||
  micromamba create --quiet --yes --prefix "$tools" --channel conda-forge \
    actionlint=1.7 docker-compose=5 shellcheck=0.11

"$tools/bin/actionlint" -shellcheck "$tools/bin/shellcheck" \
  .github/workflows/*.yml examples/github-actions/*.yml

magisterium-mock run --quiet -- node --test examples/node-test/client.test.mjs

# With no Docker engine, each service's command runs here, with the mock's URL for its name.
cd examples/compose
config=$("$tools/bin/docker-compose" config --format json)

# words SERVICE: its variables as NAME=VALUE, then its command, one to a line.
words() {
  jq --raw-output --arg service "$1" --arg url "${MOCK_URL:-}" '.services[$service]
    | (.environment // {} | to_entries[] | "\(.key)=\(.value)"), .command[]
    | sub("^(?<name>.*)http://mock:8080"; .name + $url)' <<<"$config"
}

mapfile -t mock < <(words mock)
[[ ${mock[0]} == serve ]] || fail "the mock service does not serve"
serve --quiet "${mock[@]:1}"
mapfile -t client < <(words client)
env "${client[@]}"
mapfile -t verdict < <(words verdict)
report=$(magisterium-mock "${verdict[@]}")
[[ $report == *'6 requests'* ]] || fail "the verdict missed the client's traffic: $report"
