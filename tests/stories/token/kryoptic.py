"""Prepares and examines a kryoptic token through PKCS#11, without spxsign. The PIN is in the file "pin".

kryoptic.py MODULE init
kryoptic.py MODULE import LABEL SET FILE    a bare secret key, of the parameter set with that number
kryoptic.py MODULE guards LABEL             prints how the private key is guarded
"""

import ctypes
import sys
from ctypes import Structure, byref, c_char_p, c_ulong
from pathlib import Path

# Where each stands in CK_FUNCTION_LIST, after the version.
PLACES = {"C_Initialize": 1, "C_Finalize": 2, "C_InitToken": 10, "C_InitPIN": 11, "C_OpenSession": 13, "C_Login": 19}
PLACES |= {"C_CreateObject": 21, "C_GetAttributeValue": 25, "C_FindObjectsInit": 27, "C_FindObjects": 28}
FUNCTIONS = ctypes.POINTER(ctypes.CFUNCTYPE(c_ulong))()
PIN = Path("pin").read_bytes().strip()
SLOT, OFFICER, USER, READ_WRITE = 1, 0, 1, 6
CLASS, TOKEN, LABEL, VALUE, KEY_TYPE, SIGN, PARAMETER_SET = 0, 1, 3, 0x11, 0x100, 0x108, 0x61D
PUBLIC_KEY, PRIVATE_KEY, SLH_DSA = 2, 3, 0x4B
GUARDS = {"private": 2, "sensitive": 0x103, "extractable": 0x162, "never-extractable": 0x164}


class Attribute(Structure):
    _fields_ = (("type", c_ulong), ("value", c_char_p), ("size", c_ulong))


def call(name, *arguments):
    if result := FUNCTIONS[PLACES[name]](*(c_ulong(a) if isinstance(a, int) else a for a in arguments)):
        sys.exit(f"{name} returned {result:#x}")


def template(values):
    encoded = {key: bytes(c_ulong(value)) if isinstance(value, int) else value for key, value in values.items()}
    return (Attribute * len(values))(*((key, value, len(value)) for key, value in encoded.items())), len(values)


def log_in(user):
    session = c_ulong()
    call("C_OpenSession", SLOT, READ_WRITE, None, None, byref(session))
    call("C_Login", session, user, PIN, len(PIN))
    return session


def init():
    call("C_InitToken", SLOT, PIN, len(PIN), b"test token".ljust(32))
    call("C_InitPIN", log_in(OFFICER), PIN, len(PIN))


def import_key(label, parameter_set, path):
    session, secret = log_in(USER), Path(path).read_bytes()
    both = {TOKEN: b"\1", LABEL: label.encode(), KEY_TYPE: SLH_DSA, PARAMETER_SET: int(parameter_set)}
    halves = {CLASS: PRIVATE_KEY, SIGN: b"\1", VALUE: secret}, {CLASS: PUBLIC_KEY, VALUE: secret[len(secret) // 2 :]}
    for half in halves:
        call("C_CreateObject", session, *template(both | half), byref(c_ulong()))


def guards(label):
    session, key = log_in(USER), c_ulong()
    call("C_FindObjectsInit", session, *template({CLASS: PRIVATE_KEY, LABEL: label.encode()}))
    call("C_FindObjects", session, byref(key), 1, byref(c_ulong()))
    for name, attribute in GUARDS.items():
        flag = ctypes.create_string_buffer(1)
        call("C_GetAttributeValue", session, key, byref(Attribute(attribute, ctypes.cast(flag, c_char_p), 1)), 1)
        if flag.raw != b"\0":
            print(name)


ctypes.CDLL(sys.argv[1]).C_GetFunctionList(byref(FUNCTIONS))
call("C_Initialize", None)
{"init": init, "import": import_key, "guards": guards}[sys.argv[2]](*sys.argv[3:])
call("C_Finalize", None)
