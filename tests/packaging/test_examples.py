"""Every example in the manual runs, each page's from top to bottom in a folder of its own.

A line of an ``sh`` block ends with status 0 or 1. A ``console`` block prints what it shows, where
``...`` stands for any text. A ``pycon`` block is a doctest, and a ``python`` block just runs.
"""

import contextlib
import doctest
import io
import json
import re
import shlex
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest

from handscan.cli import commands, run
from tests.needs import program
from tests.packaging.example_files import provide
from tests.promises.driving import serving

ROOT = Path(__file__).parents[2]
BLOCKS = {
    page.relative_to(ROOT).as_posix(): blocks
    for page in sorted([*ROOT.glob("*.md"), *(ROOT / "docs").rglob("*.md")])
    if (blocks := re.findall(r"(?ms)^```(\w*)\n(.*?)^```", page.read_text(encoding="utf-8")))
}
SCRIPTS = {"sh run.sh ": "handscan ", "sh play.sh": "handscan view", "sh scripts/uv.sh ": ""}
SETTING_UP = re.compile(r"(pip|apt-get|python3 -m venv|git|cd|cp|sqlite3|sh \S+\.sh|bash)\b")
"""These change the machine or the clone. CI installs and tests the project in its own steps."""
ONLY_PARSED = re.compile(r"handscan (serve|app|view)\b|.* --(camera|join)\b")
"""These need a device or another machine, or run until they are stopped."""
LOCAL_SERVER = "http://127.0.0.1:8000/"
SMALLER = {r" -n \d+(?=.*--film)": " -n 1", r" -n \d\d+": " -n 4"}


class Reader:
    """Someone who types a page's examples in."""

    def __init__(self, monkeypatch, stack):
        self._monkeypatch, self._stack, self._server = monkeypatch, stack, None
        self._names = {}

    def sh(self, block):
        for line in filter(None, block.replace("\\\n", "").splitlines()):
            status, printed = self._typed(line)
            assert status in (0, 1), f"{line}\n{printed}"

    def console(self, block):
        examples = re.findall(r"(?ms)^\$ (.*?)\n(.*?)(?=^\$ |\Z)", block.replace("\\\n", ""))
        assert examples
        for line, shown in examples:
            printed = self._typed(line)[1]
            same = doctest.OutputChecker().check_output(shown, printed, doctest.ELLIPSIS)
            assert same, f"{line}\nprints\n{printed}\nand not\n{shown}"

    def pycon(self, block):
        test = doctest.DocTestParser().get_doctest(block, self._names, "example", None, 0)
        report = []
        runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS)
        failed, tried = runner.run(test, out=report.append, clear_globs=False)
        assert tried and not failed, "".join(report)
        self._names = test.globs

    def python(self, block):
        exec(block, self._names)

    def json(self, block):
        while block := block.lstrip():
            block = block[json.JSONDecoder().raw_decode(block)[1] :]

    def _typed(self, line):
        """The exit status, and all that was printed."""
        line = re.sub(r"(^|\s+)# .*", "", line)
        for script, command in SCRIPTS.items():
            line = line.replace(script, command)
        if not line or SETTING_UP.match(line):
            return 0, ""
        for large, small in SMALLER.items():
            line = re.sub(large, small, line)
        words = shlex.split(line)
        if words[0] == "curl":
            return self._curl(words)
        if words[:2] == ["python", "-m"]:
            return describes(words[2], words[3:])
        if ONLY_PARSED.match(line):
            name, *arguments = words[1:] if words[1] in commands() else ["scan", *words[1:]]
            import_module(commands()[name]).command.make_context(name, arguments)
            return 0, ""
        typed = "q\n"  # which leaves a game
        if words[0] in ("echo", "printf"):
            typed, words = words[1].replace("\\n", "\n"), words[words.index("|") + 1 :]
        assert words[0] == "handscan", f"no test knows how to run: {line}"
        keyboard = io.BufferedReader(io.BytesIO(typed.encode()))
        self._monkeypatch.setattr("sys.stdin", io.TextIOWrapper(keyboard))
        printed = io.StringIO()
        with contextlib.redirect_stdout(printed), contextlib.redirect_stderr(printed):
            return run(words[1:]), printed.getvalue()

    def _curl(self, words):
        assert all(word.startswith(LOCAL_SERVER) for word in words if "://" in word), words
        self._server = self._server or self._stack.enter_context(serving("serve"))
        words = [word.replace(LOCAL_SERVER, str(self._server.base_url)) for word in words[1:]]
        command = [program("curl"), "--silent", "--fail-with-body", "--noproxy", "*", *words]
        done = subprocess.run(command, capture_output=True, text=True, check=False)
        return 2 * bool(done.returncode), done.stdout


def describes(module, arguments):
    """Training and the benchmark take hours: the module must know the options and sections."""
    command = [sys.executable, "-m", module, "--help"]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False)
    named = [word for word in arguments if word.startswith("--") or module == "benchmark"]
    known = done.returncode == 0 and all(word in done.stdout for word in named)
    return (0 if known else 2), done.stdout + done.stderr


@pytest.fixture(scope="session")
def made(tmp_path_factory):
    return tmp_path_factory.mktemp("examples")


@pytest.mark.slow
@pytest.mark.parametrize("page", BLOCKS)
def test_the_examples_of(page, made, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with contextlib.ExitStack() as stack:
        reader = Reader(monkeypatch, stack)
        for kind, block in BLOCKS[page]:
            if kind not in ("", "text"):
                provide(block, made)
                getattr(reader, kind)(block)
