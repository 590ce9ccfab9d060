"""What the tests of hosting share."""

from contextlib import contextmanager
from threading import Thread

PATIENCE = 60


class Clock:
    now = 1_000_000

    def __call__(self):
        return self.now


def first_move(screen):
    """A move as a client makes it: from nothing but the screen."""
    choice = screen.choices[0]
    return {"type": choice.type, **{name: values[0] for name, values in choice.fields.items()}}


def move(host, id, **keywords):
    seat = host.screen(id, None).to_act[0]
    screen = host.screen(id, seat)
    return host.act(id, seat, first_move(screen), step=screen.step, **keywords)


def tags_by(host, id):
    return [
        record.get("tags", {}).get("by") for record in host.match(id).records(2) if record["action"]
    ]


def until_over(host, id):
    while not (screen := host.screen(id, None)).over:
        assert host.wait(id, None, screen.version, PATIENCE)
    return screen


@contextmanager
def running(host):
    worker = Thread(target=host.run)
    worker.start()
    try:
        yield host
    finally:
        host.close()
        worker.join()
