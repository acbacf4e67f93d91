"""A mock server: one that is started here, or one that is already running."""

import os
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from ._api import Api
from ._process import serving
from ._sandbox import Sandbox


class Server:
    """Makes sandboxes. Get one from `with Server.start()` or `with Server.attach(url)`."""

    def __init__(self, url: str, api: Api) -> None:
        self.url = url
        self._api = api

    @classmethod
    @contextmanager
    def start(
        cls, *flags: str | Path, cwd: str | Path | None = None, control_token: str | None = None
    ) -> Iterator["Server"]:
        """Runs a server on a free port, with flags such as `"--fixtures", folder`."""
        with (
            serving(flags, cwd, control_token) as url,
            cls.attach(url, control_token=control_token) as server,
        ):
            yield server

    @classmethod
    @contextmanager
    def attach(cls, url: str, *, control_token: str | None = None) -> Iterator["Server"]:
        """Uses a running server. The token's default is MAGISTERIUM_MOCK_CONTROL_TOKEN."""
        url = url.rstrip("/")
        token = control_token or os.environ.get("MAGISTERIUM_MOCK_CONTROL_TOKEN")
        with closing(Api(url, token)) as api:
            yield cls(url, api)

    @contextmanager
    def sandbox(self, **settings: object) -> Iterator[Sandbox]:
        """A fresh sandbox, deleted afterwards. Settings are the control API's, in snake case."""
        sandbox = Sandbox(self._api, self._api.call("POST", "/_mock/sandboxes", settings))
        try:
            yield sandbox
        finally:
            self._api.call("DELETE", f"/_mock/sandboxes/{sandbox.id}", {})
