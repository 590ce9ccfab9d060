"""What a forger needs to change plain data. The fuzzers import it before the library."""

ODD_VALUES = (-1, 0, 1, 2, 3, 4, 7, 10**8, "", "joker", None, True, False, [], "all")


def places(holder):
    """Each dict or list in the data, with each of its keys."""
    for key in list(holder) if isinstance(holder, dict) else range(len(holder)):
        yield holder, key
        if isinstance(holder[key], dict | list):
            yield from places(holder[key])
