"""What a table can choose before the game."""

from typing import Literal

import attrs

from deduction_core import BadOptions
from deduction_core.gamekit import check_names
from deduction_core.games.cluedo.deck import CATEGORIES, Deck, standard_deck

MOST_RESHUFFLES = 100


@attrs.frozen
class Options:
    """Cluedo's options."""

    variant: Literal["standard", "one_against_all"] = attrs.field(
        default="standard", metadata={"help": "in one_against_all, seat 0 is the fugitive"}
    )
    reshuffles: int = attrs.field(
        default=2, metadata={"help": "how often the discards make a new pile before the last round"}
    )
    names: tuple[str, ...] = attrs.field(default=(), metadata={"help": "one name for each seat"})
    deck: Deck = attrs.field(
        factory=standard_deck, repr=False, metadata={"help": "your own cards, as TOML"}
    )


def check_options(players: int, options: Options) -> None:
    check_names(options.names, players)
    if not 0 <= options.reshuffles <= MOST_RESHUFFLES:
        raise BadOptions(
            f"reshuffles: 0 to {MOST_RESHUFFLES} are possible, not {options.reshuffles}"
        )
    index = options.deck.index
    for what, count, needed in [
        ("cities", len(index.cities), players),
        ("identity cards", len(index.identities), players + len(CATEGORIES)),
        ("detective cards", len(index.pile), players + 1),
    ]:
        if count < needed:
            raise BadOptions(f"deck: {players} players need {needed} {what}, and it has {count}")
