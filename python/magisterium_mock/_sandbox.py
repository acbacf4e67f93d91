"""One method for each thing that a test can do to its sandbox."""

from collections.abc import Mapping, Sequence
from datetime import date, datetime, timedelta
from typing import Any, cast

from ._api import Api
from ._replies import RecordedRequest, Verdict


class Sandbox:
    """A whole service with its own clock, tasks, quotas, overrides and journal."""

    def __init__(self, api: Api, info: Mapping[str, str]) -> None:
        self.id = info["id"]
        self.url = info["url"]
        """The base URL to give a client."""
        self.a2a_url = info["a2aUrl"]
        self.card_url = info["cardUrl"]
        self.token = info["token"]
        """A token with no rate limits."""
        self._api = api
        self._allowed: list[str] = []

    def __repr__(self) -> str:
        return f"<Sandbox {self.url}>"

    def token_for(self, account: str) -> str:
        """The token of an account such as `mock-pro` or `mock-pro-alice`."""
        return f"{account}.{self.id}"

    def now(self) -> datetime:
        return _read_clock(self.call("GET", "clock"))

    def advance(self, by: float | timedelta) -> datetime:
        """Lets seconds or a timedelta pass at once. It can stand in for `time.sleep`."""
        return _read_clock(self.call("POST", "clock", advance_seconds=by))

    def set_time(self, time: str | date) -> datetime:
        """Takes RFC 3339 text, a date, or a datetime with a time zone."""
        return _read_clock(self.call("POST", "clock", now=time))

    def freeze(self) -> datetime:
        return _read_clock(self.call("POST", "clock", freeze=True))

    def resume(self) -> datetime:
        return _read_clock(self.call("POST", "clock", freeze=False))

    def override(
        self,
        *,
        endpoint: str | None = None,
        method: str | None = None,
        skill: str | None = None,
        account: str | None = None,
        text_contains: str | None = None,
        fault: str | None = None,
        retry_after: int | None = None,
        delay_ms: int | None = None,
        parts: Sequence[Mapping[str, object]] | None = None,
        times: int | None = None,
        after: int | None = None,
        probability: float | None = None,
        when: Mapping[str, object] | None = None,
        then: Mapping[str, object] | None = None,
    ) -> dict[str, Any]:
        """Changes the replies to matching requests, and returns the override with its `id`.

        `when` and `then` take the control API's objects, which are laid over the keywords.
        """
        __tracebackhide__ = True
        match = {"endpoint": endpoint, "method": method, "skill": skill, "account": account}
        effect = {"fault": fault, "retry_after": retry_after, "delay_ms": delay_ms, "parts": parts}
        reply = self.call(
            "POST",
            "overrides",
            when={**match, "text_contains": text_contains, **(when or {})},
            then={**effect, **(then or {})},
            times=times,
            after=after,
            probability=probability,
        )
        return cast("dict[str, Any]", reply)

    def overrides(self) -> list[dict[str, Any]]:
        """The overrides that can still apply."""
        return list(self.call("GET", "overrides")["overrides"])

    def remove_override(self, id: int) -> None:
        self.call("DELETE", f"overrides/{id}")

    def clear_overrides(self) -> None:
        self.call("DELETE", "overrides")

    def requests(self, **filters: str | int) -> list[RecordedRequest]:
        """The journal, oldest first.

        Filters are `account`, `method`, `skill`, `path`, `status`, `text_contains`, `after`,
        `limit` and `brief`.
        """
        return list(self.call("GET", "requests", **filters)["requests"])

    def wait_for_requests(
        self, count: int = 1, *, timeout: float | timedelta = 5, **filters: str | int
    ) -> list[RecordedRequest]:
        """Like `requests`, once `count` match. Raises ControlError after `timeout` real seconds."""
        seconds = timeout.total_seconds() if isinstance(timeout, timedelta) else timeout
        return self.requests(count=count, timeout_ms=round(seconds * 1000), **filters)

    def plant_task(
        self,
        state: str,
        *,
        account: str | None = None,
        skill: str | None = None,
        text: str | None = None,
    ) -> dict[str, Any]:
        """Stores and returns an A2A task in any state. By default, `token` owns it."""
        account = account or self.token
        return dict(
            self.call("POST", "tasks", state=state, account=account, skill=skill, text=text)
        )

    def revoke(self, account: str) -> int:
        """Revokes an account's OAuth tokens, and returns how many logins that ended."""
        return int(self.call("POST", "revoke", account=account)["revoked"])

    def quotas(self) -> list[dict[str, Any]]:
        """The pools of each account that has used one in the last window."""
        return list(self.call("GET", "quotas")["quotas"])

    def reset(self) -> None:
        """Goes back to the state at start, which also forgets the findings."""
        self.call("POST", "reset")

    def allow(self, *codes: str) -> None:
        """Keeps these findings from failing the verdict, and so the test."""
        if codes:
            # The server refuses a code that it does not know.
            self.call("GET", "verdict", allow=",".join(codes))
            self._allowed += codes

    def verdict(self, *, account: str | None = None) -> Verdict:
        """What the clients have done wrong so far."""
        reply = self.call("GET", "verdict", account=account, allow=",".join(self._allowed))
        return cast(Verdict, reply)

    def call(self, verb: str, path: str, /, **fields: object) -> Any:
        """Any call of the control API, such as `call("GET", "requests/3")`."""
        __tracebackhide__ = True
        # Not under `url`, which --public-url may point at a name that only the client can reach.
        return self._api.call(verb, f"/sandbox/{self.id}/_mock/{path}", fields)


def _read_clock(reading: Mapping[str, str]) -> datetime:
    return datetime.strptime(reading["now"], "%Y-%m-%dT%H:%M:%S.%f%z")
