"""Asks Magisterium AI, or its mock, with a2a-sdk 0.3. Usage: ask.py [TEXT [SKILL]]"""

import asyncio
import json
import os
import sys

import httpx
from a2a.client import (
    A2AClientError,
    A2AClientHTTPError,
    Client,
    ClientConfig,
    ClientFactory,
    create_text_message_object,
)
from a2a.types import Task, TaskState
from a2a.utils import get_data_parts, get_message_text, get_text_parts

BASE_URL = os.environ.get("MAGISTERIUM_BASE_URL", "http://127.0.0.1:8080")
TOKEN = os.environ.get("MAGISTERIUM_TOKEN", "mock-pro")
QUESTION = "What does the Church teach about the Real Presence?"


async def ask(client: Client, text: str, skill: str, retries: int = 2) -> Task:
    message = create_text_message_object(content=text)
    message.metadata = {"skillId": skill}
    try:
        [reply] = [r async for r in client.send_message(message)]
        assert isinstance(reply, tuple), "the service always replies with a task"
        return reply[0]
    except A2AClientHTTPError as error:
        # The SDK drops the body of a 401, 403 or 429, which holds the reason and the wait.
        match error.__cause__:
            case httpx.HTTPStatusError(response=refusal) if refusal.status_code == 429 and retries:
                seconds = refusal.json()["error"]["data"]["retryAfter"]
            case httpx.HTTPStatusError(response=refusal) if refusal.status_code in (401, 403, 429):
                raise A2AClientError(refusal.json()["error"]["message"]) from error
            case _:
                raise
    print(f"Rate limited: waiting {seconds} s", file=sys.stderr)
    await asyncio.sleep(seconds)
    return await ask(client, text, skill, retries - 1)


async def main(text: str = QUESTION, skill: str = "catholic_qa") -> None:
    # An answer can take over a minute, and the default timeout is 5 s.
    async with httpx.AsyncClient(headers={"Authorization": f"Bearer {TOKEN}"}, timeout=120) as http:
        # The SDK looks for agent-card.json.
        client = await ClientFactory.connect(
            BASE_URL, ClientConfig(httpx_client=http), relative_card_path="/.well-known/agent.json"
        )
        task = await ask(client, text, skill)

    # A failed task raises nothing.
    if task.status.state != TaskState.completed:
        reason = task.status.message
        sys.exit(f"The task failed: {get_message_text(reason) if reason else 'no reason given'}")
    for artifact in task.artifacts or []:
        for prose in get_text_parts(artifact.parts):
            print(prose)
        for data in get_data_parts(artifact.parts):
            print(json.dumps(data, indent=2, ensure_ascii=False))


if __name__ == "__main__":
    try:
        asyncio.run(main(*sys.argv[1:]))
    except A2AClientError as error:
        sys.exit(str(error))
