"""A mirror on the loopback interface: mirror.py DIRECTORY LOG [CERTIFICATE KEY].

It prints its port, then serves DIRECTORY until its parent process ends. A path may start with
/moved (redirects to the rest), /private (wants the password reader:s3cret), /loop (redirects
without end) or /to-file (redirects to a file: URI). A request in proxy form is served from the
same directory, and logged with its whole URI.

The file LOG.faults scripts what goes wrong, a line each: GLOB TIMES ACTION [ARGUMENT]. It is only
ever added to, and the line "clear" ends all before it. A line counts the requests whose path matches
its GLOB, and acts on those that TIMES names: "all", or numbers such as "1,2". The first line that
acts wins. ACTION is one of:
  301, 302, 303, 307, 308   a redirect to ARGUMENT with the path behind it
  any other status          that answer, with a short page as real servers send
  empty                     the status ARGUMENT, with no page
  dated                     no fault: 304 unless the file is later than If-Modified-Since
  stuck                     304 to every request that has If-Modified-Since
  hangup                    no answer
  truncate                  half of the file, and then no more

LOG.bytes gets the size of each body, and its path.
"""

import base64
import collections
import fnmatch
import http.server
import os
import ssl
import sys
import threading
import time
import urllib.parse

CREDENTIALS = "Basic " + base64.b64encode(b"reader:s3cret").decode()


class Faults:
    def __init__(self, script):
        self.script = script
        self.matches = collections.Counter()
        self.lock = threading.Lock()

    def lines(self):
        """Those that are in force, each with its number."""
        if not os.path.exists(self.script):
            return []
        with open(self.script) as script:
            lines = list(enumerate(line.split() for line in script))
        cleared = max((number for number, words in lines if words == ["clear"]), default=-1)
        return lines[cleared + 1 :]

    def action_for(self, path):
        actions = []
        with self.lock:
            for number, (glob, times, *action) in self.lines():
                if fnmatch.fnmatchcase(path, glob):
                    self.matches[number] += 1
                    if times == "all" or str(self.matches[number]) in times.split(","):
                        actions.append(action)
        return actions[0] if actions else None


FAULTS = Faults(sys.argv[2] + ".faults")


class Handler(http.server.SimpleHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def __init__(self, *arguments):
        super().__init__(*arguments, directory=sys.argv[1])

    def log_message(self, *_):
        pass

    def log_request(self, code="-", size="-"):
        with open(sys.argv[2], "a") as log:
            print(getattr(code, "value", code), self.requestline.split()[1], file=log)

    def send_header(self, name, value):
        if name == "Content-Length":
            with open(sys.argv[2] + ".bytes", "a") as log:
                print(value, self.path, file=log)
        super().send_header(name, value)

    def answer(self, code, page=b"", **headers):
        self.send_response(code)
        for name, value in {"Content_Length": len(page), **headers}.items():
            self.send_header(name.replace("_", "-"), str(value))
        self.end_headers()
        self.wfile.write(page)

    def misbehave(self, action, argument=""):
        if action == "stuck" and self.since:
            self.answer(304)
        elif action in ("dated", "stuck"):
            if self.since:
                self.headers["If-Modified-Since"] = self.since
            super().do_GET()
        elif action == "hangup":
            self.log_request("---")
            self.close_connection = True
        elif action == "truncate":
            with open(self.translate_path(self.path), "rb") as file:
                whole = file.read()
            self.answer(200, whole[: len(whole) // 2], Content_Length=len(whole))
            self.close_connection = True
        elif action == "empty":
            self.answer(int(argument))
        elif action.startswith("30"):
            self.answer(int(action), Location=argument + self.path)
        else:
            self.answer(int(action), b"Something went wrong.\n")

    def send_error(self, code, *_):
        self.answer(code)

    def do_GET(self):
        self.path = urllib.parse.urlsplit(self.path).path
        _, first, rest = self.path.split("/", 2)
        # Stories change files several times a second, which a date in seconds cannot tell.
        self.since = self.headers["If-Modified-Since"]
        del self.headers["If-Modified-Since"]
        if fault := FAULTS.action_for(self.path):
            self.misbehave(*fault)
        elif first == "moved":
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
