"""What can be known about a deal: who has one of some cards, and who has none of them."""

from collections.abc import Iterable, Mapping, Sequence

import attrs

ASIDE = -1
"""The holder of the solution's cards. Players are numbered from 0, so it comes last in a row."""


@attrs.frozen
class Fact:
    """A holder has at least one of these cards, or none of them."""

    holder: int
    cards: tuple[str, ...]
    has: bool


@attrs.frozen
class Puzzle:
    """One card of each category is set aside, the others fill the hands, and all facts hold."""

    categories: tuple[tuple[str, ...], ...]
    hand_sizes: tuple[int, ...]
    facts: tuple[Fact, ...] = ()
    weights: Mapping[str, Sequence[int]] = attrs.Factory(dict)
    """For a bot's hunches: by card and holder, how many times a deal counts in which the card
    lies there. The notebook itself has none."""

    @property
    def cards(self) -> tuple[str, ...]:
        return tuple(card for category in self.categories for card in category)


def has_one(holder: int, cards: Iterable[str]) -> Fact:
    return Fact(holder, tuple(cards), has=True)


def has_none(holder: int, cards: Iterable[str]) -> Fact:
    return Fact(holder, tuple(cards), has=False)


def has_all(holder: int, cards: Iterable[str]) -> list[Fact]:
    return [has_one(holder, [card]) for card in cards]


def not_the_solution(named: tuple[str, ...], cards: Iterable[str]) -> Fact:
    """A wrong accusation: the solution has some card that was not named."""
    return has_one(ASIDE, (card for card in cards if card not in named))


def handed_over(
    holder: int, asked_for: Iterable[str], handed: tuple[str, ...], *, just_one: bool
) -> list[Fact]:
    """What follows when a holder must hand over all its cards of some kind, or just one."""
    facts = has_all(holder, handed)
    if not (just_one and handed):
        facts.append(has_none(holder, (card for card in asked_for if card not in handed)))
    return facts
