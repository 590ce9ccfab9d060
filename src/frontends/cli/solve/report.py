"""Puts findings into words."""

from collections.abc import Collection

from deduction_core.notebook import Findings, Notebook
from frontends.console import complain, echo, echo_json
from frontends.grid import print_notebook
from frontends.phrases import phrases


def print_findings(findings: Findings, lang: str, *, as_json: bool) -> None:
    for warning in findings.warnings:
        complain(f"warning: {warning}")
    if as_json:
        echo_json(findings.to_plain())
        return
    print_notebook(findings.notebook, lang)
    for line in filter(None, [seen(findings, lang), advice(findings, lang)]):
        echo(line)


def advice(findings: Findings, lang: str) -> str:
    labels = _labels(findings.notebook)
    cards = ", ".join(labels[card] for card in findings.suggestion or ())
    return cards and phrases("solve", lang)["advice"].format(cards=cards)


def seen(findings: Findings, lang: str) -> str:
    labels = _labels(findings.notebook)
    cards = [f"{labels[card]} ({', '.join(who)})" for card, who in findings.seen.items() if who]
    return phrases("solve", lang)["seen"].format(cards=", ".join(cards)) if cards else ""


def news(sheet: Notebook, proved: Collection[tuple[str, str]], lang: str) -> str:
    """The cards whose place is among the newly proved cells."""
    places = [
        f"{row.label} ({holder.label})"
        for section in sheet.sections
        for row in section.rows
        for holder, count in zip(sheet.holders, row.counts, strict=True)
        if count and (row.id, holder.id) in proved
    ]
    return phrases("solve", lang)["new"].format(cards=", ".join(places)) if places else ""


def _labels(sheet: Notebook) -> dict[str, str]:
    return {row.id: row.label for section in sheet.sections for row in section.rows}
