"""Finds the subpackages, which ``pyproject.toml`` cannot do for folders that it maps by name."""

import tomllib
from pathlib import Path

from setuptools import find_packages, setup

settings = tomllib.loads(Path("pyproject.toml").read_text(encoding="utf-8"))
folders = settings["tool"]["setuptools"]["package-dir"]
found = {f"{name}.{sub}" for name, folder in folders.items() for sub in find_packages(folder)}
setup(packages=sorted({*folders, *found}))
