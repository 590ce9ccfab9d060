"""`deduction solve`"""

from pathlib import Path
from typing import Annotated

import typer

from deduction_core import BadData, LimitExceeded, read_data
from frontends.console import AsJson, Lang, echo, echo_json, language
from frontends.phrases import phrases


def solve(
    notes: Annotated[
        Path, typer.Argument(metavar="NOTES", help="JSON or TOML, as in docs/notebook.md.")
    ],
    lang: Lang = None,
    as_json: AsJson = False,
) -> None:
    """Work out exact odds from the notes of a game at a real table."""
    from deduction_core import notebook
    from frontends.grid import print_notebook

    lang, data = language(lang), read_data(notes)
    try:
        findings = notebook.solve(data, lang)
    except (BadData, LimitExceeded) as error:
        kind = LimitExceeded if isinstance(error, LimitExceeded) else BadData
        raise kind(f"{notes}: {error}") from None
    if as_json:
        echo_json(findings.to_plain())
        return
    sheet = findings.notebook
    print_notebook(sheet, lang)
    if findings.suggestion:
        labels = {row.id: row.label for section in sheet.sections for row in section.rows}
        cards = ", ".join(labels[card] for card in findings.suggestion)
        echo(phrases("notebook", lang)["advice"].format(cards=cards))
