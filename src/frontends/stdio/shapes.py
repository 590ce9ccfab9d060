"""The forms of parameters and results. mypy holds the methods to them, and `schema` prints them.

A key that is `NotRequired` is there when `lang` was given, unless its class says otherwise.
"""

from typing import Any, Literal, NewType, NotRequired, TypedDict

Lang = Literal["en", "de", "fr"]
Count = NewType("Count", int)

# Each game has its own form of these four.
Options = NewType("Options", dict[str, Any])
Action = NewType("Action", dict[str, Any])
Event = NewType("Event", dict[str, Any])
View = NewType("View", dict[str, Any])

Record = dict[str, Any]


class Greeting(TypedDict):
    """The protocol in use, the version of deduction-core, and the ids of the installed games."""

    protocol: int
    version: str
    games: list[str]


class OptionInfo(TypedDict):
    """One option of a game. `values` are those of the form `one_of`."""

    name: str
    form: str
    default: Any
    values: list[Any]
    help: str
    label: NotRequired[str]
    labels: NotRequired[list[str]]


class GameInfo(TypedDict):
    """What a host needs to offer a game."""

    id: str
    rules: int
    players: list[int]
    bots: list[str]
    default_bot: str
    options: list[OptionInfo]
    title: NotRequired[str]


class Progress(TypedDict):
    """What every seat may know of where a match stands."""

    step: int
    to_act: list[int]
    over: bool
    winners: list[int]


class Status(Progress):
    """Where a match stands. The digest is for the host alone until the end."""

    match: str
    digest: str


class Loaded(Status):
    """The status of a loaded match, with `warnings` if its log ended in mid-record."""

    warnings: NotRequired[list[str]]


class FieldLabels(TypedDict):
    """The words for one field of a choice. `values` are in the order of the field's own."""

    label: str
    kind: str
    values: list[str]


class Choice(TypedDict):
    """An action type and the allowed values of each field. Every combination is legal."""

    type: str
    fields: dict[str, list[Any]]
    label: NotRequired[str]
    labels: NotRequired[dict[str, FieldLabels]]


class Offer(TypedDict):
    """What a seat may do now."""

    choices: list[Choice]
    prompt: NotRequired[str]


class Delivery(TypedDict):
    """An event as a seat gets it, numbered from 0 without gaps."""

    n: int
    step: int
    event: Event
    sentence: NotRequired[str]
    opens_paragraph: NotRequired[bool]


class Outcome(Progress):
    """Where the match stands after an action or remark, and what its seat saw of that."""

    events: list[Delivery]


class Deliveries(TypedDict):
    """Events of one seat. Pass `next` as `since` to get those that follow."""

    events: list[Delivery]
    next: int


class Records(TypedDict):
    """Entries of the log, with every secret. Pass `next` as `since` to get those that follow."""

    records: list[Record]
    next: int


class Piece(TypedDict):
    """One thing on the table. Its text says everything; look and tone only decorate it."""

    text: str
    look: str
    tone: str
    caption: str
    card: str | None


class Panel(TypedDict):
    """A part of the table: the viewer's own `hand`, a `seat`'s place, or the `middle`."""

    title: str
    pieces: list[Piece]
    place: str
    seat: int | None


class Sight(TypedDict):
    """What a seat knows. `names` are what the seats are called."""

    view: View
    names: NotRequired[list[str]]
    panels: NotRequired[list[Panel]]


class Advice(TypedDict):
    """A bot's move, with `warnings` if an outside program failed and this is the fallback."""

    action: Action
    warnings: NotRequired[list[str]]


class Holder(TypedDict):
    """A column of the notebook: a player, or with the id `solution` the solution."""

    id: str
    label: str


class Row(Holder):
    """A card, and for each holder the number of fitting deals in which it lies there."""

    counts: list[str]


class Section(Holder):
    """A category of cards."""

    rows: list[Row]


class Candidate(TypedDict):
    """A possible solution and its probability."""

    cards: list[str]
    label: str
    odds: float


class Notebook(TypedDict):
    """The deals that fit what a seat saw. `odds` goes by card id, then by holder id."""

    deals: str
    odds: dict[str, dict[str, float]]
    holders: list[Holder]
    sections: list[Section]
    solutions: list[Candidate]
