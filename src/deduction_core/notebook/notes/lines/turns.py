"""Reads the line of a turn.

Punctuation is optional and names may be shortened or have several words, so a line can be divided
into names in more than one way. Every way is tried, and the line is taken only if one is left.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import islice
from typing import TypeVar

from deduction_core.data.errors import Mismatch, listing, quote
from deduction_core.notebook.notes import form
from deduction_core.notebook.notes.directory import Directory, folded
from deduction_core.notebook.notes.edition import Edition
from deduction_core.notebook.notes.lines.spelling import Turn, spell_cards, spell_turn
from deduction_core.notebook.notes.lines.words import (
    ACCUSES,
    ASKS,
    GIVES,
    HAS,
    LACKS,
    NOBODY,
    SHOWS,
    Word,
)
from deduction_core.notebook.notes.seating import Seating

_LONGEST_NAME = 8
"""In words. A longer name needs quotation marks."""
_MOST_READINGS = 200

T = TypeVar("T")
_Cards = tuple[str, ...]
_Answers = tuple[tuple[str, str], ...]
"""Each player who showed a card, with that card or `UNSEEN`."""


class LineReader:
    """Reads the words of one line. Each private method goes on from the word with the index `at`,
    and yields all that can be read there."""

    def __init__(self, words: Sequence[Word], edition: Edition, seating: Seating) -> None:
        self._words, self._edition, self._seating = words, edition, seating
        self._fault, self._fault_rank = "", (-1, False)
        self._unclear_card: str | None = None

    def turn(self) -> Turn:
        readings = self._some(self._turns())
        best = max(map(self._rank, readings))
        if best < 0 and self._unclear_card:
            # In "ann plum rope b cy", the "b" was meant as a room and must not pass for Bob.
            raise Mismatch(self._edition.cards.refusal(self._unclear_card))
        spelled = {
            spell_turn(turn, self._edition): turn for turn in readings if self._rank(turn) == best
        }
        return _only(spelled)

    def cards(self) -> _Cards:
        readings = self._some(self._card_lists(0))
        return _only({spell_cards(cards, self._edition): cards for cards in readings})

    def question(self) -> tuple[str, _Cards]:
        """The asker and the cards of a suggestion that has not been answered yet."""
        readings = self._some(
            (asker, cards)
            for asker, at in self._people(0, self._seating.players)
            for cards, end in self._questions(self._after(at, ASKS))
            if self._ends_after(cards, end, self._edition.question_size)
        )
        most = max(len(cards) for _, cards in readings)
        return _only(
            {
                f"{asker} {ASKS} {spell_cards(cards, self._edition)}": (asker, cards)
                for asker, cards in readings
                if len(cards) == most
            }
        )

    def _some(self, readings: Iterable[T]) -> list[T]:
        found = list(islice(readings, _MOST_READINGS))
        if len(found) == _MOST_READINGS:
            raise Mismatch("this can be read in too many ways; type more of it, with commas")
        if not found:
            raise Mismatch(self._fault)
        return found

    def _rank(self, turn: Turn) -> int:
        """A suggestion that keeps the rules is preferred to any other reading, and one that does
        not is the last resort."""
        match turn[0]:
            case form.Suggestion(by=asker, cards=cards, refuted_by=refuters):
                showing = form.as_tuple(refuters)
                if asker in showing or (len(showing) > 1 and not self._edition.all_refute):
                    return -2
                return 1 if len(cards) == self._edition.question_size else -1
            case form.WrongAccusation(cards=cards):
                return len(cards)
            case _:
                return 0

    def _turns(self) -> Iterator[Turn]:
        for player, at in self._people(0, self._seating.players):
            if self._keyword(at) == ACCUSES:
                for cards, end in self._questions(at + 1):
                    if self._ends_after(cards, end, len(self._edition.categories)):
                        yield (form.WrongAccusation(cards, player),)
            elif self._keyword(at) == GIVES:
                yield from self._tips(player, at + 1)
            elif self._keyword(at) not in (HAS, LACKS):
                yield from self._asked(player, self._after(at, ASKS))
        for holder, at in self._people(0, self._seating.holders):
            if (verb := self._keyword(at)) in (HAS, LACKS):
                for cards in self._card_lists(at + 1):
                    yield tuple(form.Known(holder, card, verb == HAS) for card in cards)

    def _asked(self, asker: str, start: int) -> Iterator[Turn]:
        for cards, at in self._questions(start):
            furthest = self._fault_rank
            for answers in self._answers(at, cards):
                showing, shown = _unzip(answers)
                yield (form.Suggestion(asker, cards, (), showing, shown),)
            # In "ann plum rope c cy", the fault is the unclear room, and not that "c" is Cy too.
            is_short = len(cards) < self._edition.question_size
            if is_short and self._fault_rank > furthest and (unclear := self._unclear(at)):
                self._fault = self._edition.cards.refusal(unclear)
        # Only the card game has hot leads. Elsewhere "s" must not be read as all the suspects.
        if self._edition.deck.features:
            for feature, at in self._names(start, self._edition.features):
                for answers in self._answers(at, self._edition.having(feature)):
                    yield (form.HotLead(feature, (), *_unzip(answers), by=asker),)

    def _tips(self, target: str, start: int) -> Iterator[Turn]:
        for feature, at in self._names(start, self._edition.features):
            for cards in [()] if self._is_nobody(at) else self._card_lists(at):
                yield (form.SecretTip(target, feature, cards),)

    def _questions(self, start: int, named: _Cards = ()) -> Iterator[tuple[_Cards, int]]:
        if expected := self._edition.missing(named):
            category_of, labels = self._edition.category_of, self._edition.cards.labels
            self._unclear_card = self._unclear_card or self._unclear(start)
            for card, at in self._names(start, self._edition.cards, expected):
                if same := [other for other in named if category_of[other] == category_of[card]]:
                    both = listing(labels[one] for one in (*same, card))
                    self._fail(start, f"name one card of each category, not both of {both}")
                else:
                    yield from self._questions(at, (*named, card))
        if named:
            yield named, start

    def _answers(self, start: int, asked_for: _Cards, given: _Answers = ()) -> Iterator[_Answers]:
        if start == len(self._words) and given:
            yield given
        elif start == len(self._words):
            self._fail(start, f"say who showed a card, or end with '-' or {NOBODY!r}")
        elif not given and self._keyword(start) == NOBODY:
            if self._ends(start + 1):
                yield ()
        else:
            showing, shown = _unzip(given)
            for player, at in self._people(start, self._seating.players):
                if player in showing:
                    self._fail(start, f"{quote(player)} is named twice")
                    continue
                for card, end in self._shown(self._after(at, SHOWS), asked_for):
                    if card not in shown:
                        yield from self._answers(end, asked_for, (*given, (player, card)))
                yield from self._answers(at, asked_for, (*given, (player, form.UNSEEN)))
                if self._keyword(at) == SHOWS and at + 1 == len(self._words):
                    yield (*given, (player, form.UNSEEN))

    def _shown(self, start: int, asked_for: _Cards) -> Iterator[tuple[str, int]]:
        # After a comma comes the next player, who may well be called after a suspect.
        if start == len(self._words) or self._starts_answer(start):
            return
        labels = self._edition.cards.labels
        for card, at in self._names(start, self._edition.cards, asked_for):
            if card in asked_for:
                yield card, at
            else:
                among = listing(labels[one] for one in asked_for)
                self._fail(start, f"{quote(labels[card])} is not among those asked for: {among}")

    def _card_lists(self, start: int, named: _Cards = ()) -> Iterator[_Cards]:
        if named and start == len(self._words):
            yield named
            return
        for card, at in self._names(start, self._edition.cards, self._edition.missing(())):
            if card in named:
                self._fail(start, f"{quote(self._edition.cards.labels[card])} is named twice")
            else:
                yield from self._card_lists(at, (*named, card))

    def _people(self, at: int, directory: Directory) -> Iterator[tuple[str, int]]:
        me, word = self._seating.me, self._words[at].text if at < len(self._words) else ""
        if me is not None and folded(word) == "me" and not directory.is_whole(word):
            return iter([(self._seating.name(me), at + 1)])
        return self._names(at, directory)

    def _names(
        self, at: int, directory: Directory, expected: Collection[str] = ()
    ) -> Iterator[tuple[str, int]]:
        spans = list(self._spans(at))
        # The words of a whole name, such as "grand salon", are not taken apart.
        whole = [span for span in spans[1:] if directory.is_whole(span[0])]
        found = [(directory.matches(text), end) for text, end in whole[-1:] or spans]
        clear = [(ids[0], end) for ids, end in found if len(ids) == 1]
        if not clear and at == len(self._words):
            self._fail(at, "the line ends too early")
        elif not clear and (at, False) > self._fault_rank:
            refusal = directory.refusal(self._words[at].text, expected)
            self._fault, self._fault_rank = refusal, (at, False)
        return iter(clear)

    def _spans(self, at: int) -> Iterator[tuple[str, int]]:
        """The runs of words from here that could be one name, each with the index after it."""
        words = self._words[at : at + _LONGEST_NAME]
        for count, word in enumerate(words, 1):
            if word.keyword or (count > 1 and (word.mark or word.quoted or words[0].quoted)):
                return
            yield " ".join(part.text for part in words[:count]), at + count

    def _unclear(self, at: int) -> str | None:
        """The word here, if it fits several cards."""
        word, _ = next(self._spans(at), ("", at))
        return word if len(self._edition.cards.matches(word)) > 1 else None

    def _keyword(self, at: int) -> str | None:
        return self._words[at].keyword if at < len(self._words) else None

    def _after(self, at: int, optional: str) -> int:
        return at + (self._keyword(at) == optional)

    def _starts_answer(self, at: int) -> bool:
        spans = self._spans(at) if self._words[at].mark in (",", ";") else ()
        return any(self._seating.players.is_whole(text) for text, _ in spans)

    def _is_nobody(self, at: int) -> bool:
        return self._keyword(at) == NOBODY and self._ends(at + 1)

    def _ends_after(self, cards: _Cards, at: int, size: int) -> bool:
        """While a card is missing, the next word is at fault as a card, not as one too many."""
        return at == len(self._words) if len(cards) < size else self._ends(at)

    def _ends(self, at: int) -> bool:
        if at < len(self._words):
            self._fail(at, f"the line should end before {quote(self._words[at].text)}")
        return at == len(self._words)

    def _fail(self, at: int, problem: str) -> None:
        """Keep the fault of the reading that came furthest. At the same word, it goes before an
        unknown name, which may only have been looked for among the wrong things."""
        if (at, True) > self._fault_rank:
            self._fault, self._fault_rank = problem, (at, True)


def _unzip(answers: _Answers) -> tuple[tuple[str, ...], _Cards]:
    return tuple(player for player, _ in answers), tuple(card for _, card in answers)


def _only(readings: dict[str, T]) -> T:
    if len(readings) > 1:
        ways = " or ".join(map(repr, islice(readings, 3)))
        raise Mismatch(f"this can be read as {ways}; type more of it, with commas")
    return next(iter(readings.values()))
