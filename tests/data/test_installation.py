import importlib.metadata
import json
import shlex
import sys

import pytest

from deduction_core import install_hint

PYTHON = "/opt/my tools/bin/python"
PIP = [PYTHON, "-m", "pip", "install"]
GIT = {"url": "https://example.org/core.git", "vcs_info": {"vcs": "git", "commit_id": "c0ffee"}}
WEB = ["starlette>=0.47", "uvicorn>=0.30"]


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Writes what an installer leaves in an environment, which then stands for the real one."""

    def find(name):
        if not (tmp_path / f"{name}.dist-info").exists():
            raise importlib.metadata.PackageNotFoundError(name)
        return importlib.metadata.Distribution.at(tmp_path / f"{name}.dist-info")

    def write(origin=None, installer="pip", name="deduction-core"):
        folder = tmp_path / f"{name}.dist-info"
        folder.mkdir()
        needs = ["attrs", "dask; extra == 'dask'", *(f"{each}; extra == 'web'" for each in WEB)]
        (folder / "METADATA").write_text("".join(f"Requires-Dist: {each}\n" for each in needs))
        (folder / "INSTALLER").write_text(f"{installer}\n")
        if origin:
            (folder / "direct_url.json").write_text(json.dumps(origin))

    monkeypatch.setattr(importlib.metadata, "distribution", find)
    monkeypatch.setattr(sys, "prefix", str(tmp_path))
    monkeypatch.setattr(sys, "executable", PYTHON)
    monkeypatch.setattr(sys, "platform", "linux")
    return write


def hint():
    return shlex.split(install_hint("web"))


@pytest.mark.parametrize("flags", [[], ["-e"]])
def test_a_checkout_is_named_by_its_path(install, tmp_path, flags):
    checkout = tmp_path / "it's $mine"
    checkout.mkdir()
    install({"url": checkout.as_uri(), "dir_info": {"editable": bool(flags)}})
    assert hint() == [*PIP, *flags, f"{checkout}[web]"]


def test_a_repository_is_named_with_its_revision_and_folder(install):
    install({**GIT, "vcs_info": {"vcs": "git", "requested_revision": "v1"}, "subdirectory": "py"})
    source = "git+https://example.org/core.git@v1#subdirectory=py"
    assert hint() == [*PIP, f"deduction-core[web] @ {source}"]


def test_a_local_repository_gets_a_host(install):
    install({**GIT, "url": "file:///srv/core"})
    assert hint() == [*PIP, "deduction-core[web] @ git+file://localhost/srv/core"]


@pytest.mark.parametrize("origin", [None, {"url": "file:///gone/core.whl", "archive_info": {}}])
def test_without_a_source_the_extra_s_packages_are_named(install, origin):
    install(origin)
    assert hint() == [*PIP, *WEB]


def test_a_checkout_that_was_never_installed(install):
    assert hint() == [*PIP, ".[web]"]


def test_pipx_injects_the_packages(install, tmp_path):
    install(GIT)
    (tmp_path / "pipx_metadata.json").write_text("{}")
    assert hint() == ["pipx", "inject", tmp_path.name, *WEB]


def test_an_environment_of_uv_has_no_pip(install):
    install(GIT, "uv")
    source = "deduction-core[web] @ git+https://example.org/core.git"
    assert hint() == ["uv", "pip", "install", "--python", PYTHON, source]


def test_a_uv_tool_keeps_its_other_extras_and_plug_ins(install, tmp_path):
    install(GIT, "uv")
    install({"url": tmp_path.as_uri(), "dir_info": {"editable": True}}, "uv", name="mole")
    (tmp_path / "uv-receipt.toml").write_text(
        '[tool]\nrequirements = [{ name = "deduction-core", extras = ["dask"] },'
        ' { name = "mole" }, { name = "numpy", specifier = "<3" }]'
    )
    source = "deduction-core[dask,web] @ git+https://example.org/core.git"
    added = ["--with-editable", str(tmp_path), "--with", "numpy<3"]
    assert hint() == ["uv", "tool", "install", source, *added]


def test_windows_gets_double_quotes(install, monkeypatch):
    install()
    install_hint("web")  # Imports what it needs before the platform changes.
    monkeypatch.setattr(sys, "platform", "win32")
    monkeypatch.setattr(sys, "executable", r"C:\env\python.exe")
    expected = r'C:\env\python.exe -m pip install "starlette>=0.47" "uvicorn>=0.30"'
    assert install_hint("web") == expected
