"""``handscan app``."""

import gzip
import hashlib
import json
import re
import socket
from dataclasses import replace

import pytest

from handscan.app import folder, runtimes
from handscan.app.runtimes import POLIB, PYODIDE, BuildError, fetched


@pytest.mark.slow
def test_the_site_is_small_and_names_no_root_or_other_host(site):
    assert sum(path.stat().st_size for path in site.rglob("*.*")) < 22e6
    for page in site.rglob("*.html"):
        for link in re.findall(r'(?:href|src)="([^"]+)"', page.read_text(encoding="utf-8")):
            assert not link.startswith("/") and (page.parent / link).is_file(), link
    manifest = json.loads((site / "manifest.json").read_bytes())
    assert all((site / icon["src"]).is_file() for icon in manifest["icons"])


def test_a_runtime_is_fetched_once_and_only_with_its_hash(tmp_path, monkeypatch):
    monkeypatch.setattr(runtimes, "_download", lambda _runtime: b"archive")
    with pytest.raises(BuildError, match="pinned hash"):
        fetched(POLIB, tmp_path, print)
    assert list(tmp_path.iterdir()) == []
    pinned, announced = replace(POLIB, sha256=hashlib.sha256(b"archive").hexdigest()), []
    fetched(pinned, tmp_path, announced.append)
    fetched(pinned, tmp_path, announced.append).write_bytes(b"spoilt")
    assert fetched(pinned, tmp_path, announced.append).read_bytes() == b"archive"
    assert len(announced) == 2


def test_a_missing_client_is_named(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(BuildError, match="needs npm"):
        fetched(PYODIDE, tmp_path, print)


@pytest.fixture
def build(cli, tmp_path, monkeypatch):
    """Builds a site of one file."""

    def run(name, *flags, data=b"built"):
        listed = json.dumps({name: [hashlib.sha256(data).hexdigest(), len(data)]})
        files = {name: data, "sw.js": f"const FILES = {listed};\n".encode()}
        monkeypatch.setattr(folder, "site", lambda _archive: files)
        return cli("app", "-o", tmp_path, *flags)

    return run


def test_a_build_replaces_an_earlier_one_and_nothing_else(build, tmp_path):
    (tmp_path / "notes.txt").touch()
    status, _output, errors = build("old.js")
    assert status and "holds other files" in errors
    (tmp_path / "notes.txt").rename(tmp_path / "CNAME")
    assert [build("old.js")[0], build("new.js")[0], build("new.js", data=b"2")[0]] == [0, 0, 0]
    assert sorted(path.name for path in tmp_path.iterdir()) == ["CNAME", "new.js", "sw.js"]


def test_a_file_that_the_user_changed_is_replaced_only_by_force(build, tmp_path):
    build("page.js")
    (tmp_path / "page.js").write_text("mine")
    status, _output, errors = build("page.js")
    assert status == 2 and "--force" in errors
    assert build("other.js")[0] == 0
    assert (tmp_path / "page.js").read_text() == "mine"
    assert build("page.js", "--force")[0] == 0
    assert (tmp_path / "page.js").read_text() == "built"


@pytest.mark.slow
def test_onnx_runtime_reserves_half_a_gigabyte(site):
    glue = gzip.decompress((site / "packs/onnx-glue.pack").read_bytes()).decode()
    pages = re.findall(r"WebAssembly\.Memory\(\{initial:\d+,maximum:(\d+)", glue)
    assert sum(map(int, pages)) * 2**16 == 2**29


def test_bad_usage(cli):
    assert "-o DIR" in cli("app")[2]
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "is taken" in cli("app", "--serve", "--port", taken.getsockname()[1])[2]
