"""An action that is written one symbol at a time, so that only legal ones can come of it."""

from collections.abc import Mapping
from typing import Any

import attrs

from deduction_core import Action, Choice, Legal, Subset
from frontends.pettingzoo.vocabulary import Vocabulary, Word


@attrs.frozen
class _Reading:
    """A choice that still fits: its values so far, and the unwritten rest of each next value.

    A subset is read one member at a time, and a rest then leads to the members so far.
    """

    choice: Choice[Any]
    values: tuple[Any, ...]
    rests: Mapping[Word, Any]


class Draft:
    """Offers the symbols that lead on to a legal action, and writes those without alternative.

    The combinations of a choice are never listed, so a million accusations cost no more than ten.
    Free text is one of its suggestions, and a subset has its members in their listed order.
    """

    def __init__(self, legal: Legal[Any], vocabulary: Vocabulary) -> None:
        self.written: list[int] = []
        self.action: Action | None = None
        self._vocabulary = vocabulary
        self._choices = legal.choices
        self._readings: list[_Reading] = []
        # Even a forced move takes a step, so that the agent observes each of its decisions.
        if len(legal) > 1:
            self._write_forced()

    @property
    def offered(self) -> set[int]:
        """The ids that may come next."""
        if not self.written:
            return {self._vocabulary.head(choice.type) for choice in self._choices}
        return {rest[0] for reading in self._readings for rest in reading.rests}

    def write(self, symbol: int) -> None:
        """Take one of the offered ids. If that settles the move, `action` is set."""
        self._take(symbol)
        self._write_forced()

    def _write_forced(self) -> None:
        while len(offered := self.offered) == 1:
            self._take(*offered)

    def _take(self, symbol: int) -> None:
        former, self._readings = self._readings, []
        if not self.written:
            for choice in self._choices:
                if self._vocabulary.head(choice.type) == symbol:
                    self._begin_field(choice, ())
        for reading in former:
            rests = {rest[1:]: value for rest, value in reading.rests.items() if rest[0] == symbol}
            if () in rests:
                self._end_word(reading.choice, reading.values, rests[()])
            elif rests:
                self._readings.append(attrs.evolve(reading, rests=rests))
        self.written.append(symbol)

    def _end_word(self, choice: Choice[Any], values: tuple[Any, ...], value: Any) -> None:
        field = tuple(choice.fields.values())[len(values)]
        if isinstance(field, Subset) and len(value) < field.size:
            self._readings.append(_Reading(choice, values, self._next_members(field, value)))
        else:
            self._begin_field(choice, (*values, value))

    def _next_members(self, subset: Subset, picked: tuple[Any, ...]) -> dict[Word, Any]:
        """The members that leave enough after them, each with the brackets that fall to it."""
        opening, closing = self._vocabulary.encode(())
        missing = subset.size - len(picked)
        start = subset.members.index(picked[-1]) + 1 if picked else 0
        before, after = () if picked else (opening,), (closing,) if missing == 1 else ()
        return {
            (*before, *self._vocabulary.encode(member), *after): (*picked, member)
            for member in subset.members[start : len(subset.members) - missing + 1]
        }

    def _begin_field(self, choice: Choice[Any], values: tuple[Any, ...]) -> None:
        fields = tuple(choice.fields.values())
        if len(values) == len(fields):
            self.action = choice.action(*values)
        elif isinstance(field := fields[len(values)], Subset) and field.size:
            self._readings.append(_Reading(choice, values, self._next_members(field, ())))
        else:
            words = {self._vocabulary.encode(value): value for value in field}
            self._readings.append(_Reading(choice, values, words))
