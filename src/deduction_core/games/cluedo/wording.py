"""Cluedo's sentences, labels and table layout. The phrases themselves are in wording.toml."""

from pathlib import Path
from typing import Any, Literal

from deduction_core import Choice, Panel, Piece
from deduction_core.gamekit import PhraseBook, capitalised, in_language
from deduction_core.games.cluedo import events as ev
from deduction_core.games.cluedo.deck import CATEGORIES
from deduction_core.games.cluedo.options import Options
from deduction_core.games.cluedo.state import PublicState, View

_TONES: tuple[Literal["red", "blue", "green"], ...] = ("red", "blue", "green")
_OPEN_A_PARAGRAPH = (ev.TableSet, ev.TurnBegan, ev.Reshuffled, ev.LastRoundBegan, ev.GameEnded)


class CluedoWording(PhraseBook[View, ev.AnyEvent]):
    path = Path(__file__).with_name("wording.toml")

    def __init__(self, options: Options, lang: str) -> None:
        super().__init__(lang, options.names)
        self._index = options.deck.index
        self._cards = {card.id: card for card in options.deck.identity_cards}
        self._features = {feature.id: feature.name for feature in options.deck.features}

    def card(self, card: str) -> str:
        """The name of an identity card, as it stands in a sentence."""
        return self._cards[card].called(self.lang)

    def feature(self, feature: str) -> str:
        if feature in CATEGORIES and feature not in self._features:
            return self.phrase(f"category.{feature}")
        return in_language(self._features.get(feature, ""), self.lang).strip() or feature

    def detective_card(self, card: str) -> str:
        detective = self._index.detective[card]
        return self.phrase(f"kind.{detective.kind}", feature=self.feature(detective.feature or ""))

    def tell(self, event: ev.AnyEvent, view: View) -> str:
        return self.phrase(f"tell.{_phrase_key(event, view.table)}", **self._parts(event))

    def truth(self, view: View) -> str:
        result = view.table.result
        return "" if result is None else self.phrase("tell.truth", **self._parts(result))

    def opens_paragraph(self, event: ev.AnyEvent) -> bool:
        return isinstance(event, _OPEN_A_PARAGRAPH)

    def prompt(self, view: View) -> str:
        table, tip = view.table, view.hand.tip
        if view.seat not in table.waiting[:1]:
            return ""
        return self.phrase(
            f"prompt.{table.phase}",
            seat=self.seat(table.turn),
            cards=", ".join(map(self.card, table.asked_for)),
            card=self.detective_card(tip) if tip else "",
        )

    def choice(self, choice: Choice[Any], view: View) -> str:
        first = {name: values[0] for name, values in choice.fields.items()}
        if choice.type == "show" or "card" not in first:
            return self.phrase(f"choice.{choice.type}")
        label = self.detective_card(first["card"])
        if self._index.detective[first["card"]].kind == "suggestion_or_travel":
            label = self.phrase(f"choice.{choice.type}", city=self.card(first["city"]))
        # A user's deck may have two cards that do the same.
        held = view.hand.detective_cards
        alike = len(set(held)) > len(set(map(self.detective_card, held)))
        kinds = [self._index.detective[card].kind for card in set(held)]
        twins = alike or kinds == ["suggestion_or_travel"] * 2
        return f"{label} ({first['card']})" if twins else label

    def value(self, choice: Choice[Any], name: str, value: Any, view: View) -> str:
        if name == "target":
            return self.seat(value)
        if name == "cards":
            return capitalised(self.joined(map(self.card, value)))
        if name == "card" and choice.type != "show":
            return self.detective_card(value)
        return capitalised(self.card(value))

    def panels(self, view: View) -> tuple[Panel, ...]:
        table, hand = view.table, view.hand
        if not table.tiles:
            return ()
        own = {
            "hand": tuple(map(self._identity_piece, hand.cards)),
            "detective_cards": tuple(
                Piece(self.detective_card(card), "card", "gold") for card in hand.detective_cards
            ),
        }
        solution = table.result.solution if table.result else hand.solution or ()
        revealed = Panel(
            self.phrase("panel.solution"),
            tuple(map(self._identity_piece, solution)),
            "middle" if table.result else "hand",
        )
        panels = [
            *(Panel(self.phrase(f"panel.{key}"), pieces, "hand") for key, pieces in own.items()),
            revealed,
            *(self._seat_panel(view, seat) for seat in range(table.players)),
            self._middle_panel(table),
        ]
        return tuple(panel for panel in panels if panel.pieces)

    def _identity_piece(self, card: str) -> Piece:
        tone = next(
            t for t, cards in zip(_TONES, self._index.categories, strict=True) if card in cards
        )
        features = ", ".join(map(self.feature, self._cards[card].features))
        return Piece(capitalised(self.card(card)), "card", tone, features)

    def _seat_panel(self, view: View, seat: int) -> Panel:
        table = view.table
        pieces = [
            Piece(self.card(table.tiles[seat]), "tile"),
            Piece(self.phrase("panel.cards", count=table.hand_sizes[seat]), "back"),
        ]
        if seen := [self.card(item.card) for item in view.hand.seen if item.holder == seat]:
            pieces.append(Piece(self.phrase("panel.seen", cards=", ".join(seen))))
        if seat == table.fugitive:
            pieces.append(Piece(self.phrase("panel.fugitive"), tone="red"))
        if seat in table.eliminated:
            pieces.append(Piece(self.phrase("panel.eliminated"), tone="faded"))
        return Panel(self.seat(seat), tuple(pieces), "seat", seat)

    def _middle_panel(self, table: PublicState) -> Panel:
        free = (city for city in self._index.cities if city not in table.tiles)
        pieces = [Piece(self.phrase("panel.pile", count=table.pile), "back")]
        pieces += [Piece(self.card(city), "tile") for city in free]
        if table.fugitive is None:
            pieces.append(Piece(self.phrase("panel.reshuffles", count=table.reshuffles_left)))
        return Panel(self.phrase("panel.middle"), tuple(pieces))

    def _parts(self, event: ev.AnyEvent) -> dict[str, object]:
        """The event's fields in words, by name."""
        parts = self.spelled(event, card=self.card, detective_card=self.detective_card)
        match event:
            case ev.LeadFollowed():
                parts["feature"] = self.feature(event.feature)
            case ev.TableSet():
                places = enumerate(zip(event.hand_sizes, event.tiles, strict=True))
                parts["places"] = ", ".join(
                    self.phrase("place", seat=self.seat(seat), count=size, city=self.card(city))
                    for seat, (size, city) in places
                )
            case (
                ev.SolutionHidden(cards) | ev.SolutionSeen(_, cards) | ev.GameEnded(solution=cards)
            ):
                parts.update(zip(CATEGORIES, map(self.card, cards), strict=True))
        return parts


def _phrase_key(event: ev.AnyEvent, table: PublicState) -> str:
    match event:
        case ev.HandDealt(detective_cards=()):
            return "hand_dealt_to_fugitive"
        case ev.TileSwapped(holder=None):
            return "tile_taken"
        case ev.GroupSearched():
            return f"group_searched_{event.side}"
        case ev.Accused():
            return "accused_rightly" if event.correct else "accused_wrongly"
        case ev.GameEnded():
            return f"{event.ending}{'' if table.fugitive is None else '_with_fugitive'}"
        case _:
            return event.type
