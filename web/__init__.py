"""The files of the page, and its words."""

from pathlib import Path

STATIC = Path(__file__).with_name("static")
