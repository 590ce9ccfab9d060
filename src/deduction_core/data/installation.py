"""Works out how the project was installed, so that a missing extra can name the right command.

The project is on no package index. A command therefore names the folder, repository or file that
it came from, as the installer recorded it in `direct_url.json`, or else the extra's own packages.
"""

import json
import re
import shlex
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from importlib.metadata import Distribution

_PROJECT = "deduction-core"


def install_hint(extra: str) -> str:
    """The shell command that adds an extra, such as `"web"`, to this very installation."""
    words = _command(extra)
    if sys.platform != "win32":
        return shlex.join(words)
    return " ".join(word if re.fullmatch(r"[\w.:\\-]+", word) else f'"{word}"' for word in words)


def _command(extra: str) -> list[str]:
    environment, project = Path(sys.prefix), _installed(_PROJECT)
    pip = [sys.executable, "-m", "pip", "install"]
    if project is None:
        return [*pip, f".[{extra}]"]
    packages = _packages_of(project, extra)
    if (environment / "pipx_metadata.json").exists():
        return ["pipx", "inject", environment.name, *packages]
    if tool := _uv_tool_command(environment / "uv-receipt.toml", extra):
        return tool
    if (project.read_text("INSTALLER") or "").strip() == "uv":
        # An environment that uv made has no pip.
        pip = ["uv", "pip", "install", "--python", sys.executable]
    return [*pip, *(_from_source(_PROJECT, [extra]) or packages)]


def _uv_tool_command(receipt: Path, extra: str) -> list[str] | None:
    """uv removes whatever the command leaves out, so it repeats the earlier extras and plug-ins."""
    import tomllib

    try:
        tool, *added = tomllib.loads(receipt.read_text("utf-8"))["tool"]["requirements"]
    except (OSError, ValueError, KeyError):
        return None
    source = _from_source(_PROJECT, sorted({extra, *tool.get("extras", ())}))
    if tool["name"] != _PROJECT or source is None:
        return None
    words = ["uv", "tool", "install", *source]
    for package in added:
        name, extras = package["name"], package.get("extras", ())
        from_index = name + _brackets(extras) + package.get("specifier", "")
        *editable, requirement = _from_source(name, extras) or [from_index]
        words += ["--with-editable" if editable else "--with", requirement]
    return words


def _from_source(name: str, extras: Sequence[str]) -> list[str] | None:
    """The arguments that install a package again from where it came, if that is known."""
    from urllib.parse import urlsplit
    from urllib.request import url2pathname

    package = _installed(name)
    origin = json.loads((package and package.read_text("direct_url.json")) or "{}")
    url = origin.get("url")
    if url is None:
        return None
    if vcs := origin.get("vcs_info"):
        revision = vcs.get("requested_revision")
        # The pip that comes with Python 3.11 refuses a repository's URL without a host.
        url = url.replace("file:///", "file://localhost/", 1)
        url = f"{vcs['vcs']}+{url}" + (f"@{revision}" if revision else "")
    elif url.startswith("file:"):
        path = Path(url2pathname(urlsplit(url).path), origin.get("subdirectory", ""))
        flags = ["-e"] if origin.get("dir_info", {}).get("editable") else []
        return [*flags, f"{path}{_brackets(extras)}"] if path.exists() else None
    if "subdirectory" in origin:
        url += f"#subdirectory={origin['subdirectory']}"
    return [f"{name}{_brackets(extras)} @ {url}"]


def _packages_of(project: "Distribution", extra: str) -> list[str]:
    marker = re.compile(rf"""extra == ['"]{re.escape(extra)}['"]""")
    listed = [
        line.partition(";")[0].strip() for line in project.requires or () if marker.search(line)
    ]
    return listed or [f"{_PROJECT}[{extra}]"]


def _installed(name: str) -> "Distribution | None":
    # Imported late, like the rest: only a program that is about to fail pays for it.
    from importlib.metadata import PackageNotFoundError, distribution

    try:
        return distribution(name)
    except PackageNotFoundError:
        return None


def _brackets(extras: Sequence[str]) -> str:
    return f"[{','.join(extras)}]" if extras else ""
