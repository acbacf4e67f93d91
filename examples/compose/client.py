"""Finds the endpoint in the agent card, and asks each skill its first example."""

import json
import os
import sys
import uuid
from urllib.request import Request, urlopen

HEADERS = {
    "Authorization": f"Bearer {os.environ['MAGISTERIUM_TOKEN']}",
    "Content-Type": "application/json",
}

with urlopen(f"{os.environ['MAGISTERIUM_BASE_URL']}/.well-known/agent.json") as response:
    card = json.load(response)

for skill in card["skills"]:
    message = {"kind": "message", "role": "user", "messageId": str(uuid.uuid4())}
    content = {
        "metadata": {"skillId": skill["id"]},
        "parts": [{"kind": "text", "text": skill["examples"][0]}],
    }
    params = {"message": {**message, **content}}
    body = json.dumps({"jsonrpc": "2.0", "id": 1, "method": "message/send", "params": params})
    with urlopen(Request(card["url"], body.encode(), HEADERS), timeout=120) as response:
        reply = json.load(response)
    if "error" in reply or reply["result"]["status"]["state"] != "completed":
        sys.exit(f"{skill['id']} did not complete: {reply}")
    first_part = reply["result"]["artifacts"][0]["parts"][0]
    print(f"{skill['id']}: {json.dumps(first_part.get('text') or first_part['data'])[:160]}")
