"""A request that is well formed, and still cannot be granted. Needs no web framework."""

from handscan.scoring.messages import Message


class DeclinedError(Exception):
    """`status` is HTTP's, and `cause` is the problem's `error`."""

    def __init__(self, status: int, cause: str, message: Message) -> None:
        super().__init__(str(message))
        self.status, self.cause, self.message = status, cause, message
