import json
import uuid
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener


def fetch(request):
    try:
        response = build_opener(ProxyHandler({})).open(request)
    except HTTPError as error:
        response = error
    with response:
        return json.load(response)


def call(sandbox, method, params, token=None):
    body = json.dumps({"jsonrpc": "2.0", "id": 1, "method": method, "params": params}).encode()
    bearer = f"Bearer {token or sandbox.token}"
    headers = {"Content-Type": "application/json", "Authorization": bearer}
    return fetch(Request(sandbox.a2a_url, body, headers))


def send(sandbox, text="What is purgatory?", skill="catholic_qa", token=None):
    message = {"kind": "message", "role": "user", "messageId": str(uuid.uuid4())}
    message |= {"parts": [{"kind": "text", "text": text}], "metadata": {"skillId": skill}}
    return call(sandbox, "message/send", {"message": message}, token)


def make_error(sandbox):
    call(sandbox, "SendMessage", {})


def make_warning(sandbox):
    send(sandbox, skill="no_such_skill")
