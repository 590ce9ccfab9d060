"""Cluelo's sentences and labels. The phrases themselves are in phrases.toml."""

from typing import Any

from deduction_core import Choice, Panel
from deduction_core.gamekit import capitalised, in_language
from deduction_core.games.cluelo import events as ev
from deduction_core.games.cluelo.poker import category, strength
from deduction_core.games.cluelo.scenario import TEXTS
from deduction_core.games.cluelo.state import PublicState, View, awaited, to_call
from deduction_core.games.cluelo.terms import ENTRY_PRICE, HYPOTHESIS_PRICE, PLACES
from deduction_core.games.cluelo.wording.panels import lay_out
from deduction_core.games.cluelo.wording.vocabulary import Vocabulary

_OPEN_A_PARAGRAPH = (
    ev.PrologueRead,
    ev.PapersRequested,
    ev.LotsDrawn,
    ev.TokensDealt,
    ev.TurnBegan,
    ev.UpCardsDealt,
    ev.Searched,
    ev.Inspected,
    ev.Questioned,
    ev.CommissionerArrived,
    ev.GameEnded,
)
_STAKES = (ev.Joined, ev.BetPlaced, ev.Called, ev.Raised)
_NAMED_KINDS = ("suspect", "witness", "motive", "weapon", "room", "item")


class ClueloWording(Vocabulary):
    """Tells the story by the characters' names, and needs no secret but those in the event."""

    def tell(self, event: ev.AnyEvent, view: View) -> str:
        table = view.table
        if isinstance(event, ev.GameEnded):
            parts = self._parts(event, table)
            return f"{parts['ending']} {self.phrase('tell.truth', **parts)}"
        told = self.phrase(
            f"tell.{_phrase_key(event, table)}", **self._parts(event, table)
        ).rstrip()
        if isinstance(event, _STAKES) and not table.tokens[event.seat]:
            return self.phrase("tell.all_in", told=told.removesuffix("."))
        return told

    def speaker(self, seat: int, view: View) -> str:
        return self.actor(view.table, seat)

    def truth(self, view: View) -> str:
        table, result = view.table, view.table.result
        return "" if result is None else self.phrase("tell.truth", **self._parts(result, table))

    def opens_paragraph(self, event: ev.AnyEvent) -> bool:
        if isinstance(event, ev.CharacterPicked):
            return event.seat == 0
        return isinstance(event, _OPEN_A_PARAGRAPH)

    def prompt(self, view: View) -> str:
        table, coup, seat = view.table, view.table.coup, view.seat
        if seat is None or seat not in awaited(table):
            return ""
        parts: dict[str, object] = {}
        match table.phase:
            case "turn":
                parts["tokens"] = self.tokens(table.tokens[seat])
            case "join":
                parts["initiator"] = self.actor(table, table.turn)
                parts["inquiry"] = self.phrase(f"source.{coup.inquiry}")
            case "swap":
                parts["advantage"] = self.cards(view.hand.advantage)
            case "bet":
                held = category(strength(view.hand.down + coup.up[seat]))
                parts["category"] = self.phrase(f"category.{held}")
                parts.update(round=coup.round, pot=self.tokens(coup.pot))
            case "testify" if table.question is not None:
                parts["question"] = self.tell(table.question, view)
        return self.phrase(f"prompt.{table.phase}", **parts)

    def choice(self, choice: Choice[Any], view: View) -> str:
        if choice.type == "swap":
            return self.phrase(f"choice.swap_{len(choice.fields['places'][0])}")
        if choice.type == "call" and view.seat is not None:
            return self.phrase("choice.call", price=self.tokens(to_call(view.table, view.seat)))
        return self.phrase(f"choice.{choice.type}", **self._prices())

    def value(self, choice: Choice[Any], name: str, value: Any, view: View) -> str:
        table = view.table
        match choice.kinds[name], name:
            case _, "character" if description := self.description(value):
                return self.phrase("labelled", label=self.name(value), text=description)
            case "suspect", _ if value in table.characters:
                return self.actor(table, table.characters.index(value))
            case "seat", _:
                return self.actor(table, value)
            case "amount", _:
                return self.tokens(value)
            case "card", _:
                return self.joined(map(self.card, value))
            case _, "places":
                *down, up = map(self.card, view.hand.down + table.coup.up[table.turn])
                dealt = dict(zip(PLACES, (*down, self.phrase("face_up", card=up)), strict=True))
                return self.joined(dealt[place] for place in value)
            case _, "inquiry":
                return self.phrase(f"inquiry.{value}")
            case _, "topic":
                return self.phrase(f"field.{value}")
            case _:
                return capitalised(self.name(value))

    def panels(self, view: View) -> tuple[Panel, ...]:
        return lay_out(self, view)

    def _places(self, event: ev.CardsSwapped) -> str:
        places: tuple[str, ...] = event.places
        if places[:2] == PLACES[:2]:
            places = "both_down", *places[2:]
        return self.joined(self.phrase(f"tell.{each}", up=self.card(event.up)) for each in places)

    def _prices(self) -> dict[str, str]:
        return {"entry": self.tokens(ENTRY_PRICE), "hypothesis": self.tokens(HYPOTHESIS_PRICE)}

    def _parts(self, event: ev.AnyEvent, table: PublicState) -> dict[str, object]:
        """The event's fields in words, by name, and what else its phrase has gaps for."""

        def character(seat: int) -> str:
            return self.name(table.characters[seat])

        parts: dict[str, object] = {
            role: in_language(getattr(self.scenario, role), self.lang) for role in TEXTS
        }
        if isinstance(event, ev.UpCardsDealt):
            dealt = zip(map(character, event.seats), map(self.cards, event.cards), strict=True)
            each = (self.phrase("cards_for", seat=seat, cards=cards) for seat, cards in dealt)
            return {"cards": ", ".join(each)}
        if isinstance(event, ev.GameEnded):
            return self._last_words(event, table, parts)
        names = dict.fromkeys(_NAMED_KINDS, self.name)
        parts |= self.spelled(event, seat=character, card=self.card, amount=self.tokens, **names)
        return parts | self._more_parts(event, table)

    def _more_parts(self, event: ev.AnyEvent, table: PublicState) -> dict[str, str]:
        match event:
            case ev.CharacterPicked(seat, character):
                return {"player": self.seat(seat), "description": self.description(character)}
            case ev.PapersRequested():
                return {"witnesses": self.joined(map(self.name, table.witnesses))}
            case ev.PaperWritten():
                return {"paper": self.paper(event.paper)}
            case ev.SolutionHidden() | ev.AccusationFiled() | ev.DepositionWritten():
                return {"solution": self.solution(event.solution)} if event.solution else {}
            case ev.TurnBegan():
                return {"player": self.actor(table, event.seat)}
            case ev.CardsSwapped():
                return {"places": self._places(event)}
            case ev.HandShown():
                worth = self.phrase(f"category.{event.category}")
                return {"cards": self.cards(event.cards), "category": worth}
            case ev.Searched(_, item) | ev.Inspected(_, item):
                return {"description": self.description(item)}
            case ev.Testified():
                return {"answer": capitalised(self.name(event.answer))}
            case ev.ColoursSeen(clues=(clue,)):
                return {"colours": self.colour(clue)}
            case ev.ColoursSeen():
                return {"colours": ". ".join(map(self.clue, event.clues))}
            case ev.CommissionerArrived():
                return {"reason": self.phrase(f"tell.{event.reason}")}
            case _:
                return self._prices()

    def _last_words(
        self, event: ev.GameEnded, table: PublicState, people: dict[str, object]
    ) -> dict[str, object]:
        winners = self.joined(self.actor(table, seat) for seat in event.winners)
        papers = [
            self.phrase("tell.paper_revealed", seat=self.name(character), paper=self.paper(paper))
            for character, paper in zip(table.characters, event.papers, strict=True)
            if character != event.solution[0]
        ]
        motive = self.description(event.solution[1])
        return {
            "ending": self.phrase(f"tell.{event.ending}", winners=winners, **people),
            "solution": f"{self.solution(event.solution)}. {motive}".rstrip(),
            "eyewitness": self.name(event.eyewitness),
            "scapegoat": self.name(event.scapegoat),
            "papers": " ".join(papers),
        }


def _phrase_key(event: ev.AnyEvent, table: PublicState) -> str:
    match event:
        case ev.WitnessesCast(liars=()):
            return "witnesses_all_honest"
        case ev.PapersRequested() if len(table.witnesses) == 1:
            return "papers_requested_one"
        case ev.RoleDealt():
            return "guilty" if event.guilty else "innocent"
        case ev.CoupStarted():
            return f"coup_{event.inquiry}"
        case ev.Questioned():
            return f"questioned_{event.topic}"
        case ev.ColoursSeen(clues=(_,)):
            return "colour_seen"
        case ev.Accused():
            return f"accused_{event.outcome}"
        case ev.DepositionWritten(solution=()):
            return "deposition_empty"
        case _:
            return event.type
