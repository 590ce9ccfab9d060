"""Any installed game as a PettingZoo AEC environment. See docs/bots.md."""

from importlib.util import find_spec

if find_spec("pettingzoo") is None:
    raise ImportError('this needs PettingZoo: pip install ".[pettingzoo]" in the checkout')

from frontends.pettingzoo.environment import env

__all__ = ["env"]
