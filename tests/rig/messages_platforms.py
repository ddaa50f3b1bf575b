"""The other ways in to the fake Messages server: Bedrock, Vertex, and the token endpoints before them."""

import base64
import json
import re
import struct
import zlib
from urllib.parse import unquote

AWS_ACCESS_KEY = "AKIADUMMYFORTESTS"
ACTIONS_TOKEN = "dummy-actions-request-token"
BEDROCK = re.compile(r"/model/(?P<model>[^/]+)/invoke-with-response-stream")
VERTEX = re.compile(r"/projects/.+/publishers/anthropic/models/(?P<model>[^/]+):streamRawPredict")


def is_authorised(headers, key):
    """A SigV4 signature is not verified; only its key id is."""
    given = headers.get("authorization", "")
    return given == f"Bearer {key}" or given.startswith(f"AWS4-HMAC-SHA256 Credential={AWS_ACCESS_KEY}/")


def messages_body(path, raw):
    """The request in the first-party form, or None for a path that serves no messages."""
    if path == "/v1/messages":
        return json.loads(raw)
    if found := BEDROCK.fullmatch(path) or VERTEX.fullmatch(path):
        body = json.loads(raw)
        del body["anthropic_version"]
        return body | {"model": unquote(found["model"]), "stream": True}
    return None


def token_reply(path, headers, raw, fake):
    """Status and body, if the path is GitHub's, Anthropic's or Google's token endpoint."""
    route = path.partition("?")[0]
    if route not in ("/github/id-token", "/v1/oauth/token", "/google/token"):
        return None
    fake.token_requests.append((path, raw))
    if route != "/github/id-token":
        return 200, {"access_token": fake.key, "token_type": "Bearer", "expires_in": fake.token_seconds}
    if headers.get("authorization") != f"Bearer {ACTIONS_TOKEN}":
        return 401, {}
    return 200, {"value": f"identity-{len(fake.token_requests)}"}


def framing(path):
    if BEDROCK.fullmatch(path):
        return "application/vnd.amazon.eventstream", _aws_frame
    return (
        "text/event-stream",
        lambda event: f"event: {event['type']}\ndata: {json.dumps(event)}\n\n".encode(),
    )


def _aws_frame(event):
    payload = json.dumps({"bytes": base64.b64encode(json.dumps(event).encode()).decode()}).encode()
    headers = b"".join(
        struct.pack(f">B{len(name)}sBH{len(value)}s", len(name), name, 7, len(value), value)
        for name, value in ((b":message-type", b"event"), (b":event-type", b"chunk"))
    )
    prelude = struct.pack(">II", 16 + len(headers) + len(payload), len(headers))
    frame = prelude + struct.pack(">I", zlib.crc32(prelude)) + headers + payload
    return frame + struct.pack(">I", zlib.crc32(frame))
