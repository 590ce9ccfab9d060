"""What can be known about a deal: who has one of some cards, and who has none of them."""

from collections.abc import Iterable, Mapping, Sequence

import attrs

ASIDE = -1
"""The holder of the solution's cards. Players are numbered from 0, so it comes last in a row."""


@attrs.frozen
class Fact:
    """A holder has at least one of these cards or, if `has` is false, none of them."""

    holder: int
    cards: tuple[str, ...]
    has: bool


@attrs.frozen
class Puzzle:
    """What one seat knows of a deal, for `Deals` to count.

    A deal fits if one card of each category is set aside, the others fill hands of these sizes
    (by seat), and all the facts hold.
    """

    categories: tuple[tuple[str, ...], ...]
    hand_sizes: tuple[int, ...]
    facts: tuple[Fact, ...] = ()
    weights: Mapping[str, Sequence[int]] = attrs.Factory(dict)
    """For a bot's hunches: by card and holder, how many times a deal counts in which the card
    lies there. The notebook itself has none."""

    @property
    def cards(self) -> tuple[str, ...]:
        """All the cards, category by category."""
        return tuple(card for category in self.categories for card in category)


def has_one(holder: int, cards: Iterable[str]) -> Fact:
    """The fact that a seat, or `ASIDE`, holds at least one of these cards."""
    return Fact(holder, tuple(cards), has=True)


def has_none(holder: int, cards: Iterable[str]) -> Fact:
    """The fact that a seat, or `ASIDE`, holds none of these cards."""
    return Fact(holder, tuple(cards), has=False)


def has_all(holder: int, cards: Iterable[str]) -> list[Fact]:
    """The facts that a seat, or `ASIDE`, holds each of these cards. It may hold others too."""
    return [has_one(holder, [card]) for card in cards]


def not_the_solution(named: tuple[str, ...], cards: Iterable[str]) -> Fact:
    """The fact that follows from a wrong accusation: the solution has a card that was not named.

    `cards` are all the cards of the puzzle.
    """
    return has_one(ASIDE, (card for card in cards if card not in named))


def handed_over(
    holder: int, asked_for: Iterable[str], handed: tuple[str, ...], *, just_one: bool
) -> list[Fact]:
    """The facts that follow when a holder must hand over its cards among those asked for.

    It holds the cards handed over. It holds no other that was asked for, unless it had to give
    `just_one` and did.
    """
    facts = has_all(holder, handed)
    if not (just_one and handed):
        facts.append(has_none(holder, (card for card in asked_for if card not in handed)))
    return facts
