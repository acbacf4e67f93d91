#!/usr/bin/env bash
# The official SDKs against --profile spec, with no workaround and no finding.
source .ci/lib.sh

apt_install jq
npm_install tests/spec

# passes METHOD COMMAND...: the client's own assertions hold, and it spoke the version of METHOD.
passes() {
  local log=$CI_DIR/spec.log
  magisterium-mock run --profile spec --format json -- "${@:2}" 2>"$log" |
    jq -e '.findings == []' || fail "$(cat "$log")"
  grep -q " 200 $1 " "$log" || fail "${*:2} did not call $1"
}

passes SendMessage "$(example_venv examples/python)/bin/python" tests/spec/python_1.py
passes message/send "$(example_venv examples/python-0.3)/bin/python" tests/spec/python_0_3.py
passes message/send "$(venv sdk-0.2 tests/spec/requirements-0.2.txt)/bin/python" tests/spec/python_0_2.py
passes SendMessage node tests/spec/javascript_1.js
passes message/send node tests/spec/javascript_0_3.js
