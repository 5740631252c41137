"""Stands between a copy and our own server on loopback, and drops the connection when it is told to."""

import select
import socket
import threading
from contextlib import contextmanager, suppress


class Relay:
    def __init__(self, port):
        self._port, self._left, self.has_dropped = port, None, False
        self._listener = socket.create_server(("127.0.0.1", 0))

    def __enter__(self):
        threading.Thread(target=self._accept, daemon=True).start()
        return self

    def __exit__(self, *_):
        with suppress(OSError):
            self._listener.shutdown(socket.SHUT_RDWR)
        self._listener.close()

    def in_place_of(self, url):
        return url.replace(f":{self._port}/", f":{self._listener.getsockname()[1]}/")

    @contextmanager
    def dropping_after(self, messages):
        """Messages count in both directions, so a commit may be lost on its way, or only the answer to it."""
        self._left, self.has_dropped = messages, False
        try:
            yield
        finally:
            self._left = None

    def _accept(self):
        with suppress(OSError):
            while True:
                threading.Thread(target=self._pass_on, args=(self._listener.accept()[0],), daemon=True).start()

    def _pass_on(self, client):
        with suppress(OSError), client, socket.create_connection(("127.0.0.1", self._port)) as server:
            other = {client: server, server: client}
            for end in other:
                end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            while data := (ready := select.select(list(other), [], [])[0][0]).recv(2**20):
                if self._left is not None:
                    self._left -= 1
                    if self._left < 0:
                        self.has_dropped = True
                        return
                other[ready].sendall(data)
