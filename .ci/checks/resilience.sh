#!/usr/bin/env bash
# The quick form of the resilience suite. It wants a release binary.
source .ci/lib.sh

tools=$(venv resilience tests/resilience/requirements.txt)
"$tools/bin/pytest" tests/resilience --quiet
