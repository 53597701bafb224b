"""What can go wrong with the stored log."""


class StoreError(Exception):
    """The database cannot be opened, read or written."""


class UnknownMatchError(StoreError):
    """No match has this id."""

    def __init__(self) -> None:
        super().__init__("no match has this address")


class StaleLogError(StoreError):
    """Someone else wrote first. ``last`` is the log's last sequence number."""

    def __init__(self, expected: int, last: int) -> None:
        super().__init__(f"the match has moved on: its log ends at {last}, not at {expected}")
        self.last = last


class KeyReusedError(StoreError):
    """An idempotency key came back with another request."""

    def __init__(self) -> None:
        super().__init__("this idempotency key was already used for a different request")
