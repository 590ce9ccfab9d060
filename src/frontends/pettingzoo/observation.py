"""One seat's observation. It is given that seat's view and events, and never the match."""

from collections import deque
from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from deduction_core import EngineEvent, Event
from frontends.pettingzoo.vocabulary import Vocabulary, Word

MOVE_LENGTH = 32
VIEW_LENGTH = 479
EVENTS_START = 1 + MOVE_LENGTH + VIEW_LENGTH


class Observer:
    """Lays out symbol ids as: the seat, the move so far, the view, the events. The rest is 0."""

    def __init__(self, seat: int, vocabulary: Vocabulary, history: int) -> None:
        self.events_taken = 0
        self._vocabulary = vocabulary
        self._array = np.zeros(EVENTS_START + history, np.int16)
        self._array[0] = vocabulary.encode(seat)[0]
        self._words: deque[Word] = deque()
        self._used = 0

    def take(self, events: Iterable[Event]) -> None:
        """Append the seat's next events. When they no longer fit, the oldest go, each whole."""
        for event in events:
            self.events_taken += 1
            if not isinstance(event, EngineEvent):
                self._append(self._vocabulary.encode(event))

    def observe(self, view: object, move: Sequence[int]) -> NDArray[np.int16]:
        array = self._array.copy()
        move, seen = move[-MOVE_LENGTH:], self._vocabulary.encode(view)[:VIEW_LENGTH]
        array[1:][: len(move)] = move
        array[1 + MOVE_LENGTH :][: len(seen)] = seen
        return array

    def _append(self, word: Word) -> None:
        # This view is not kept, since in a copy it would no longer share the array's memory.
        history, dropped = self._array[EVENTS_START:], 0
        word = word[: len(history)]
        while self._used - dropped + len(word) > len(history):
            dropped += len(self._words.popleft())
        kept = self._used - dropped
        if dropped:
            history[:kept] = history[dropped : self._used]
            history[kept:] = 0
        history[kept:][: len(word)] = word
        self._words.append(word)
        self._used = kept + len(word)
