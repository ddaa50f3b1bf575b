"""A scripted Messages API on loopback, as strict as the real one is documented to be.

with FakeMessages(lambda request: {"verdict": "fine"}) as fake:
    ...  # with fake.env in the environment
"""

import json
import threading
import time
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from tests.rig import messages_platforms as platforms
from tests.rig.messages_request import Rejected, Request, check, signature, tokens
from tests.rig.messages_simulation import INPUT, WRITE, Cache, RateLimit, Simulation, bill, input_costs

__all__ = ["KEY", "FakeMessages", "Reply", "Request", "Simulation", "in_turn"]

KEY = "sk-ant-dummy-key-for-tests"
LONGEST_WAIT_SECONDS = 30
ERROR_TYPES = {
    400: "invalid_request_error",
    401: "authentication_error",
    402: "billing_error",
    403: "permission_error",
    404: "not_found_error",
    413: "request_too_large",
    429: "rate_limit_error",
    529: "overloaded_error",
}


@dataclass
class Reply:
    """What a script returns when a dict (sent as JSON) or a str (sent as it is) will not do."""

    content: dict | str = ""
    delay: float = 0  # seconds before the first event
    hold: object = None  # an Event or Barrier to wait on before the first event
    wait: object = (
        None  # the same, after it. Use this for a wave: its calls start at the leader's first event
    )
    status: int = 200
    message: str = "scripted failure"
    error_code: str | None = None
    headers: dict = field(default_factory=dict)
    thinking_tokens: int | None = None  # in place of the simulation's
    stop_reason: str = "end_turn"
    refusal: str | None = None  # the category, with stop_reason="refusal"
    # These three strike halfway through the text.
    sse_error: str | None = None  # such as "overloaded_error"
    drop: bool = False
    end_early: bool = False


def in_turn(*replies):
    """A script that gives each seat these replies in order, and then the last one again."""
    return lambda request: replies[min(request.attempt, len(replies)) - 1]


class FakeMessages:
    """An exception in the script fails the request at once, and is raised again on leaving the block."""

    def __init__(self, script=None, simulation=None):
        self.script = script or (lambda request: {})
        self.simulation = simulation or Simulation()
        self.key = KEY
        self.account = "first"  # signatures hold only for the account that got them
        self.requests = []
        self.token_requests = []
        self.token_seconds = 3600
        self.peak_in_flight = 0
        self._in_flight = 0
        self._attempts = Counter()
        self._cache = Cache(self.simulation)
        self._rate_limit = RateLimit(self.simulation)
        self._lock = threading.Lock()
        self._closing = threading.Event()
        self._errors = []
        self._server = _Server(("127.0.0.1", 0), _Handler)
        self._server.fake = self
        self.url = f"http://127.0.0.1:{self._server.server_port}"

    @property
    def env(self):
        return {"ANTHROPIC_BASE_URL": self.url, "ANTHROPIC_API_KEY": KEY, "SPECPANEL_PROVIDER": "anthropic"}

    @property
    def seats(self):
        return [request.seat for request in self.requests]

    def input_costs(self):
        return input_costs(self.requests, self.simulation.smallest_cached)

    def bill(self):
        return bill(self.requests)

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.005,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._closing.set()
        self._server.shutdown()
        self._server.server_close()
        if self._errors:
            raise self._errors[0]

    def _arrive(self, request):
        with self._lock:
            self._attempts[request.seat] += 1
            request.attempt = self._attempts[request.seat]
            self.requests.append(request)
            self._in_flight += 1
            self.peak_in_flight = max(self.peak_in_flight, self._in_flight)

    def _leave(self, request):
        with self._lock:
            if request.ended is None:
                request.ended = time.monotonic()
                self._in_flight -= 1

    def _admit(self, request):
        if not platforms.is_authorised(request.headers, self.key):
            raise Rejected(401, "invalid API key")
        if "claude-" not in request.model and not request.model.startswith("local"):
            raise Rejected(404, f"model: {request.model}")
        check(request, account=self.account, context_window=self.simulation.context_window)
        with self._lock:
            usage = self._cache.usage(request)
            self._rate_limit.take(usage[INPUT] + usage[WRITE])
        reply = self._scripted(request)
        self._wait(reply.hold)
        self._closing.wait(reply.delay)
        if reply.status != 200:
            raise Rejected(reply.status, reply.message, reply.headers, reply.error_code)
        request.usage = usage | {"output_tokens": 1}
        return reply

    def _scripted(self, request):
        try:
            reply = self.script(request)
        except Exception as error:  # raised again in the test's own thread
            self._errors.append(error)
            raise Rejected(400, f"the script raised {error!r}") from error
        return reply if isinstance(reply, Reply) else Reply(reply)

    def _wait(self, gate):
        if gate is not None:
            with suppress(threading.BrokenBarrierError):
                if gate.wait(LONGEST_WAIT_SECONDS) is not False:
                    return
            self._errors.append(TimeoutError("a scripted reply waited in vain"))

    def _events(self, request, reply):
        simulation = self.simulation
        text = reply.content if isinstance(reply.content, str) else json.dumps(reply.content)
        thought = simulation.thinking_tokens if reply.thinking_tokens is None else reply.thinking_tokens
        thinking, stop_reason = min(thought, request.body["max_tokens"]), reply.stop_reason
        if tokens(text) > (room := request.body["max_tokens"] - thinking):
            text, stop_reason = text.encode()[: room * 4].decode(errors="ignore"), "max_tokens"
        self._closing.wait(simulation.first_token_seconds)
        with self._lock:
            self._cache.begin_reply(request)
        request.first_token = time.monotonic()
        message = {"id": "msg_fake", "type": "message", "role": "assistant", "model": request.model}
        yield _event("message_start", message=message | {"content": [], "usage": request.usage})
        self._wait(reply.wait)
        yield from _thinking(signature(self.account, request.blocks[-1].prefix, thinking))
        yield _event("content_block_start", index=1, content_block={"type": "text", "text": ""})
        yield _text(text[: len(text) // 2])
        request.usage["output_tokens"] = thinking + tokens(text[: len(text) // 2])
        if reply.sse_error:
            yield _event("error", error={"type": reply.sse_error, "message": reply.message})
        if reply.sse_error or reply.drop or reply.end_early:
            return
        request.usage["output_tokens"] = output = thinking + tokens(text)
        self._closing.wait(output / simulation.tokens_per_second)
        yield _text(text[len(text) // 2 :])
        yield _event("content_block_stop", index=1)
        details = {"type": "refusal", "category": reply.refusal} if stop_reason == "refusal" else None
        delta = {"stop_reason": stop_reason, "stop_details": details}
        yield _event("message_delta", delta=delta, usage={"output_tokens": output})
        yield _event("message_stop")


def _event(kind, **fields):
    return {"type": kind, **fields}


def _text(text):
    return _event("content_block_delta", index=1, delta={"type": "text_delta", "text": text})


def _thinking(signed):
    block = {"type": "thinking", "thinking": "", "signature": ""}
    yield _event("content_block_start", index=0, content_block=block)
    yield _event("content_block_delta", index=0, delta={"type": "signature_delta", "signature": signed})
    yield _event("content_block_stop", index=0)


class _Server(ThreadingHTTPServer):
    request_queue_size = 128


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def log_message(self, *_):
        pass

    def handle(self):
        with suppress(ConnectionError):  # the client was cancelled or killed
            super().handle()

    def do_GET(self):
        self.do_POST()

    def do_POST(self):
        fake, started = self.server.fake, time.monotonic()
        length = int(self.headers.get("content-length", 0))
        raw = self.rfile.read(length)
        if len(raw) < length:
            raise ConnectionResetError
        headers = {name.lower(): value for name, value in self.headers.items()}
        if token := platforms.token_reply(self.path, headers, raw, fake):
            return self._send_json(*token)
        body = platforms.messages_body(self.path, raw)
        if body is None:
            return self._send_json(404, {"error": {"type": "not_found_error", "message": "Not found"}})
        request = Request(headers.get("x-specpanel-seat", ""), body, raw, headers, self.path, started)
        fake._arrive(request)
        try:
            self._stream(fake, request, fake._admit(request))
        except Rejected as rejected:
            request.status = rejected.status
            fake._leave(request)
            self._reject(rejected)
        finally:
            fake._leave(request)
        return None

    def _stream(self, fake, request, reply):
        request.status = 200
        content_type, encode = platforms.framing(self.path)
        self._send_head(200, {"content-type": content_type, "transfer-encoding": "chunked"})
        for event in fake._events(request, reply):
            data = encode(event)
            if event["type"] in ("error", "message_stop"):
                fake._leave(request)  # before the client can know, so that its next call never overlaps
            self.wfile.write(b"%x\r\n%s\r\n" % (len(data), data))
        fake._leave(request)
        if reply.drop:
            self.close_connection = True
        else:
            self.wfile.write(b"0\r\n\r\n")

    def _reject(self, rejected):
        error = {"type": ERROR_TYPES.get(rejected.status, "api_error"), "message": rejected.message}
        if rejected.error_code:
            error["details"] = {"error_code": rejected.error_code}
        self._send_json(rejected.status, {"type": "error", "error": error}, rejected.headers)

    def _send_json(self, status, body, headers=None):
        data = json.dumps(body).encode()
        self._send_head(
            status, {"content-type": "application/json", "content-length": len(data)} | (headers or {})
        )
        self.wfile.write(data)

    def _send_head(self, status, headers):
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, str(value))
        self.end_headers()
