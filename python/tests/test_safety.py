"""Bad arguments, threads, forks, signals and memory."""

import itertools
import os
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path

import numpy as np
import pytest

import vivace
from vivace import Pattern, Universe


def endless():
    """Makes a soup that keeps spreading, and never repeats."""
    return Pattern(vivace.soup(0), "B34/S34")


@pytest.mark.parametrize(
    ("call", "kind", "words"),
    [
        (lambda: Pattern("glidr"), ValueError, "did you mean glider"),
        (lambda: Pattern("o!", "B9/S"), ValueError, "not a rule"),
        (lambda: Pattern(Path("/no/such.rle")), OSError, "/no/such.rle"),
        (lambda: Pattern("o!\0"), ValueError, "null"),
        (lambda: Pattern("o!")(2**62, 0), OverflowError, "2\\^62"),
        (lambda: Pattern("o!")("sideways"), ValueError, "flip_x"),
        (lambda: Pattern.from_array([[2]]), ValueError, "only states 0 to 1"),
        (lambda: Pattern.from_array([[256]]), ValueError, "0 to 255"),
        (lambda: Pattern.from_coords([[0.5, 1]]), TypeError, "whole numbers"),
        (lambda: Pattern("gosper-gun")[2**50].coords(), MemoryError, "memory budget"),
        (lambda: Pattern("gosper-gun")[2**50].to_array(), MemoryError, "an array"),
        (lambda: Universe(engine="steam"), ValueError, "sparse"),
        (lambda: list(Pattern("o!")), TypeError, "not iterable"),
        (lambda: object.__new__(Pattern), TypeError, "not safe"),
    ],
)
def test_errors_say_why(call, kind, words):
    with pytest.raises(kind, match=words):
        call()


def test_no_argument_crashes_a_call():
    far = 2**62 - 1
    odd = [
        None,
        -1,
        2**63 - 1,
        2**70,
        float("nan"),
        "",
        "\ud800",
        b"\xff",
        (far, -far),
        [far, far, far, far],
    ]
    odd += [(slice(None), slice(None)), np.zeros((2, 2)), Pattern(), Pattern("o!")(far, -far)]
    patterns = [Pattern(), Pattern("glider")(far - 2, -far), Pattern("C$.B!", "LifeHistory")]
    writers = {"save", "write_file", "write_rle", "viewer"}
    refused = (
        TypeError,
        ValueError,
        OverflowError,
        MemoryError,
        OSError,
        AttributeError,
        LookupError,
    )
    answers = 0
    for subject in [*patterns, Universe("block")]:
        names = [name for name in dir(subject) if name[0] != "_" and name not in writers]
        for name, count in itertools.product(
            [*names, "__call__", "__getitem__", "__setitem__"], (0, 1, 2)
        ):
            for arguments in itertools.product(odd, repeat=count):
                with suppress(*refused):
                    getattr(subject, name)(*arguments)
                    answers += 1
    assert answers > 300


class AlarmError(Exception):
    pass


@contextmanager
def interrupted():
    def ring(*_):
        raise AlarmError

    before = signal.signal(signal.SIGALRM, ring)
    signal.setitimer(signal.ITIMER_REAL, 0.1)
    try:
        with pytest.raises(AlarmError):
            yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, before)


@pytest.mark.parametrize(
    "call",
    [
        lambda: endless()[10**9],
        lambda: endless().info(10**9),
        lambda: vivace.advance([endless()] * 3, 10**9),
        lambda: sum(1 for _ in vivace.search_soups(10**12)),
        lambda: sum(1 for _ in vivace.search_catalysts("herschel", count=6)),
    ],
)
def test_a_signal_ends_an_endless_call(call):
    with interrupted():
        call()


def test_a_signal_ends_the_wait_for_a_pipe(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with interrupted():
        Pattern(str(tmp_path / "pipe"))


def test_a_universe_goes_on_after_a_signal():
    universe = Universe(endless())
    with interrupted():
        universe.step(10**9)
    reached = universe.generation
    universe.step(3)
    assert universe.pattern == endless()[reached + 3]


def test_a_long_call_lets_other_threads_run():
    """Only the other thread can end the call."""
    timer = threading.Timer(0.1, os.kill, (os.getpid(), signal.SIGINT))
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    with pytest.raises(KeyboardInterrupt):
        timer.start()
        endless()[10**9]
    timer.join()
    signal.signal(signal.SIGINT, before)


def test_threads_share_a_universe_and_a_pattern():
    universe, pattern = Universe("acorn"), Pattern("acorn")

    def work(number):
        for i in range(50):
            universe.step(2)
            pattern[100 + 2 * i, 2 * number] = 1
            assert pattern[600] == Pattern("acorn")[600]

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(work, range(4)))
    assert universe.pattern == Pattern("acorn")[400]


def run_script(script):
    return subprocess.check_output([sys.executable, "-c", script], text=True, timeout=300)


def test_after_a_fork():
    script = """if True:
        import os, sys, vivace
        universe = vivace.Universe(vivace.soup(0), "B3/S23:T2048,2048", engine="dense", threads=4)
        universe.step(20)
        pattern = universe.pattern
        finds = vivace.search_soups(10**9)
        next(finds)
        if os.fork() == 0:
            for call in universe.step, lambda: list(finds):
                try:
                    call()
                except RuntimeError as error:
                    print("fork" in str(error))
            del universe
            print(vivace.advance([pattern] * 2, 5)[1] == pattern[5])
            sys.exit()
        print(os.wait()[1])
        universe.step(5)
        print(universe.pattern == pattern[5])
    """
    assert run_script(script).split() == ["True", "True", "True", "0", "True"]


def test_a_search_that_is_left_running_ends_with_the_script():
    script = """if True:
        import atexit, threading, vivace
        atexit.register(lambda: print(threading.active_count()))
        finds = vivace.search_soups(10**12, threads=2)
        next(finds)
        print(threading.active_count())
    """
    assert run_script(script).split() == ["3", "1"]


def test_importing_is_light():
    script = "import sys, vivace; print({'numpy', 'sqlite3', 'concurrent'} & set(sys.modules))"
    assert run_script(script) == "set()\n"


def test_memory_is_flat():
    script = """if True:
        import vivace
        glider = vivace.Pattern("glider")
        for rounds in 2000, 20000:
            for i in range(rounds):
                both = (glider + glider("rot180", 9 + i % 7, 9))[40]
                hash(both), both.components(), glider.apgcode, both.rle_string(), both[1:, :9]
            print(open("/proc/self/statm").read().split()[1])
    """
    before, after = map(int, run_script(script).split())
    assert after - before < 75  # pages
