"""a2a-sdk 1.x, with nothing but a token."""

import asyncio
import json
import os
import uuid
from pathlib import Path

import httpx
from a2a import types
from a2a.client import ClientConfig, create_client
from a2a.utils.errors import TaskNotCancelableError, TaskNotFoundError


async def refusal(call):
    [error] = await asyncio.gather(call, return_exceptions=True)
    return type(error)


async def main():
    http = httpx.AsyncClient(headers={"Authorization": f"Bearer {os.environ['MAGISTERIUM_TOKEN']}"})
    config = ClientConfig(httpx_client=http)
    client = await create_client(os.environ["MAGISTERIUM_BASE_URL"], config)
    ids = []
    for call in json.loads(Path(__file__).with_name("calls.json").read_text()):
        message = types.Message(
            message_id=str(uuid.uuid4()),
            role=types.Role.ROLE_USER,
            parts=[types.Part(text=call["text"])],
            metadata={"skillId": call["skill"]},
        )
        request = types.SendMessageRequest(message=message)
        [task] = [reply.task async for reply in client.send_message(request)]
        assert task.status.state == types.TaskState.TASK_STATE_COMPLETED
        assert call["expected"] in str(task.artifacts)
        assert await client.get_task(types.GetTaskRequest(id=task.id)) == task
        ids.insert(0, task.id)

    first = await client.list_tasks(types.ListTasksRequest(page_size=3))
    rest = await client.list_tasks(types.ListTasksRequest(page_token=first.next_page_token))
    assert [task.id for task in [*first.tasks, *rest.tasks]] == ids
    assert await refusal(client.get_task(types.GetTaskRequest(id="none"))) is TaskNotFoundError
    cancel = client.cancel_task(types.CancelTaskRequest(id=task.id))
    assert await refusal(cancel) is TaskNotCancelableError


asyncio.run(main())
