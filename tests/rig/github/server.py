"""HTTP on loopback. Knows nothing of GitHub."""

import contextlib
import gzip
import json
import socket
import socketserver
import sys
import threading
from http.server import BaseHTTPRequestHandler


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    wbufsize = -1

    def exchange(self):
        body = self.read_body()
        headers = {name.lower(): value for name, value in self.headers.items()}
        reply = self.server.answer(self.command, self.path, headers, body)
        if reply is None:
            self.hang_up()
            return
        data, content_type = reply.body or b"", "application/octet-stream"
        if isinstance(reply.body, dict | list):
            data, content_type = json.dumps(reply.body).encode(), "application/json; charset=utf-8"
        self.send_response_only(reply.status)
        for name, value in {
            "Content-Type": content_type,
            "Content-Length": len(data),
            **reply.headers,
        }.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(data)

    do_GET = do_POST = do_PATCH = do_PUT = do_DELETE = exchange

    def hang_up(self):
        if self.headers.get("User-Agent", "").startswith("git/"):
            # curl quietly resends a request if a reused connection dies before the first byte.
            self.wfile.write(b"HTTP/1.1 200 OK\r\nContent-Length: 64\r\n\r\n")
        self.close_connection = True

    def read_body(self):
        if self.headers.get("Transfer-Encoding") == "chunked":
            body = b"".join(iter(self.read_chunk, b""))
        else:
            body = self.read_exactly(int(self.headers.get("Content-Length", 0)))
        return gzip.decompress(body) if self.headers.get("Content-Encoding") == "gzip" else body

    def read_chunk(self):
        return self.read_exactly(int(self.rfile.readline() or b"0", 16) + 2)[:-2]

    def read_exactly(self, size):
        data = self.rfile.read(size)
        if len(data) < size:
            raise ConnectionAbortedError("the client left in the middle of its request")
        return data

    def log_message(self, *_):
        pass


class Server(socketserver.ThreadingTCPServer):
    daemon_threads = True
    request_queue_size = 128

    def __init__(self, answer):
        super().__init__(("127.0.0.1", 0), Handler)
        self.answer = answer
        self.url = f"http://127.0.0.1:{self.server_address[1]}"
        self.crashes = []
        self._connections = set()
        self._stopping = False
        self._thread = threading.Thread(target=self._accept, daemon=True)
        self._thread.start()

    def _accept(self):
        # `serve_forever` polls, which would make every stop wait.
        while not self._stopping:
            self.handle_request()

    def process_request(self, request, client_address):
        self._connections.add(request)
        super().process_request(request, client_address)

    def close_request(self, request):
        self._connections.discard(request)
        super().close_request(request)

    def handle_error(self, request, client_address):
        if not isinstance(sys.exception(), ConnectionError):
            self.crashes.append(sys.exception())

    def stop(self):
        self._stopping = True
        socket.create_connection(self.server_address).close()
        self._thread.join()
        self.server_close()
        for connection in list(self._connections):
            with contextlib.suppress(OSError):
                connection.shutdown(socket.SHUT_RDWR)
