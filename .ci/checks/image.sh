#!/usr/bin/env bash
# Builds the Dockerfile's final stage around the static binary, and calls the server inside it.
source .ci/lib.sh

if (($# == 0)); then
  apt_install buildah curl iproute2 jq
  # A network of its own, so that the server can have port 8080 on every interface.
  exec unshare --net bash "$0" isolated
fi
ip link set lo up

work=$(mktemp -d)
on_exit "rm -rf $work"
export BUILDAH_ISOLATION=chroot
buildah=(buildah --storage-driver vfs --root "$work/storage" --runroot "$work/run")

binary=$(command -v magisterium-mock)
[[ $(ldd "$binary" 2>&1) != *libc.so* ]] || fail "the image needs a static binary"
install -D "$binary" "$work/build/src/target/static/bin/magisterium-mock"
# The OCI format has no HEALTHCHECK.
"${buildah[@]}" build --quiet --pull-never --format docker --build-context "build=$work/build" \
  --tag mock .
container=$("${buildah[@]}" from --pull-never --add-host mock:127.0.0.2 mock)
root=$("${buildah[@]}" mount "$container")
config=$("${buildah[@]}" inspect --type image mock | jq .Docker.config)
mapfile -t entrypoint < <(jq -r '.Entrypoint[], .Cmd[]?' <<<"$config")
mapfile -t healthcheck < <(jq -r '.Healthcheck.Test[1:][]' <<<"$config")

bytes=$(du --summarize --bytes "$root" | cut -f1)

inside() {
  "${buildah[@]}" run "$container" -- "$@"
}

# start COMMAND...: sets job, and server to the process that listens.
start() {
  local stdout
  exec {stdout}< <("$@" --quiet)
  job=$!
  read -r -t 30 -u "$stdout" || fail "the server did not start"
  server=$(ss --listening --tcp --processes 'sport = 8080' | grep -oP 'pid=\K\d+')
  on_exit "kill -KILL $server 2>/dev/null"
}

stop() {
  kill -TERM "$server"
  timeout 5 tail --sleep-interval 0.05 --pid "$job" --follow /dev/null || fail "SIGTERM was ignored"
  wait "$job" || fail "the server exited with $? on SIGTERM"
}

start inside "${entrypoint[@]}"
[[ $(stat --format %u "/proc/$server") != 0 ]] || fail "the server runs as root"
inside "${healthcheck[@]}"

# A port mapping, then a Compose service name. A server on 127.0.0.1 alone would refuse 127.0.0.2.
call=(curl --silent --show-error --fail --noproxy '*' --connect-to ::127.0.0.2:8080)
for base in http://localhost:49152 http://mock:8080; do
  "${call[@]}" "$base/.well-known/agent.json" | jq -e --arg base "$base" '
    .url == $base + "/api/v1/a2a"
    and .securitySchemes[].flows.authorizationCode.tokenUrl == $base + "/auth/oauth/token"'
  "${call[@]}" "$base/.well-known/oauth-authorization-server" | jq -e --arg base "$base" '
    .issuer == $base and ([.authorization_endpoint, .token_endpoint, .registration_endpoint]
      | all(startswith($base + "/auth/oauth/")))'
done
MAGISTERIUM_BASE_URL=http://127.0.0.2:8080 bash examples/curl/ask.sh | grep --count Eucharist
# The static binary must resolve a service's name with no C library beside it.
inside "${entrypoint[@]}" verdict http://mock:8080 | grep '^passed: 6 requests'

stop
! inside "${healthcheck[@]}" 2>/dev/null || fail "the health check passes with no server"

# Docker makes the server PID 1, which has no default signal handlers. buildah here does not.
mkdir -p "$root/dev"
cp -a /dev/random /dev/urandom "$root/dev"
start unshare --pid --fork chroot "$root" /usr/local/bin/magisterium-mock
grep -qP '^NSpid:.*\t1$' "/proc/$server/status" || fail "the server is not PID 1"
stop

echo "The image holds $bytes bytes."
((bytes < 15000000)) || fail "the image is over 15 MB"
