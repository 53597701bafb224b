"""Who may use the service: its own addresses, and the secret that ``--lan`` asks for."""

from __future__ import annotations

import ipaddress
import json
import os
import re
import secrets
import socket
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import ifaddr

from handscan.datasets.home import data_home
from handscan.present.language import Catalogue

_ = Catalogue("service")

LOOPBACK_HOSTS = frozenset({"localhost", "127.0.0.1", "[::1]"})

_SECRET = re.compile(r"[A-Za-z0-9_-]{16,200}")
_VIRTUAL_ADAPTER = re.compile(r"docker|br-|veth|virbr|vm|vbox|u?tun|tap|wg|tailscale|zt|.*virtual")


class StartError(Exception):
    """The service cannot start; ``str`` says why, in the user's language."""


@dataclass(frozen=True)
class Access:
    """``hosts`` may stand in a Host header. ``addresses`` reach this machine, likeliest first."""

    hosts: frozenset[str] = LOOPBACK_HOSTS
    secret: str | None = None
    addresses: tuple[str, ...] = ()

    @classmethod
    def for_lan(cls) -> Access:
        addresses = lan_addresses()
        name = socket.gethostname().lower()
        names = {name, f"{name.partition('.')[0]}.local"}
        return cls(LOOPBACK_HOSTS | names | set(addresses), lan_secret(), addresses)

    def admits(self, offered: str | None) -> bool:
        return self.secret is None or secrets.compare_digest(
            (offered or "").encode(errors="replace"), self.secret.encode()
        )

    def link(self, host: str, port: int | None, path: str = "/", scheme: str = "http") -> str:
        """An address to hand to another player, with the secret if one is needed."""
        if host in LOOPBACK_HOSTS and self.addresses:
            host = self.addresses[0]
        link = f"{scheme}://{host}{f':{port}' if port else ''}{path}"
        return f"{link}{'&' if '?' in path else '?'}key={self.secret}" if self.secret else link


def lan_addresses() -> tuple[str, ...]:
    """This machine's IPv4 addresses, read from its interfaces, a home network's first."""
    ranks = {}
    for adapter in ifaddr.get_adapters():
        virtual = bool(_VIRTUAL_ADAPTER.match(adapter.nice_name.lower()))
        for address in (ipaddress.IPv4Address(found.ip) for found in adapter.ips if found.is_IPv4):
            if not address.is_loopback:
                at_home = address in ipaddress.IPv4Network("192.168.0.0/16")
                rank = (virtual, address.is_link_local, not address.is_private, not at_home)
                ranks[str(address)] = rank
    return tuple(sorted(ranks, key=ranks.__getitem__))


def lan_secret() -> str:
    """``HANDSCAN_SECRET``, or one that is kept, so that shared links outlive a restart."""
    if chosen := os.environ.get("HANDSCAN_SECRET"):
        if not _SECRET.fullmatch(chosen):
            raise StartError(_("HANDSCAN_SECRET must be 16 to 200 letters, digits, - or _"))
        return chosen
    path = data_home() / "lan-secret.json"
    try:
        if not path.exists():
            _write_new_secret(path)
        with suppress(ValueError):
            match json.loads(path.read_bytes()):
                case {"version": 1, "secret": str(secret)} if _SECRET.fullmatch(secret):
                    return secret
    except OSError as error:
        message = _("cannot use {path}: {reason}", path=path, reason=error.strerror)
        raise StartError(message) from error
    raise StartError(_("{path} is damaged; delete it to get a new secret", path=path))


def _write_new_secret(path: Path) -> None:
    """Of servers that start together one makes the file, and none sees it half-written."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{secrets.token_hex(6)}.part")
    draft.touch(mode=0o600)
    try:
        draft.write_text(json.dumps({"version": 1, "secret": secrets.token_hex(16)}))
        os.link(draft, path)
    except FileExistsError:
        pass
    except OSError:  # a file system without hard links
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
