"""Asks a person for one move: first the choice, then each field that has more than one value."""

from collections.abc import Sequence
from typing import Any

from rich.text import Text

from deduction_core import Action, AnyMatch, Choice, IllegalAction, PluginError
from deduction_core.bots import advise, bot_names
from frontends.console import printable
from frontends.styling import styled
from frontends.terminal.menu import Menu
from frontends.terminal.terminal import SHORTENED_COMMANDS, Quit, Terminal
from frontends.terminal.viewer import Viewer


class Decision:
    """One open decision of one seat. Talk is played at once; the move is only returned."""

    def __init__(self, match: AnyMatch, seat: int, viewer: Viewer, terminal: Terminal) -> None:
        self._match, self._seat, self._viewer, self._terminal = match, seat, viewer, terminal
        self._wording = viewer.wording
        self._view = match.view(seat)
        self._legal = match.legal(seat)

    def ask(self) -> Action:
        terminal, choices = self._terminal, self._legal.choices
        self._viewer.show_turn()
        terminal.show(self._command_line())
        if prompt := self._wording.prompt(self._view):
            terminal.show(styled(prompt, "bold"))
        if len(self._legal) == 1:
            return self._acknowledge(self._legal[0])
        labels = [self._wording.choice(choice, self._view) for choice in choices]
        while True:
            place = 0 if len(choices) == 1 else self._pick(terminal.phrase("move"), choices, labels)
            action = None if place is None else self._fill(choices[place])
            if action is not None and self._confirmed(action):
                return action

    def _fill(self, choice: Choice[Any]) -> Action | None:
        """The action, or None on going back from the first field."""
        asked = _open_fields(choice)
        picked = {name: values[0] for name, values in choice.fields.items()}
        if asked and (len(self._legal.choices) > 1 or not self._wording.prompt(self._view)):
            self._terminal.show(self._wording.choice(choice, self._view))
        done = 0
        while 0 <= done < len(asked):
            name = asked[done]
            values = choice.fields[name]
            labels = [self._wording.value(choice, name, value, self._view) for value in values]
            place = self._pick(self._wording.field(choice, name), values, labels)
            if place is not None:
                picked[name] = values[place]
            done += -1 if place is None else 1
        return None if done < 0 else choice.action(*picked.values())

    def _pick(self, question: str, values: Sequence[Any], labels: list[str]) -> int | None:
        """The place of the value that was picked, or None for going back."""
        terminal, menu = self._terminal, Menu(values, labels, self._viewer.odds(values))
        question = (
            terminal.phrase("with_odds", field=question) if menu.notes else printable(question)
        )
        menu.show(terminal)
        while True:
            typed = terminal.ask(question)
            # A name that is typed in full wins over a command of the same spelling.
            named = typed.casefold() in map(str.casefold, labels)
            command = None if named else terminal.command(typed)
            if command == "back":
                return None
            if command is not None:
                self._run_command(command, typed)
                menu.show(terminal)
            elif len(found := menu.find(typed)) == 1:
                return found[0]
            elif found:
                fitting = "; ".join(labels[place] for place in found)
                terminal.tell("ambiguous", "yellow", typed=typed, labels=fitting)
            elif typed:
                terminal.tell("unknown", "yellow", typed=typed)

    def _acknowledge(self, action: Action) -> Action:
        while True:
            self._terminal.show("  " + self._describe(action))
            typed = self._terminal.ask(self._terminal.phrase("forced"))
            if (command := self._terminal.command(typed)) is None:
                return action
            self._run_command(command, typed)

    def _confirmed(self, action: Action) -> bool:
        """A risky move takes a typed yes, unless there is no other kind."""
        harmless = [choice for choice in self._legal.choices if not choice.risky]
        if not harmless or any(action in choice for choice in harmless):
            return True
        self._terminal.show(styled(self._describe(action), "bold"))
        if not (agreed := self._terminal.confirm("confirm")):
            self._terminal.tell("not_confirmed")
        return agreed

    def _describe(self, action: Action) -> str:
        choice = next(choice for choice in self._legal.choices if action in choice)
        label = self._wording.choice(choice, self._view)
        # A forced move has no open field, and its label may not say what it gives away.
        names = choice.fields if len(self._legal) == 1 else _open_fields(choice)
        values = (self._wording.value(choice, n, getattr(action, n), self._view) for n in names)
        text = ", ".join(value for value in values if len(choice) > 1 or value not in label)
        return self._terminal.phrase("labelled", label=label, text=text) if text else label

    def _command_line(self) -> Text:
        phrase = self._terminal.phrase
        keys = [f"{phrase(name)[0]} {phrase(name)}" for name in SHORTENED_COMMANDS]
        return styled("  ".join([*keys, f"{phrase('say')} {phrase('text')}", "?"]), "dim")

    def _run_command(self, command: str, typed: str) -> None:
        argument = typed.partition(" ")[2].strip()
        match command:
            case "hint":
                self._hint(argument or self._match.setup.rules.default_bot)
            case "say":
                self._say(argument)
            case "notebook":
                self._viewer.show_notebook()
            case "table":
                self._viewer.show_table()
            case "log":
                self._viewer.show_log()
            case "help":
                self._terminal.tell("help")
            case "quit":
                raise Quit

    def _hint(self, bot: str) -> None:
        installed = bot_names(self._match.setup.rules.id)
        if bot not in installed:
            self._terminal.tell("unknown_bot", "yellow", bots=", ".join(installed))
            return
        try:
            action = advise(self._match, self._seat, bot)
            if action not in self._legal:
                raise PluginError("its move is not legal")
        except Exception as error:  # A bot's fault should not end the people's game.
            self._terminal.show(styled(f"{bot}: {error}", "yellow"))
        else:
            self._terminal.tell("advice", "cyan", bot=bot, move=self._describe(action))

    def _say(self, text: str) -> None:
        if not text:
            self._terminal.tell("say_what", "yellow")
            return
        try:
            self._match.say(self._seat, text)
        except IllegalAction as error:
            self._terminal.show(styled(str(error), "yellow"))
        self._viewer.show_news()


def _open_fields(choice: Choice[Any]) -> list[str]:
    return [name for name, values in choice.fields.items() if len(values) > 1]
