"""A request that is well formed, and still cannot be granted."""

import logging

from handscan.matches import errors
from handscan.scoring.errors import Refusal
from handscan.scoring.messages import Message, Messages

N_ = Messages("service")

log = logging.getLogger("handscan.service")


class DeclinedError(Exception):
    """`status` is HTTP's, and `cause` is the problem's `error`."""

    def __init__(self, status: int, cause: str, message: Message) -> None:
        super().__init__(str(message))
        self.status, self.cause, self.message = status, cause, message


def as_declined(error: DeclinedError | Refusal | errors.StoreError) -> DeclinedError:
    """What the page is told. A fault of the store itself is also logged."""
    match error:
        case DeclinedError():
            return error
        case Refusal():
            return DeclinedError(422, error.cause, error.message)
        case errors.UnknownMatchError():
            return DeclinedError(404, "unknown-match", N_("no match has this address"))
        case errors.StaleLogError():
            message = N_("someone else has just changed this match; look again")
            return DeclinedError(409, "stale-log", message)
        case errors.KeyReusedError():
            message = N_("this request has the key of an earlier, different one")
            return DeclinedError(409, "key-reused", message)
        case errors.TooLongError():
            return DeclinedError(409, "too-long", error.message)
    log.error("%s", error)
    match error:
        case errors.DamagedTallyError():
            return DeclinedError(409, "unreadable-tally", error.message)
        case errors.DamagedStoreError():
            return DeclinedError(503, "database-damaged", error.message)
        case errors.UnwritableStoreError():
            return DeclinedError(503, "database-unwritable", error.message)
    message = N_("the matches cannot be reached just now; try again")
    return DeclinedError(503, "database-away", message)


def not_found() -> DeclinedError:
    return DeclinedError(404, "not-found", N_("there is nothing at this address"))
