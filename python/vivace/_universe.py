"""Cells that are stepped and edited in place."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, overload

from vivace import _core
from vivace._pattern import Pattern, Source, area_of, area_to_edit, is_one_cell

if TYPE_CHECKING:
    from vivace._arrays import States

_MOST_PASTED_BY_BYTES = 1 << 24


class Universe:
    """Keeps one engine, with what that has learned, from step to step.

    u[x, y] is a cell's state, and u[x0:x1, y0:y1] an array of states[row, column]. Both can be set.
    """

    __iter__ = None

    def __init__(
        self,
        source: Source = "",
        rule: str | None = None,
        *,
        engine: str = "auto",
        threads: int = 0,
        expected_generations: int = 0,
    ) -> None:
        self._engine = _core.open_engine(
            Pattern(source, rule), engine, threads, expected_generations
        )

    def step(self, generations: int = 1, *, seconds: float = float("inf")) -> None:
        """Advances, by less if the time runs out. After that or Ctrl-C, it can go on."""
        self._engine.step(generations, seconds)

    @property
    def generation(self) -> int:
        return self._engine.status()[0]

    @property
    def engine(self) -> str:
        """The engine in use, which "auto" may change."""
        return self._engine.status()[1]

    @property
    def device(self) -> str:
        return self._engine.status()[2]

    @property
    def population(self) -> int:
        return self._engine.measure()[0]

    @property
    def bounding_box(self) -> list[int] | None:
        """[x, y, width, height] of the live cells."""
        return self._engine.measure()[1]

    @property
    def pattern(self) -> Pattern:
        """The present generation. Setting it starts again, under that pattern's rule."""
        return self._engine.snapshot(Pattern())

    @pattern.setter
    def pattern(self, pattern: Pattern) -> None:
        self._engine.load(pattern)

    def paste(self, pattern: Pattern) -> None:
        """Adds the pattern's cells, where they lie."""
        area = pattern.bounding_box or [0, 0, 0, 0]
        if area[2] * area[3] <= _MOST_PASTED_BY_BYTES:
            self._engine.blit(area, pattern.to_array(area), True)
        else:
            self.pattern += pattern

    def to_array(self, area: Sequence[int] | None = None) -> States:
        """Gives states[row, column] of [x, y, width, height], or else of the bounding box."""
        from vivace._arrays import blank

        area = area if area is not None else self.bounding_box or (0, 0, 0, 0)
        states = blank(area)
        self._engine.read(area, states)
        return states

    @overload
    def __getitem__(self, key: tuple[int, int]) -> int: ...
    @overload
    def __getitem__(self, key: tuple[slice, slice | int] | tuple[int, slice]) -> States: ...
    def __getitem__(self, key: tuple[int | slice, int | slice]) -> Any:
        states = self.to_array(area_of(key))
        return int(states.sum()) if is_one_cell(key) else states

    def __setitem__(self, key: tuple[int | slice, int | slice], value: Any) -> None:
        from vivace._arrays import fill

        area = area_to_edit(key)
        states = value.to_array(area) if isinstance(value, Pattern) else fill(area, value)
        self._engine.blit(area, states, False)

    def __repr__(self) -> str:
        return (
            f"<Universe on {self.engine}: {self.population} cells at generation {self.generation}>"
        )

    def _repr_png_(self) -> bytes:
        return self.pattern.viewer().png
