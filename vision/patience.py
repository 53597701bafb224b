"""When a slow try that keeps failing is still worth making."""

_FREE_FAILURES = 3
_THEN_EVERY = 12


class Patience:
    """After a few failures in a row, only one chance in many is taken, until one succeeds."""

    def __init__(self) -> None:
        self._since_success = 0

    def take_a_chance(self) -> bool:
        """Whether to try now. The chance counts as a failure unless `succeeded` follows."""
        self._since_success += 1
        beyond = self._since_success - _FREE_FAILURES
        return beyond <= 0 or beyond % _THEN_EVERY == 0

    def succeeded(self) -> None:
        self._since_success = 0
