"""What can go wrong with the stored log."""

from handscan.scoring.messages import Message, Messages, listed

N_ = Messages("service")


class StoreError(Exception):
    """The database cannot be opened, read or written. Its argument may be a `Message`."""

    @property
    def message(self) -> Message:
        """What `str` gives in English."""
        said = self.args[0] if self.args else ""
        return said if isinstance(said, Message) else listed([said])


class UnwritableStoreError(StoreError):
    """The disk is full, fails, or may only be read."""


class DamagedStoreError(StoreError):
    """The database's own file is corrupt."""

    def __init__(self) -> None:
        super().__init__(N_("the database is damaged; restore it from a backup"))


class DamagedTallyError(StoreError):
    """A tally's settings, or one of its entries, are not as any handscan wrote them."""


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


class TooLongError(StoreError):
    """A log has reached its limit. What it holds can still be read."""
