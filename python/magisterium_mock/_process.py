"""Find the binary, and run it for no longer than this process lives."""

import os
import subprocess
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib import metadata
from pathlib import Path

NAME = "magisterium-mock"
# `run` serves until its command ends, and this one ends when our end of its stdin closes. So the
# server stops even if this process is killed.
UNTIL_STDIN_CLOSES = ["/bin/sh", "-c", 'echo "$MAGISTERIUM_BASE_URL"; read -r _']


class StartError(Exception):
    """The server could not be started."""


def find_binary() -> Path:
    """The binary that was installed with this package, unless MAGISTERIUM_MOCK_BIN names one."""
    if chosen := os.environ.get("MAGISTERIUM_MOCK_BIN"):
        return Path(chosen).absolute()
    # `pip install --target` puts it here, and records a path that is wrong.
    places = [Path(__file__).parents[1] / "bin" / NAME]
    for distribution in metadata.distributions(name=NAME):
        places += [Path(file.locate()) for file in distribution.files or [] if file.name == NAME]
    for place in places:
        if place.is_file():
            return place.resolve()
    raise StartError(f"{NAME} has no binary: install its wheel, or set MAGISTERIUM_MOCK_BIN")


@contextmanager
def serving(
    flags: Sequence[str | Path], cwd: str | Path | None, control_token: str | None
) -> Iterator[str]:
    """Runs a server, and yields its URL."""
    settings = {
        "MAGISTERIUM_MOCK_HTTP_PORT": "0",
        "MAGISTERIUM_MOCK_QUIET": "true",
        "MAGISTERIUM_MOCK_CONTROL_TOKEN": control_token,
    }
    binary = find_binary()
    with tempfile.TemporaryFile("w+", encoding="utf-8") as log:
        try:
            process = subprocess.Popen(
                [binary, "run", *flags, "--", *UNTIL_STDIN_CLOSES],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=log,
                encoding="utf-8",
                cwd=cwd,
                env=os.environ | {name: value for name, value in settings.items() if value},
                # Ctrl-C, in a debugger for instance, must not stop the server under the tests.
                start_new_session=True,
            )
        except OSError as error:
            raise StartError(f"cannot run {binary}: {error}") from None
        with process:
            try:
                assert process.stdout is not None
                url = process.stdout.readline().strip()
                if not url.startswith("http"):
                    log.seek(0)
                    raise StartError(f"{NAME} did not start: {log.read().strip() or url}")
                yield url
            finally:
                # Closing stdin is not enough: a forked child may hold it open.
                process.terminate()
