"""a2a-sdk 0.3 with its defaults and a token. Prints the artifact's name."""

import asyncio
import os

import httpx
from a2a.client import ClientConfig, ClientFactory, create_text_message_object


async def main():
    http = httpx.AsyncClient(headers={"Authorization": f"Bearer {os.environ['MAGISTERIUM_TOKEN']}"})
    config = ClientConfig(httpx_client=http)
    client = await ClientFactory.connect(os.environ["MAGISTERIUM_BASE_URL"], config)
    async for task, _ in client.send_message(create_text_message_object(content="What is grace?")):
        print(task.artifacts[0].name)


asyncio.run(main())
