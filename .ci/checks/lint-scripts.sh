#!/usr/bin/env bash
# Lint for all Python, JavaScript and shell, and type checks for what is not a test.
source .ci/lib.sh

apt_install shellcheck
sources | xargs awk 'FNR == 1 { if (FILENAME ~ /\.sh$/ || /^#!.*sh$/) print FILENAME; nextfile }' |
  xargs shellcheck --external-sources

tools=$(venv lint .ci/requirements.txt)/bin
"$tools/ruff" check
"$tools/ruff" format --check
sources '*.py' ':!examples' ':!tests' ':!*/tests/*' | xargs "$tools/mypy"
# Apart, because the examples share module names and need different versions of the SDK.
for example in $(sources 'examples/*.py' | xargs dirname | sort -u); do
  python=$tools/python
  [[ ! -f $example/requirements.txt ]] || python=$(example_venv "$example")/bin/python
  "$tools/mypy" --python-executable "$python" --exclude /test_ "$example"
done

npm_install .
npm_install examples/javascript
npx eslint --max-warnings 0
npx tsc --project jsconfig.json
