"""Why a request can be refused, and the status and kind by which a page knows each reason."""

from deduction_core import (
    DeductionError,
    IllegalAction,
    LimitExceeded,
    MalformedAction,
    StaleStep,
    UnknownMatch,
)


class WrongLink(DeductionError):
    """The key is for nothing, or not for this."""


class ReplacedLink(DeductionError):
    """The host has given this seat another link."""


class Forbidden(DeductionError):
    """The key is right, but the request is not allowed."""


class TooLarge(LimitExceeded):
    """The request has more bytes than its limit."""


class TooMuchTalk(LimitExceeded):
    """A seat has talked too fast."""


class OutOfRemarks(LimitExceeded):
    """A seat has said all that it may in one game."""


class TooManyTables(LimitExceeded):
    """The host has to delete a table before opening another."""


class Unavailable(DeductionError):
    """The server is stopping or cannot reach its database, so the page should ask again."""


class NotSaved(DeductionError):
    """The state folder could not be used, and nothing has changed."""


# The first that fits counts. A page words each kind with the phrase `error_<kind>`.
REFUSALS: tuple[tuple[type[DeductionError], int, str], ...] = (
    (WrongLink, 404, "wrong_link"),
    (UnknownMatch, 410, "deleted"),
    (ReplacedLink, 410, "replaced"),
    (Forbidden, 403, "forbidden"),
    (TooLarge, 413, "too_large"),
    (TooMuchTalk, 429, "too_much_talk"),
    (OutOfRemarks, 429, "out_of_remarks"),
    (TooManyTables, 409, "too_many_tables"),
    (StaleStep, 409, "stale_step"),
    (MalformedAction, 400, "refused"),
    (IllegalAction, 409, "refused"),
    (Unavailable, 503, "offline"),
    (NotSaved, 500, "not_saved"),
    (DeductionError, 400, "refused"),
)
