# shellcheck shell=bash
# What the checks share. Source it from the repository root.
set -euo pipefail

CI_DIR=$PWD/target/ci
export PIP_DISABLE_PIP_VERSION_CHECK=1

# fail MESSAGE
fail() {
  echo "error: $*" >&2
  exit 1
}

# on_exit COMMAND: runs it when the check ends, before those registered earlier.
on_exit() {
  cleanup="$1 || true; ${cleanup:-}"
  trap 'eval "$cleanup"' EXIT
}

# apt_install PACKAGE...
apt_install() {
  dpkg -s "$@" &>/dev/null && return
  apt-get update -qq
  DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "$@" >/dev/null
}

# venv NAME REQUIREMENTS_FILE: makes or reuses target/ci/NAME, and prints its path.
venv() {
  local dir=$CI_DIR/$1
  # Chained, because `set -e` does not reach into $(venv ...).
  { [[ -x $dir/bin/pip ]] || python3 -m venv "$dir"; } &&
    "$dir/bin/pip" install --quiet --requirement "$2" >&2 &&
    echo "$dir"
}

# example_venv DIR: the same for an example, with the requirements that its users install.
example_venv() {
  venv "example-$(basename "$1")" "$1/requirements.txt"
}

# npm_install DIR
npm_install() {
  (cd "$1" && npm install --no-package-lock --no-audit --no-fund --loglevel=error >&2)
}

# serve [FLAGS]: starts the mock on a free port and sets MOCK_URL. It stops when the check ends.
serve() {
  local stdout line
  exec {stdout}< <(exec magisterium-mock serve --port 0 "$@")
  on_exit "kill $! 2>/dev/null"
  read -r -t 30 -u "$stdout" line || fail "the mock did not start"
  export MOCK_URL=${line#listening on }
}

# sources PATHSPEC...: lists the project's files that match, committed or not.
sources() {
  git ls-files --cached --others --exclude-standard -- "$@"
}
