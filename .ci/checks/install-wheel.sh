#!/usr/bin/env bash
# The wheel, installed in a fresh environment outside the checkout, passes the plugin's tests and
# the sample suite.
source .ci/lib.sh

tools=$(venv wheel python/requirements.txt)/bin
work=$(mktemp -d)
on_exit "rm -rf $work"

"$tools/mypy" --strict --cache-dir "$work/mypy" python/magisterium_mock
"$tools/maturin" build --profile dev --out "$work"

python3 -m venv "$work/env"
"$work/env/bin/pip" install --quiet "$work"/*.whl --requirement python/tests/requirements.txt
cp -r python/tests examples/pytest "$work"
cd "$work"

# The plugin must find the wheel's own binary.
unset MAGISTERIUM_MOCK_BIN
env/bin/magisterium-mock --version
PATH='' env/bin/pytest --quiet -W error pytest
PATH='' env/bin/pytest --quiet -W error -n 2 pytest
env/bin/pytest --quiet -W error tests
# mypy refuses an installed package that has no py.typed.
"$tools/mypy" --strict --python-executable env/bin/python -c 'from magisterium_mock import Sandbox'
