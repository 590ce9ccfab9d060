"""What a table can choose before the game."""

from attrs import field, frozen


@frozen
class Options:
    leaders: bool = field(
        default=False,
        metadata={"help": "the agents take turns to pick the crew", "added_later": True},
    )
