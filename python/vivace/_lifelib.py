"""The first lines of a script for python-lifelib. Here they hold nothing but the rules."""

import os

from vivace import _core
from vivace._pattern import Path, Pattern


def _respell(rule: str) -> str:
    """Turns a .rule file's path into its name, and lifelib's Larger than Life into Golly's."""
    import re

    if rule.endswith(".rule"):
        return os.path.basename(rule).removesuffix(".rule")
    found = re.fullmatch(r"(?:g(\d+))?r(\d+)b(\d+)t(\d+)s(\d+)t(\d+)", rule)
    return "R{1},C{0},M1,S{4}..{5},B{2}..{3},NM".format(*found.groups("0")) if found else rule


class Lifetree:
    def __init__(self, rules: tuple[str, ...]) -> None:
        self._rules = rules
        self._is_life = [rule.lower().replace("/", "") for rule in rules] == ["b3s23"]
        folders = (
            os.path.dirname(os.path.abspath(rule)) for rule in rules if rule.endswith(".rule")
        )
        self._folder = next(folders, None)

    def pattern(self, rle: str = "", rule: str | None = None, **ignored: object) -> Pattern:
        if "=" in rle or "[" in rle or (rule is None and self._is_life):
            return Pattern(rle, rules=self._folder)
        if rule is None and len(self._rules) != 1:
            raise TypeError("give the rule, since the session has several")
        return Pattern(rle, _respell(rule or self._rules[0]), rules=self._folder)

    def load(self, filename: Path, **ignored: object) -> Pattern:
        return Pattern(os.path.abspath(filename), rules=self._folder)

    def hashsoup(self, rule: str, symmetry: str, seed: str) -> Pattern:
        return Pattern(_core.hashsoup(Pattern(), symmetry, seed), _respell(rule))


class Session:
    def __init__(self, rules: tuple[str, ...]) -> None:
        self.rules = list(rules)

    def lifetree(self, memory: int = 0, n_layers: int | None = None) -> Lifetree:
        return Lifetree(tuple(self.rules))


def load_rules(*rules: str, **ignored: object) -> Session:
    return Session(rules)
