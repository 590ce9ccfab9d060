"""Carries out what is typed in live mode, and prints what came of it."""

import re
from collections.abc import Iterable

from deduction_core import BadOptions
from deduction_core.notebook import Contradiction, LiveNotes
from frontends.cli.solve import report
from frontends.console import echo
from frontends.grid import print_notebook
from frontends.phrases import phrases

COMMANDS = ("undo", "fix", "drop", "list", "reach", "grid", "help", "quit")
_ON_A_LINE = re.compile(r"(?i)(?:(fix|drop)\s+)?(\d{1,6})(?:\s+(.*))?")


class Session:
    """`draws` says whether each change redraws the grid. A `quiet` session prints nothing."""

    def __init__(self, notes: LiveNotes, lang: str, reach: str, *, quiet: bool = False) -> None:
        self.notes, self.lang, self.reach = notes, lang, reach
        self.words = phrases("solve", lang)
        self.draws = False
        self.over = False
        self._quiet = quiet

    def take(self, text: str) -> str:
        """Carry out one line, and return a draft of the next. Raises what the notes refuse."""
        text = text.strip()
        first, rest = [*text.split(maxsplit=1), "", ""][:2]
        if not text or text.startswith("#"):
            if text:
                self.notes.add(text)
        elif (found := _ON_A_LINE.fullmatch(text)) and (found[1] or not found[3]):
            return self._on_a_line((found[1] or "fix").lower(), int(found[2]), found[3])
        elif first.lower() == "reach":
            self._advise(rest)
        elif text == "?" or text.lower() in COMMANDS:
            self._command(text.lower())
        elif text.endswith("?") and "#" not in text:
            return self._answer(text[:-1])
        else:
            self.show(changed=[self.notes.add(text)])
        return ""

    def show(self, changed: Iterable[int] = ()) -> None:
        """Print the state of the notes, with the lines that have just been written."""
        notes, changed = self.notes, list(changed)
        sheet = None if self._quiet else notes.notebook
        if sheet and self.draws:
            print_notebook(sheet, self.lang, notes.proved, brief=True)
        self._list(changed)
        if sheet:
            self._say(report.news(sheet, notes.proved, self.lang))
        if sheet and self.draws:
            findings = notes.findings(self.reach)
            self._say(report.seen(findings, self.lang), report.advice(findings, self.lang))
            places = tuple(f"line {number} " for number in changed)
            self._say(*(text for text in findings.warnings if text.startswith(places)))
        if isinstance(notes.problem, Contradiction):
            self._say(self.words["clash"])
        elif notes.problem:
            self._say(str(notes.problem))
        self._list(notes.clash)
        if notes.clash:
            self._say(self.words["offer"])

    def _command(self, command: str) -> None:
        if command == "undo":
            before = self.notes.lines
            self.notes.undo()
            lines = self.notes.lines
            self.show(changed=[n for n, line in enumerate(lines, 1) if line not in before])
            undone = [line for line in before if line not in lines]
            self._say(*(self.words["undone"].format(line=line) for line in undone))
        elif command == "list":
            self._list(range(1, len(self.notes.lines) + 1))
        elif command == "grid":
            draws, self.draws = self.draws, True
            self.show()
            self.draws = draws
        elif command == "quit":
            self.over = True
        elif command in ("fix", "drop"):
            raise BadOptions(self.words["which_line"].format(command=command))
        else:
            self._say(*self.words["help"].splitlines())

    def _on_a_line(self, command: str, number: int, text: str | None) -> str:
        if command == "drop" and text:
            raise BadOptions(self.words["which_line"].format(command=command))
        if command == "fix" and not text and 0 < number <= len(self.notes.lines):
            return f"fix {number} {self.notes.lines[number - 1]}"
        self.notes.correct(number, text or "")
        self.show(changed=[number] if text else [])
        return ""

    def _advise(self, reach: str) -> None:
        findings = self.notes.findings(reach)
        solved = phrases("notebook", self.lang)["solved"]
        self._say(
            report.advice(findings, self.lang)
            or solved.format(solution=findings.notebook.solutions[0].label)
        )
        # The rooms within reach change with each move, but a pipe ends on its last advice.
        self.reach = "" if self.draws else reach

    def _answer(self, question: str) -> str:
        card, line = self.notes.answer(question) or (None, question)
        self._say(self.words["show"].format(card=card) if card else self.words["pass"])
        return line

    def _list(self, numbers: Iterable[int]) -> None:
        self._say(*(f"{number:>3}  {self.notes.lines[number - 1]}" for number in numbers))

    def _say(self, *lines: str) -> None:
        if not self._quiet:
            for line in filter(None, lines):
                echo(line)
