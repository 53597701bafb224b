"""``python -m handscan``."""

from handscan.cli import program

if __name__ == "__main__":
    program()
