"""The three searches, as iterators of finds. Each starts when its first find is asked for."""

import os
from collections import deque
from collections.abc import Callable, Generator, Iterable
from operator import index
from typing import Any, TypeAlias

from vivace import _core
from vivace._pattern import Pattern, Source, to_patterns

Find: TypeAlias = dict[str, Any]
Finds: TypeAlias = Generator[Find, None, None]

ASH_KINDS = ("object", "constellation", "unsettled", "methuselah", "diehard", "large")
USUAL_CATALYSTS = ("block", "eater1", "eater2", "beehive", "loaf", "boat", "tub", "snake")
_MOST_THREADS = 1024
_ENGINES = ("auto", "cpu", "cuda")


def _run(
    search: _core.Search, engine: str, threads: int, finish: Callable[[Find], Find] = dict
) -> Finds:
    """Yields the finds in the order of their units, while the threads work a few units ahead."""
    import atexit
    from concurrent.futures import Future
    from queue import SimpleQueue
    from threading import Thread, current_thread

    if engine not in _ENGINES:
        raise ValueError(f"{engine!r} is not auto, cpu or cuda")
    if not 0 <= threads <= _MOST_THREADS:
        raise ValueError(f"there can be 1 to {_MOST_THREADS} threads")
    threads = threads or len(os.sched_getaffinity(0))
    process = os.getpid()
    waiting: SimpleQueue[tuple[int, Future[list[Find]]] | None] = SimpleQueue()
    workers: list[Thread] = []

    def work() -> None:
        while job := waiting.get():
            try:
                job[1].set_result(search.run(job[0], _ENGINES.index(engine), threads))
            except Exception as error:
                job[1].set_exception(error)

    def stop() -> None:
        atexit.unregister(stop)
        if os.getpid() == process:
            search.cancel()
            for _ in workers:
                waiting.put(None)
            for worker in set(workers) - {current_thread()}:
                worker.join()

    # Python would wait for a ThreadPoolExecutor's units before anything could cancel them.
    atexit.register(stop)
    running: deque[Future[list[Find]]] = deque()
    started = 0
    try:
        for _ in range(min(threads, search.units())):
            worker = Thread(target=work, name="vivace", daemon=True)
            worker.start()
            workers.append(worker)
        while running or started < search.units():
            if os.getpid() != process:
                raise RuntimeError("a search does not survive a fork")
            while len(running) < 2 * threads and started < search.units():
                running.append(Future())
                waiting.put((started, running[-1]))
                started += 1
            yield from map(finish, running.popleft().result())
    finally:
        stop()


def search_crawlers(
    active: Source,
    reagents: Iterable[Source] = (),
    *,
    count: int = 1,
    contact: int = 128,
    generations: int = 256,
    phases: int = 4,
    orientations: int = 1,
    min_cycles: int = 8,
    tracks: bool = True,
    engine: str = "auto",
    threads: int = 0,
) -> Finds:
    """Hunts for reagents that the active pattern can crawl along."""
    options = count, contact, generations, phases, orientations, min_cycles or -1, tracks
    return _run(_core.plan_hunt(Pattern(active), to_patterns(reagents), *options), engine, threads)


def search_catalysts(
    active: Source,
    catalysts: Iterable[Source] = USUAL_CATALYSTS,
    *,
    find: Iterable[Source] = (),
    count: int = 2,
    least: int = 1,
    transparent: int = 0,
    contact: tuple[int, int] = (0, 0),
    generations: int = 150,
    stable: int = 10,
    complete: bool = False,
    junk: int | None = None,
    symmetry: str = "C1",
    centre: tuple[float, float] | None = None,
    sweep: int | None = None,
    area: Pattern | None = None,
    clear: Pattern | None = None,
    fit: tuple[int, int] = (0, 0),
    window: int = 0,
    rest: int = 0,
    stationary: tuple[int, int] = (0, 0),
    engine: str = "auto",
    threads: int = 0,
) -> Finds:
    """Places still lifes that change the reaction and then recover."""
    still_lifes = to_patterns(
        (isinstance(source, str) and _core.builtin_catalyst(Pattern(), source)) or source
        for source in ([catalysts] if isinstance(catalysts, str | Pattern) else catalysts)
    )
    doubled = [2 * part for part in centre or (0, 0)]
    if any(part % 1 for part in doubled):
        raise ValueError(f"a centre has whole numbers or halves, not {centre}")
    if min(junk or 0, sweep or 0) < 0:
        raise ValueError("junk and sweep cannot be negative")
    places = [() if cells is None else (cells,) for cells in (area, clear)]
    search, names, is_symmetric = _core.plan_catalysts(
        Pattern(active),
        still_lifes,
        to_patterns(find),
        *(count, least, transparent, contact, generations, stable, complete),
        (symmetry, centre is not None, tuple(map(int, doubled)), -1 if sweep is None else sweep),
        (*places, fit, window, rest, stationary, -1 if junk is None else junk),
    )
    if (centre is not None) + (sweep is not None) > is_symmetric:
        raise ValueError("give either a centre or a sweep, and with it a symmetry")

    def finish(solution: Find) -> Find:
        for placed in solution["placed"]:
            placed["name"] = names[placed["name"]] or "catalyst"
        return solution if is_symmetric else solution | {"centre": None}

    return _run(search, engine, threads, finish)


def search_soups(
    soups: int,
    *,
    seed: int = 0,
    symmetry: str = "C1",
    rule: str | None = None,
    root: str | None = None,
    engine: str = "auto",
    threads: int = 0,
) -> Finds:
    """Counts what soups leave. Each few thousand give rows of their own, so add those up."""
    search = _core.plan_census(Pattern("", rule), soups, index(seed), symmetry, root)
    return _run(search, engine, threads, lambda row: row | {"kind": ASH_KINDS[row["kind"]]})


def soup(
    number: int,
    *,
    seed: int = 0,
    symmetry: str = "C1",
    rule: str | None = None,
    root: str | None = None,
) -> Pattern:
    """Gives that soup of the census with these options, such as a row's `sample`."""
    return _core.soup(Pattern("", rule), number, index(seed), symmetry, root)


def describe(solution: Find) -> Find:
    """Gives a catalyst search's solution with its outputs, name, repeat time and score added."""
    parts = [solution[key] for key in ("active", "active_x", "active_y", "catalysts", "x", "y")]
    return solution | _core.describe(
        *parts, solution["placed"][-1]["contact"], solution["recovered"]
    )


def pattern_of(find: Find, copies: int = 8) -> Pattern:
    """Gives a solution's catalysts with the active pattern, or a crawler on a track of `copies`."""
    if "catalysts" in find:
        catalysts = Pattern(find["catalysts"])(find["x"], find["y"])
        return catalysts + Pattern(find["active"])(find["active_x"], find["active_y"])
    reaction = [
        find[key] for key in ("active", "reagent", "x", "y", "period", "dx", "dy", "transform")
    ]
    part = find.get("part"), find.get("part_x", 0), find.get("part_y", 0)
    return _core.track(Pattern(), copies, *reaction, *part)
