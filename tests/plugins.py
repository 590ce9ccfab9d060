"""Makes plug-ins visible to a fresh process as if they were installed, without installing them."""

import os
import subprocess
import sys
import tomllib

from tests.support import ROOT

MOLE = ROOT / "examples" / "mole"


def plugin_env(folder, entry_points, modules=None, env=None):
    """An environment in which these plug-ins are installed. Pass one as `env` to add to it.

    plugin_env(tmp_path, {"deduction.bots": {"idle": "idle:Idle"}}, {"idle": "class Idle: ..."})
    """
    name = f"plugins{len(list(folder.glob('*.dist-info')))}"
    info = folder / f"{name}-1.0.dist-info"
    info.mkdir(parents=True)
    (info / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {name}\nVersion: 1.0\n")
    lines = []
    for group, entries in entry_points.items():
        lines += [f"[{group}]", *(f"{key} = {value}" for key, value in entries.items())]
    (info / "entry_points.txt").write_text("\n".join(lines), encoding="utf-8")
    for module, source in (modules or {}).items():
        (folder / f"{module}.py").write_text(source, encoding="utf-8")
    return _on_path(folder, os.environ if env is None else env)


def mole_env(folder, env=None):
    """An environment in which the example game `mole` is installed."""
    project = tomllib.loads((MOLE / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    return _on_path(MOLE, plugin_env(folder, project["entry-points"], env=env))


def run_deduction(env, *arguments, **keywords):
    """Run the command line in a fresh process, and return its `CompletedProcess`."""
    command = [sys.executable, "-m", "frontends.cli", *map(str, arguments)]
    return subprocess.run(command, env=env, capture_output=True, encoding="utf-8", **keywords)


def _on_path(folder, env):
    return {
        **env,
        "PYTHONPATH": os.pathsep.join(filter(None, [str(folder), env.get("PYTHONPATH")])),
    }
