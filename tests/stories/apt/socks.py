"""A stand-in for Tor: socks.py PORT LOG. It prints its own port, and joins each SOCKS5 client to PORT on loopback.

The host that the client asked for is only written to LOG.
"""

import os
import select
import socket
import socketserver
import sys
import threading
import time


class Handler(socketserver.StreamRequestHandler):
    rbufsize = 0

    def take(self, count):
        return self.request.recv(count, socket.MSG_WAITALL)

    def take_counted(self):
        count = self.take(1)[0]
        return self.take(count) if count else b""

    def handle(self):
        self.take(1)
        with_password = 2 in self.take_counted()
        self.request.sendall(b"\5\2" if with_password else b"\5\0")
        if with_password:
            self.take(1)
            self.take_counted()
            self.take_counted()
            self.request.sendall(b"\1\0")
        self.take(4)
        with open(sys.argv[2], "a") as log:
            print(self.take_counted().decode(), file=log)
        self.take(2)
        self.request.sendall(b"\5\0\0\1" + bytes(6))
        with socket.create_connection(("127.0.0.1", int(sys.argv[1]))) as mirror:
            other_end = {self.request: mirror, mirror: self.request}
            while True:
                ready = select.select(list(other_end), [], [])[0][0]
                if not (data := ready.recv(65536)):
                    return
                other_end[ready].sendall(data)


class Server(socketserver.ThreadingTCPServer):
    daemon_threads = True

    def handle_error(self, *_):
        """apt hangs up when it has what it wanted."""


parent = os.getppid()
server = Server(("127.0.0.1", 0), Handler)
threading.Thread(target=server.serve_forever, daemon=True).start()
print(server.server_address[1], flush=True)
while os.getppid() == parent:
    time.sleep(0.5)
