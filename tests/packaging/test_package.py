"""What an editable install hides: a file left out of the wheel, a dependency not declared."""

import ast
import re
import subprocess
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

import pytest
from packaging import tags
from packaging.markers import Marker
from packaging.utils import parse_wheel_filename

import handscan

ROOT = Path(__file__).parents[2]
SETTINGS = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
SETUPTOOLS = SETTINGS["tool"]["setuptools"]
FOLDERS = {name: ROOT / path for name, path in SETUPTOOLS["package-dir"].items() if "." in name}
FILES = {
    path: package
    for package, folder in FOLDERS.items()
    for path in folder.rglob("*")
    if path.is_file() and "__pycache__" not in path.parts and not path.name.startswith(".")
}


def distribution(requirement):
    return re.match(r"[\w.-]+", requirement)[0].lower().replace("_", "-")


def test_every_folder_of_modules_is_a_package_that_the_build_can_find():
    folders = {path.parent for path in FILES if path.suffix == ".py"}
    assert [folder for folder in folders if not (folder / "__init__.py").exists()] == []


def test_every_data_file_is_listed():
    listed = {
        path
        for package, folder in FOLDERS.items()
        for pattern in SETUPTOOLS["package-data"].get(package, ())
        for path in folder.glob(pattern)
    }
    assert {path for path in FILES if path.suffix != ".py"} - listed == set()


def test_every_import_is_a_declared_dependency():
    project = SETTINGS["project"]
    extras = project["optional-dependencies"]
    declared = set(
        map(distribution, project["dependencies"] + extras["viewer"] + extras["service"])
    )
    imported = set()
    starting = (ROOT / "handscan" / "commands").glob("*.py")
    for path in (path for path in (*FILES, *starting) if path.suffix == ".py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                imported |= {alias.name.split(".")[0] for alias in node.names}
            elif isinstance(node, ast.ImportFrom) and not node.level:
                imported.add(node.module.split(".")[0])
    imported -= {"handscan_onnx", "handscan_opencv"}  # the app's worker provides these
    providers = packages_distributions()  # typing_extensions is for type checkers alone
    undeclared = {
        module
        for module in imported - set(sys.stdlib_module_names) - {"handscan", "typing_extensions"}
        if not declared & set(map(distribution, providers.get(module, [module])))
    }
    assert undeclared == set()


def test_the_lock_names_one_registry_and_no_local_path():
    lock = tomllib.loads((ROOT / "uv.lock").read_text(encoding="utf-8"))
    sources = {package["source"].get("registry") for package in lock["package"]}
    assert len(sources - {None}) == 1
    assert all(source.startswith("https://") for source in sources - {None})


def test_only_the_training_extra_pulls_torch():
    lock = tomllib.loads((ROOT / "uv.lock").read_text(encoding="utf-8"))
    users = {
        package["name"]
        for package in lock["package"]
        for needed in package.get("dependencies", ())
        if needed["name"] == "torch"
    }
    assert users == set()
    assert not any(
        "train" in name or "torch" in name for name in SETTINGS["dependency-groups"]["dev"]
    )


def test_the_version_is_the_same_in_both_places():
    assert handscan.__version__ == SETTINGS["project"]["version"]


@pytest.mark.parametrize("name", handscan.__all__)
def test_each_public_name_resolves(name):
    assert getattr(handscan, name).__name__ == name


def test_scoring_from_python_loads_no_image_library():
    code = "import handscan, sys; handscan.score('7e 6e 3o'); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "handscan.api.score" in loaded
    assert not {"cv2", "numpy", "PIL"} & set(loaded)


def test_a_tally_is_replayed_without_the_database():
    code = "import handscan.matches.tallies, sys; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "handscan.scoring.tally.replay" in loaded
    assert "sqlalchemy" not in loaded


@pytest.mark.parametrize("python", [11, 12, 13])
@pytest.mark.parametrize(
    ("system", "machine", "platforms"),
    [
        ("darwin", "arm64", list(tags.mac_platforms((13, 0), "arm64"))),
        ("darwin", "x86_64", list(tags.mac_platforms((13, 0), "x86_64"))),
        ("win32", "AMD64", ["win_amd64"]),
        ("linux", "aarch64", [f"manylinux_2_{glibc}_aarch64" for glibc in range(17, 32)]),
    ],
    ids=["macOS 13", "macOS 13 on Intel", "Windows", "Linux on Arm"],
)
def test_all_that_is_locked_has_a_wheel(system, machine, platforms, python):
    lock = tomllib.loads((ROOT / "uv.lock").read_text(encoding="utf-8"))["package"]
    usable = {*tags.cpython_tags((3, python), [f"cp3{python}"], platforms)}
    usable |= {*tags.compatible_tags((3, python), None, platforms)}
    here = {"sys_platform": system, "platform_machine": machine}
    here |= {"python_full_version": f"3.{python}.0", "python_version": f"3.{python}"}
    (own,) = (package for package in lock if package["name"] == "handscan")
    needs, lacking, seen = own["dependencies"] + own["dev-dependencies"]["dev"], set(), []
    for need in needs:  # which grows
        if need in seen or ("marker" in need and not Marker(need["marker"]).evaluate(here)):
            continue
        seen.append(need)
        named = (package for package in lock if package["name"] == need["name"])
        (package,) = (it for it in named if it["version"] == need.get("version", it["version"]))
        needs += package.get("dependencies", [])
        for extra in need.get("extra", ()):
            needs += package["optional-dependencies"][extra]
        files = (wheel["url"].rpartition("/")[2] for wheel in package.get("wheels", ()))
        if package is not own and not any(parse_wheel_filename(f)[3] & usable for f in files):
            lacking.add(package["name"])
    assert len(seen) > 50 and lacking == set()
