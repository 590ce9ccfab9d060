from importlib.metadata import EntryPoint

import pytest

from deduction_core import PluginError, find_game, load_plugin
from deduction_core.engine import registry


@pytest.mark.parametrize(
    ("target", "message"),
    [
        ("no_such_module:GAME", "failed to load: ModuleNotFoundError"),
        ("tests.toy:Die", "must be an instance"),
        ("tests.toy:DIE", "has this id"),
    ],
)
def test_a_broken_game_is_reported_and_leaves_the_others(monkeypatch, request, target, message):
    name = request.node.name
    monkeypatch.setitem(registry._entry_points()["games"], name, EntryPoint(name, target, ""))
    with pytest.raises(PluginError, match=message):
        find_game(name)
    assert find_game("cluedo").id == "cluedo"


def test_an_unknown_plug_in_is_refused_with_the_known_ones():
    with pytest.raises(PluginError, match="did you mean 'replay'"):
        load_plugin("frontends", "replai")


def test_importing_the_library_loads_no_game_and_no_other_package(python):
    code = """
import sys, attrs, cattrs, msgpack
before = set(sys.modules)
import deduction_core, deduction_core.bots
new = set(sys.modules) - before
print(sorted({name.split(".")[0] for name in new} - sys.stdlib_module_names))
print([name for name in new if ".games" in name])
"""
    assert python(code, text=True).splitlines() == ["['deduction_core']", "[]"]
