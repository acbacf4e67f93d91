#!/usr/bin/env bash
# Requests generated from the control API's own description never get a 5xx.
source .ci/lib.sh

tools=$(venv clients tests/clients/requirements.txt)
config=$PWD/tests/clients/schemathesis.toml
serve --quiet
cd "$CI_DIR" # schemathesis leaves its caches in the current folder.
"$tools/bin/schemathesis" --config-file "$config" run "$MOCK_URL/_mock/openapi.json" \
  --checks not_a_server_error --seed 1 --max-examples 300 --generation-database none
