"""a2a-sdk 0.2 accepts the card, and gets an answer."""

import asyncio
import os

import httpx
from a2a import types
from a2a.client import A2AClient, create_text_message_object


async def main():
    http = httpx.AsyncClient(headers={"Authorization": f"Bearer {os.environ['MAGISTERIUM_TOKEN']}"})
    url = os.environ["MAGISTERIUM_BASE_URL"]
    client = await A2AClient.get_client_from_agent_card_url(http, url)
    params = types.MessageSendParams(message=create_text_message_object(content="What is grace?"))
    reply = await client.send_message(types.SendMessageRequest(id=1, params=params))
    assert reply.root.result.artifacts[0].name == "catholic_qa_response"


asyncio.run(main())
