"""A second reader of keys, signatures and keyrings, which follows docs/formats.md and docs/formats-log.md.

`spxsign raw` stands in for the bare schemes, and libsodium for the cipher and for Ed25519.
It reads only the one spelling.

    second_reader.py public PUB | secret KEY [PASSPHRASE] | keyring KEYRING | verify PUB_OR_KEYRING FILE
    second_reader.py openpgp KEYRING | evidence SIGNATURE
"""

import base64
import ctypes
import hashlib
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from types import SimpleNamespace
from urllib.parse import unquote_to_bytes

NOW = time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime())
TEXT = rb"(?! )(?:[^%\x00-\x1f\x7f]|%(?:[01][0-9A-F]|20|25|7F|[89A-F][0-9A-F]))+(?<! )"
NUMBER, HEX, TIME = rb"0|[1-9][0-9]*", rb"(?:[0-9a-f]{2})+", rb"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ"
ARMOR = rb"-----BEGIN SPXSIGN SIGNATURE-----\n([\w+/=\n]+)-----END SPXSIGN SIGNATURE-----\n"
EVIDENCE = rb"spxsign-evidence: 1\nType: ([a-z0-9-]+)\nData:\n((?: .{64}\n)*(?: .{1,63}\n)?)\n"


class Refused(Exception):
    pass


def need(condition, what):
    if not condition:
        raise Refused(what)


def sha256(data):
    return hashlib.sha256(data).hexdigest()


class Fields:
    def __init__(self, data):
        self.data, self.at = data, 0

    def match(self, pattern, what):
        found = re.compile(pattern).match(self.data, self.at)
        need(found, what)
        self.at = found.end()
        return found[1]

    def has(self, start):
        return self.data.startswith(start.encode(), self.at)

    def take(self, name, spelling=TEXT):
        value = self.match(name.encode() + rb": (" + spelling + rb")\n", name)
        return unquote_to_bytes(value).decode(errors="surrogateescape")

    def each(self, name, spelling=TEXT):
        return [self.take(name, spelling) for _ in iter(lambda: self.has(name + ":"), False)]

    def maybe(self, name, spelling=TEXT):
        return self.take(name, spelling) if self.has(name + ":") else None

    def base64(self, name):
        return base64.b64decode(self.match(name.encode() + rb":\n((?: .{64}\n)*(?: .{1,63}\n)?)", name))

    def since(self, start):
        return self.data[start : self.at]

    def finish(self):
        need(self.at == len(self.data), "the end")


def raw(*arguments, read=None, **files):
    with tempfile.TemporaryDirectory() as folder:
        for name, data in files.items():
            Path(folder, name).write_bytes(data)
        done = subprocess.run(["spxsign", "raw", *arguments], cwd=folder, capture_output=True, check=False)
        return [Path(folder, name).read_bytes() for name in read] if read else done.returncode == 0


def width(algorithm):
    return None if algorithm.startswith("SPHINCS-256") else int(re.search(r"-(128|192|256)[sf]", algorithm)[1]) // 8


def is_wide(algorithm):
    return width(algorithm) in (24, 32)


def key_fields(fields):
    key = SimpleNamespace(algorithm=fields.take("Algorithm"), fingerprint=fields.take("Key", HEX))
    key.label, key.rehearsal = fields.maybe("Label"), fields.maybe("Rehearsal", b"yes")
    key.bare = fields.base64("Public-Key")
    need(sha256(key.algorithm.encode() + b"\0" + key.bare) == key.fingerprint, "the fingerprint")
    return key


def checksum(fields, covered):
    need(fields.take("Checksum", HEX) == sha256(covered)[:16], "the checksum")
    fields.finish()


def public_key(data):
    fields = Fields(data)
    fields.take("spxsign-public-key", b"1")
    key = key_fields(fields)
    checksum(fields, fields.since(0))
    return key


def decrypt(sealed, header, passphrase, memory, passes, salt, nonce):
    sodium, long = ctypes.CDLL("libsodium.so"), ctypes.c_ulonglong
    key, plain = ctypes.create_string_buffer(32), ctypes.create_string_buffer(len(sealed) - 16)
    sodium.sodium_init()
    cost = long(passes), ctypes.c_size_t(memory << 20)
    need(sodium.crypto_pwhash(key, long(32), passphrase, long(len(passphrase)), salt, *cost, 2) == 0, "Argon2id")
    inputs = sealed, long(len(sealed)), header, long(len(header)), nonce, key
    need(sodium.crypto_aead_xchacha20poly1305_ietf_decrypt(plain, None, None, *inputs) == 0, "the passphrase")
    return plain.raw


def secret_key(data, passphrase):
    fields = Fields(data)
    fields.take("spxsign-secret-key", b"1")
    key, contents = key_fields(fields), fields.take("Contents", b"seed|key")
    cipher = []
    if fields.take("Protection", b"none|argon2id-xchacha20poly1305") != "none":
        cipher += [int(fields.take(name, NUMBER)) for name in ("Memory", "Passes")]
        cipher += [bytes.fromhex(fields.take(name, HEX)) for name in ("Salt", "Nonce")]
    header, secret = fields.since(0), fields.base64("Secret")
    checksum(fields, header + secret)
    if cipher:
        secret = decrypt(secret, header, passphrase, *cipher)
    if contents == "seed":
        start = f"spxsign-{'rehearsal-' if key.rehearsal else ''}key-1\0{key.algorithm}\0".encode()
        secret = b"".join(hashlib.blake2b(start + bytes([i]), key=secret).digest() for i in range(17))
    random = secret[: 3 * width(key.algorithm) if width(key.algorithm) else 1088]
    command = "keygen", "-a", key.algorithm, "--from", "random", "--secret", "sk", "--public", "pk"
    secret, public = raw(*command, random=random, read=("sk", "pk"))
    need(public == key.bare, "the public key")
    return secret


def extensions(fields):
    names = [fields.match(rb"(X-[!-9;-~]+): " + TEXT + rb"\n", "X-") for _ in iter(lambda: fields.has("X-"), False)]
    need(names == sorted(set(names)), "the order of extensions")
    return names


def evidence(fields):
    found = []
    while each := re.compile(EVIDENCE).match(fields.data, fields.at):
        found.append((each[1].decode(), base64.b64decode(each[2])))
        fields.at = each.end()
    return found


def block(fields):
    start = fields.at
    fields.take("spxsign-signature", b"1")
    said = SimpleNamespace(algorithm=fields.take("Algorithm"), key=fields.take("Key", HEX), leaf=None)
    said.kind = fields.take("Kind", b"deb|tar|file|release|keyring|revocation|transcript|batch")
    if said.kind == "batch":
        said.leaves, said.root = int(fields.take("Leaves", NUMBER)), fields.take("Root", HEX)
    else:
        said.name, said.size = fields.take("Name"), int(fields.take("Size", NUMBER))
        said.sha256 = fields.take("SHA256", HEX)
        said.sha512 = fields.take("SHA512", HEX) if is_wide(said.algorithm) else None
    if said.kind == "deb":
        said.package = [fields.take(name) for name in ("Package", "Version", "Architecture")]
    if said.kind == "release":
        fields.maybe("Date", TIME)
        if fields.maybe("Keyring", HEX):
            fields.take("Keyring-Serial", NUMBER)
    if said.kind in ("deb", "tar", "file") and fields.has("Leaf:"):
        said.leaf, said.leaves = int(fields.take("Leaf", NUMBER)), int(fields.take("Leaves", NUMBER))
    fields.take("Created", TIME)
    said.expires = fields.maybe("Expires", TIME) if said.kind != "batch" else None
    fields.maybe("Comment")
    extensions(fields)
    length = int(fields.take("Length", NUMBER))
    fields.match(rb"(\n)", "the empty line")
    said.statement, said.proof = fields.since(start), fields.match(rb"(?s)(.{%d})" % length, "the bare bytes")
    said.batch = block(fields) if said.leaf is not None else None
    return said


def blocks(data):
    fields, found = Fields(re.sub(ARMOR, lambda armor: base64.b64decode(armor[1]), data)), []
    while (start := fields.data.find(b"spxsign-signature: ", fields.at)) >= 0:
        fields.at = start
        try:
            found.append(block(fields))
            found[-1].evidence = evidence(fields)
            need(fields.at == len(fields.data) or fields.has("spxsign-signature: "), "the next block")
        except Refused:
            fields.at = start + 1
    return found


def root_of(entry, index, count, path, digest):
    """RFC 9162, section 2.1.3.1, read backwards: the last node of a proof belongs to the topmost split."""
    size = digest().digest_size

    def subtree(leaf, leaves, proof):
        if leaves == 1:
            return digest(b"\0" + entry + proof).digest()
        split, other = 1 << (leaves - 1).bit_length() - 1, proof[-size:]
        if leaf < split:
            return digest(b"\1" + subtree(leaf, split, proof[:-size]) + other).digest()
        return digest(b"\1" + other + subtree(leaf - split, leaves - split, proof[:-size])).digest()

    return subtree(index, count, path).hex() if index < count else None


def note_is_signed(vkey, text, lines):
    name, key_id, typed = vkey.split("+", 2)
    for _, signer, encoded in (line.split(" ") for line in lines.splitlines()):
        signature, message = base64.b64decode(encoded), text.encode()
        if (signer, signature[:4].hex()) == (name, key_id):
            if base64.b64decode(typed)[0] == 4:
                message = b"cosignature/v1\ntime %d\n" % int.from_bytes(signature[4:12], "big") + message
            check = ctypes.CDLL("libsodium.so").crypto_sign_verify_detached
            failed = check(signature[-64:], message, ctypes.c_ulonglong(len(message)), base64.b64decode(typed)[1:])
            need(not failed, "a signature on a checkpoint")
            return True
    return False


def proves(proof, statement, policy):
    head, text, lines = proof.decode().split("\n\n")
    index, path = re.fullmatch(r"(?s)c2sp.org/tlog-proof@v1\n(?:extra \S+\n)?index (\d+)(.*)", head).groups()
    origin, size, root = text.split("\n")[:3]
    path = b"".join(map(base64.b64decode, path.split()))
    agrees, is_logs = {"none": True}, False
    for keyword, first, *rest in map(str.split, policy):
        if keyword == "log":
            is_logs |= note_is_signed(first, text + "\n", lines) and first.startswith(origin + "+")
        elif keyword == "witness":
            agrees[first] = note_is_signed(rest[0], text + "\n", lines)
        elif keyword == "group":
            needed = int({"any": 1, "all": len(rest) - 1}.get(rest[0], rest[0]))
            agrees[first] = sum(agrees[member] for member in rest[1:]) >= needed
        else:
            quorum = first
    found = root_of(statement, int(index), int(size), path, hashlib.sha256)
    return is_logs and agrees[quorum] and found == base64.b64decode(root).hex()


def holds(said, key):
    if (said.key, said.algorithm) != (key.fingerprint, key.algorithm):
        return False
    if top := said.batch:
        digest = hashlib.sha512 if is_wide(said.algorithm) else hashlib.sha256
        root = root_of(said.statement, said.leaf, said.leaves, said.proof, digest)
        return top.kind == "batch" and (top.leaves, top.root) == (said.leaves, root) and holds(top, key)
    context = ["--context", b"spxsign".hex()] if re.search(r"^SLH-DSA|-q\d0$", key.algorithm) else []
    command = "verify", "-a", key.algorithm, "--public", "pk", "-s", "sig", *context, "message"
    return raw(*command, pk=key.bare, sig=said.proof, message=said.statement)


def attests(said, key, kind, contents):
    if said.kind != kind or (said.size, said.sha256) != (len(contents), sha256(contents)):
        return False
    return said.sha512 in (None, hashlib.sha512(contents).hexdigest()) and holds(said, key)


def version(fields):
    start = fields.at
    declared = fields.take("spxsign-keyring", b"1|2")
    ring = SimpleNamespace(id=fields.take("Id", HEX), name=fields.take("Name"), roots={}, signers=[])
    ring.serial, ring.expires = int(fields.take("Serial", NUMBER)), fields.take("Expires", TIME)
    ring.previous, ring.threshold = fields.maybe("Previous", HEX), int(fields.take("Threshold", NUMBER))
    keys = []
    while role := fields.maybe("Role", b"signer" if ring.signers else b"root|signer"):
        keys.append(key := key_fields(fields))
        if role == "root":
            ring.roots[key.fingerprint] = key
        else:
            key.kinds, key.packages = fields.take("Kinds").split(","), fields.each("Packages")
            key.suites, key.until = fields.each("Suites"), fields.maybe("Until", TIME)
            ring.signers.append(key)
    ring.needed = {kind: int(count) for kind, count in (rule.split("=") for rule in fields.each("Signers"))}
    ring.revoked = set(fields.each("Revoked", HEX))
    ring.openpgp = fields.base64("OpenPGP") if fields.has("OpenPGP:") else b""
    ring.policy = fields.each("Log-Policy")
    need(declared == ("2" if extensions(fields) or ring.openpgp or ring.policy else "1"), "the format")
    ring.text = fields.since(start)
    ring.signatures = [block(Fields(fields.base64("Signature"))) for _ in iter(lambda: fields.has("Signature:"), False)]
    need(len({key.bare for key in keys}) == len(keys) and 1 <= ring.threshold <= len(ring.roots), "its keys")
    need(not any(key.rehearsal or key.fingerprint in ring.revoked for key in keys), "an unfit key")
    return ring


def keyring(data):
    fields, before, revoked = Fields(data), None, set()
    while before is None or fields.has("spxsign-keyring:"):
        ring = version(fields)
        link = (before.id, sha256(before.text)) if before else (ring.id, None)
        need((ring.id, ring.previous) == link and 0 < ring.serial - (before.serial if before else 0) <= 2**20, "a link")
        is_anchor = not before or (ring.roots.keys(), ring.threshold) != (before.roots.keys(), before.threshold)
        need(is_anchor or not fields.has("spxsign-keyring:"), "an anchor")
        for authority in [ring, before] if before and is_anchor else [ring]:
            roots = [root for root in authority.roots.values() if root.fingerprint not in revoked]
            count = sum(any(attests(said, root, "keyring", ring.text) for said in ring.signatures) for root in roots)
            need(count >= authority.threshold, "the threshold")
        before, revoked = ring, revoked | ring.revoked
    while fields.has("spxsign-revocation:"):
        start = fields.at
        fields.take("spxsign-revocation", b"1")
        key, text = key_fields(fields), fields.since(start)
        need(attests(block(Fields(fields.base64("Signature"))), key, "revocation", text), "a revocation")
        revoked.add(key.fingerprint)
    fields.finish()
    need(before.expires > NOW, "the expiry")
    before.signers = [key for key in before.signers if key.fingerprint not in revoked]
    return before


def kind_of(contents, *names):
    def named(suffixes):
        return any(re.search(rf"\.({suffixes})\Z", name.lower()) for name in names)

    if named("[ud]?deb") or re.match(rb"(?s)!<arch>\ndebian-(binary|split)|0\.93\d*\n.", contents):
        return "deb"
    is_tar = contents[257:265] in (b"ustar\x0000", b"ustar  \x00")
    return "tar" if is_tar or named(r"tar(\.(gz|bz2|xz|zst))?|t(gz|bz2?|xz|zst)") else "file"


def has_name(said, name):
    if said.kind != "deb" or name == said.name:
        return name == said.name
    parts = zip(said.package, ("[%_:]", "[%_:]", "[%_:.]"))
    stem = "_".join(re.sub(special, lambda found: f"%{ord(found[0]):02x}", part) for part, special in parts)
    suffix = Path(said.name).suffix or ".deb"
    package, version, architecture = said.package
    pooled = f"{package}_{version.split(':', 1)[-1]}_{architecture}{suffix}"
    return name == stem + suffix or (said.name == stem + suffix and name == pooled)


def in_scope(key, kind, path):
    if kind not in key.kinds or (key.until and key.until <= NOW):
        return False
    if kind != "deb" or not key.packages:
        return True
    name = subprocess.check_output(["dpkg-deb", "--field", path, "Package"], text=True).strip()
    return any(re.fullmatch(re.escape(glob).replace(r"\*", ".*").replace(r"\?", "."), name) for glob in key.packages)


def verify(trusted, path):
    if trusted.startswith(b"spxsign-keyring:"):
        trust = keyring(trusted)
    else:
        key = SimpleNamespace(**vars(public_key(trusted)), kinds=["deb", "tar", "file"], packages=[], until=None)
        trust = SimpleNamespace(signers=[] if key.rehearsal else [key], needed={}, policy=[])
    contents, good, needed = path.read_bytes(), [], 1
    for said in blocks(Path(f"{path}.spxsig").read_bytes()):
        if said.kind == "batch" or not has_name(said, path.name) or (said.expires and said.expires <= NOW):
            continue
        proofs = [text for kind, text in said.evidence if kind == "tlog-proof"]
        if trust.policy and not any(proves(proof, said.statement, trust.policy) for proof in proofs):
            continue
        kind = kind_of(contents, path.name, said.name)
        for key in trust.signers:
            if key.fingerprint not in good and attests(said, key, kind, contents) and in_scope(key, kind, path):
                good.append(key.fingerprint)
                needed = max(needed, trust.needed.get(kind, 1))
    need(len(good) >= needed, "the signers")
    return " ".join(good)


def main(command, file, more=""):
    data = Path(file).read_bytes()
    readers = {
        "public": lambda: public_key(data).fingerprint,
        "secret": lambda: secret_key(data, more.encode()).hex(),
        "keyring": lambda: sha256(keyring(data).text),
        "openpgp": lambda: keyring(data).openpgp.hex(),
        "evidence": lambda: ", ".join(f"{kind} {len(text)}" for said in blocks(data) for kind, text in said.evidence),
        "verify": lambda: verify(data, Path(more)),
    }
    try:
        print(readers[command]())
    except Refused as refusal:
        print(f"refused: {refusal}", file=sys.stderr)
        sys.exit(3)


if __name__ == "__main__":
    main(*sys.argv[1:])
