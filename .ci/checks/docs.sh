#!/usr/bin/env bash
# Runs each page's ```sh blocks in order, in one shell, against a new server on port 8080.
# A comment on the line before a block changes that:
#   <!-- ci: serves -->       it starts a server, which must come up and is then stopped
#   <!-- ci: skip REASON -->  it is not run
source .ci/lib.sh

apt_install curl jq procps
export CI_SERVER=$CI_DIR/docs-server
on_exit stop_server

# start_server SCRIPT
start_server() {
  stop_server
  : >"$CI_SERVER.out"
  setsid bash -ec "$1" >"$CI_SERVER.out" 2>"$CI_SERVER.err" &
  echo $! >"$CI_SERVER.pid"
  until grep -q '^listening on' "$CI_SERVER.out"; do
    kill -0 $! 2>/dev/null || { cat "$CI_SERVER.err" >&2 && return 1; }
    sleep 0.05
  done
  disown
  magisterium-mock healthcheck --port "$(sed -n 's/^listening on .*://p' "$CI_SERVER.out")"
}

stop_server() {
  [[ -f $CI_SERVER.pid ]] || return 0
  local group
  group=-$(cat "$CI_SERVER.pid")
  rm "$CI_SERVER.pid"
  kill -- "$group" 2>/dev/null || return 0
  while pgrep --runstates D,R,S --pgroup "${group#-}" >/dev/null; do sleep 0.05; done
}
export -f start_server stop_server

# script_of PAGE: prints its blocks as one script.
script_of() {
  awk '
    BEGIN { print (fresh = "start_server magisterium-mock") }
    inside && /^ *```$/ { inside = 0; if (serves) print "CI_BLOCK\n)\"\n" fresh }
    inside { print substr($0, indent) }
    /^ *```sh$/ && previous !~ /<!-- ci: skip [^ ].* -->/ {
      inside = 1; indent = index($0, "`"); serves = previous ~ /<!-- ci: serves -->/
      print "echo; echo -- " FILENAME ":" FNR
      if (serves) print "start_server \"$(cat <<\\CI_BLOCK"
    }
    { previous = $0 }
  ' "$1"
}

failed=()
for page in $(sources README.md 'docs/*.md' examples/README.md); do
  grep -q '^ *```sh$' "$page" || continue
  timeout 600 bash -eo pipefail -c "$(script_of "$page")" || failed+=("$page")
  stop_server
done
((${#failed[@]} == 0)) || fail "the last block shown failed in: ${failed[*]}"
