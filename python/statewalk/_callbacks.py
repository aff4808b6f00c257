"""Problems made of Python functions."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from . import _native
from ._results import Solution
from ._search import Searchable

State = TypeVar("State")


@dataclass(frozen=True, eq=False)
class Problem(Searchable, Generic[State]):
    """A problem made of Python functions. They must not change the states that they are given.

    Attributes:
        start: The state that every solution starts from.
        moves: Yields `(move, next_state)` or `(move, next_state, cost)`, always in the same order.
            A move is any object, and a cost an int or float that is not negative, by default 1.
        goal: Whether a state is a goal.
        estimate: For `best`: at most the least cost still to pay. `math.inf` is a dead end.
        key: A hashable value that is equal for states with equal futures. By default the state.
        name: What tells this problem's checkpoints from those of others with the same first moves.
    """

    start: State
    moves: Callable[[State], Iterable[tuple[Any, State] | tuple[Any, State, float]]]
    goal: Callable[[State], object]
    estimate: Callable[[State], float] | None = field(default=None, kw_only=True)
    key: Callable[[State], Hashable] | None = field(default=None, kw_only=True)
    name: str = field(default="", kw_only=True)

    _runs_python = True

    def _source(self) -> AbstractContextManager[_native.Source]:
        return nullcontext(
            _native.Source.callbacks(self.start, self.moves, self.goal, self.estimate, self.key)
        )

    def _identity(self) -> str:
        return self.name

    def _title(self) -> str:
        return self.name or "Problem"

    def _solution(self, found: Any) -> Solution:
        states = [self.start, *(step[1] for step in found)]
        cost = sum(_number(step[2]) if len(step) == 3 else 1 for step in found)
        return Solution([step[0] for step in found], cost, states[-1], states)


def _number(cost: Any) -> float:
    """NumPy's own types would overflow or round in a sum."""
    return int(cost) if hasattr(cost, "__index__") else float(cost)
