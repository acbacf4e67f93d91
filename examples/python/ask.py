"""Asks Magisterium AI, or its mock, with a2a-sdk 1.x. Usage: ask.py [TEXT [SKILL]]"""

import asyncio
import json
import os
import sys

import httpx
from a2a.client import A2ACardResolver, Client, ClientConfig, create_client
from a2a.helpers import get_data_parts, get_message_text, get_text_parts, new_text_message
from a2a.types import Role, SendMessageRequest, Task, TaskState
from a2a.utils.errors import A2AError

BASE_URL = os.environ.get("MAGISTERIUM_BASE_URL", "http://127.0.0.1:8080")
TOKEN = os.environ.get("MAGISTERIUM_TOKEN", "mock-pro")
QUESTION = "What does the Church teach about the Real Presence?"


async def connect(http: httpx.AsyncClient) -> Client:
    # The SDK looks for agent-card.json, and refuses a card that says 0.2.6.
    card = await A2ACardResolver(http, BASE_URL, "/.well-known/agent.json").get_agent_card()
    card.supported_interfaces[0].protocol_version = "0.3"
    return await create_client(card, ClientConfig(httpx_client=http))


async def ask(client: Client, text: str, skill: str, retries: int = 2) -> Task:
    message = new_text_message(text, role=Role.ROLE_USER)
    message.metadata["skillId"] = skill
    try:
        [reply] = [r async for r in client.send_message(SendMessageRequest(message=message))]
        return reply.task
    except A2AError as error:
        # The service gives A2A's error codes other meanings, so the class misleads: a 429 is a
        # PushNotificationNotSupportedError. Go by the HTTP status and the message.
        match error.__cause__:
            case httpx.HTTPStatusError(response=refusal) if refusal.status_code == 429 and retries:
                seconds = refusal.json()["error"]["data"]["retryAfter"]
            case _:
                raise
    print(f"Rate limited: waiting {seconds} s", file=sys.stderr)
    await asyncio.sleep(seconds)
    return await ask(client, text, skill, retries - 1)


async def main(text: str = QUESTION, skill: str = "catholic_qa") -> None:
    # An answer can take over a minute, and the default timeout is 5 s.
    async with httpx.AsyncClient(headers={"Authorization": f"Bearer {TOKEN}"}, timeout=120) as http:
        task = await ask(await connect(http), text, skill)

    # A failed task raises nothing.
    if task.status.state != TaskState.TASK_STATE_COMPLETED:
        sys.exit(f"The task failed: {get_message_text(task.status.message)}")
    for artifact in task.artifacts:
        for prose in get_text_parts(artifact.parts):
            print(prose)
        # The SDK turns integers here into floats: use int(document_index).
        for data in get_data_parts(artifact.parts):
            print(json.dumps(data, indent=2, ensure_ascii=False))


if __name__ == "__main__":
    try:
        asyncio.run(main(*sys.argv[1:]))
    except A2AError as error:
        sys.exit(str(error))
