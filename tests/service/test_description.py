"""Schemathesis against a real server: no 500, and no reply outside the OpenAPI description."""

import json
import os
import subprocess
import sys

import pytest

from tests.service.photos import photo_of

CHECKS = (
    "not_a_server_error,status_code_conformance,content_type_conformance,"
    "response_headers_conformance,response_schema_conformance"
)
EXAMPLES = os.environ.get("HANDSCAN_FUZZ_EXAMPLES", "15")

# Random ids and bytes would only ever be refused, so half the requests get real ones.
HOOKS = """
import json, pathlib, zlib
import schemathesis

tallies = json.loads(pathlib.Path("tallies.json").read_text())
photo = pathlib.Path("photo.jpg").read_bytes()

@schemathesis.hook
def before_call(context, case, kwargs):
    turn = zlib.crc32(repr((case.path_parameters, case.query, case.body)).encode(errors="replace"))
    if turn % 2 and case.path.startswith("/v1/tallies/"):
        case.path_parameters["match_id"] = tallies[turn // 2 % len(tallies)]
    if turn % 2 and case.path == "/v1/scan" and isinstance(case.body, dict):
        case.body["image"] = photo
"""


@pytest.mark.slow
def test_every_reply_is_in_the_description(start_server, tmp_path):
    server = start_server()
    with server.client() as http:
        kinds = [("truco", "ab"), ("escoba", "ab"), ("cinquillo", "abc"), ("pife", "ab")]
        begun = [http.post("/v1/tallies", json={"game": g, "names": list(n)}) for g, n in kinds]
    (tmp_path / "tallies.json").write_text(json.dumps([reply.json()["id"] for reply in begun]))
    (tmp_path / "photo.jpg").write_bytes(photo_of("7e 6e 1o", size=(320, 240)))
    (tmp_path / "hooks.py").write_text(HOOKS)
    command = [sys.executable, "-m", "schemathesis.cli", "run", f"{server.url}/openapi.json"]
    command += [
        "--checks",
        CHECKS,
        "--max-examples",
        EXAMPLES,
        "--seed",
        "1",
        "--max-redirects",
        "0",
    ]
    command += ["--request-timeout", "120", "--suppress-health-check", "all"]
    environment = os.environ | {"SCHEMATHESIS_HOOKS": "hooks", "NO_PROXY": "127.0.0.1"}
    done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)
    print(done.stdout, done.stderr)
    assert done.returncode == 0
    assert " passed" in done.stdout
