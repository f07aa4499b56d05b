"""Which addresses a link may reach."""

import socket
from collections.abc import Sequence
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address

from aiohttp import AddrInfoType, ThreadedResolver
from aiohttp.abc import ResolveResult

Networks = Sequence[IPv4Network | IPv6Network]

_NAT64 = IPv6Network("64:ff9b::/96")
# Some releases of Python call parts of these global. The last is Azure's own service address.
_NOT_PUBLIC = (IPv4Network("192.0.0.0/24"), IPv6Network("fec0::/10"), IPv4Network("168.63.129.16"))


class PrivateAddressError(OSError):
    """A refused address. It is an `OSError`, so that the client tries a name's other addresses."""


def may_reach(host: str, private: Networks = ()) -> bool:
    """Whether an IP address is public, or in one of the private networks that are allowed."""
    try:
        address = ip_address(host)
    except ValueError:
        return False
    if isinstance(address, IPv6Address):
        translated = IPv4Address(address.packed[-4:]) if address in _NAT64 else None
        address = address.ipv4_mapped or address.sixtofour or translated or address
    if any(address in network for network in private):
        return True
    return address.is_global and not (
        address.is_multicast
        or address.is_reserved
        or any(address in network for network in _NOT_PUBLIC)
    )


def guarded_socket(private: Networks, target: AddrInfoType) -> socket.socket:
    """A socket for an allowed address. A check this late covers redirects and DNS rebinding."""
    family, kind, protocol, _, address = target
    if not may_reach(str(address[0]), private):
        raise PrivateAddressError("not a public address")
    return socket.socket(family, kind, protocol)


class NotingResolver(ThreadedResolver):
    """Notes the names that lead to a private network, since a name alone does not show it."""

    def __init__(self) -> None:
        super().__init__()
        self.private_names: set[str] = set()

    async def resolve(
        self, host: str, port: int = 0, family: socket.AddressFamily = socket.AF_INET
    ) -> list[ResolveResult]:
        found = await super().resolve(host, port, family)
        if not all(may_reach(it["host"]) for it in found):
            self.private_names.add(host)
        return found
