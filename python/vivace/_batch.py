"""Working on many patterns at once, on all cores."""

from collections.abc import Iterable
from typing import Any

from vivace import _core
from vivace._pattern import Pattern, Source, to_patterns


def advance(patterns: Iterable[Source], generations: int, *, threads: int = 0) -> list[Pattern]:
    """Gives each pattern as it is so many generations later."""
    return _core.advance_all(Pattern(), to_patterns(patterns), generations, threads)


def identify(
    patterns: Iterable[Source],
    generations: int = 0,
    *,
    effort: float = 1,
    objects: bool = False,
    threads: int = 0,
) -> list[dict[str, Any]]:
    """Gives each pattern's `info()`."""
    return _core.analyse(to_patterns(patterns), generations, effort, objects, threads)
