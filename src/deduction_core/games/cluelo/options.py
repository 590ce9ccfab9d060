"""What a table can choose before the game."""

from typing import Literal

import attrs

from deduction_core import BadOptions
from deduction_core.gamekit import check_names
from deduction_core.games.cluelo.scenario import Scenario, standard_scenario

_BOUNDS = {"liar_percent": (0, 100), "later_bet_cap": (0, 100), "max_rounds": (1, 1000)}


@attrs.frozen
class Options:
    """Cluelo's options."""

    judge: Literal["auto", "human", "storyteller"] = attrs.field(
        default="auto",
        metadata={"help": "a human Judge takes one more seat; a storyteller also reads free text"},
    )
    liar_percent: int = attrs.field(
        default=75, metadata={"help": "the chance that an ordinary Witness is a liar"}
    )
    later_bet_cap: int = attrs.field(
        default=attrs.Factory(
            lambda self: 0 if self.judge == "storyteller" else 3, takes_self=True
        ),
        metadata={
            "help": "the cap of the second and third betting round; 0 for none, "
            "which is the default with a storyteller"
        },
    )
    max_rounds: int = attrs.field(
        default=20, metadata={"help": "the commissioner arrives after this many rounds of turns"}
    )
    names: tuple[str, ...] = attrs.field(default=(), metadata={"help": "one name for each seat"})
    scenario: Scenario = attrs.field(
        factory=standard_scenario, repr=False, metadata={"help": "your own story, as TOML"}
    )


def count_seats(players: int, options: Options) -> int:
    return players + (options.judge != "auto")


def check_options(players: int, options: Options) -> None:
    # The Judge may go without a name.
    named = players if len(options.names) == players else count_seats(players, options)
    check_names(options.names, named)
    for name, (least, most) in _BOUNDS.items():
        if not least <= (value := getattr(options, name)) <= most:
            raise BadOptions(f"{name}: {least} to {most} are possible, not {value}")
    if (count := len(options.scenario.characters)) <= players:
        raise BadOptions(
            f"scenario: {players} Actors and a Witness need {players + 1} characters, "
            f"and it has {count}"
        )
