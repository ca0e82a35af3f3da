"""Who may reach the table."""

import hmac
import re
from collections.abc import Awaitable, Callable, Collection
from dataclasses import dataclass
from ipaddress import IPv4Address

import ifaddr
from aiohttp import web

_LOOPBACK_NAMES = ("127.0.0.1", "localhost", "[::1]")
# Adapters that a phone on the same Wi-Fi cannot reach: containers, virtual machines and VPNs.
_VIRTUAL_ADAPTER = re.compile(
    r"^(br-|veth|virbr|u?tun|tap|wg|zt|ppp|ipsec)|docker|vmnet|vmware|vbox|virtual|hyper-v|vpn"
    r"|tunnel|wintun|wireguard|tailscale|zerotier|nordlynx|anyconnect|pangp|fortinet|hamachi",
    re.IGNORECASE,
)
_HEADERS = {
    # The terminal emulator writes style elements, hence the one relaxation.
    "Content-Security-Policy": "default-src 'self'; style-src 'self' 'unsafe-inline'; "
    "img-src 'self' data:; connect-src 'self' ws://{host}; frame-ancestors 'none'",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}

Handler = Callable[[web.Request], Awaitable[web.StreamResponse]]


def network_addresses() -> list[str]:
    """This machine's IPv4 addresses, read from its interfaces; the likeliest for a phone first."""
    found = [
        (_is_virtual(adapter.nice_name, entry.nice_name), IPv4Address(entry.ip))
        for adapter in ifaddr.get_adapters()
        for entry in adapter.ips
        if isinstance(entry.ip, str)
    ]
    found.sort(key=lambda each: (each[0], not each[1].is_private))
    return [str(ip) for _, ip in found if not (ip.is_loopback or ip.is_link_local)]


def _is_virtual(*names: str) -> bool:
    """On Windows an adapter's `name` is a GUID, so these are its description and its label."""
    return any(_VIRTUAL_ADAPTER.search(name) for name in names)


@dataclass(frozen=True)
class Guard:
    """A known Host stops DNS rebinding, the Origin stops other sites, the token stops strangers."""

    addresses: Collection[str] = ()
    token: str | None = None

    @web.middleware
    async def check(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        host = request.headers.get("Host", "").lower()
        name, _, port = host.rpartition(":")
        if (name if port.isdigit() else host) not in (*_LOOPBACK_NAMES, *self.addresses):
            raise web.HTTPForbidden(text="Unknown host. Use the address that the server printed.")
        if request.headers.get("Origin", f"http://{host}").lower() != f"http://{host}":
            raise web.HTTPForbidden(text="Other sites may not use this table.")
        cookie = f"montecarlo-token-{port if port.isdigit() else 80}"  # cookies ignore ports
        offered = request.query.get("token", ""), request.cookies.get(cookie, "")
        if self.token and not any(map(self._is_token, offered)):
            raise web.HTTPForbidden(
                text="This address lacks the token. Scan the code, or copy the whole address."
            )
        response = await handler(request)
        if not response.prepared:
            response.headers.update({key: text.format(host=host) for key, text in _HEADERS.items()})
            if self.token:
                response.set_cookie(cookie, self.token, httponly=True, samesite="Strict")
        return response

    def _is_token(self, offered: str) -> bool:
        return hmac.compare_digest(offered.encode(errors="replace"), str(self.token).encode())
