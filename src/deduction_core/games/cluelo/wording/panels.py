"""Lays out the table as one view knows it."""

from collections.abc import Iterable, Iterator
from typing import Literal

from deduction_core import Panel, Piece
from deduction_core.gamekit import capitalised
from deduction_core.games.cluelo.state import Hand, PublicState, Secrets, View
from deduction_core.games.cluelo.terms import PLACES, SOLUTION_PARTS, TOPICS, Paper
from deduction_core.games.cluelo.wording.vocabulary import Vocabulary

_DOWN_CARDS = len(PLACES) - 1


def lay_out(words: Vocabulary, view: View) -> tuple[Panel, ...]:
    def titled(place: Literal["hand", "middle"], **pieces: Iterable[Piece]) -> Iterator[Panel]:
        for key, each in pieces.items():
            yield Panel(words.phrase(f"panel.{key}"), tuple(each), place)

    table, hand, secrets, result = view.table, view.hand, view.secrets, view.table.result
    panels = [
        *titled(
            "hand",
            role=_role(words, hand),
            paper=_items(words, TOPICS, hand.paper),
            down=_cards(words, hand.down),
            advantage=_cards(words, hand.advantage),
            clues=_clues(words, hand),
            filed=_items(words, SOLUTION_PARTS, hand.filed),
        ),
        *(
            Panel(words.actor(table, seat), tuple(_place(words, table, seat)), "seat", seat)
            for seat in range(table.players)
        ),
    ]
    if result is not None:
        truth = _items(words, SOLUTION_PARTS, result.solution)
        truth += _people(words, eyewitness=result.eyewitness, scapegoat=result.scapegoat)
        panels += titled("middle", solution=truth, papers=_papers(words, table, result.papers))
    elif secrets is not None:
        papers = _papers(words, table, secrets.papers)
        panels += titled("hand", secrets=_secrets(words, secrets), papers=papers)
    cast = "witnesses" if len(table.characters) == table.players else "characters"
    panels += titled("middle", middle=_middle(words, table), **{cast: _witnesses(words, table)})
    return tuple(panel for panel in panels if panel.pieces or panel.place == "seat")


def _cards(words: Vocabulary, cards: Iterable[str]) -> list[Piece]:
    return [
        Piece(
            words.card(card), "card", "red" if card[1] in "dh" else "black", words.card_name(card)
        )
        for card in cards
    ]


def _items(words: Vocabulary, parts: Iterable[str], items: Iterable[str]) -> list[Piece]:
    return [
        Piece(capitalised(words.name(item)), "tile", "gold", words.phrase(f"field.{part}"))
        for part, item in zip(parts, items, strict=False)
    ]


def _people(words: Vocabulary, **by_role: str | None) -> list[Piece]:
    return [
        Piece(words.phrase(f"panel.{role}", name=words.name(character)))
        for role, character in by_role.items()
        if character is not None
    ]


def _notes(words: Vocabulary, **holds: bool) -> list[Piece]:
    return [Piece(words.phrase(f"panel.{key}")) for key, true in holds.items() if true]


def _role(words: Vocabulary, hand: Hand) -> Iterator[Piece]:
    if hand.guilty:
        yield Piece(words.phrase("panel.guilty"), "tile", "red")
        yield from _notes(words, cleaned=hand.cleaned, threatened=hand.scapegoat is not None)
        yield from _people(words, scapegoat=hand.scapegoat)
    elif hand.guilty is not None:
        yield Piece(words.phrase("panel.innocent"), "tile", "green")


def _clues(words: Vocabulary, hand: Hand) -> Iterator[Piece]:
    for clue in hand.clues:
        yield Piece(words.clue(clue), "note", clue.colour, words.phrase(f"source.{clue.source}"))


def _secrets(words: Vocabulary, secrets: Secrets) -> Iterator[Piece]:
    yield from _items(words, SOLUTION_PARTS, secrets.solution)
    yield from _people(words, eyewitness=secrets.eyewitness, scapegoat=secrets.scapegoat)
    if secrets.liars:
        yield Piece(words.phrase("panel.liars", name=", ".join(map(words.name, secrets.liars))))
    yield from _notes(words, cleaned=secrets.cleaned, threatened=secrets.threatened)


def _papers(words: Vocabulary, table: PublicState, papers: Iterable[Paper]) -> Iterator[Piece]:
    for character, paper in zip(table.characters, papers, strict=False):
        if paper:
            text = ", ".join(map(words.name, paper))
            yield Piece(words.phrase("labelled", label=words.name(character), text=text))


def _place(words: Vocabulary, table: PublicState, seat: int) -> Iterator[Piece]:
    if not table.tokens:
        return
    coup = table.coup
    yield Piece(words.tokens(table.tokens[seat]), "tokens")
    if seat in coup.contenders and coup.up[seat]:
        if coup.pot:
            yield from [Piece("?", "back", caption=words.phrase("panel.hidden"))] * _DOWN_CARDS
        yield from _cards(words, coup.up[seat])
    elif seat in coup.entrants and coup.up[seat]:
        # A folded hand's open cards are still worth knowing, since they cannot be dealt again.
        folded = words.phrase("panel.folded")
        yield Piece(
            words.phrase("labelled", label=folded, text=words.cards(coup.up[seat])), tone="faded"
        )
    if coup.pot and coup.bets[seat]:
        yield Piece(words.phrase("panel.bet", count=coup.bets[seat]), "tokens", "gold")
    yield from _notes(
        words,
        all_in=coup.pot > 0 and seat in coup.contenders and not table.tokens[seat],
        investigator=seat in coup.finders[:1],
        opportunist=seat in coup.finders[1:],
        out=seat in table.out,
    )


def _middle(words: Vocabulary, table: PublicState) -> Iterator[Piece]:
    if table.round:
        yield Piece(words.phrase("panel.round", count=table.round, most=table.options.max_rounds))
    if inquiry := table.coup.inquiry:
        yield Piece(words.phrase("panel.coup", name=words.phrase(f"source.{inquiry}")))
    if table.coup.pot:
        yield Piece(words.phrase("panel.pot", count=table.coup.pot), "tokens", "gold")


def _witnesses(words: Vocabulary, table: PublicState) -> Iterator[Piece]:
    for character in words.scenario.characters:
        if character.id in table.witnesses:
            caption = words.card_name(character.card) if character.card else ""
            yield Piece(words.name(character.id), "tile", "blue", caption)
