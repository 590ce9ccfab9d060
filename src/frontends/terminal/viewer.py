"""What one seat is shown. Of the match, it reads only what that seat may know."""

from collections.abc import Sequence

from rich.table import Table
from rich.text import Text

from deduction_core import AnyMatch, LimitExceeded, Line, Narrator, Panel, Piece, paragraphs
from deduction_core.notebook import Notebook, notebook
from frontends.grid import print_notebook
from frontends.odds import percent_text
from frontends.styling import styled
from frontends.terminal.terminal import Terminal

# Black is left to the terminal, whose background may be black too.
_STYLES = {"red": "red", "blue": "bright_blue", "green": "green", "gold": "yellow", "faded": "dim"}
_LONGEST_FACE = 3
_GAP = 2


class Viewer:
    """Draws for one seat, or for a spectator (None). Events before `step` count as read."""

    def __init__(
        self, match: AnyMatch, seat: int | None, terminal: Terminal, step: int = 0
    ) -> None:
        self.seat = seat
        self._match, self._terminal = match, terminal
        self._narrator = Narrator(match.setup, seat, terminal.lang)
        self.wording = self._narrator.wording
        self._lines: list[Line] = []
        self._read = sum(line.step < step for line in self._story())
        self._sheet: Notebook | LimitExceeded | None = None

    def show_turn(self) -> None:
        """All that a decision needs, the most urgent last, where a small window keeps it."""
        terminal, former, self._sheet = self._terminal, self._sheet, self._notebook()
        sheet = self._sheet if isinstance(self._sheet, Notebook) else None
        if sheet is not None and sheet != former:
            terminal.heading(terminal.phrase("notebook").capitalize())
            self.show_notebook()
        terminal.heading(self._title())
        self._show_panels("middle", "seat")
        terminal.show("")
        self.show_news()
        terminal.show("")
        self._show_panels("hand")
        if sheet is not None and len(sheet.solutions) == 1:
            terminal.tell("certain", "bold green", solution=sheet.solutions[0].label)

    def odds(self, values: Sequence[object]) -> list[str]:
        """For cards of the notebook, how likely each is to be in the solution. Else nothing."""
        sheet = self._sheet
        if not isinstance(sheet, Notebook):
            return []
        known = {row.id: row.counts[-1] for section in sheet.sections for row in section.rows}
        counts = [known[value] for value in values if isinstance(value, str) and value in known]
        if len(counts) < len(values) or not any(counts):
            return []
        return [percent_text(count, sheet.deals) for count in counts]

    def show_news(self) -> None:
        """What has happened since the seat last looked."""
        lines = self._story()
        self._terminal.show(*paragraphs(lines[self._read :]))
        self._read = len(lines)

    def show_log(self) -> None:
        self._read = 0
        self.show_news()

    def show_table(self) -> None:
        self._show_panels("middle", "seat")
        self._show_panels("hand")

    def show_notebook(self) -> None:
        """The notebook as of the last `show_turn`."""
        if isinstance(self._sheet, Notebook):
            print_notebook(self._sheet, self._terminal.lang)
        else:
            self._terminal.tell("no_notebook" if self._sheet is None else "notebook_too_large")

    def _title(self) -> str:
        game = self.wording.title() or self._match.setup.rules.id
        return game if self.seat is None else f"{game} · {self.wording.seat(self.seat)}"

    def _story(self) -> list[Line]:
        for delivery in self._match.deliveries(self.seat, len(self._lines)):
            self._lines.append(self._narrator.tell(delivery.event, delivery.step))
        return self._lines

    def _notebook(self) -> Notebook | LimitExceeded | None:
        try:
            return notebook(self._match.seen_by(self.seat), self._terminal.lang)
        except LimitExceeded as error:
            return error

    def _show_panels(self, *places: str) -> None:
        panels = self.wording.panels(self._match.view(self.seat))
        shown = [panel for place in places for panel in panels if panel.place == place]
        if not shown:
            return
        titles = list(map(self._panel_title, shown))
        indent = min(max(title.cell_len for title in titles), self._terminal.width * 9 // 20)
        grid = Table.grid(padding=(0, _GAP))
        grid.add_column(max_width=indent, overflow="fold")
        grid.add_column(overflow="fold")
        for title, panel in zip(titles, shown, strict=True):
            grid.add_row(title, _side_by_side(panel.pieces, self._terminal.width - indent - _GAP))
        self._terminal.show(grid)

    def _panel_title(self, panel: Panel) -> Text:
        own = panel.place == "seat" and panel.seat == self.seat
        return styled(
            self._terminal.phrase("you", seat=panel.title) if own else panel.title, "bold"
        )


def _side_by_side(pieces: tuple[Piece, ...], width: int) -> Text:
    """Lines are broken between pieces rather than within one."""
    lines: list[Text] = []
    for text in map(_piece, pieces):
        if lines and (longer := Text.assemble(lines[-1], " · ", text)).cell_len <= width:
            lines[-1] = longer
        else:
            lines.append(text)
    return Text("\n").join(lines)


def _piece(piece: Piece) -> Text:
    text = styled(piece.text, _STYLES.get(piece.tone, ""))
    # The caption of a playing card only spells out its face.
    if piece.caption and len(piece.text) > _LONGEST_FACE:
        return Text.assemble(text, styled(f" ({piece.caption})", "dim"))
    return text
