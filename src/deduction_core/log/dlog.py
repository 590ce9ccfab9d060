"""The encoding for keeping: framed msgpack.

    file    = MAGIC frame*
    frame   = length (3 bytes) | CRC-16 of the length | payload | first 4 bytes of the link

The first record, action or event of each shape is written as a map, and thereby joins the file's
table of shapes. Later ones are an array: the number of the shape, then the values. So a file
explains itself, and can be appended to by any later version.
"""

from binascii import crc_hqx
from typing import Any

import msgpack

from deduction_core.engine.errors import LimitExceeded
from deduction_core.engine.plain import Plain
from deduction_core.log.entries import MAX_RECORD_BYTES, Damaged, Entries, Torn

# As in PNG, these bytes are what a transfer in text mode would spoil.
MAGIC = b"\x89DLOG\r\n\x1a\n"
_PREFIX = 5
_LINK = 4

Shape = tuple[str | None, tuple[str, ...]]


def _prefix(length: int) -> bytes:
    raw = length.to_bytes(3)
    return raw + crc_hqx(raw, 0xFFFF).to_bytes(2)


def _shape_of(table: Plain) -> Shape:
    return table.get("type"), tuple(sorted(table.keys() - {"type"}))


class DlogWriter:
    def __init__(self) -> None:
        self._shapes: dict[Shape, int] | None = None

    def encode(self, record: Plain) -> bytes:
        content = dict(record)
        link = bytes.fromhex(content.pop("link"))[:_LINK]
        if self._shapes is None:
            self._shapes = {}
            start, payload = MAGIC, msgpack.packb(content)
        else:
            start, payload = b"", msgpack.packb(self._pack_record(content, self._shapes))
        if len(payload) > MAX_RECORD_BYTES:
            raise LimitExceeded(f"a record is larger than {MAX_RECORD_BYTES >> 20} MiB")
        return b"".join((start, _prefix(len(payload)), payload, link))

    @staticmethod
    def _pack_record(record: Plain, shapes: dict[Shape, int]) -> object:
        def pack(table: Plain) -> object:
            shape = _shape_of(table)
            if shape in shapes:
                return [shapes[shape], *(table[name] for name in shape[1])]
            shapes[shape] = len(shapes)
            return table

        # Shapes are numbered as a reader meets them: the record's, the action's, the events'.
        known = _shape_of(record) in shapes
        shapes.setdefault(_shape_of(record), len(shapes))
        if record.get("action") is not None:
            record["action"] = pack(record["action"])
        record["events"] = [pack(event) for event in record["events"]]
        return pack(record) if known else record


def read_dlog(data: bytes) -> Entries:
    shapes: list[Shape] = []

    def unpack(item: Any) -> Plain:
        if type(item) is dict:
            shapes.append(_shape_of(item))
            return item
        if type(item) is not list or type(item[0]) is not int or item[0] < 0:
            raise ValueError
        tag, names = shapes[item[0]]
        table = dict(zip(names, item[1:], strict=True))
        if tag is not None:
            table["type"] = tag
        return table

    start = len(MAGIC)
    while start < len(data):
        prefix = data[start : start + _PREFIX]
        if len(prefix) < _PREFIX:
            raise Torn
        if crc_hqx(prefix, 0xFFFF):
            raise Damaged("the length of its frame fails its check")
        length = int.from_bytes(prefix[:3])
        if length > MAX_RECORD_BYTES:
            raise LimitExceeded(f"a record is larger than {MAX_RECORD_BYTES >> 20} MiB")
        end = start + _PREFIX + length
        if end + _LINK > len(data):
            raise Torn
        try:
            record = msgpack.unpackb(data[start + _PREFIX : end])
            if start > len(MAGIC):
                record = unpack(record)
                if record.get("action") is not None:
                    record["action"] = unpack(record["action"])
                record["events"] = list(map(unpack, record["events"]))
        except msgpack.StackError:
            raise LimitExceeded("a record is nested too deeply") from None
        except (ValueError, LookupError, TypeError):
            raise Damaged("its frame does not hold a record") from None
        yield record, data[end : end + _LINK]
        start = end + _LINK
