import codecs
import json

import pytest

from deduction_core import BadData, LimitExceeded, parse_data, read_data

TEXT = '# Cards\nname = "Grün"\n\n[[cards]]\nstory = """\na\nb"""\n'
DATA = {"name": "Grün", "cards": [{"story": "a\nb"}]}


@pytest.mark.parametrize("text", [TEXT, json.dumps(DATA, indent=1, ensure_ascii=False)])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_ordinary_files_read_the_same(text, encoding, line_end):
    assert parse_data(text.rstrip().replace("\n", line_end).encode(encoding)) == DATA


@pytest.mark.parametrize(
    ("content", "error", "message"),
    [
        (TEXT.encode("cp1252"), BadData, "line 2 is not UTF-8 text; save the file as UTF-8"),
        (codecs.BOM_UTF16_LE + b"a", BadData, "middle of a character"),
        (b"a = ", BadData, "not valid TOML"),
        (b'{"a": 1,}', BadData, "not valid JSON.*line 1"),
        (b'{"a": 1, "a": 2}', BadData, "'a' is given twice"),
        (b"a = " + b"[" * 10**5, LimitExceeded, "32 levels"),
        (b"a = " + b"[" * 40 + b"]" * 40, LimitExceeded, "32 levels"),
        (b"a." * 10**5 + b"a = 1", LimitExceeded, "32 levels"),
        (b'{"a":' * 10**5, LimitExceeded, "32 levels"),
        (b" " * (2 << 20), LimitExceeded, "1 MiB"),
    ],
    ids=range(10),
)
def test_a_bad_file_is_refused_with_its_name_and_the_cause(tmp_path, content, error, message):
    (tmp_path / "deck.toml").write_bytes(content)
    with pytest.raises(error, match=rf"deck\.toml.*{message}"):
        read_data(tmp_path / "deck.toml")
    with pytest.raises(error, match=message):
        parse_data(content)
