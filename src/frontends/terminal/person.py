"""One seat's way to the host. All that the terminal shows a person comes through it."""

import attrs

from deduction_core.hosting import Host, Screen


@attrs.frozen
class Person:
    host: Host
    id: str
    seat: int
    lang: str

    def screen(self, since: int = 0) -> Screen:
        return self.host.screen(self.id, self.seat, since, self.lang)
