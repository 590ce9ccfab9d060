"""`deduction games`"""

from deduction_core import PluginError, plugin_names
from frontends.console import AsJson, complain, echo, echo_json
from frontends.summaries import describe_game

_PLACEHOLDERS = {
    "text": "TEXT",
    "number": "N",
    "flag": "true|false",
    "texts": "A,B,...",
    "numbers": "N,N,...",
    "data": "FILE",
}


def games(as_json: AsJson = False) -> None:
    """List the installed games, with their options and bots."""
    working, broken = [], []
    for game in plugin_names("games"):
        try:
            working.append(describe_game(game))
        except PluginError as error:
            broken.append({"id": game, "error": str(error)})
            complain(f"warning: {error}")
    if as_json:
        echo_json({"games": working, "broken": broken})
        return
    for entry in working:
        echo(f"{entry['id']}: {entry['players'][0]} to {entry['players'][-1]} players")
        default = entry["default_bot"]
        bots = (f"{bot} (default)" if bot == default else bot for bot in entry["bots"])
        echo(f"  bots: {', '.join(bots)}")
        for option in entry["options"]:
            values = _PLACEHOLDERS.get(option["form"]) or "|".join(map(str, option["values"]))
            unset = option["default"] in (None, [], "")
            echo(
                f"  --option {option['name']}={values}"
                + ("" if unset else f" (default {option['default']})")
            )
            if option["help"]:
                echo(f"      {option['help']}")
