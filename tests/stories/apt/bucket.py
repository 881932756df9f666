"""A stand-in for apt's s3 method: bucket.py DIRECTORY. It serves s3://BUCKET/PATH from DIRECTORY/BUCKET/PATH.

Like apt-transport-s3 2.1, it takes its URIs unescaped, and heeds neither a size limit nor a date.
"""

import hashlib
import pathlib
import sys


def send(status, fields):
    print(status, *(f"{name}: {value}" for name, value in fields.items()), "", sep="\n", flush=True)


def answer(request):
    uri, destination = request["URI"], request["Filename"]
    source = pathlib.Path(sys.argv[1], uri.removeprefix("s3://"))
    if not source.is_file():
        send("400 URI Failure", {"URI": uri, "Message": "404  Not Found", "FailReason": "HttpError404"})
        return
    data = source.read_bytes()
    pathlib.Path(destination).write_bytes(data)
    send("200 URI Start", {"URI": uri, "Size": len(data)})
    digests = {f"{name.upper()}-Hash": hashlib.new(name, data).hexdigest() for name in ("sha256", "sha512")}
    send("201 URI Done", {"URI": uri, "Filename": destination, "Size": len(data), **digests})


send("100 Capabilities", {"Version": "1.1", "Single-Instance": "true", "Send-Config": "true"})
message = {}
for line in sys.stdin:
    name, _, value = line.partition(":")
    message[name.strip()] = value.strip()
    if line == "\n":
        if "600 URI Acquire" in message:
            answer(message)
        message = {}
