import json
import sys

import pytest

from deduction_core import dumps, save
from tests.support import played


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder, match = tmp_path_factory.mktemp("logs"), played("cluedo", 3)
    (folder / "later").mkdir()
    save(match, folder / "a.dlog")
    save(match.at(9), folder / "later" / "d.JSONL")
    (folder / "b.dlog").write_bytes(b"no log")
    (folder / "c.jsonl").write_bytes(dumps(match.at(9), "jsonl")[:-20])
    (folder / "notes.txt").write_text("This is passed over.")
    return folder


@pytest.mark.filterwarnings("default::deduction_core.TornLogWarning")
@pytest.mark.parametrize(
    ("command", "passing"), [("verify", [1, 0, 0, 1]), ("review", [1, 0, 1, 1])]
)
def test_workers_report_a_folder_just_as_one_process_does(deduction, folder, command, passing):
    alone = deduction(command, folder, "--json", "--jobs", 1)
    assert deduction(command, folder, "--json", "--jobs", 2) == alone
    report = json.loads(alone.out)
    assert (alone.code, report["ok"]) == (1, False)
    names = ["a.dlog", "b.dlog", "c.jsonl", "later/d.JSONL"]
    assert [each["file"] for each in report["files"]] == [str(folder / name) for name in names]
    assert [each["ok"] for each in report["files"]] == passing
    assert "b.dlog" in alone.err
    assert "c.jsonl" in alone.err


@pytest.mark.parametrize("command", ["verify", "review"])
def test_a_folder_without_logs_does_not_pass(deduction, tmp_path, command):
    outcome = deduction(command, tmp_path, "--json")
    assert (outcome.code, json.loads(outcome.out)["ok"]) == (1, False)
    assert "found no .dlog or .jsonl file" in outcome.err


def test_only_a_terminal_gets_the_progress_bar(deduction, folder, monkeypatch):
    files = [folder / "a.dlog"] * 3
    plain = deduction("verify", *files)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    monkeypatch.setenv("TERM", "xterm")
    shown = deduction("verify", *files)
    assert (plain.err, shown.out) == ("", plain.out)
    assert "3/3" in shown.err
