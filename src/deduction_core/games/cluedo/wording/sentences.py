"""Tells Cluedo's events.

An event's phrase is `tell.KEY`. If the reader is the seat in one of its fields, it is
`you.FIELD.KEY` instead, where there is such a phrase.
"""

from collections.abc import Iterable
from typing import get_args

import attrs

from deduction_core.games.cluedo import events as ev
from deduction_core.games.cluedo.deck import CATEGORIES
from deduction_core.games.cluedo.state import PublicState, View
from deduction_core.games.cluedo.wording.vocabulary import Vocabulary

NEARLY_ESCAPED = 5
"""From this size of the pile on, One against all counts down aloud."""

_MAY_MATTER = {
    ev.FugitiveNamed,
    ev.TurnBegan,
    ev.Passed,
    ev.CardShown,
    ev.CardSeen,
    ev.CardsHanded,
    ev.LastRoundBegan,
    ev.Accused,
    ev.GameEnded,
}
_SEAT_FIELDS = {
    event: [
        name
        for name in attrs.fields_dict(event)
        if name in ("seat", "to", "target", "holder", "accuser")
    ]
    for event in get_args(ev.AnyEvent)
}


def tell(words: Vocabulary, event: ev.AnyEvent, table: PublicState) -> str:
    key, parts = _key_and_parts(words, event, table)
    phrase = words.phrases[f"tell.{key}"]
    for field in _SEAT_FIELDS[type(event)]:
        if (seat := getattr(event, field)) is not None:
            parts[field] = words.seat(seat)
            if seat == words.reader:
                phrase = words.phrases.get(f"you.{field}.{key}", phrase)
    return phrase.format_map(parts)


def truth(words: Vocabulary, solution: ev.Solution) -> str:
    return words.phrase("tell.truth", **_named(words, solution))


def must_notice(words: Vocabulary, event: ev.AnyEvent, view: View) -> bool:
    table = view.table
    if type(event) not in _MAY_MATTER:
        return False
    match event:
        case ev.TurnBegan():
            return table.fugitive is not None and not table.pile
        case ev.Passed():
            return view.seat == table.turn and _is_unrefuted(words, table)
        case ev.CardShown() | ev.CardsHanded():
            return event.to == view.seat
        case ev.Accused():
            return event.seat == view.seat and not event.correct
        case _:
            return True


def _is_unrefuted(words: Vocabulary, table: PublicState) -> bool:
    """After a pass: whether it was the last one, and to a suggestion rather than a hot lead."""
    return table.phase == "accuse_or_end" and table.asked_for not in words.index.having.values()


def _named(words: Vocabulary, cards: Iterable[str]) -> dict[str, object]:
    return dict(zip(CATEGORIES, map(words.card, cards), strict=True))


def _key_and_parts(
    words: Vocabulary, event: ev.AnyEvent, table: PublicState
) -> tuple[str, dict[str, object]]:
    """Which phrase tells the event, and what goes in its gaps, apart from the seats."""
    deck = words.deck
    # The commonest events come first.
    match event:
        case ev.TurnBegan() if table.fugitive is not None and table.pile <= NEARLY_ESCAPED:
            return "turn_began_late" if table.pile else "turn_began_last", {"pile": table.pile}
        case ev.Passed() if _is_unrefuted(words, table):
            return "unrefuted", {}
        case ev.TurnBegan() | ev.TurnEnded() | ev.Passed() | ev.Refuted():
            return event.type, {}
        case ev.CardPlayed() | ev.CardDrawn() | ev.TipRead() | ev.RewardDiscarded():
            return event.type, {"card": deck.detective[event.card]}
        case ev.CardShown() | ev.CardSeen():
            return event.type, {"card": deck.titles[event.card]}
        case ev.Suggested():
            return event.type, _named(words, (event.suspect, event.vehicle, event.city))
        case ev.TileSwapped():
            key = "tile_taken" if event.holder is None else event.type
            return key, {"taken": deck.names[event.taken], "given": deck.names[event.given]}
        case ev.LeadFollowed():
            return event.type, {"feature": deck.feature(event.feature)}
        case ev.GroupSearched():
            return f"group_searched_{event.side}", {}
        case ev.CardsHanded():
            key = event.type if event.cards else "nothing_handed"
            return key, {"cards": words.joined(deck.titles[card] for card in event.cards)}
        case ev.Accused():
            key = "accused_rightly" if event.correct else "accused_wrongly"
            return key, _named(words, (event.suspect, event.vehicle, event.city))
        case ev.Reshuffled():
            return event.type, {"pile": words.card_count(event.pile)}
        case ev.TableSet():
            return event.type, {"places": _places(words, event), "pile": event.pile}
        case ev.HandDealt():
            return event.type if event.detective_cards else "hand_dealt_to_fugitive", {
                "cards": words.joined(deck.titles[card] for card in event.cards),
                "detective_cards": words.joined(
                    map(deck.detective.__getitem__, event.detective_cards)
                ),
            }
        case ev.SolutionHidden() | ev.SolutionSeen():
            return event.type, _named(words, event.cards)
        case ev.GameEnded():
            winners = words.joined(
                words.phrase("you.winner") if seat == words.reader else words.seat(seat)
                for seat in event.winners
            )
            key = f"{event.ending}{'' if table.fugitive is None else '_with_fugitive'}"
            return key, {"winners": winners, "truth": truth(words, event.solution)}
        case _:
            return event.type, {}


def _places(words: Vocabulary, event: ev.TableSet) -> str:
    return " ".join(
        words.phrase(
            "you.place" if seat == words.reader else "tell.place",
            seat=words.seat(seat),
            cards=words.card_count(size),
            city=words.card(city),
        )
        for seat, (size, city) in enumerate(zip(event.hand_sizes, event.tiles, strict=True))
    )
