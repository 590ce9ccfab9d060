from copy import copy

import pytest

from deduction_core import BadData
from deduction_core.gamekit import PhraseBook


def book(folder, **files):
    for name, key in files.items():
        (folder / f"{name}.toml").write_text(f'{key} = {{ en = "{name}", de = "", fr = "" }}')
    return type("Book", (PhraseBook,), {"path": folder})("en")


def test_a_folder_is_read_as_one_file(tmp_path):
    assert dict(book(tmp_path, a="one", b="two").phrases) == {"one": "a", "two": "b"}


def test_a_key_in_two_files_is_refused(tmp_path):
    with pytest.raises(BadData, match=r"b\.toml: one is in another file"):
        book(tmp_path, a="one", b="one")


def test_a_slot_keeps_only_its_latest_result_and_a_copy_keeps_none(tmp_path):
    words, built = book(tmp_path), []

    def double(_, number):
        built.append(number)
        return 2 * number

    assert [words.reuse("slot", double, number) for number in (1, 1, 2, 1)] == [2, 2, 4, 2]
    assert copy(words).reuse("slot", double, 1) == 2
    assert built == [1, 2, 1, 1]
