#!/usr/bin/env bash
# The examples and the official SDKs against the binary, and its replies against A2A's schema.
source .ci/lib.sh

apt_install curl jq
for requirements in examples/*/requirements.txt; do
  example_venv "$(dirname "$requirements")" >/dev/null
done
npm_install examples/javascript
# More workers than cores, since most of the time goes on waiting.
"$(venv clients tests/clients/requirements.txt)/bin/pytest" --quiet -n 4 --dist worksteal tests/clients
