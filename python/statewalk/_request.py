"""The keywords that every question takes."""

from __future__ import annotations

import json
import math
import numbers
import os
import sys
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, TypedDict

_TIMES = ("time_limit", "checkpoint_every")
_WHOLE_NUMBERS = ("threads", "node_limit", "memory_limit", "max_depth", "seed")
_FOREVER = 1e12


@dataclass(frozen=True)
class Progress:
    """Where a search stands. What does not apply to its strategy is None."""

    elapsed: float
    nodes: int
    memory: int
    solutions: int
    share_done: float | None
    time_left: float | None
    frontier: list[int] | None
    """Breadth first: the distance reached, and the number of states there."""
    cost: float | None
    """That of the best solution so far."""
    bound: float | None


class Options(TypedDict, total=False):
    """Times are in seconds and memory in bytes. None is the same as leaving a keyword out."""

    strategy: str | None
    threads: int | None
    """By default one for each core. Python functions always run on one."""
    time_limit: float | None
    node_limit: int | None
    memory_limit: int | None
    max_depth: int | None
    distinct: bool
    past_goals: bool
    seed: int | None
    checkpoint: str | os.PathLike[str] | None
    checkpoint_every: float | None
    progress: bool | Callable[[Progress], object] | None
    """True shows it on standard error. A function is called ten times a second, on any thread."""


def plain(value: Any) -> Any:
    """What JSON should hold for a value that it does not know."""
    if hasattr(value, "tolist"):
        return value.tolist()
    if isinstance(value, set | frozenset):
        return sorted(value)
    if isinstance(value, range):
        return list(value)
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    raise TypeError(f"expected numbers, strings, lists, sets or arrays, not {type(value).__name__}")


def check_keywords(options: Mapping[str, Any]) -> None:
    for name in options.keys() - Options.__annotations__.keys():
        raise TypeError(
            f"unknown keyword {name!r}; choose from {', '.join(Options.__annotations__)}"
        )


def _checked(name: str, value: Any) -> Any:
    if name not in _TIMES + _WHOLE_NUMBERS:
        return value
    is_number = isinstance(value, numbers.Real) and float(value) >= 0
    if is_number and name in _TIMES:
        return min(float(value), _FOREVER)
    if is_number and (value == math.inf or value == int(value)):
        return int(min(value, 2**64 - 1))
    kind = "a number of seconds" if name in _TIMES else "a whole number"
    raise ValueError(f"{name} must be {kind} from 0 up, not {value!r}")


def encode(question: object, options: Mapping[str, Any]) -> str:
    fields = {
        name: _checked(name, value)
        for name, value in options.items()
        if name != "progress" and value is not None
    }
    return json.dumps({"question": question, **fields}, default=plain)


def listener(options: Mapping[str, Any]) -> Callable[[str], object] | None:
    """What takes the native module's reports of progress."""
    wanted = options.get("progress")
    callback = wanted if callable(wanted) else _Printer()

    def listen(text: str) -> object:
        fields = json.loads(text)
        return callback(Progress(**{**fields, "solutions": int(fields["solutions"], 16)}))

    return listen if wanted else None


class _Printer:
    """Prints a line each time the search has run twice as long, or a minute more."""

    def __init__(self) -> None:
        self._due = 1.0

    def __call__(self, progress: Progress) -> None:
        if progress.elapsed < self._due:
            return
        self._due = progress.elapsed + min(progress.elapsed, 60)
        parts = [f"{progress.elapsed:.0f}s", f"{progress.nodes:,} nodes"]
        if progress.share_done is not None and progress.time_left is not None:
            parts.append(f"{progress.share_done:.1%} done, about {progress.time_left:,.0f}s left")
        if progress.frontier is not None:
            parts.append("distance {}, frontier {:,}".format(*progress.frontier))
        if progress.cost is not None or progress.bound is not None:
            parts.append(f"best {progress.cost}, bound {progress.bound}")
        print(", ".join(parts), file=sys.stderr)
