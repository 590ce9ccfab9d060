"""One game in progress. A match knows every secret, so it stays with the host."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, Generic, Self, TypeAlias, TypeVar, cast, overload

import attrs

from deduction_core.data.building import fast_constructor
from deduction_core.data.errors import BadOptions, StaleStep, check_argument
from deduction_core.data.plain import Plain, exact_str
from deduction_core.data.shapes import holds_enums
from deduction_core.data.values import Action, Event
from deduction_core.engine import conduct, refusals
from deduction_core.engine.audience import Addressed, private, reaches
from deduction_core.engine.chance import derive_key, settle_seed
from deduction_core.engine.choices import Legal, normalised
from deduction_core.engine.events import Aborted, EngineEvent, Resigned, Talk
from deduction_core.engine.history import (
    MatchIdentity,
    Record,
    in_order,
    last_records,
    link_of,
)
from deduction_core.engine.position import Position, apply_record, decide, set_up
from deduction_core.engine.rules import Rules
from deduction_core.engine.seat_log import AnySeatLog, Delivery, SeatLog, check_count
from deduction_core.engine.setup import AnySetup, Setup
from deduction_core.engine.tags import Tags, checked_tags

V = TypeVar("V")
A = TypeVar("A", bound=Action)
E = TypeVar("E", bound=Event)

_delivery: Callable[[int, int, Any], Delivery[Any]] = fast_constructor(Delivery)


class Match(Generic[V, A, E]):
    """A log, and the state that it folds to. Make one with `Match.start` or `load`."""

    __slots__ = ("__weakref__", "_counted", "_identity", "_now", "_offer", "_shown", "_writer")

    def __init__(self, identity: MatchIdentity, position: Position) -> None:
        if type(identity) is not MatchIdentity:
            raise BadOptions("make a match with Match.start(game, players) or load(path)")
        self._identity = identity
        self._now = position
        self._writer: Callable[[Match[V, A, E]], None] | None = None
        # Caches: the last view and legal actions, and how many events each seat had at a record.
        self._shown: tuple[Position, int | None, V] | None = None
        self._offer: tuple[Position, int | None, Legal[A]] | None = None
        self._counted: dict[int | None, tuple[Record, int]] = {}

    @overload
    @staticmethod
    def start(
        game: Rules[Any, Any, V, A, E],
        players: int | None = None,
        seed: str | int | None = None,
        options: object = None,
        *,
        tags: Tags | None = None,
    ) -> "Match[V, A, E]": ...
    @overload
    @staticmethod
    def start(
        game: str,
        players: int | None = None,
        seed: str | int | None = None,
        options: object = None,
        *,
        tags: Tags | None = None,
    ) -> "AnyMatch": ...
    @staticmethod
    def start(
        game: Any,
        players: int | None = None,
        seed: str | int | None = None,
        options: object = None,
        *,
        tags: Tags | None = None,
    ) -> "AnyMatch":
        """Deal a game, named by its id or given as its rules. Options are a dict or its class."""
        identity = new_identity(
            Setup.of(game, players, options), settle_seed(seed), checked_tags(tags)
        )
        return Match(identity, set_up(identity))

    @staticmethod
    def suppose(
        setup: Setup[V, A, E],
        events: Iterable[Addressed[E | EngineEvent] | E],
        seed: str | int | None = None,
    ) -> "Match[V, A, E]":
        """An imagined match, whose set-up is these events. It plays on, but has no log."""
        check_argument(setup, Setup, "a Setup, such as match.setup")
        identity = attrs.evolve(new_identity(setup, settle_seed(seed)), imagined=True)
        addressed = tuple(map(_supposed, events))
        position = apply_record(setup, None, Record(None, 0, None, None, addressed))
        if not position.to_act and position.winners is None:
            raise BadOptions("the events must lead up to a decision, or to the end of the game")
        return Match(identity, position)

    @property
    def setup(self) -> Setup[V, A, E]:
        """The public facts: rules, player count, options and number of seats."""
        return self._identity.setup

    @property
    def seed(self) -> str:
        """All chance follows from this, so no player may learn it before the end."""
        return self._identity.seed

    @property
    def state(self) -> Any:
        """The referee's state, with every secret."""
        return self._now.state

    @property
    def step(self) -> int:
        """The number of actions accepted. Remarks do not count."""
        return self._now.last.step

    @property
    def to_act(self) -> tuple[int, ...]:
        """The seats that are awaited; none once the game is over."""
        return self._now.to_act

    @property
    def over(self) -> bool:
        """Whether the game has ended."""
        return self._now.winners is not None

    @property
    def winners(self) -> tuple[int, ...]:
        """Empty until the end, or if nobody won. A seat that has resigned is never among them."""
        return self._now.conduct.without_resigned(self._now.winners or ())

    @property
    def resigned(self) -> tuple[int, ...]:
        """The seats that have given up. They are still awaited, since their cards must answer."""
        return self._now.conduct.resigned

    @property
    def tags(self) -> dict[str, str]:
        """The host's notes in the header. No seat is given them."""
        return dict(self._identity.tags or {})

    @property
    def roles(self) -> tuple[str, ...]:
        """By seat, its part in the game, such as `culprit`. Empty until the end, since a role may
        be secret; also if the game was aborted, or its seats all play alike."""
        rules, state = self.setup.rules, self._now.state
        return () if rules.winners(state) is None else tuple(rules.roles(state))

    @property
    def digest(self) -> str:
        """The last link of the log's hash chain. Keep it from the players until the end."""
        return link_of(self._identity, self._now.last).hex()

    @property
    def imagined(self) -> bool:
        """Whether this is a guess at a match rather than a real one."""
        return self._identity.imagined

    def view(self, seat: int | None) -> V:
        """What a seat knows, or with None a spectator."""
        now, shown = self._now, self._shown
        if shown is None or shown[0] is not now or shown[1] is not seat:
            setup = self._identity.setup
            if seat is not None and (type(seat) is not int or seat not in now.to_act):
                setup.check_seat(seat)
            shown = self._shown = now, seat, setup.rules.view(now.state, seat)
        return shown[2]

    def legal(self, seat: int | None) -> Legal[A]:
        """What a seat may do now: a lazy sequence of actions, empty unless it is awaited."""
        now, offer = self._now, self._offer
        if offer is None or offer[0] is not now or offer[1] is not seat:
            if seat not in now.to_act:
                self.view(seat)  # It refuses a seat that is not there.
                return Legal()
            choices = self._identity.setup.rules.choices(self.view(seat))
            offer = self._offer = now, seat, Legal(choices)
        return offer[2]

    def act(
        self,
        seat: int,
        action: A | Mapping[str, Any],
        *,
        step: int | None = None,
        tags: Tags | None = None,
    ) -> tuple[E | EngineEvent, ...]:
        """Play an action, and return the events of it that this seat saw.

        `step` is the step at which it was chosen; if a newer decision has opened for the seat
        since, or the match has not come so far, it is refused with `StaleStep`. Any refusal
        leaves the match as it was.
        """
        if step is not None:
            self._check_fresh(self.setup.check_seat(seat), step)
        action = legal_action(self, seat, action)
        return self._commit(
            decide(self._identity, self._now, seat, action, checked_tags(tags)), seat
        )

    def say(
        self,
        seat: int,
        text: str,
        *,
        to: Iterable[int] | None = None,
        voice: str | None = None,
        tags: Tags | None = None,
    ) -> tuple[E | EngineEvent, ...]:
        """Talk to the table, at any time before the end. It changes neither `step` nor a deal.

        With `to` it is a whisper to these seats, and no other can tell that there was one.
        `voice` is the id of one of the seat's `Rules.voices`.
        """
        return add_engine_event(
            self, conduct.remark(self.setup, self.state, seat, text, to, voice), tags
        )

    def announce(
        self, text: str, *, to: Iterable[int] | None = None, tags: Tags | None = None
    ) -> None:
        """Speak as the host: to everyone, or to the seats in `to`."""
        add_engine_event(self, conduct.announcement(self.setup, text, to), tags)

    def resign(self, seat: int, *, tags: Tags | None = None) -> None:
        """Give up for good. The seat is still awaited, and the bot `stand_in` should play it."""
        add_engine_event(self, Resigned(seat), tags)

    def abort(self, text: str, *, winners: Iterable[int] = (), tags: Tags | None = None) -> None:
        """End the game now, for the reason given. No secret is revealed."""
        add_engine_event(
            self, Aborted(exact_str(text), conduct.seat_list(self.setup, winners)), tags
        )

    def events(self, seat: int | None, since: int = 0) -> tuple[E | EngineEvent, ...]:
        """The events that a seat saw, or with None a spectator, from number `since` on."""
        return tuple([event for _, event in self._seen(seat, since)])

    def deliveries(self, seat: int | None, since: int = 0) -> tuple[Delivery[E], ...]:
        """Like `events`, each with its number and step."""
        seen = enumerate(self._seen(seat, since), since)
        return tuple([_delivery(n, step, event) for n, (step, event) in seen])

    def seen_by(self, seat: int | None) -> SeatLog[V, A, E]:
        """The log as one seat, or with None a spectator, may have it."""
        return SeatLog(self.setup, seat, self.deliveries(seat))

    def records(self, since: int = 0) -> list[Plain]:
        """The whole log as plain data, header first, without the first `since` entries."""
        check_count("since", since)
        return last_records(self._identity, self._now.last, max(self._now.length - since, 0))

    def fork(self) -> Self:
        """An independent match that goes on from here, with the same seed and hidden cards."""
        fork = type(self)(self._identity, self._now)
        fork._counted.update(self._counted)
        return fork

    def at(self, step: int) -> Self:
        """An independent match as this one stood just before action number `step + 1`."""
        check_count("step", step)
        if step > self.step:
            raise BadOptions(f"there is no step {step}; this match has steps 0 to {self.step}")
        first, *later = in_order(self._now.last)
        position = apply_record(self.setup, None, first)
        for record in later:
            if record.step <= step:
                position = apply_record(self.setup, position, record)
        return type(self)(self._identity, position)

    def __repr__(self) -> str:
        status = f"winners {list(self.winners)}" if self.over else f"to act {list(self.to_act)}"
        kind = "imagined match" if self.imagined else "match"
        return f"<{kind} of {self.setup.rules.id}, step {self.step}, {status}>"

    def __reduce__(self) -> tuple[Any, ...]:
        # Pickle would recurse once for each record of the linked list.
        records = [attrs.evolve(record, previous=None) for record in in_order(self._now.last)]
        return _unpickle, (self._identity, records)

    def _check_fresh(self, seat: int, step: int) -> None:
        check_count("step", step)
        if step > self.step:
            raise StaleStep(f"the action was chosen at step {step}, but this is step {self.step}")
        opened = self._now.awaited_since(seat)
        if step < opened:
            raise StaleStep(
                f"the action was chosen at step {step}, but step {opened} has come since"
            )

    def _commit(self, position: Position, seat: int | None) -> tuple[E | EngineEvent, ...]:
        if self._writer is not None:
            self._writer(Match(self._identity, position))
        self._now = position
        seen: tuple[E | EngineEvent, ...] = ()
        for event, audience in position.last.events:
            if reaches(audience, seat):
                seen += (event,)
        return seen

    def _seen(self, seat: int | None, since: int) -> list[tuple[int, E | EngineEvent]]:
        """Walks back only to `since` or the last call, so that polling stays cheap."""
        check_count("since", since)
        if seat is not None:
            self._identity.setup.check_seat(seat)
        record: Record | None = self._now.last
        mark, at_mark = self._counted.get(seat, (None, 0))
        newest_first: list[tuple[int, E | EngineEvent]] = []
        total = None
        while record is not None:
            if record is mark:
                total = at_mark + len(newest_first)
            if total is not None and len(newest_first) >= total - since:
                break
            for event, audience in reversed(record.events):
                if reaches(audience, seat):
                    newest_first.append((record.step, event))
            record = record.previous
        total = len(newest_first) if total is None else total
        self._counted[seat] = self._now.last, total
        return newest_first[: max(total - since, 0)][::-1]


AnyMatch: TypeAlias = Match[Any, Any, Any]
"""A match of any game, for code that knows none."""
AnyLog: TypeAlias = AnyMatch | AnySeatLog
"""A full log or a seat's."""


def new_identity(setup: AnySetup, seed: str, tags: dict[str, str] | None = None) -> MatchIdentity:
    return MatchIdentity(setup, seed, derive_key(seed, "match"), tags=tags)


def legal_action(match: Match[Any, A, Any], seat: int, given: object) -> A:
    """The typed action for what a person or a bot gave. Raises `IllegalAction` if it is none."""
    legal = match.legal(seat)
    # Text can equal an enum's member. Read anew, it becomes the member that a replay would have.
    if isinstance(given, Action) and given in legal and not holds_enums(type(given)):
        return normalised(legal, cast(A, given))
    rules = match.setup.rules
    action: A = refusals.read_action(rules, given)
    if match.setup.check_seat(seat) not in match.to_act:
        reason = rules.objection(match.view(seat), action) if match.to_act else None
        raise refusals.not_awaited(seat, match.to_act, reason)
    return refusals.offered_action(rules, match.view(seat), legal, action)


def add_engine_event(
    match: Match[Any, Any, E], event: EngineEvent, tags: Tags | None = None
) -> tuple[E | EngineEvent, ...]:
    """Give one of the engine's own events a record, and return it if its seat sees it."""
    now, setup, speaker = match._now, match.setup, conduct.speaker_of(event)
    conduct.check_form(setup, event)
    conduct.check_moment(event, now.conduct, now.to_act)
    conduct.check_voice(setup, now.state, event)
    if isinstance(event, Talk):
        now.conduct.check_room(setup, speaker)
    record = Record(
        now.last, match.step, speaker, None, (conduct.addressed(event),), checked_tags(tags)
    )
    return match._commit(apply_record(setup, now, record), speaker)


def count_events(match: AnyMatch, seat: int | None) -> int:
    """How many events a seat has seen. It looks only at the records since the last count."""
    if seat is not None:
        match._identity.setup.check_seat(seat)
    last = match._now.last
    mark, at_mark = match._counted.get(seat, (None, 0))
    record: Record | None = last
    count = 0
    while record is not None and record is not mark:
        for _, audience in record.events:
            count += reaches(audience, seat)
        record = record.previous
    count += at_mark if record is mark else 0
    match._counted[seat] = last, count
    return count


def added_deliveries(
    before: AnyMatch, after: AnyMatch, seat: int | None
) -> tuple[Delivery[Any], ...]:
    """What a seat saw of the records that a fork of `before` has added to it."""
    count, known = count_events(before, seat), before._now.last
    added: list[Record] = []
    record: Record | None = after._now.last
    while record is not None and record is not known:
        added.append(record)
        record = record.previous
    seen: list[Delivery[Any]] = []
    for record in reversed(added):
        for event, audience in record.events:
            if reaches(audience, seat):
                seen.append(_delivery(count + len(seen), record.step, event))
    after._counted[seat] = after._now.last, count + len(seen)
    return tuple(seen)


def moved_on(match: AnyMatch, position: Position) -> AnyMatch:
    """A fork of a match, at a later position of the same history."""
    later = match.fork()
    later._now = position
    return later


def position_of(match: AnyMatch) -> tuple[MatchIdentity, Position]:
    """What a match is made of, for the library's own readers and checks."""
    return match._identity, match._now


def all_records(match: AnyMatch) -> list[Record]:
    """The typed records, for the library's own referee and checks."""
    return in_order(match._now.last)


def swap_writer(
    match: AnyMatch, writer: Callable[[AnyMatch], None] | None
) -> Callable[[AnyMatch], None] | None:
    """Set what gets the match's next state before the match takes it. Returns the former one."""
    former, match._writer = match._writer, writer
    return former


def _supposed(item: Addressed[Any] | Event) -> Addressed[Any]:
    event = item[0] if isinstance(item, tuple) else item
    if isinstance(event, EngineEvent):
        return conduct.addressed(event)
    return item if isinstance(item, tuple) else private(item)


def _unpickle(identity: MatchIdentity, records: list[Record]) -> AnyMatch:
    position = apply_record(identity.setup, None, records[0])
    for record in records[1:]:
        record.previous = position.last
        position = apply_record(identity.setup, position, record)
    return Match(identity, position)
