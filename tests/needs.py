"""Skipping a test for want of something outside the project, which CI may never do."""

import os
import shutil

import pytest


def missing(reason):
    """Skip the test, or fail it in CI, where everything is installed."""
    if os.environ.get("CI"):
        pytest.fail(f"CI must run this test, but it {reason}", pytrace=False)
    pytest.skip(reason)


def program(*names):
    """The path of the first of these system programs that is installed."""
    for name in names:
        if path := shutil.which(name):
            return path
    missing(f"needs {names[0]}, which is not installed")
