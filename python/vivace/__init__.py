"""Conway's Game of Life and its relatives, fast.

from vivace import Pattern

glider = Pattern("glider")
ash = (glider + glider("rot180", 12, 11))[256]
print(ash.population, ash.info()["census"])
"""

from vivace._batch import advance, identify
from vivace._core import builtin_names, set_memory
from vivace._core import version as __version__
from vivace._lifelib import Lifetree, Session, load_rules, sanirule
from vivace._pattern import NotPeriodicError, Pattern, read_all
from vivace._search import (
    describe,
    pattern_of,
    search_catalysts,
    search_crawlers,
    search_soups,
    soup,
)
from vivace._store import Store
from vivace._universe import Universe

__all__ = [
    "Lifetree",
    "NotPeriodicError",
    "Pattern",
    "Session",
    "Store",
    "Universe",
    "__version__",
    "advance",
    "builtin_names",
    "describe",
    "identify",
    "load_rules",
    "pattern_of",
    "read_all",
    "sanirule",
    "search_catalysts",
    "search_crawlers",
    "search_soups",
    "set_memory",
    "soup",
]
