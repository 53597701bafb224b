"""Numba where it is installed. Without it the same code runs, some hundred times slower."""

from __future__ import annotations

from collections.abc import Callable
from importlib import import_module
from importlib.util import find_spec
from typing import Any, TypeVar

F = TypeVar("F", bound=Callable[..., Any])

HAS_NUMBA = find_spec("numba") is not None
WHOLE = "int16" if HAS_NUMBA else "object"
"""The type of an array of small numbers: Numba widens them in sums, and NumPy does not."""

# Nothing that is compiled allocates, and counting references would take most of the time.
_OPTIONS = {"_nrt": False, "error_model": "numpy", "fastmath": True}


def compiled(function: F, **options: bool) -> F:
    if not HAS_NUMBA:
        return function
    fast: F = import_module("numba").njit(**_OPTIONS, **options)(function)
    return fast


def inlined(function: F) -> F:
    """As `compiled`, for a small function on the hot path."""
    return compiled(function, forceinline=True)


def share(*functions: Callable[..., Any]) -> None:
    """Let compiled code call these plain functions."""
    for function in functions if HAS_NUMBA else ():
        import_module("numba.extending").register_jitable(forceinline=True, **_OPTIONS)(function)
