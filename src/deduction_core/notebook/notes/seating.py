"""Who sits where, and who answers whom."""

from collections.abc import Iterable

from deduction_core.data.errors import Mismatch, quote
from deduction_core.notebook.counting.facts import ASIDE
from deduction_core.notebook.labelling import THE_SOLUTION
from deduction_core.notebook.naming import Named
from deduction_core.notebook.notes.directory import Directory
from deduction_core.notebook.notes.form import Notes, located
from deduction_core.text.names import Translated

_FACE_UP = Named("face_up", Translated("Face up", "Offen", "Visibles"))


class Seating:
    """The players of some notes by seat. Cards that lie face up have a seat after the last."""

    def __init__(self, notes: Notes) -> None:
        players = [Named(player.name.strip()) for player in notes.players]
        self.columns = [*players, _FACE_UP] if notes.face_up else players
        self._seats = {column.id: seat for seat, column in enumerate(self.columns)}
        self._answering = [seat for seat, player in enumerate(notes.players) if player.answers]
        with located("players"):
            if not players:
                raise Mismatch("at least one player is needed")
            self.holders = Directory("player", [THE_SOLUTION, *self.columns])
            self.players = Directory("player", players)
        with located("me"):
            self.me = None if notes.me is None else self.player(notes.me)

    def name(self, seat: int) -> str:
        return self.columns[seat].id

    def holder(self, name: str) -> int:
        """The seat of a player or pile, or `ASIDE`."""
        return self._seats.get(self.holders.find(name), ASIDE)

    def target(self, name: str) -> int:
        """The seat of a player or pile."""
        return self._seats[self.players.find(name)]

    def player(self, name: str) -> int:
        return self.find([name])[0]

    def find(self, names: Iterable[str]) -> list[int]:
        """The seats of different players, none of them a pile."""
        seats = [self._seats[found] for found in self.players.find_all(names)]
        for seat in seats:
            if seat not in self._answering:
                raise Mismatch(f"{quote(self.name(seat))} is a pile, and neither asks nor answers")
        return seats

    def asked_by(self, asker: int | None) -> list[int]:
        """The seats that answer a question, in their order."""
        if asker is None:
            return self._answering
        at = self._answering.index(asker)
        return self._answering[at + 1 :] + self._answering[:at]
