"""The methods of the protocol. Their signatures and docstrings are what `schema` prints."""

import os
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import cast

import deduction_core as core
from deduction_core import bots
from frontends.stdio import labels
from frontends.stdio.faults import bad_param
from frontends.stdio.open_matches import OpenMatches
from frontends.stdio.shapes import (
    Action,
    Advice,
    Count,
    Deliveries,
    GameInfo,
    Greeting,
    Lang,
    Loaded,
    Notebook,
    Offer,
    Options,
    Outcome,
    Record,
    Records,
    Sight,
    Status,
)
from frontends.summaries import describe_game

PROTOCOL = 1

_START = Count(0)


class Server:
    """Each public method is one of the protocol, and its keywords are the parameters."""

    def __init__(self, matches: OpenMatches) -> None:
        self._matches = matches

    def hello(self, *, protocol: int = PROTOCOL) -> Greeting:
        """Check the protocol and list the installed games. Calling it is optional."""
        if protocol != PROTOCOL:
            problem = f"unknown protocol {protocol}; known: {PROTOCOL}"
            raise bad_param("protocol", problem, known=[PROTOCOL])
        games = list(core.plugin_names("games"))
        return {"protocol": PROTOCOL, "version": core.__version__, "games": games}

    def describe(self, *, game: str, lang: Lang | None = None) -> GameInfo:
        """A game's player counts, bots and options."""
        return cast(GameInfo, describe_game(game, lang))

    def new(
        self,
        *,
        game: str,
        players: int | None = None,
        seed: str | int | None = None,
        options: Options | None = None,
        journal: str | None = None,
        fsync: bool = False,
    ) -> Status:
        """Deal a new match."""
        _check_journal(journal, fsync=fsync)
        match = core.Match.start(game, players, seed, options)
        return self._matches.add(match, journal, fsync=fsync).status()

    def status(self, *, match: str) -> Status:
        """Where a match stands."""
        return self._matches[match].status()

    def legal(self, *, match: str, seat: int | None, lang: Lang | None = None) -> Offer:
        """What a seat may do now. There are no choices unless it is awaited."""
        return labels.labelled_choices(self._matches[match].match, seat, lang)

    def act(
        self,
        *,
        match: str,
        seat: int,
        action: Action,
        step: Count | None = None,
        lang: Lang | None = None,
    ) -> Outcome:
        """Play an action. If it is refused, the match is unchanged."""
        opened = self._matches[match]
        return opened.outcome(seat, opened.match.act(seat, action, step=step), lang)

    def say(self, *, match: str, seat: int, text: str, lang: Lang | None = None) -> Outcome:
        """Talk to the table, at any time before the end."""
        opened = self._matches[match]
        return opened.outcome(seat, opened.match.say(seat, text), lang)

    def view(self, *, match: str, seat: int | None, lang: Lang | None = None) -> Sight:
        """What a seat knows."""
        return labels.labelled_view(self._matches[match].match, seat, lang)

    def events(
        self, *, match: str, seat: int | None, since: Count = _START, lang: Lang | None = None
    ) -> Deliveries:
        """The events that a seat saw."""
        opened = self._matches[match]
        return {"events": opened.deliveries(seat, since, lang), "next": opened.count_events(seat)}

    def records(self, *, match: str, since: Count = _START) -> Records:
        """The whole log, header first. It holds every secret."""
        read = self._matches[match].match.records
        found = read(since)
        past_the_end = not found and not read(since - 1)
        return {"records": found, "next": len(read()) if past_the_end else since + len(found)}

    def notebook(self, *, match: str, seat: int | None, lang: Lang = "en") -> Notebook | None:
        """A seat's exact deductions. Null if the game keeps no notebook or has not dealt yet."""
        from deduction_core.notebook import notebook  # Late, to keep the start quick.

        sheet = notebook(self._matches[match].match.seen_by(seat), lang)
        return None if sheet is None else cast(Notebook, sheet.to_plain())

    def advise(self, *, match: str, seat: int, bot: str | None = None) -> Advice:
        """The move that a bot would make with this seat's knowledge. It is not played."""
        with _collected_warnings(bots.BotFaultWarning) as faults:
            action = core.to_plain(bots.advise(self._matches[match].match, seat, bot))
        return {"action": action, "warnings": faults} if faults else {"action": action}

    def fork(self, *, match: str, step: Count | None = None) -> Status:
        """Open an independent copy of a match, with the same seed and hidden cards."""
        original = self._matches[match].match
        return self._matches.add(original.fork() if step is None else original.at(step)).status()

    def save(self, *, match: str, path: str) -> Status:
        """Write the log: as JSON lines if the name ends in .jsonl, otherwise as .dlog."""
        opened = self._matches[match]
        core.save(opened.match, _regular_file(path))
        return opened.status()

    def load(
        self,
        *,
        path: str | None = None,
        records: list[Record] | None = None,
        verify: bool = False,
        journal: str | None = None,
        fsync: bool = False,
    ) -> Loaded:
        """Open a match from a file or from its records."""
        _check_journal(journal, fsync=fsync)
        with _collected_warnings(core.TornLogWarning) as damage:
            if path is not None and records is None:
                match = core.load(_regular_file(path), verify=verify)
            elif records is not None and path is None:
                match = core.loads(records, verify=verify)
            else:
                raise bad_param("path", "give either path or records")
        loaded = cast(Loaded, self._matches.add(match, journal, fsync=fsync).status())
        return {**loaded, "warnings": damage} if damage else loaded

    def close(self, *, match: str) -> None:
        """Forget a match, and release its journal."""
        self._matches.remove(match)


METHODS: dict[str, Callable[..., object]] = {
    name: method for name, method in vars(Server).items() if not name.startswith("_")
}


def _check_journal(journal: str | None, *, fsync: bool) -> None:
    if fsync and journal is None:
        raise bad_param("fsync", "it applies to a journal, so give journal too")


def _regular_file(path: str) -> str:
    # A pipe or a terminal could keep every match waiting for ever.
    if os.path.exists(path) and not os.path.isfile(path):  # noqa: PTH110, PTH113 - never raise
        raise core.FileError(f"cannot use {path}: it is not a regular file")
    return path


@contextmanager
def _collected_warnings(category: type[Warning]) -> Iterator[list[str]]:
    """The texts of the warnings of this category, once the block has ended."""
    texts: list[str] = []
    with warnings.catch_warnings(record=True, action="always", category=category) as caught:
        yield texts
    texts += [str(item.message) for item in caught if item.category is category]
