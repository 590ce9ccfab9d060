"""Changes one value in JSON data."""

from copy import deepcopy
from random import Random

from tests.log.values import ODD_VALUES, places


def mutated(lines: list, dice: Random) -> list:
    # Choosing the line first keeps a long header from getting most of the changes.
    if not lines:
        return lines
    number = dice.randrange(len(lines))
    inside = list(places(lines[number])) if isinstance(lines[number], dict | list) else []
    holder, key = dice.choice([(lines, number), *inside])
    way = dice.randrange(6)
    if way == 0:
        del holder[key]
    elif way == 1 and isinstance(holder, list):
        holder.insert(key, holder[key])
    elif way == 2:
        holder[key] = dice.choice([*ODD_VALUES, {}, 0.5, 2**70, "\ud800"])
    else:
        alike = [other[at] for other, at in places(lines) if type(other[at]) is type(holder[key])]
        holder[key] = deepcopy(dice.choice(alike))
    return lines
