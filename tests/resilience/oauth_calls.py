"""The requests of an OAuth login."""

import base64
import hashlib
from urllib.parse import parse_qs, urlencode, urlsplit

from wire import FORM, http

VERIFIER = "v" * 43
CHALLENGE = base64.urlsafe_b64encode(hashlib.sha256(VERIFIER.encode()).digest()).rstrip(b"=")
LONGEST_NAME = "n" * 248


def register(*redirect_uris, base=""):
    return http("POST", f"{base}/auth/oauth/register", {"redirect_uris": redirect_uris})


def authorize(client_id, **more):
    query = {"response_type": "code", "client_id": client_id, "code_challenge": CHALLENGE}
    query |= {"code_challenge_method": "S256", "login_hint": f"mock-pro-{LONGEST_NAME}", **more}
    return http("GET", f"/auth/oauth/authorize?{urlencode(query)}")


def redirected(reply):
    query = parse_qs(urlsplit(reply.headers[b"location"].decode()).query)
    return {name: value for name, [value] in query.items()}


def redeem(client_id, code):
    form = {"grant_type": "authorization_code", "client_id": client_id, "code": code}
    return http("POST", "/auth/oauth/token", urlencode({**form, "code_verifier": VERIFIER}), FORM)
