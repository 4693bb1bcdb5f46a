"""Reading the store of a search that the command line ran. docs/searches.md has the tables."""

from __future__ import annotations

import os
from collections.abc import Iterator
from itertools import islice
from typing import Any, Self

from vivace._pattern import Path, Pattern
from vivace._search import ASH_KINDS, Find

_APPLICATION_ID = 0x56495641
_FORMATS = {"crawlers": (2,), "catalysts": (1,), "soups": (1, 2)}
# In the library's order. Its rot90 turns the other way from lifelib's, so neither name is used.
_TURNS = ("id", "flip_x", "flip_y", "rot180", "swap_xy", "rcw", "rccw", "swap_xy_flip")
_RENAMED = {"rot90": "rcw", "rot270": "rccw"}


class Store:
    """Iterating gives the finds as the search's own iterator would, though in another order."""

    def __init__(self, path: Path) -> None:
        import json
        import sqlite3
        from urllib.parse import quote

        self._path = os.fspath(path)
        os.stat(path)
        self._database = sqlite3.connect(
            f"file:{quote(os.fsencode(os.path.abspath(path)))}?mode=ro", uri=True
        )
        try:
            if self._value("PRAGMA application_id") != _APPLICATION_ID:
                raise ValueError(f"{self._path} is not the store of a search")
            # SQLite would fill up a part of a page with zeros.
            if os.stat(path).st_size % self._value("PRAGMA page_size"):
                raise self._damage("it is cut short")
            if self._value("PRAGMA quick_check(1)") != "ok":
                raise self._damage("pages are missing or garbled")
            description = json.loads(self._value("SELECT description FROM search"))
            self.kind: str = description["kind"]
            self.parameters: dict[str, Any] = description["parameters"]
            self.units: int = description["units"]
            if self._value("PRAGMA user_version") not in _FORMATS.get(self.kind, ()):
                raise ValueError(
                    f"{self._path} has another format; `vivace search merge` upgrades an older one"
                )
        except BaseException as error:
            self.close()
            if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_CORRUPT:
                raise self._damage("pages are missing or garbled") from None
            if isinstance(error, sqlite3.DatabaseError):
                raise ValueError(f"{self._path} cannot be read as a store: {error}") from None
            raise

    def _damage(self, words: str) -> ValueError:
        return ValueError(f"{self._path} is damaged: {words}")

    def _value(self, query: str) -> Any:
        return self._database.execute(query).fetchone()[0]

    @property
    def finished_units(self) -> int:
        return int(self._value("SELECT count(*) FROM units"))

    def close(self) -> None:
        self._database.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __iter__(self) -> Iterator[Find]:
        return {"crawlers": self._finds, "catalysts": self._solutions, "soups": self._ash}[
            self.kind
        ]()

    def _rows(self, table: str) -> Iterator[Find]:
        cursor = self._database.execute(f"SELECT * FROM {table}")
        names = [column[0] for column in cursor.description]
        return (dict(zip(names, row, strict=True)) for row in cursor)

    def _ash(self) -> Iterator[Find]:
        return (row | {"kind": ASH_KINDS[row["kind"]]} for row in self._rows("ash"))

    def _finds(self) -> Iterator[Find]:
        import json

        for find in self._rows("finds"):
            find |= {
                key: json.loads(find[key] or "null") for key in ("debris", "follower", "ships")
            }
            find |= {key: bool(find[key]) for key in ("clean_fuse", "gives_back")}
            find |= {key: find[key] or None for key in ("known", "wake")}
            for turned in filter(None, (find, find["follower"])):
                turned["transform"] = _RENAMED.get(turned["transform"], turned["transform"])
            if not find["part"]:
                del find["part"], find["part_x"], find["part_y"]
            yield find

    def _solutions(self) -> Iterator[Find]:
        import zlib

        layout = _Layout(self.parameters)
        if self._value(
            "SELECT count(*) FROM units LEFT JOIN solutions USING (unit)"
            " WHERE recurrences > 0 AND packed IS NULL"
        ):
            raise self._damage("some units' solutions are missing")
        for row in self._rows("solutions"):
            if zlib.crc32(row["packed"], row["unit"]) != row["checksum"]:
                raise self._damage(f"unit {row['unit']} has a wrong checksum")
            packed = iter(row["packed"])
            while outcome := bytes(islice(packed, 8)):
                yield layout.unpack(packed) | {"outcome": outcome[::-1].hex()}


def _take_numbers(packed: Iterator[int], count: int) -> Iterator[int]:
    """Reads Protocol Buffers' sint32."""
    for _ in range(count):
        bits = shift = 0
        for byte in packed:
            bits |= (byte & 0x7F) << shift
            shift += 7
            if byte < 0x80:
                break
        yield bits >> 1 ^ -(bits & 1)


def _cells(stored: list[Any] | None) -> Pattern:
    return Pattern(stored[2].encode())(stored[0], stored[1]) if stored else Pattern()


def _spell(pattern: Pattern) -> tuple[str, int, int]:
    x, y = (pattern.bounding_box or [0, 0])[:2]
    return "".join(pattern.rle_string().splitlines()[1:]), x, y


class _Layout:
    """Puts a catalyst search's stored solutions in their places."""

    def __init__(self, parameters: dict[str, Any]) -> None:
        entries = [entry["cells"] for entry in parameters["catalysts"]]
        self.names = [entry[3] if len(entry) > 3 and entry[3] else "catalyst" for entry in entries]
        self.catalysts = [_cells(entry) for entry in entries]
        self.active = _cells(parameters["active"])
        self.given = _cells(parameters["given"])
        self.group = [turn for i, turn in enumerate(_TURNS) if i and parameters["group"] >> i & 1]

    def _with_images(self, cells: Pattern, twice_x: int, twice_y: int) -> Pattern:
        whole = cells
        for turn in self.group:
            turned_x, turned_y = Pattern("o!")(twice_x, twice_y)(turn).firstcell
            whole += cells(turn, (twice_x - turned_x) // 2, (twice_y - turned_y) // 2)
        return whole

    def unpack(self, packed: Iterator[int]) -> Find:
        _, recovered, seen, twice_x, twice_y, count = _take_numbers(packed, 6)
        cells = self.given
        placed = []
        for _ in range(count):
            entry, flags, x, y, contact, absence = _take_numbers(packed, 6)
            turned = self.catalysts[entry](_TURNS[flags & 7])
            left, top = (turned.bounding_box or [0, 0])[:2]
            cells += turned(x - left, y - top)
            placed.append(
                {"name": self.names[entry], "orientation": _TURNS[flags & 7], "x": x, "y": y}
                | {"contact": contact, "absence": absence}
                | {"transparent": bool(flags & 8), "eats_glider": bool(flags & 16)}
            )
        spelt = [_spell(self._with_images(part, twice_x, twice_y)) for part in (cells, self.active)]
        keys = "catalysts", "x", "y", "active", "active_x", "active_y"
        return dict(zip(keys, spelt[0] + spelt[1], strict=True)) | {
            "placed": placed,
            "recovered": recovered,
            "seen": seen if seen >= 0 else None,
            "centre": [twice_x / 2, twice_y / 2] if self.group else None,
        }
