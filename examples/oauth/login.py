"""Signs in to Magisterium AI, or its mock, with authlib, and keeps the tokens in a file."""

import argparse
import json
import os
import sys
import webbrowser
from functools import partial
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from queue import Queue
from threading import Thread
from typing import Any
from urllib.parse import parse_qs, urlsplit

import requests
from authlib.common.errors import AuthlibBaseError
from authlib.common.security import generate_token
from authlib.integrations.requests_client import OAuth2Session
from authlib.oauth2.rfc8414 import get_well_known_url

BASE_URL = os.environ.get("MAGISTERIUM_BASE_URL", "http://127.0.0.1:8080")
SCOPE = "openid email mcp:access"

Json = dict[str, Any]


def call(method: str, url: str, body: Json | None = None) -> Any:
    reply = requests.request(method, url, json=body, timeout=30)
    reply.raise_for_status()
    return reply.json()


def listen() -> tuple[str, Queue[str]]:
    """Returns a redirect URI on a free loopback port, and the visits that it gets."""
    visits: Queue[str] = Queue()

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            self.send_response_only(200)  # Unlike send_response, it does not log the code.
            self.end_headers()
            self.wfile.write(b"You can close this tab.")
            visits.put(origin + self.path)

    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    origin = f"http://127.0.0.1:{server.server_port}"
    Thread(target=server.serve_forever, daemon=True).start()
    return f"{origin}/callback", visits


def log_in(login_hint: str | None) -> Json:
    metadata = call("GET", get_well_known_url(BASE_URL, external=True))
    redirect_uri, visits = listen()
    registration = {
        "client_name": "Example login",
        "redirect_uris": [redirect_uri],
        "grant_types": ["authorization_code", "refresh_token"],
        "token_endpoint_auth_method": "none",
    }
    client_id = call("POST", metadata["registration_endpoint"], registration)["client_id"]

    session = OAuth2Session(
        client_id, scope=SCOPE, redirect_uri=redirect_uri, code_challenge_method="S256"
    )
    verifier = generate_token(64)
    url, state = session.create_authorization_url(
        metadata["authorization_endpoint"], code_verifier=verifier, login_hint=login_hint
    )
    print(f"Sign in at {url}", file=sys.stderr)
    webbrowser.open(url)

    callback = visits.get()
    # authlib would report a denial as a missing code.
    if errors := parse_qs(urlsplit(callback).query).get("error"):
        sys.exit(f"The sign-in failed: {errors[0]}")
    endpoint = metadata["token_endpoint"]
    token = session.fetch_token(
        endpoint, authorization_response=callback, state=state, code_verifier=verifier
    )
    return {"client_id": client_id, "token_endpoint": endpoint, **token}


def refresh(saved: Json) -> Json:
    # A refresh token may work only once, so the new one must be kept.
    session = OAuth2Session(saved["client_id"], token=saved)
    return {**saved, **session.refresh_token(saved["token_endpoint"])}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", help="where the tokens are kept, as JSON")
    parser.add_argument("--refresh", action="store_true", help="renew the tokens in the file")
    parser.add_argument("--login-hint", help="on the mock, an account such as mock-pro-alice")
    args = parser.parse_args()

    if args.refresh:
        with open(args.file) as file:
            tokens = refresh(json.load(file))
    else:
        tokens = log_in(args.login_hint)
    with open(args.file, "w", opener=partial(os.open, mode=0o600)) as file:
        json.dump(tokens, file, indent=2)
    print(f"Saved the tokens to {args.file}")


if __name__ == "__main__":
    try:
        main()
    except (AuthlibBaseError, OSError) as error:
        sys.exit(str(error))
