"""Live mode on a terminal: prompts, with completion and history."""

import re
from collections.abc import Iterator
from pathlib import Path

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.history import InMemoryHistory
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.shortcuts import CompleteStyle

from deduction_core import DeductionError
from deduction_core.notebook import LiveNotes
from frontends.cli.solve.session import COMMANDS, Session
from frontends.console import complain, echo

_DEFAULTS = {"deck": "classic"}


def read_keyboard(session: Session, path: Path) -> None:
    notes, words = session.notes, session.words
    prompts: PromptSession[str] = PromptSession(
        history=InMemoryHistory(notes.lines),
        completer=_Names(notes),
        # A menu would need room below the prompt, and push the grid off the screen.
        complete_style=CompleteStyle.READLINE_LIKE,
        key_bindings=_keys(),
    )
    echo(words["resumed" if notes.lines else "welcome"].format(path=path))
    session.draws = True
    session.show()
    draft, asked = "", ""
    while not session.over:
        if (stage := notes.wanted or "turn") != asked:
            echo(words[f"ask_{(asked := stage)}"])
        try:
            typed = prompts.prompt(f"{notes.wanted or len(notes.lines) + 1}> ", default=draft)
        except (EOFError, KeyboardInterrupt):
            break
        draft = _take(session, typed or _DEFAULTS.get(stage, ""))
    if notes.lines:
        echo(words["goodbye"].format(path=path))


def _take(session: Session, typed: str) -> str:
    """Carry out each line that was typed or pasted. From a refused one on, they are the draft."""
    lines, draft = typed.splitlines(), ""
    for number, line in enumerate(lines):
        try:
            draft = session.take(line)
        except DeductionError as error:
            complain(str(error))
            return "\n".join(lines[number:])
    return draft


def _keys() -> KeyBindings:
    keys = KeyBindings()

    @keys.add("c-c")
    def clear_or_leave(event: KeyPressEvent) -> None:
        if event.current_buffer.text:
            event.current_buffer.text = ""
        else:
            event.app.exit(exception=KeyboardInterrupt)

    return keys


class _Names(Completer):
    def __init__(self, notes: LiveNotes) -> None:
        self._notes = notes

    def get_completions(self, document: Document, _: CompleteEvent) -> Iterator[Completion]:
        text = re.sub(r"(?i)^\s*fix\s+\d+\s+", "", document.text_before_cursor)
        word = re.split(r"[\s,;:=]", text)[-1]
        commands = [command for command in COMMANDS if command.startswith(text.lower())]
        for name in (*self._notes.completions(text), *commands):
            yield Completion(f"{name} ", -len(word), display=name)
