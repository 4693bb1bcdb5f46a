"""What a script for python-lifelib starts with, and patterns that have lifelib's habits."""

from __future__ import annotations

import os
from collections.abc import Iterable
from contextlib import suppress
from typing import TYPE_CHECKING, Any, Self

from vivace import _core
from vivace._pattern import NotPeriodicError, Path, Pattern

if TYPE_CHECKING:
    from vivace._arrays import Points

_COMPRESSORS = {b"\x1f\x8b": "gzip", b"BZh": "bz2", b"\xfd7zXZ\x00": "lzma"}
# The states of a History rule in which each of lifelib's four layers has a cell.
_HISTORY_LAYERS = ((1, 3, 5), (1, 2, 3, 4, 5), (5,), (3, 4, 5))


def _to_golly(rule: str) -> str:
    """Turns a .rule file's path into its name, and lifelib's Larger than Life into Golly's."""
    import re

    if rule.endswith((".table", ".tree")):
        raise ValueError(f"{rule} must be put in a .rule file, under @TABLE or @TREE")
    if rule.endswith(".rule"):
        return os.path.basename(rule).removesuffix(".rule")
    found = re.fullmatch(r"(?:g(\d+))?r(\d+)b(\d+)t(\d+)s(\d+)t(\d+)", rule)
    return "R{1},C{0},M1,S{4}..{5},B{2}..{3},NM".format(*found.groups("0")) if found else rule


def _to_lifelib(rule: str) -> str:
    """Takes Golly's spelling, and leaves a rule as it is if lifelib has no name for it."""
    import re

    for golly, lifelib in (
        ("LifeHistory", "b3s23History"),
        (r"B([-\w]*)/S([-\da-z]*)H", r"b\1s\2h"),
        (r"B([-\w]*)/S([-\da-z]*(?:History)?)", r"b\1s\2"),
        (r"([-\da-z]*)/([-\da-z]*)/(\d+)", r"g\3b\2s\1"),
        (r"R(\d+),C[02],M1,S(\d+)\.\.(\d+),B(\d+)\.\.(\d+),NM", r"r\1b\4t\5s\2t\3"),
        (r"R(\d+),C(\d+),M1,S(\d+)\.\.(\d+),B(\d+)\.\.(\d+),NM", r"g\2r\1b\5t\6s\3t\4"),
    ):
        if found := re.fullmatch(golly, rule):
            return found.expand(lifelib)
    return rule


def _folder_of(rules: Iterable[str]) -> str | None:
    paths = (os.path.abspath(rule) for rule in rules if rule.endswith(".rule"))
    return next(map(os.path.dirname, paths), None)


def sanirule(rulestring: str, drop_history: bool = False) -> str:
    """Gives lifelib's spelling of a rule, such as b3s23."""
    rule = _to_lifelib(Pattern("", _to_golly(rulestring), rules=_folder_of([rulestring])).rule)
    return rule.removesuffix("History") if drop_history else rule


def _read(text: bytes, folder: str | None) -> TreePattern:
    """lifelib puts an RLE's corner at (0, 0), and a macrocell one row higher than Golly does."""
    import re

    header = re.search(rb"(?m)^x\s*=", text)
    end = header.start() if header else 0
    notes = re.sub(rb"(?m)^#(CXRLE\b|[PR] +-?\d+ +-?\d).*\n", b"", text[:end])
    read = TreePattern(notes + text[end:], rules=folder)
    return read(0, -1) if b"[M2]" in text[:20] and ":" not in read.rule else read


class TreePattern(Pattern):
    """A lifetree's pattern. Where a Pattern would silently differ from lifelib, this does not."""

    __slots__ = ("_comments",)
    _comments: list[str]

    @property
    def __array__(self) -> Any:
        """So np.array() and np.random.choice() take a list of patterns as one of objects."""
        raise AttributeError("__array__")

    def _edit(self, result: Self) -> Self:
        try:
            self._become(result)
        except TypeError:  # It has been hashed, which lifelib does not allow.
            return result
        return self

    def __iadd__(self, other: _core.Cells) -> Self:
        return self._edit(self + other)

    def __ior__(self, other: _core.Cells) -> Self:
        return self._edit(self | other)

    def __iand__(self, other: _core.Cells) -> Self:
        return self._edit(self & other)

    def __isub__(self, other: _core.Cells) -> Self:
        return self._edit(self - other)

    def __ixor__(self, other: _core.Cells) -> Self:
        return self._edit(self ^ other)

    def _has_history(self) -> bool:
        return self.states > 2 and self.rule.partition(":")[0].endswith("History")

    def _with_marks_alive(self) -> Self:
        return self.in_states(*range(1, self.states)) if self._has_history() else self

    @property
    def population(self) -> int:
        counted = self if self.states == 2 else self._with_marks_alive()
        return super(Pattern, counted).population

    def coords(self) -> Points:
        return Pattern.coords(self._with_marks_alive())

    def layers(self) -> tuple[Self, ...]:
        """Under a History rule, the first is the live cells and the second is the envelope."""
        if self._has_history():
            return tuple(self.in_states(*states) for states in _HISTORY_LAYERS)
        if self.states > 2:
            raise ValueError("only two-state and History rules have layers; use in_states()")
        return self.in_states(1), self.in_states(), self.in_states(), self.in_states()

    def _select(self, key: Any) -> Any:
        found = super()._select(key)
        return found if isinstance(found, int | Pattern) else found.astype("uint64")

    def _motion(self) -> tuple[int, tuple[int, int]]:
        """lifelib gives a gun a period too."""
        try:
            period, dx, dy, _ = self._identify()
        except NotPeriodicError:
            if gun := self.oscar(eventual_oscillator=False):
                return gun["period"], gun["displacement"]
            raise
        return period, (dx, dy)

    @property
    def period(self) -> int:
        return self._motion()[0]

    @property
    def displacement(self) -> tuple[int, int]:
        return self._motion()[1]

    def _for_file(self, filename: Path, file_format: str) -> Pattern:
        ending = os.fspath(filename).lower().removesuffix(".gz").rpartition(".")[2]
        is_macrocell = (ending if file_format == "auto" else file_format) in ("mc", "macrocell")
        return self(0, 1) if is_macrocell and ":" not in self.rule else self

    def phase_wechsler(self) -> str:
        return self.wechsler

    def getrule(self) -> str:
        return _to_lifelib(self.rule)

    @property
    def session(self) -> Session:
        return Session([self.getrule().removesuffix("History")])

    @property
    def owner(self) -> Lifetree:
        return self.session.lifetree()

    @property
    def comments(self) -> list[str]:
        """A list that may be changed in place, and is saved with the pattern."""
        if not hasattr(self, "_comments"):
            self._comments = [f"#C {line}" for line in super().comments]
        return self._comments

    @comments.setter
    def comments(self, lines: Iterable[str]) -> None:
        self._comments = lines.splitlines() if isinstance(lines, str) else list(lines)


class Lifetree:
    def __init__(self, session: Session) -> None:
        self.session = session
        self._is_life = session.rules == ["b3s23"]

    def pattern(
        self,
        rle: str = "",
        rule: str | None = None,
        tempfile: object = None,
        verify_apgcode: bool | str = True,
    ) -> TreePattern:
        if "=" in rle or "[" in rle:
            return _read(rle.encode(), self.session.folder)
        if rule is None and not self._is_life:
            if len(self.session.rules) != 1:
                raise TypeError("give the rule, since the session has several")
            rule = self.session.rules[0]
        if rle[-1:] != "!" or len(rle) == 1:
            # Without its "!", RLE could be taken for a name, as "b" is for the B-heptomino.
            is_rle = not rle.strip("0123456789bo$!\r\n\t ")
            rle = f"x = 0, y = 0\n{rle}!" if rle and is_rle else rle
        made = TreePattern(rle, rule and _to_golly(rule), rules=self.session.folder)
        if verify_apgcode and rle[:2] in ("xs", "xp", "xq") and "_" in rle:
            period = 1 if rle[1] == "s" else int(rle[2 : rle.index("_")])
            if made[period].centre() != made.centre() or made.period != period:
                raise ValueError(f"{rle} does not have the period that it says")
            if verify_apgcode == "canonical" and made.apgcode != rle:
                raise ValueError(f"the canonical form of {rle} is {made.apgcode}")
        return made

    def load(self, filename: Path, **ignored: object) -> TreePattern:
        from importlib import import_module

        with open(filename, "rb") as file:
            text = file.read()
        for start, module in _COMPRESSORS.items():
            if text.startswith(start):
                text = import_module(module).decompress(text)
        folder = self.session.folder or os.path.dirname(os.path.abspath(filename))
        return _read(text, folder)

    def hashsoup(self, rule: str, symmetry: str, seed: str) -> TreePattern:
        soup = _core.hashsoup(Pattern(), symmetry, seed)
        return TreePattern(soup, _to_golly(rule), rules=self.session.folder)


class Session:
    def __init__(self, rules: list[str], folder: str | None = None) -> None:
        self.rules = rules
        self.folder = folder  # of .rule files

    def lifetree(self, memory: int = 0, n_layers: int | None = None) -> Lifetree:
        return Lifetree(self)


def load_rules(*rules: str, **ignored: object) -> Session:
    names = list(rules or ["b3s23"])
    for i, name in enumerate(names):
        # A rule that cannot be read fails when it is used, so the others still work.
        with suppress(ValueError):
            names[i] = sanirule(name, drop_history=True)
    return Session(names, _folder_of(rules))
