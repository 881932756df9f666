"""A mirror on the loopback interface: mirror.py DIRECTORY LOG [CERTIFICATE KEY].

It prints its port, then serves DIRECTORY until its parent process ends. A path may start with
/moved (redirects to the rest), /private (wants the password reader:s3cret), /loop (redirects
without end) or /to-file (redirects to a file: URI). A request in proxy form is served from the
same directory, and logged with its whole URI.
"""

import base64
import http.server
import os
import ssl
import sys
import threading
import time
import urllib.parse

CREDENTIALS = "Basic " + base64.b64encode(b"reader:s3cret").decode()


class Handler(http.server.SimpleHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def __init__(self, *arguments):
        super().__init__(*arguments, directory=sys.argv[1])

    def log_message(self, *_):
        pass

    def log_request(self, code="-", size="-"):
        with open(sys.argv[2], "a") as log:
            print(int(code), self.requestline.split()[1], file=log)

    def answer(self, code, **headers):
        self.send_response(code)
        for name, value in {**headers, "Content_Length": "0"}.items():
            self.send_header(name.replace("_", "-"), value)
        self.end_headers()

    def send_error(self, code, *_):
        self.answer(code)

    def do_GET(self):
        self.path = urllib.parse.urlsplit(self.path).path
        _, first, rest = self.path.split("/", 2)
        # Stories change files several times a second, which a date in seconds cannot tell.
        del self.headers["If-Modified-Since"]
        if first == "moved":
            self.answer(302, Location="/" + rest)
        elif first == "loop":
            self.answer(302, Location="/loop/again/" + rest)
        elif first == "to-file":
            self.answer(302, Location=f"file:{self.directory}/{rest}")
        elif first == "private" and self.headers["Authorization"] != CREDENTIALS:
            self.answer(401, WWW_Authenticate='Basic realm="mirror"')
        else:
            self.path = "/" + rest if first == "private" else self.path
            super().do_GET()


class Server(http.server.ThreadingHTTPServer):
    def handle_error(self, *_):
        """apt hangs up on a file that is too large."""


def main():
    parent = os.getppid()
    server = Server(("127.0.0.1", 0), Handler)
    if len(sys.argv) > 3:
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.load_cert_chain(sys.argv[3], sys.argv[4])
        server.socket = context.wrap_socket(server.socket, server_side=True)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    print(server.server_address[1], flush=True)
    while os.getppid() == parent:
        time.sleep(0.5)


main()
