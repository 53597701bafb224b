"""``python -m handscan``."""

from handscan.cli import main

if __name__ == "__main__":
    main()
