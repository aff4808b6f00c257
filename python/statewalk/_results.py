"""What a search gives back."""

from __future__ import annotations

import json
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from . import _native
from ._pages import framed

if TYPE_CHECKING:
    from ._search import Searchable

_MOST_MOVES_SHOWN = 12


class Solution:
    """A way from the start to a goal.

    Attributes:
        moves: The moves, in order. Those of models and built-in problems are their names.
        cost: Their total cost or gain. A move costs 1 unless it says otherwise.
        answer: The final state or, for a built-in problem, what its function describes.
    """

    def __init__(
        self,
        moves: list[Any],
        cost: float,
        answer: Any,
        states: list[Any] | bytes,
        drawing: str = "",
    ) -> None:
        self.moves = moves
        self.cost = cost
        self.answer = answer
        self._states = states
        self._drawing = drawing
        # Its problem, and the solution in the terms of that problem's picture.
        self._origin: tuple[Searchable, Any] | None = None

    @property
    def states(self) -> list[Any]:
        """The start, and the state after each move."""
        if isinstance(self._states, bytes):
            # Where a problem has no other form for them, a state is the moves made so far.
            prefixes = (self.moves[:made] for made in range(len(self.moves) + 1))
            states: list[Any] = json.loads(self._states) or list(prefixes)
            self._states = states
        return self._states

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Solution):
            return NotImplemented
        return (self.moves, self.cost, self.answer) == (other.moves, other.cost, other.answer)

    def __repr__(self) -> str:
        shown = [repr(move) for move in self.moves[:_MOST_MOVES_SHOWN]]
        if len(self.moves) > len(shown):
            shown.append(f"... {len(self.moves) - len(shown)} more")
        return f"Solution(cost={self.cost!r}, moves=[{', '.join(shown)}])"

    def __str__(self) -> str:
        return self._drawing.rstrip() or repr(self)

    def __getstate__(self) -> dict[str, Any]:
        return {**self.__dict__, "_origin": None}

    def _repr_html_(self) -> str:
        if self._origin is None:
            shown = [repr(state) for state in self.states]
            fields = {"moves": [*map(str, self.moves)], "answer": None, "states": shown}
            page = _native.solution_page(None, json.dumps({**fields, "objective": str(self.cost)}))
        else:
            problem, (moves, cost, answer, states, _) = self._origin
            fields = {"moves": moves, "answer": json.loads(answer), "states": json.loads(states)}
            with problem._source() as source:
                page = _native.solution_page(source, json.dumps({**fields, "objective": cost}))
        return framed(page, 580)


class Stopped(Exception):
    """A limit ended the search before its question was answered.

    Attributes:
        reason: "time", "memory", "nodes", "depth" or "interrupt".
        best: The best solution so far, which is not proved to be the best.
        bound: A cost that no solution beats, or with `shortest` a number of moves.
        count: The solutions so far. There may be more.
        depths: From `explore`, the number of states at each distance reached.
    """

    def __init__(
        self,
        reason: str,
        best: Solution | None = None,
        bound: float | None = None,
        count: int = 0,
        depths: list[int] | None = None,
    ) -> None:
        super().__init__(reason, best, bound, count, depths)
        self.reason = reason
        self.best = best
        self.bound = bound
        self.count = count
        self.depths = depths or []

    def __str__(self) -> str:
        cause = "an interrupt" if self.reason == "interrupt" else f"the limit on {self.reason}"
        found = f"; its best so far (.best) has cost {self.best.cost}" if self.best else ""
        return f"the search was stopped by {cause}{found}"


@dataclass(frozen=True)
class Ending:
    """How a search ended. `part` is what is left of one that is saved or shared out, as JSON."""

    reason: str | None
    count: int
    bound: float | None
    depths: list[int]
    part: str | None
    is_finished: bool

    @staticmethod
    def parse(text: str) -> Ending:
        fields = json.loads(text)
        return Ending(**{**fields, "count": int(fields["count"], 16)})

    def check(self, best: Solution | None = None) -> Ending:
        """Itself, if the question was answered."""
        if self.reason is not None:
            raise Stopped(self.reason, best, self.bound, self.count, self.depths)
        return self
