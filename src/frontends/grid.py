"""Prints a notebook as a grid of odds."""

import os

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from deduction_core.notebook import Notebook
from frontends.console import printable

_SOLUTIONS_SHOWN = 5
_NARROWEST_CELL = len(">99%")
_PHRASES = {
    "certain": {"en": "yes", "de": "ja", "fr": "oui"},
    "thousands": {"en": ",", "de": ".", "fr": " "},
    "deals": {
        "en": "Possibilities that fit: {}",
        "de": "Passende Möglichkeiten: {}",
        "fr": "Possibilités compatibles : {}",
    },
    "likeliest": {
        "en": "Likeliest solutions:",
        "de": "Wahrscheinlichste Lösungen:",
        "fr": "Solutions les plus probables :",
    },
    "solved": {
        "en": "The solution is certain: {}",
        "de": "Die Lösung steht fest: {}",
        "fr": "La solution est certaine : {}",
    },
}


def print_notebook(sheet: Notebook, lang: str) -> None:
    """Print where each card may lie, and the likeliest solutions."""
    # Under NO_COLOR, Rich by itself would still print bold and dim.
    console = Console(color_system=None if os.environ.get("NO_COLOR") else "auto")
    console.print(_grid(sheet, lang, console.width))
    deals = f"{sheet.deals:,}".replace(",", _PHRASES["thousands"][lang])
    console.print()
    console.print(_text(_PHRASES["deals"][lang].format(deals)))
    if len(sheet.solutions) == 1:
        console.print(_text(_PHRASES["solved"][lang].format(sheet.solutions[0].label), "bold"))
    elif sheet.solutions:
        console.print(_text(_PHRASES["likeliest"][lang]))
        for item in sheet.solutions[:_SOLUTIONS_SHOWN]:
            console.print(_text(f"{_percent(item.deals, sheet.deals):>6}  {item.label}"))


def _grid(sheet: Notebook, lang: str, width: int) -> Table:
    # Long names fold onto further lines, so that no two are cut down to the same.
    columns = len(sheet.holders)
    gap = 2 if width >= 10 * columns else 1
    labels = [section.label for section in sheet.sections]
    labels += [row.label for section in sheet.sections for row in section.rows]
    wanted = max((_text(label).cell_len for label in labels), default=0)
    first = min(wanted, width // 2 if columns == 1 else width // 4)
    cell = max((width - first) // columns - gap, _NARROWEST_CELL)
    grid = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, padding=(0, 0, 0, gap - 1))
    grid.add_column(overflow="fold", max_width=max(min(first, width - columns * (cell + gap)), 1))
    for holder in sheet.holders:
        grid.add_column(_text(holder.label), justify="right", overflow="fold", max_width=cell)
    for number, section in enumerate(sheet.sections):
        if number:
            grid.add_row()
        grid.add_row(_text(section.label, "bold"))
        for row in section.rows:
            cells = (_cell(count, sheet.deals, lang) for count in row.counts)
            grid.add_row(_text(row.label), *cells)
    return grid


def _cell(count: int, deals: int, lang: str) -> Text:
    if count == deals:
        return Text(_PHRASES["certain"][lang], "bold green")
    return Text(_percent(count, deals)) if count else Text("-", "dim")


def _percent(count: int, deals: int) -> str:
    """Never 0% or 100%, which would pass for certain."""
    if 100 * count < deals:
        return "<1%"
    return ">99%" if 100 * count > 99 * deals else f"{count / deals:.0%}"


def _text(text: str, style: str = "") -> Text:
    return Text(printable(text), style)
