"""This machine's addresses on the local network, found by asking its own system and sending nothing."""

import ipaddress
import socket

import psutil


def lan_addresses() -> list[str]:
    """The likeliest first: home routers hand out 192.168, and containers take 172."""
    found = (ipaddress.IPv4Address(address) for address in dict.fromkeys(_own_addresses()))
    usable = [str(each) for each in found if not (each.is_loopback or each.is_link_local or each.is_unspecified)]
    return sorted(usable, key=lambda address: (not address.startswith("192.168."), not address.startswith("10.")))


def _own_addresses() -> list[str]:
    adapters = psutil.net_if_addrs().values()
    return [each.address for adapter in adapters for each in adapter if each.family == socket.AF_INET]
