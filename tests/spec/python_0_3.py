"""a2a-sdk 0.3, with nothing but a token."""

import asyncio
import json
import os
import uuid
from pathlib import Path

import httpx
from a2a import types
from a2a.client import ClientConfig, ClientFactory
from a2a.client.errors import A2AClientJSONRPCError


async def refusal(call):
    [error] = await asyncio.gather(call, return_exceptions=True)
    assert isinstance(error, A2AClientJSONRPCError), error
    return error.error.code


async def main():
    http = httpx.AsyncClient(headers={"Authorization": f"Bearer {os.environ['MAGISTERIUM_TOKEN']}"})
    config = ClientConfig(httpx_client=http)
    client = await ClientFactory.connect(os.environ["MAGISTERIUM_BASE_URL"], config)
    for call in json.loads(Path(__file__).with_name("calls.json").read_text()):
        message = types.Message(
            message_id=str(uuid.uuid4()),
            role=types.Role.user,
            parts=[types.TextPart(text=call["text"])],
            metadata={"skillId": call["skill"]},
        )
        [task] = [task async for task, _ in client.send_message(message)]
        assert task.status.state == types.TaskState.completed
        assert call["expected"] in str(task.artifacts)
        assert await client.get_task(types.TaskQueryParams(id=task.id)) == task

    # This SDK has one exception for every JSON-RPC error, and a model for each code.
    unknown = client.get_task(types.TaskQueryParams(id="none"))
    assert await refusal(unknown) == types.TaskNotFoundError().code
    cancel = client.cancel_task(types.TaskIdParams(id=task.id))
    assert await refusal(cancel) == types.TaskNotCancelableError().code


asyncio.run(main())
