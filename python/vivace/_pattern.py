"""The pattern. `_core.Cells` has its operators, and all that is called most often."""

from __future__ import annotations

import os
from collections.abc import Iterable, Sequence
from itertools import pairwise
from operator import index
from typing import TYPE_CHECKING, Any, Self, TypeAlias, overload

from vivace import _core

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, DTypeLike, NDArray

    from vivace._arrays import Points, States
    from vivace._film import Film

Path: TypeAlias = "str | os.PathLike[str]"
Source: TypeAlias = "Pattern | Path | bytes"

MOORE = "3o$3o$3o!"
ORIENTATIONS = ("identity", "rcw", "rot180", "rccw", "flip_x", "flip_y", "swap_xy", "swap_xy_flip")
_EDGE = 1 << 62


def area_of(key: tuple[Any, ...]) -> tuple[int, int, int, int]:
    """Turns two slices or coordinates into x, y, width and height, within the plane."""
    if len(key) != 2:
        raise TypeError("give x and y, each as a coordinate or a slice")
    spans = []
    for part in key:
        if not isinstance(part, slice):
            part = slice(index(part), index(part) + 1)
        elif part.step not in (None, 1):
            raise ValueError("a slice of cells has no step")
        start = 1 - _EDGE if part.start is None else max(index(part.start), 1 - _EDGE)
        stop = _EDGE if part.stop is None else min(index(part.stop), _EDGE)
        spans.append((start, stop - start) if start < stop else (0, 0))
    return spans[0][0], spans[1][0], spans[0][1], spans[1][1]


def is_one_cell(key: tuple[Any, ...]) -> bool:
    return not any(isinstance(part, slice) for part in key)


def area_to_edit(key: tuple[Any, ...]) -> tuple[int, int, int, int]:
    area = area_of(key)
    if is_one_cell(key) and area[2] * area[3] == 0:
        raise OverflowError("cells must lie less than 2^62 from the origin")
    return area


def _folder(rules: Path | None) -> tuple[bytes, ...]:
    return () if rules is None else (os.fsencode(rules),)


class Pattern(_core.Cells):
    """Cells on a grid, with their rule. x runs right, and y runs down.

    p[n] is the pattern n generations later, p(dx, dy) is it moved, and p("rcw") is it turned.
    p[x, y] is a cell's state, and p[x0:x1, y0:y1] a part. + | & - ^ combine two patterns.
    """

    __slots__ = ()
    # Otherwise Python would take p[0], p[1] and so on for its items, without end.
    __iter__ = None

    def __new__(
        cls, source: Source = "", rule: str | None = None, *, rules: Path | None = None
    ) -> Self:
        """Reads a file, a built-in name, an apgcode, or the text or bytes of any format.

        `rule` replaces the source's rule and grid. `rules` is a folder of .rule files.
        """
        like = _EMPTY if cls is Pattern else cls._empty()
        made: Any
        if isinstance(source, str):
            if (
                rule is not None
                and source.rstrip()[-1:] == "!"
                and "=" not in source
                and "#" not in source
            ):
                # Letters for states can be read only under their rule.
                source = f"x = 0, y = 0, rule = {rule.partition(':')[0]}\n{source}"
            made = _core.read(like, os.fsencode(source), "i", *_folder(rules)) if source else like()
        elif isinstance(source, Pattern):
            made = like()
            made._become(source)
        elif isinstance(source, bytes):
            made = _core.read(like, source, "t", *_folder(rules))
        else:
            made = _core.read(like, os.fsencode(source), "f", *_folder(rules))
        return made if rule is None else _core.with_rule(made, rule, *_folder(rules))  # type: ignore[no-any-return]

    @classmethod
    def from_array(cls, states: ArrayLike, x: int = 0, y: int = 0, rule: str | None = None) -> Self:
        """Takes states[row, column] for the cell (x + column, y + row)."""
        from vivace._arrays import to_states

        array = to_states(states)
        if array.ndim != 2:
            raise ValueError(f"the states need two dimensions, not {array.ndim}")
        return _core.from_states(cls("", rule), (x, y, array.shape[1], array.shape[0]), array)

    @classmethod
    def from_coords(cls, coords: ArrayLike, rule: str | None = None) -> Self:
        """Takes a row of x and y for each live cell."""
        made = cls("", rule)
        made._set_cells(coords, 1)
        return made

    def to_array(self, area: Sequence[int] | None = None) -> States:
        """Gives states[row, column] of [x, y, width, height], or else of the bounding box."""
        from vivace._arrays import blank

        area = area if area is not None else self.bounding_box or (0, 0, 0, 0)
        states = blank(area)
        _core.read_states(self, area, states)
        return states

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        return self.to_array().astype(dtype or "uint8", copy=False)

    def coords(self) -> Points:
        """Gives a row of x and y for each live cell, in reading order."""
        from vivace._arrays import view_points

        return view_points(_core.coords(self))

    # Reading and editing parts

    if TYPE_CHECKING:

        @overload
        def __getitem__(self, key: tuple[int, int]) -> int: ...
        @overload
        def __getitem__(self, key: int | tuple[slice, slice | int] | tuple[int, slice]) -> Self: ...
        @overload
        def __getitem__(self, key: NDArray[Any]) -> States: ...
        def __getitem__(self, key: Any) -> Any: ...

    def _select(self, key: Any) -> Any:
        if isinstance(key, tuple):
            area = area_of(key)
            return int(self.to_array(area).sum()) if is_one_cell(key) else _core.crop(self, area)
        if not isinstance(key, list) and getattr(key, "ndim", 0) == 0:
            return self.advance(key)
        from vivace._arrays import blank, to_points

        points = to_points(key)
        states = blank((0, 0, len(points), 1))[0]
        _core.get_cells(self, points, states)
        return states

    def __setitem__(self, key: tuple[int | slice, int | slice] | NDArray[Any], value: Any) -> None:
        """Edits in place. A part takes a pattern, a state, an array, a density or weights."""
        if not isinstance(key, tuple):
            self._set_cells(key, value)
            return
        area = area_to_edit(key)
        if isinstance(value, int) and value == 0:
            value = _EMPTY
        elif not isinstance(value, Pattern):
            from vivace._arrays import fill

            value = _core.from_states(self, area, fill(area, value))
        self._become(_core.overwrite(self, value, area))

    def _set_cells(self, coords: ArrayLike, states: ArrayLike) -> None:
        from vivace._arrays import to_points, to_states

        # If another thread made two points equal, their states could add up to a wrong one.
        points = to_points(coords, copy=self.states > 2)
        self._become(_core.set_cells(self, points, to_states(states, (len(points),))))

    def in_states(self, *states: int) -> Self:
        """Gives the cells that are in any of these states, all put in state 1."""
        found = _core.crop(self, (0, 0, 0, 0))
        for state in states:
            found = found + _core.in_state(self, state)
        return found

    def copy(self) -> Pattern:
        return self()

    __copy__ = copy

    def __deepcopy__(self, memo: object) -> Pattern:
        return self()

    # Time and place

    def advance(self, numgens: int, exponent: int = 0) -> Pattern:
        """Runs for numgens * 2^exponent generations. Only a periodic pattern can run backwards."""
        generations = index(numgens) << index(exponent)
        if generations > _EDGE:
            raise OverflowError("generations end at 2^62")
        if generations >= 0:
            return self[generations]
        period, dx, dy, _ = self._identify()
        laps, rest = divmod(generations, period)
        # No generation is negative, but under B0 its parity counts.
        then = self.generation + generations
        earlier = self[rest](laps * dx, laps * dy)
        return _core.with_notes(earlier, then if then >= 0 else then % 2, *_core.notes(earlier))

    def shift(self, x: int, y: int, exponent: int = 0) -> Pattern:
        return self(index(x) << index(exponent), index(y) << index(exponent))

    def transform(self, tfm: str) -> Pattern:
        return self(tfm)

    def centre(self) -> Pattern:
        x, y, width, height = self.bounding_box or (0, 0, 0, 0)
        return self(-x - width // 2, -y - height // 2)

    def getrect(self) -> list[int] | None:
        return self.bounding_box

    @property
    def firstcell(self) -> list[int]:
        """The leftmost cell of the top row."""
        top = (self.bounding_box or [0, 0])[1]
        return (self[:, top].bounding_box or [0, 0])[:2]

    def onecell(self) -> Self:
        x, y = self.firstcell
        return self[x : x + 1, y]

    def empty(self) -> bool:
        return not self

    def nonempty(self) -> bool:
        return bool(self)

    def octodigest(self) -> int:
        """A number that is the same for the same cells, anywhere and in any orientation."""
        return min(self(turn).digest() for turn in ORIENTATIONS)

    def _is_within(self, other: Pattern, strictly: bool) -> bool:
        return not (self - other) and not (strictly and self == other)

    # Copies and parts

    def from_rle(self, pattern_or_rle: Source) -> Pattern:
        """Reads a source under this pattern's rule, unless it is a pattern already."""
        if isinstance(pattern_or_rle, Pattern):
            return pattern_or_rle
        blank = _core.with_notes(self - self, 0, "", "", "", True)
        return blank + self._read_part(pattern_or_rle)

    def _read_part(self, part: Source) -> Pattern:
        """The part stays on the plane, under a rule that has its states and needs no table."""
        if isinstance(part, Pattern):
            return part
        if self.states == 2 or not isinstance(part, str) or part == part.lower():
            return Pattern(part)
        own = self.rule.partition(":")[0]
        return Pattern(part, own if own.endswith(("History", "Super")) else "/2/256")

    def _halo(self, halo: Source) -> Pattern:
        return halo if isinstance(halo, Pattern) else Pattern(halo).centre()

    def disjunct(self, other: Pattern, exclusive: bool = False) -> Self:
        return self ^ other if exclusive else self | other

    def convolve(self, other: Pattern, exclusive: bool = False) -> Self:
        """Puts a copy of one pattern at each cell of the other."""
        return _core.convolve(self, other, exclusive)

    def match(self, live: Source, dead: Source | None = None, halo: Source | None = None) -> Self:
        """Has a cell at each (dx, dy) where live(dx, dy) lives, and the rest of dead(dx, dy) not.

        With `halo`, such as "3o$3o$3o!", `dead` is that neighbourhood of each cell of `live`.
        """
        live = self._read_part(live)
        around = (
            live.convolve(self._halo(halo)) if halo is not None else self._read_part(dead or _EMPTY)
        )
        return _core.match(self, live, around - live)

    def replace(
        self,
        live: Source,
        replacement: Source,
        dead: Source | None = None,
        n_phases: int = 0,
        stepsize: int = 1,
        orientations: Iterable[str] = ("identity",),
        halo: Source | None = None,
    ) -> Pattern:
        """Replaces each match, in the given orientations or all of "rotate4reflect".

        With `n_phases`, it advances by `stepsize` and replaces, that many times.
        """
        turns = ORIENTATIONS if orientations == "rotate4reflect" else tuple(orientations)
        old, new, around = (self._read_part(part) for part in (live, replacement, dead or _EMPTY))
        result: Pattern = self
        for _ in range(max(n_phases, 1)):
            whole = result = result[stepsize] if n_phases > 0 else result
            found = [(turn, whole.match(old(turn), around(turn), halo)) for turn in turns]
            for turn, places in found:
                result = result - places.convolve(old(turn))
            for turn, places in found:
                result = result + places.convolve(new(turn))
        return result()

    def components(self, halo: Source = MOORE) -> list[Self]:
        """Splits the live cells into parts that are connected by the steps in `halo`."""
        return _core.components(self, self._halo(halo))

    def component_containing(
        self, seed: Pattern | tuple[int, int] | None = None, halo: Source = MOORE
    ) -> Self:
        if isinstance(seed, tuple):
            seed = Pattern("o!")(*seed)
        return _core.component(self, self.onecell() if seed is None else seed, self._halo(halo))

    def stream(self, data_or_filename: Sequence[int]) -> Self:
        """Makes a stream of this ship, with these generations before each. The last is unused."""
        if isinstance(data_or_filename, str):
            raise TypeError("give the generations as a list of numbers")
        made, delay = self - self, 0
        for gap in data_or_filename[:-1]:
            delay += gap
            made += self[-delay]
        return made

    def destream(self, other: Pattern) -> list[int]:
        """Gives the generations between this ship's copies in `other`, as `stream` takes them."""
        period, dx, dy, _ = self._identify()
        if dx == dy == 0:
            raise ValueError("only a spaceship makes a stream")
        lap = dx * dx + dy * dy
        times = sorted(
            (x * dx + y * dy) * period + phase * lap
            for phase in range(period)
            for x, y in other.match(self[phase], halo="b3o$5o$5o$5o$b3o!").coords().tolist()
        )
        return [0, *reversed([(late - early) // lap for early, late in pairwise(times)]), 0]

    # What it is

    def _identify(self, wants_code: bool = False) -> tuple[int, int, int, str]:
        found = _core.identify(self, 0, wants_code)
        if found[0] == 0:
            raise NotPeriodicError(
                "the pattern is not known to be a still life, an oscillator or a spaceship"
            )
        return found

    @property
    def period(self) -> int:
        return self._identify()[0]

    @property
    def displacement(self) -> tuple[int, int]:
        return self._identify()[1:3]

    @property
    def apgcode(self) -> str:
        return self._identify(True)[3]

    @property
    def wechsler(self) -> str:
        """What follows the underscore of an apgcode, for just this phase in any orientation."""
        return _core.wechsler(self)

    def oscar(
        self,
        maxexp: int = 16,
        eventual_oscillator: bool = True,
        verbose: bool = True,
        return_apgcode: bool = False,
        allow_guns: bool = True,
    ) -> dict[str, Any]:
        """Gives `period`, `displacement` and perhaps `apgcode`, or {} after 2^maxexp steps."""
        longest = 1 << index(maxexp)
        period, dx, dy, code = _core.identify(self, longest, return_apgcode)
        facts = self.info(2 * longest) if not period and (eventual_oscillator or allow_guns) else {}
        if eventual_oscillator and "lifespan" in facts:
            period, dx, dy, code = _core.identify(self[facts["lifespan"]], longest, return_apgcode)
        if period:
            return {"period": period, "displacement": (dx, dy)} | (
                {"apgcode": code} if code else {}
            )
        gun = facts.get("emitter")
        if allow_guns and gun and gun["kind"] == "gun" and len(gun["output"]) == 1:
            # As in lifelib, a gun moves as it would seem to from its ships.
            ship = gun["output"][0]
            return {"period": gun["period"], "displacement": (-ship["dx"], -ship["dy"])}
        return {}

    def info(
        self, generations: int = 0, *, effort: float = 1, objects: bool = False
    ) -> dict[str, Any]:
        """Gives what `vivace info --json` does, after `generations` or a few seconds' work."""
        return _core.analyse((self,), generations, effort, objects, 0)[0]

    # Its rule and notes

    def getrule(self) -> str:
        return self.rule

    @property
    def name(self) -> str:
        return _core.notes(self)[0]

    @property
    def author(self) -> str:
        return _core.notes(self)[1]

    @property
    def comments(self) -> list[str]:
        return _core.notes(self)[2].splitlines()

    @comments.setter
    def comments(self, lines: Iterable[str]) -> None:
        self._become(self.with_notes(comments=lines))

    def with_notes(
        self,
        name: str | None = None,
        author: str | None = None,
        comments: Iterable[str] | None = None,
    ) -> Self:
        old_name, old_author, text, placed = _core.notes(self)
        if comments is not None:
            lines = comments.splitlines() if isinstance(comments, str) else comments
            text = "".join(line.removeprefix("#C ") + "\n" for line in lines)
        name = old_name if name is None else " ".join(name.splitlines())
        author = old_author if author is None else " ".join(author.splitlines())
        return _core.with_notes(self, self.generation, name, author, text, placed)

    # Files

    def to_bytes(self, file_format: str = "rle", compressed: bool = False) -> bytes:
        return _core.write(self, file_format, compressed)

    def rle_string(self) -> str:
        """Gives the rule and the cells, without notes, and on the plane without a position."""
        bare = _core.with_notes(self, self.generation % 2 * ("B0" in self.rule), "", "", "", False)
        x, y = (0, 0) if ":" in self.rule else (self.bounding_box or (0, 0))[:2]
        return bare(-x, -y).to_bytes().decode()

    def save(
        self,
        filename: Path,
        file_format: str = "auto",
        compressed: bool = False,
        *,
        comments: Iterable[str] | None = None,
        tempfile: object = None,
    ) -> None:
        """Writes the format that the name ends in. An old file stays until the new is whole."""
        plain = file_format.removesuffix(".gz").replace("deduce", "auto")
        compressed = compressed or file_format.endswith(".gz")
        comments = self.comments if comments is None else comments
        noted = self._for_file(filename, plain).with_notes(comments=comments)
        _core.write(noted, plain, compressed, os.fsencode(filename))

    write_file = save

    def _for_file(self, filename: Path, file_format: str) -> Pattern:
        """A lifetree's pattern moves to where lifelib would save it."""
        return self

    def write_rle(
        self, filename: Path, *, comments: Iterable[str] | None = None, file_format: str = "rle"
    ) -> None:
        self.save(filename, file_format, comments=comments)

    def __reduce__(self) -> tuple[Any, ...]:
        corner = (self.bounding_box or [0, 0])[:2]
        cells = _core.with_notes(Pattern(self, self.rule.partition(":")[0]), 0, "", "", "", True)
        is_small = self.population < 1000 and self.states == 2
        text = cells.to_bytes("rle" if is_small else "macrocell")
        return _unpickle, (type(self), text, corner, self.rule, self.generation, *_core.notes(self))

    # Showing it

    def __repr__(self) -> str:
        name = f" {self.name!r}" if self.name else ""
        return f"<Pattern{name}: {self.population} cells in {self.bounding_box}, {self.rule}>"

    def viewer(
        self,
        filename: Path | None = None,
        width: int = 480,
        height: int = 480,
        *,
        frames: int = 120,
        step: int = 1,
        **ignored: object,
    ) -> Film:
        """Makes a moving picture for a notebook, and saves it as a PNG if given a name."""
        from vivace._film import Film

        film = Film(self, width, height, frames, step)
        if filename is not None:
            with open(filename, "wb") as file:
                file.write(film.png)
        return film

    def _repr_png_(self) -> bytes:
        return self.viewer().png


class NotPeriodicError(KeyError, ValueError):
    """Scripts for lifelib expect a KeyError from the period of something that has none."""

    __str__ = ValueError.__str__


_EMPTY = Pattern._empty()


def _unpickle(
    cls: type[Pattern], text: bytes, corner: list[int], rule: str, generation: int, *notes: Any
) -> Pattern:
    cells = cls(text)
    x, y = (cells.bounding_box or corner)[:2]
    placed = _core.with_notes(cells(corner[0] - x, corner[1] - y), 0, "", "", "", True)
    return _core.with_notes(
        _core.with_rule(placed, rule) if ":" in rule else placed, generation, *notes
    )


def read_all(source: Path, *, rules: Path | None = None) -> list[Pattern]:
    """Reads every pattern of a file or text that holds many, such as a list of apgcodes."""
    return _core.read_all(_EMPTY, os.fsencode(source), *_folder(rules))


def to_patterns(sources: Iterable[Source]) -> tuple[Pattern, ...]:
    if isinstance(sources, Pattern | str | bytes | os.PathLike):
        sources = [sources]
    return tuple(source if isinstance(source, Pattern) else Pattern(source) for source in sources)
