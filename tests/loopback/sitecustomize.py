"""Refuses and records each connection or DNS look-up that would leave this machine.

Python imports this file at start-up from PYTHONPATH, so the processes that tests start have it too.
"""

import ipaddress
import os
import socket
import sys
from contextlib import suppress
from pathlib import Path

RECORD = "LOOPBACK_GUARD_RECORD"
"""The variable that names the file of refusals. While it is unset, nothing is refused."""

_SENDS = {"socket.connect", "socket.sendto", "socket.sendmsg"}
_LOOK_UPS = {"socket.getaddrinfo", "socket.gethostbyname"}
_REVERSE_LOOK_UPS = {"socket.gethostbyaddr", "socket.getnameinfo"}


def _guard(event, arguments):
    if event in _SENDS:
        # A Unix socket has a path, and a socket that is already connected has None.
        target = arguments[1][0] if isinstance(arguments[1], tuple) else None
    elif event in _LOOK_UPS or event in _REVERSE_LOOK_UPS:
        target = arguments[0][0] if isinstance(arguments[0], tuple) else arguments[0]
    else:
        return
    if not isinstance(target, str | bytes) or not (record := os.environ.get(RECORD)):
        return
    host = os.fsdecode(target)
    if address := _as_address(host):
        allowed = address.is_loopback or address.is_unspecified or event in _LOOK_UPS
    else:
        allowed = host.lower() in ("", "localhost")
    if not allowed:
        with Path(record).open("a") as file:
            print(f"{event} {host!r}, in {sys.orig_argv[1:4]}", file=file)
        raise PermissionError(f"Tests may not leave loopback, as {event} {host!r} would.")


def _as_address(host):
    """The address, if the host is written as one. Looking that up asks no server."""
    with suppress(ValueError):
        address = ipaddress.ip_address(host)
        return getattr(address, "ipv4_mapped", None) or address
    with suppress(OSError, ValueError):
        return ipaddress.ip_address(socket.inet_aton(host))
    return None


sys.addaudithook(_guard)
