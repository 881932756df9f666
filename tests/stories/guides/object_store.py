"""An object store behind a cache, on the loopback interface. It prints its port, and ends with its parent.

Signed requests reach the store, which speaks as much of S3 as an upload needs. All others reach the
cache. That ignores what clients ask of it, and keeps every object for ever unless it was uploaded
with no-cache. Like a bucket that may not be listed, it answers 403 for what is not there.
"""

import hashlib
import http.server
import os
import threading
import time
import urllib.parse
from xml.sax.saxutils import escape

objects = {}
cached = {}


class Handler(http.server.BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def log_message(self, *_):
        pass

    def name(self):
        return urllib.parse.unquote(urllib.parse.urlsplit(self.path).path)

    def answer(self, code, body=b"", tagged=b""):
        self.send_response(code)
        self.send_header("Content-Length", str(len(body)))
        self.send_header("ETag", f'"{hashlib.md5(body or tagged).hexdigest()}"')
        self.send_header("Last-Modified", self.date_time_string())
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.write(body)

    def do_PUT(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        objects[self.name()] = body, self.headers.get("Cache-Control", "")
        self.answer(200, tagged=body)

    def do_HEAD(self):
        if self.name() in objects:
            self.answer(200, objects[self.name()][0])
        else:
            self.answer(404)

    def list_folder(self):
        prefix = urllib.parse.parse_qs(urllib.parse.urlsplit(self.path).query).get("prefix", [""])[0]
        start = f"{self.name().rstrip('/')}/{prefix}"
        items = set()
        for name, (body, _) in list(objects.items()):
            step, slash, _ = name.removeprefix(start).partition("/")
            key = escape(prefix + step + slash)
            if name.startswith(start) and slash:
                items.add(f"<CommonPrefixes><Prefix>{key}</Prefix></CommonPrefixes>")
            elif name.startswith(start):
                tag = hashlib.md5(body).hexdigest()
                items.add(f'<Contents><Key>{key}</Key><Size>{len(body)}</Size><ETag>"{tag}"</ETag></Contents>')
        self.answer(200, f"<ListBucketResult>{''.join(sorted(items))}</ListBucketResult>".encode())

    def do_GET(self):
        if "Authorization" in self.headers:
            self.list_folder()
        elif self.name() in objects:
            body, control = objects[self.name()]
            self.answer(200, cached.get(self.name(), body))
            if "no-cache" not in control:
                cached.setdefault(self.name(), body)
        else:
            self.answer(403)


def main():
    parent = os.getppid()
    server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    print(server.server_address[1], flush=True)
    while os.getppid() == parent:
        time.sleep(0.5)


main()
