"""The Host and Origin checks, and the secret of ``--lan``. All of it over loopback."""

import json
import socket
from types import SimpleNamespace
from urllib.parse import urlsplit

import psutil
import pytest
import segno
from starlette.testclient import TestClient, WebSocketDenialResponse
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from handscan.cli import run
from handscan.service.app import create_app
from handscan.service.safety import access
from handscan.service.safety.access import LOOPBACK_HOSTS, Access, StartError

SECRET = "0123456789abcdef0123456789abcdef"
TRUCO = {"game": "truco", "names": ["Ana", "Beto"]}


@pytest.fixture
def lan(store):
    """An app in this process, which believes itself to be on a home network."""
    allowed = Access(LOOPBACK_HOSTS | {"192.168.1.7"}, SECRET, ("192.168.1.7",))
    with TestClient(create_app(store, allowed), base_url="http://localhost:8000") as client:
        yield client


def listening_on(server):
    connections = psutil.Process(server.process.pid).net_connections()
    return {found.laddr.ip for found in connections if found.status == psutil.CONN_LISTEN}


@pytest.mark.slow
def test_without_lan_the_server_listens_on_loopback_alone(server):
    assert listening_on(server) == {"127.0.0.1"}
    assert server.link == f"{server.url}/"


@pytest.mark.parametrize(
    ("host", "status"),
    [
        *[(host, 200) for host in ("localhost", "LocalHost:8000", "127.0.0.1:1", "[::1]:8000")],
        *[(host, 400) for host in ("", "cards.example", "localhost.example", "localhost:80@a")],
    ],
)
def test_the_host_is_checked(client, host, status):
    assert client.get("/healthz", headers={"Host": host}).status_code == status


@pytest.mark.parametrize(
    ("origin", "status"),
    [
        ("http://localhost", 201),
        ("http://localhost:9", 403),
        ("http://a.example", 403),
        ("null", 403),
    ],
)
def test_other_sites_pages_cannot_write(client, origin, status):
    assert client.post("/v1/tallies", json=TRUCO, headers={"Origin": origin}).status_code == status


def test_everything_but_the_health_check_needs_the_secret(lan):
    paths = ["/", "/tally", "/docs", "/openapi.json", "/static/common/api.js", "/v1/games", "/x"]
    for path in paths:
        for wrong in ({}, {"key": ""}, {"key": SECRET[:-1]}, {"key": "ñ"}):
            reply = lan.get(path, params=wrong)
            assert (reply.status_code, reply.headers["www-authenticate"]) == (401, "Bearer")
    assert lan.post("/v1/scan", files={"image": b"x"}).status_code == 401
    assert lan.get("/healthz", params={"key": "wrong"}).status_code == 200
    assert not lan.cookies


def test_the_secret_comes_as_a_bearer_token_or_in_the_link_which_leaves_a_cookie(lan):
    assert lan.get("/v1/games", headers={"Authorization": f"Bearer {SECRET}"}).status_code == 200
    assert "HttpOnly" in lan.get(f"/?key={SECRET}").headers["set-cookie"]
    assert lan.get("/v1/games").status_code == 200


def test_a_person_without_the_secret_is_told_in_their_language(lan):
    reply = lan.get("/", headers={"Accept": "text/html", "Accept-Language": "pt-BR,en;q=0.5"})
    assert reply.status_code == 401
    assert "Abra o link inteiro" in reply.text


def test_a_shared_link_has_the_networks_address_and_the_secret(lan):
    shared = lan.post(f"/page/share?key={SECRET}", json={"path": "/tally/abc"}).json()
    assert shared["link"] == f"http://192.168.1.7:8000/tally/abc?key={SECRET}"
    assert not shared["local"]


@pytest.mark.parametrize(
    ("query", "headers", "status"),
    [
        ("", {}, 401),
        (f"?key={SECRET}", {"Host": "cards.example"}, 400),
        (f"?key={SECRET}", {"Origin": "http://cards.example"}, 403),
        (f"?key={SECRET}", {}, 404),
    ],
)
def test_websockets_pass_the_same_checks(lan, query, headers, status):
    address = f"ws://localhost/v1/tallies/{'A' * 22}/live{query}"
    with (
        pytest.raises(WebSocketDenialResponse) as denial,
        lan.websocket_connect(address, headers=headers),
    ):
        pass
    assert denial.value.status_code == status


@pytest.mark.slow
def test_lan_prints_a_link_and_its_qr_code_which_outlive_a_restart(start_server):
    server = start_server("--lan", "--allow-host", "Cards.Example")
    link, query = server.link, urlsplit(server.link).query
    assert listening_on(server) == {"0.0.0.0"}
    rows = [list(row) for row in segno.make_qr(link).matrix_iter(border=3)]
    printed = [server.output.readline().rstrip("\n") for _ in rows[::2]]
    assert [[int(sign in " ▄") for sign in line] for line in printed] == rows[::2]
    server.restart()
    assert server.link == link
    with server.client() as http:
        assert http.get("/v1/games").status_code == 401
        reply = http.post(f"/v1/tallies?{query}", json=TRUCO, headers={"Host": "cards.example"})
    live = f"ws://127.0.0.1:{server.port}/v1/tallies/{reply.json()['id']}/live"
    with pytest.raises(InvalidStatus, match="401"), connect(live, proxy=None):
        pass
    with connect(f"{live}?{query}", proxy=None) as websocket:
        assert json.loads(websocket.recv(60))["scores"] == [0, 0]


def test_the_home_networks_address_comes_first(monkeypatch):
    found = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "eth0": "169.254.3.4", "en0": "10.0.0.5"}
    adapters = [
        SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip, is_IPv4=True)])
        for name, ip in found.items()
    ]
    monkeypatch.setattr(access.ifaddr, "get_adapters", lambda: adapters)
    assert access.lan_addresses() == ("10.0.0.5", "169.254.3.4", "172.17.0.1")


def test_the_secret_is_kept_in_a_file_of_version_1_or_given(handscan_home, monkeypatch):
    path, made = handscan_home / "lan-secret.json", access.lan_secret()
    assert len(made) == 32
    path.unlink()
    assert access.lan_secret() != made
    path.write_text('{"version": 1, "secret": "0123456789abcdef0123456789abcdef"}')
    assert access.lan_secret() == SECRET
    path.write_text("")
    with pytest.raises(StartError, match="damaged"):
        access.lan_secret()
    monkeypatch.setenv("HANDSCAN_SECRET", "short")
    with pytest.raises(StartError, match="16 to 200"):
        access.lan_secret()
    monkeypatch.setenv("HANDSCAN_SECRET", "a-long-shared-secret")
    assert access.lan_secret() == "a-long-shared-secret"


def test_a_server_that_cannot_start_says_why(capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert run(["serve", "--port", str(taken.getsockname()[1])]) == 2
    assert "is taken" in capsys.readouterr().err
    assert run(["serve", "--port", "0", "--database", "cards.db"]) == 2
    assert "sqlite:///FILE" in capsys.readouterr().err
