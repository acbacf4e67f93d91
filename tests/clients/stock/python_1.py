"""a2a-sdk 1.x with its defaults and a token. Prints the artifact's name."""

import asyncio
import os

import httpx
from a2a.client import ClientConfig, create_client
from a2a.helpers import new_text_message
from a2a.types import Role, SendMessageRequest


async def main():
    http = httpx.AsyncClient(headers={"Authorization": f"Bearer {os.environ['MAGISTERIUM_TOKEN']}"})
    client = await create_client(
        os.environ["MAGISTERIUM_BASE_URL"], ClientConfig(httpx_client=http)
    )
    message = new_text_message("What is grace?", role=Role.ROLE_USER)
    async for reply in client.send_message(SendMessageRequest(message=message)):
        print(reply.task.artifacts[0].name)


asyncio.run(main())
