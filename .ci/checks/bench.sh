#!/usr/bin/env bash
# The benchmark runs, and its replies are the right ones. No figure is judged.
source .ci/lib.sh

apt_install wrk nginx-light
"$(venv clients tests/clients/requirements.txt)/bin/python" benches/run.py --quick \
  --binary "$(command -v magisterium-mock)" --corpus ../shared/data/documents.jsonl
