import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import PyQt5
import pytest

from handscan.cli import run
from handscan.ui import display
from handscan.ui.settings import Settings, save_settings
from tests.needs import missing, program

linux = pytest.mark.skipif(sys.platform != "linux", reason="X11 and ldd are Linux's")


def python(*arguments, **variables):
    screens = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    environment = {name: value for name, value in os.environ.items() if name not in screens}
    return subprocess.run(
        [sys.executable, *map(str, arguments)],
        env=environment | variables,
        capture_output=True,
        text=True,
        timeout=300,
    )


@pytest.fixture(scope="module")
def x_libraries():
    """Without them, the viewer rightly asks for these before anything else."""
    if libraries := display.missing_libraries(display.qt_files()):
        missing(f"needs the system packages {' '.join(display.debian_packages(libraries))}")


@pytest.fixture(scope="module")
def xvfb(x_libraries):
    command = [
        program("Xvfb"),
        "-displayfd",
        "1",
        "-nolisten",
        "tcp",
        "-screen",
        "0",
        "2560x1600x24",
    ]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        try:
            yield f":{int(server.stdout.readline())}"
        finally:
            server.terminate()


def real_window(*arguments, **variables):
    done = python(Path(__file__).with_name("real_window.py"), *arguments, **variables)
    assert done.returncode == 0, done.stderr
    assert "Traceback" not in done.stderr
    return json.loads(done.stdout)


@linux
@pytest.mark.slow
def test_the_real_window_deals_and_reads_under_xcb_with_opencv_loaded(xvfb):
    save_settings(Settings(language="pt"))
    seen = real_window(DISPLAY=xvfb)
    assert (seen["platform"], seen["title"], seen["cards"]) == ("xcb", "handscan", 3)
    assert seen["headline"].startswith(("Envido", "Flor"))
    assert seen["button"] == "Nova mão"


@linux
@pytest.mark.slow
def test_the_real_window_opens_an_image_on_a_dense_screen_in_the_language_asked(xvfb, photo):
    save_settings(Settings(language="pt"))
    seen = real_window(photo, "--lang", "en", DISPLAY=xvfb, QT_FONT_DPI="192")
    assert (seen["headline"], seen["pixel_ratio"], seen["button"]) == ("Envido 33", 2, "New hand")


@linux
def test_without_a_display_the_command_advises():
    done = python("-m", "handscan", "view")
    assert done.returncode == 2
    assert "There is no display" in done.stderr
    assert "install xvfb" in done.stderr


@linux
@pytest.mark.usefixtures("x_libraries")
@pytest.mark.parametrize(
    ("platform", "cause"), [("xcb", "could not connect to display"), ("none-such", "none-such")]
)
def test_when_qt_finds_no_screen_the_command_advises_and_does_not_abort(platform, cause):
    done = python("-m", "handscan", "view", QT_QPA_PLATFORM=platform)
    assert done.returncode == 2
    assert cause in done.stderr
    assert "install xvfb" in done.stderr


@linux
@pytest.mark.usefixtures("x_libraries")
@pytest.mark.parametrize(
    ("library", "package"), [(b"libxcb-icccm.so.4", "libxcb-icccm9"), (b"libGL.so.1", "libgl9")]
)
def test_a_missing_system_library_is_named_with_its_package(tmp_path, library, package):
    """In a copy of PyQt5, Qt's files ask for a version of the library that does not exist."""
    copy = tmp_path / "PyQt5"
    shutil.copytree(Path(PyQt5.__file__).parent, copy, ignore=unneeded)
    for path in (*copy.glob("Qt5/lib/libQt5*"), copy / "Qt5/plugins/platforms/libqxcb.so"):
        path.write_bytes(path.read_bytes().replace(library, library[:-1] + b"9"))
    done = python("-m", "handscan", "view", PYTHONPATH=str(tmp_path), QT_QPA_PLATFORM="xcb")
    assert done.returncode == 2
    assert f"sudo apt install {package}\n" in done.stderr


def unneeded(folder, names):
    wanted = ("Core", "Gui", "Widgets", "DBus", "Xcb", "icu")
    if Path(folder).name == "lib":
        return [name for name in names if not any(part in name for part in wanted)]
    return {"qml", "bindings", "translations", "qsci"} & set(names)


def test_debian_names_its_packages_after_their_libraries():
    libraries = ["libxkbcommon-x11.so.0", "libxcb-render-util.so.0", "libgthread-2.0.so.0"]
    packages = ["libglib2.0-0", "libxcb-render-util0", "libxkbcommon-x11-0"]
    assert display.debian_packages(libraries) == packages


def test_without_pyqt_the_command_names_the_extra(monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "PyQt5", None)
    assert run(["view"]) == 2
    assert 'pip install ".[viewer]"' in capsys.readouterr().err
