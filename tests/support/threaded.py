"""The real web server in a thread: quick to start, and its limits can be lowered and watched."""

import socket
import threading
import uuid
from contextlib import ExitStack, contextmanager

from contest.hosting.web_server import WebServer, listen
from contest.web.settings import WebSettings
from tests.support.hall import sample_setup
from tests.support.processes import Api, create_contest, wait_until


class Threaded:
    def __init__(self, server, port, stack):
        self.server, self.service, self.port, self._stack = server, server.service, port, stack
        self.url = f"http://127.0.0.1:{port}"

    def new_api(self, contest_id=None, started=True, **settings):
        setup = sample_setup(contest_id or f"test-{uuid.uuid4().hex[:12]}", **settings)
        api = self.api(setup.id, create_contest(self.service.settings.redis_url, setup))
        if started:
            api.do("start_clock")
        return api

    def api(self, contest_id, keys):
        api = Api(self.url, contest_id, keys)
        self._stack.callback(api.http.close)
        return api

    def connect(self):
        return self._stack.enter_context(raw_connection(self.port))

    def subscribe(self, api, path, by=None, **headers):
        """A stream that is read no further than its status, as `(socket, status)`."""
        connection = self.connect()
        return connection, subscribe(connection, api, path, by, **headers)


@contextmanager
def threaded_server(redis_url, **settings):
    settings = {"jobs_url": redis_url, "rate_limit": 0} | settings
    server = WebServer(WebSettings(redis_url, **settings))
    with listen("127.0.0.1", 0) as listener, ExitStack() as stack:
        port = listener.getsockname()[1]
        thread = threading.Thread(target=server.run, args=([listener.dup()],))
        thread.start()
        try:
            wait_until(lambda: server.started)
            yield Threaded(server, port, stack)
        finally:
            server.should_exit = True
            thread.join()


def raw_connection(port):
    connection = socket.socket()
    connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    connection.settimeout(30)
    connection.connect(("127.0.0.1", port))
    return connection


def head(api, method, path, by=None, **headers):
    lines = [f"{method} /api/contests/{api.id}{path} HTTP/1.1", "Host: localhost"]
    lines += [f"{name}: {value}" for name, value in (api.headers(by) | headers).items()]
    return "\r\n".join([*lines, "", ""]).encode()


def subscribe(connection, api, path, by=None, **headers):
    connection.sendall(head(api, "GET", path, by, Accept="text/event-stream", **headers))
    return status_from(connection)


def status_from(connection):
    return int(connection.recv(12, socket.MSG_WAITALL)[-3:])


def read_until(connection, ending):
    received = b""
    while ending not in received:
        chunk = connection.recv(65536)
        assert chunk, received
        received += chunk
    return received


def read_to_the_end(connection):
    received = b""
    try:
        while chunk := connection.recv(65536):
            received += chunk
    except ConnectionResetError:
        pass
    return received
