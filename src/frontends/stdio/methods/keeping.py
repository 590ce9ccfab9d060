"""Opening, listing, saving and closing matches."""

import os
from itertools import islice
from types import EllipsisType
from typing import cast

import deduction_core as core
from frontends.stdio.caught_warnings import caught_warnings
from frontends.stdio.faults import bad_param
from frontends.stdio.methods.method import CHANGE_ERRORS, MATCH_ERRORS, SEAT_ERRORS, method
from frontends.stdio.session import Session
from frontends.stdio.shapes import (
    START,
    Count,
    Loaded,
    Matches,
    Options,
    Record,
    Records,
    Saved,
    Seating,
    Sheet,
    Status,
    Tags,
)
from frontends.summaries import progress

_PAGE = Count(1000)


@method("unknown_game", "bad_options", "illegal_action", "io_error", "limit", "store_error")
def new(
    session: Session,
    *,
    game: str,
    players: int | None = None,
    seed: str | int | None = None,
    options: Options | None = None,
    journal: str | None = None,
    fsync: bool = False,
    bots: Seating | None = None,
    move_seconds: float | None = None,
    tags: Tags | None = None,
    whispers: bool = True,
    sheet: Sheet = "odds",
) -> Status:
    """Deal a new match. Seated bots and clocks run by themselves."""
    _check_journal(journal, fsync=fsync)
    match = core.Match.start(game, players, seed, options, tags=tags)
    id = session.hosts.add(
        match,
        journal=journal,
        fsync=fsync,
        bots=bots or {},
        move_seconds=move_seconds,
        whispers=whispers,
        sheet=sheet,
    )
    return status_of(id, match)


@method(*MATCH_ERRORS)
def status(session: Session, *, match: str) -> Status:
    """Where a match stands."""
    return status_of(match, session.hosts[match].match(match))


@method("bad_options", "limit", "store_error")
def matches(
    session: Session,
    *,
    over: bool | None = None,
    tags: Tags | None = None,
    since: Count = START,
    limit: Count = _PAGE,
) -> Matches:
    """The matches in this state that have all these tags, newest first."""
    found = list(islice(session.hosts.main().matches(over, tags), since, since + limit + 1))
    return {"matches": found[:limit], "more": len(found) > limit}


@method(*SEAT_ERRORS, "bad_options")
def records(
    session: Session, *, match: str, since: Count = START, seat: int | EllipsisType | None = ...
) -> Records:
    """The whole log, header first, with every secret. With a seat, that seat's log."""
    log = log_of(session.hosts[match].match(match), seat)
    if isinstance(log, core.Match) and since and (found := log.records(since - 1)):
        return {"records": found[1:], "next": since - 1 + len(found)}
    found = log.records()
    return {"records": found[since:], "next": len(found)}


@method(*MATCH_ERRORS, "bad_options", "limit")
def fork(session: Session, *, match: str, step: Count | None = None) -> Status:
    """Open an independent copy of a match, with the same seed and hidden cards, and no bots."""
    original = session.hosts[match].match(match)
    copy = original if step is None else original.at(step)
    return status_of(session.hosts.add(copy), copy)


@method(*CHANGE_ERRORS)
def save(
    session: Session, *, match: str, path: str, seat: int | EllipsisType | None = ...
) -> Saved:
    """Write the log, or a seat's: as JSON lines if the name ends in .jsonl, otherwise as .dlog."""
    whole = session.hosts[match].match(match)
    log, saved = log_of(whole, seat), cast(Saved, status_of(match, whole))
    if kept := core.back_up(_regular_file(path), log):
        saved["kept"] = str(kept)
    core.save(log, path)
    return saved


@method("unknown_game", "bad_options", "bad_log", "io_error", "limit", "store_error", slow=True)
def load(
    session: Session,
    *,
    path: str | None = None,
    records: list[Record] | None = None,
    verify: bool = False,
    journal: str | None = None,
    fsync: bool = False,
) -> Loaded:
    """Open a match from a file or from its records."""
    _check_journal(journal, fsync=fsync)
    with caught_warnings(core.TornLogWarning) as damage:
        if path is not None and records is None:
            match = core.load(_regular_file(path), verify=verify)
        elif records is not None and path is None:
            match = core.loads(records, verify=verify)
        else:
            raise bad_param("path", "give either path or records")
    loaded = cast(Loaded, status_of(session.hosts.add(match, journal=journal, fsync=fsync), match))
    return {**loaded, "warnings": damage} if damage else loaded


@method(*MATCH_ERRORS)
def close(session: Session, *, match: str) -> None:
    """Forget a match and its subscriptions, and release its journal. A store keeps the match."""
    host = session.hosts[match]
    session.subscriptions.remove_all(match)
    if host is session.hosts.stored:
        host.summary(match)  # It raises if there is no such match.
    else:
        session.hosts.delete(match)


@method("unknown_match", "store_error")
def delete(session: Session, *, match: str) -> None:
    """Remove a match for good, from a store too. Its subscribers are told."""
    session.hosts.delete(match)


def status_of(id: str, match: core.AnyMatch) -> Status:
    """For the host alone, since it holds the digest."""
    digest = "" if match.imagined else match.digest
    return cast(Status, {"match": id, **progress(match), "digest": digest})


def log_of(match: core.AnyMatch, seat: int | EllipsisType | None) -> core.AnyLog:
    """The whole log if no seat is given, and for None a spectator's."""
    return match if seat is ... else match.seen_by(seat)


def _check_journal(journal: str | None, *, fsync: bool) -> None:
    if fsync and journal is None:
        raise bad_param("fsync", "it applies to a journal, so give journal too")


def _regular_file(path: str) -> str:
    # A pipe or a terminal could keep every match waiting for ever.
    if os.path.exists(path) and not os.path.isfile(path):  # noqa: PTH110, PTH113 - never raise
        raise core.FileError(f"cannot use {path}: it is not a regular file")
    return path
