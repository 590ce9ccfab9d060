"""Draws panels as rows: the title, and beside it the pieces."""

from collections.abc import Iterable, Sequence

from rich.table import Table
from rich.text import Text

from deduction_core import Panel, Piece
from frontends.styling import styled
from frontends.terminal.terminal import Terminal

# Black is left to the terminal, whose background may be black too.
_STYLES = {"red": "red", "blue": "bright_blue", "green": "green", "gold": "yellow", "faded": "dim"}
_GAP = 2


def show_panels(panels: Sequence[Panel], terminal: Terminal) -> None:
    if not panels:
        return
    titles = [styled(panel.title, "bold") for panel in panels]
    indent = min(max(title.cell_len for title in titles), terminal.width * 9 // 20)
    grid = Table.grid(padding=(0, _GAP))
    grid.add_column(max_width=indent, overflow="fold")
    grid.add_column(overflow="fold")
    for title, panel in zip(titles, panels, strict=True):
        pieces = map(_piece, panel.pieces)
        grid.add_row(title, side_by_side(pieces, terminal.width - indent - _GAP, " · "))
    terminal.show(grid)


def side_by_side(pieces: Iterable[Text], width: int, between: str) -> Text:
    """Lines are broken between pieces rather than within one."""
    lines: list[Text] = []
    for text in pieces:
        if lines and (longer := Text.assemble(lines[-1], between, text)).cell_len <= width:
            lines[-1] = longer
        else:
            lines.append(text)
    return Text("\n").join(lines)


def _piece(piece: Piece) -> Text:
    text = styled(piece.text, _STYLES.get(piece.tone, ""))
    # The caption of a playing card only spells out its face, or says that it is face down.
    if piece.caption and piece.look not in ("playing_card", "back"):
        return Text.assemble(text, styled(f" ({piece.caption})", "dim"))
    return text
