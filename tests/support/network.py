"""A loopback link to a served table that can fade, as Wi-Fi does, without closing."""

import socket
import socketserver
import threading
from contextlib import contextmanager, suppress
from urllib.parse import urlsplit


class Link(socketserver.ThreadingTCPServer):
    daemon_threads = True

    def __init__(self, port):
        super().__init__(("127.0.0.1", 0), _Relay)
        self.port, self.is_up = port, threading.Event()
        self.address = f"http://127.0.0.1:{self.server_address[1]}/"
        self.is_up.set()

    def carry(self, source, sink):
        with suppress(OSError):
            while True:
                data = source.recv(2**16)
                self.is_up.wait()
                if not data:
                    sink.shutdown(socket.SHUT_RDWR)
                    return
                sink.sendall(data)


class _Relay(socketserver.BaseRequestHandler):
    def handle(self):
        link = self.server
        with socket.create_connection(("127.0.0.1", link.port)) as table:
            threading.Thread(target=link.carry, args=(table, self.request), daemon=True).start()
            link.carry(self.request, table)


@contextmanager
def link_to(address):
    with Link(urlsplit(address).port) as link:
        threading.Thread(target=link.serve_forever, daemon=True).start()
        try:
            yield link
        finally:
            link.is_up.set()
            link.shutdown()
