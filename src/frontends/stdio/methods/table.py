"""What the host does at a table."""

from types import EllipsisType

from frontends.stdio.methods.keeping import status_of
from frontends.stdio.methods.method import CHANGE_ERRORS, MATCH_ERRORS, SEAT_ERRORS, method
from frontends.stdio.methods.playing import plain_outcome
from frontends.stdio.session import Session
from frontends.stdio.shapes import Lang, Outcome, Sheet, Status, Tags


@method(*CHANGE_ERRORS)
def announce(
    session: Session,
    *,
    match: str,
    text: str,
    lang: Lang | None = None,
    to: tuple[int, ...] | None = None,
    request: str | None = None,
    tags: Tags | None = None,
) -> Outcome:
    """Speak as the host, to everyone or to some seats. The outcome is a spectator's."""
    host = session.hosts[match]
    outcome = host.announce(match, text, to=to, request=request, tags=tags)
    return plain_outcome(host, match, None, outcome, lang)


@method(*CHANGE_ERRORS)
def abort(
    session: Session,
    *,
    match: str,
    text: str,
    lang: Lang | None = None,
    winners: tuple[int, ...] = (),
    request: str | None = None,
    tags: Tags | None = None,
) -> Outcome:
    """End a game now, for the reason given. The outcome is a spectator's."""
    host = session.hosts[match]
    outcome = host.abort(match, text, winners=winners, request=request, tags=tags)
    return plain_outcome(host, match, None, outcome, lang)


@method(*SEAT_ERRORS, "bad_options")
def seat(session: Session, *, match: str, seat: int, bot: str | None = None) -> None:
    """Hand a seat to a bot, or without one back to its person."""
    host = session.hosts[match]
    session.hosts.check_bot(bot)
    host.seat(match, seat, bot)
    if bot is not None:
        session.hosts.run(host)


@method(*MATCH_ERRORS, "bad_options")
def configure(
    session: Session,
    *,
    match: str,
    move_seconds: float | EllipsisType | None = ...,
    whispers: bool | None = None,
    sheet: Sheet | None = None,
) -> None:
    """Change the settings that are given. Setting the clock starts it afresh."""
    host = session.hosts[match]
    host.configure(
        match,
        move_seconds=move_seconds,
        whispers=... if whispers is None else whispers,
        sheet=sheet or ...,
    )
    if move_seconds not in (None, ...):
        session.hosts.run(host)


@method(*MATCH_ERRORS, "limit")
def rematch(session: Session, *, match: str) -> Status:
    """Deal a new match with the same people and settings, each player one seat further on."""
    id = session.hosts.rematch(match)
    return status_of(id, session.hosts[id].match(id))
