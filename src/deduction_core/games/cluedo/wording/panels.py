"""Lays out the table as one view knows it. A part is built again only when it has changed."""

from deduction_core import Panel, Piece
from deduction_core.games.cluedo.events import Solution
from deduction_core.games.cluedo.state import Sighting, View
from deduction_core.games.cluedo.wording.sentences import NEARLY_ESCAPED
from deduction_core.games.cluedo.wording.vocabulary import Vocabulary


def lay_out(words: Vocabulary, view: View) -> tuple[Panel, ...]:
    table, hand, reuse = view.table, view.hand, words.reuse
    if not table.tiles:
        return ()
    tiles, fugitive, over = table.tiles, table.fugitive, table.result is not None
    solution = table.result.solution if table.result else hand.solution
    reshuffles = table.reshuffles_left if fugitive is None else None
    return (
        *reuse("own", _own, hand.cards, hand.detective_cards, solution, over),
        *reuse("seats", _seats, tiles, table.hand_sizes, hand.seen, fugitive, table.eliminated),
        reuse("middle", _middle, tiles, table.pile, reshuffles),
    )


def _own(
    words: Vocabulary,
    cards: tuple[str, ...],
    detective_cards: tuple[str, ...],
    solution: Solution | None,
    revealed: bool,
) -> list[Panel]:
    phrases, deck = words.phrases, words.deck
    panels = []
    if cards:
        pieces = tuple([deck.pieces[card] for card in cards])
        panels.append(Panel(phrases["panel.hand"], pieces, "hand"))
    if detective_cards:
        pieces = tuple([deck.detective_pieces[card] for card in detective_cards])
        panels.append(Panel(phrases["panel.detective_cards"], pieces, "hand"))
    if solution:
        pieces = tuple([deck.pieces[card] for card in solution])
        panels.append(Panel(phrases["panel.solution"], pieces, "middle" if revealed else "hand"))
    return panels


def _seats(
    words: Vocabulary,
    tiles: tuple[str, ...],
    sizes: tuple[int, ...],
    sightings: tuple[Sighting, ...],
    fugitive: int | None,
    eliminated: tuple[int, ...],
) -> list[Panel]:
    seen: list[list[str]] = [[] for _ in tiles]
    for sighting in sightings:
        seen[sighting.holder].append(sighting.card)
    return [
        words.reuse(seat, _seat, seat, tile, sizes[seat], seen[seat], fugitive, seat in eliminated)
        for seat, tile in enumerate(tiles)
    ]


def _seat(
    words: Vocabulary,
    seat: int,
    tile: str,
    size: int,
    seen: list[str],
    fugitive: int | None,
    out: bool,
) -> Panel:
    pieces = [words.deck.tiles[tile], Piece(words.phrase("panel.cards", count=size), "back")]
    if seen:
        pieces.append(Piece(words.phrase("panel.seen", cards=words.cards(seen))))
    if seat == fugitive:
        pieces.append(Piece(words.phrase("panel.fugitive"), tone="red"))
    if out:
        pieces.append(Piece(words.phrase("panel.eliminated"), tone="faded"))
    return Panel(words.seat(seat), tuple(pieces), "seat", seat)


def _middle(words: Vocabulary, tiles: tuple[str, ...], pile: int, reshuffles: int | None) -> Panel:
    """`reshuffles` is None in One against all, where the pile is the clock."""
    if reshuffles is None:
        clock = words.phrase("panel.clock" if pile else "panel.clock_out", count=pile)
        note = Piece(clock, tone="red" if pile <= NEARLY_ESCAPED else "plain")
    else:
        note = words.reuse("reshuffles", _reshuffles, reshuffles)
    back = Piece(words.phrase("panel.pile", count=pile), "back")
    free = [piece for city, piece in words.deck.tiles.items() if city not in tiles]
    return Panel(words.phrases["panel.middle"], (back, note, *free))


def _reshuffles(words: Vocabulary, count: int) -> Piece:
    return Piece(words.phrase("panel.reshuffles", count=count))
