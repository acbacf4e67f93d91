#!/usr/bin/env bash
# Asks Magisterium AI, or its mock, with curl and jq. Usage: ask.sh [TEXT [SKILL]]
set -euo pipefail

base_url=${MAGISTERIUM_BASE_URL:-http://127.0.0.1:8080}
token=${MAGISTERIUM_TOKEN:-mock-pro}
text=${1:-What does the Church teach about the Real Presence?}
skill=${2:-catholic_qa}

endpoint=$(curl -sS --fail --max-time 30 "$base_url/.well-known/agent.json" | jq -r .url)

# No --fail: a 401, 403 or 429 explains itself in its body. An answer can take over a minute.
send() {
  jq -n --arg id "$(od -An -N16 -tx1 /dev/urandom | tr -d ' ')" --arg text "$text" --arg skill "$skill" '{
    jsonrpc: "2.0", id: 1, method: "message/send",
    params: {message: {
      kind: "message", role: "user", messageId: $id,
      parts: [{kind: "text", text: $text}], metadata: {skillId: $skill}
    }}
  }' | curl -sS --max-time 120 "$endpoint" --data-binary @- \
    -H "Authorization: Bearer $token" -H "Content-Type: application/json" |
    jq -n 'try input catch ("The service sent no JSON reply\n" | halt_error(1))'
}

reply=$(send)
for _ in 1 2; do
  # The wait is in the body: there is no Retry-After header for curl --retry to read.
  seconds=$(jq '.error | select(.code == -32003) | .data.retryAfter' <<<"$reply")
  [[ $seconds ]] || break
  echo "Rate limited: waiting $seconds s" >&2
  sleep "$seconds"
  reply=$(send)
done

# Most errors, and every failed task, come with HTTP 200.
jq -r '
  if .error then "\(.error.message)\n" | halt_error(1)
  elif .result.status.state != "completed"
  then "The task failed: \([.result.status.message.parts[]?.text] | join("\n"))\n" | halt_error(1)
  else .result.artifacts[].parts[] | .text // .data // empty
  end' <<<"$reply"
