"""This machine's addresses on the local network, found by asking its own system and sending nothing."""

import ipaddress
import socket
import struct
import sys
from collections.abc import Iterator
from contextlib import suppress


def lan_addresses() -> list[str]:
    """The likeliest first: home routers hand out 192.168, and containers take 172."""
    found = (ipaddress.IPv4Address(address) for address in dict.fromkeys(_own_addresses()))
    usable = [str(each) for each in found if not (each.is_loopback or each.is_link_local or each.is_unspecified)]
    return sorted(usable, key=lambda address: (not address.startswith("192.168."), not address.startswith("10.")))


def _own_addresses() -> Iterator[str]:
    if sys.platform == "win32":
        with suppress(OSError):  # Windows answers for its own name from its adapters.
            yield from socket.gethostbyname_ex(socket.gethostname())[2]
    else:
        import fcntl

        get_address = 0x8915 if sys.platform == "linux" else 0xC0206921  # SIOCGIFADDR
        with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as unconnected:
            for _, name in socket.if_nameindex():
                with suppress(OSError):
                    reply = fcntl.ioctl(unconnected, get_address, struct.pack("256s", name.encode()[:15]))
                    yield socket.inet_ntoa(reply[20:24])
