"""How odds are rounded. Only what is certain is 0% or 100%, since players accuse on that."""

_NEARLY_NONE, _NEARLY_ALL = 0.5, 99.5


def percent(count: int, total: int) -> float:
    """A whole percentage, or 0.5 for all between 0 and 1, and 99.5 for all between 99 and 100."""
    if 0 < 100 * count < total:
        return _NEARLY_NONE
    if 99 * total < 100 * count < 100 * total:
        return _NEARLY_ALL
    return round(100 * count / total)


def percent_text(count: int, total: int) -> str:
    """The percentage as it is printed."""
    share = percent(count, total)
    return {_NEARLY_NONE: "<1%", _NEARLY_ALL: ">99%"}.get(share, f"{share}%")
