"""What a search gives back."""

from __future__ import annotations

import json
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from ._pages import solution_frame

if TYPE_CHECKING:
    from ._search import Searchable

_MOST_MOVES_SHOWN = 12

# From the native module: the moves, the cost, the answer and the states as JSON, and a drawing.
Found = tuple[list[str], float, bytes, bytes, str]


class Solution:
    """A way from the start to a goal.

    Attributes:
        moves: The moves, in order. Those of models and built-in problems are their names.
        cost: Their total cost or gain. A move costs 1 unless it says otherwise.
        states: The start, and the state after each move.
        answer: The final state or, for a built-in problem, what its function describes.
    """

    __slots__ = ("_drawing", "answer", "cost", "moves", "states")

    def __init__(
        self, moves: list[Any], cost: float, answer: Any, states: list[Any], drawing: str = ""
    ) -> None:
        self.moves = moves
        self.cost = cost
        self.answer = answer
        self.states = states
        self._drawing = drawing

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

    def __reduce__(self) -> tuple[Any, ...]:
        return Solution, (self.moves, self.cost, self.answer, self.states, self._drawing)

    def _repr_html_(self) -> str:
        moves, states = [*map(str, self.moves)], [*map(repr, self.states)]
        return solution_frame(None, moves, str(self.cost), None, states)


class NativeSolution(Solution):
    """One of a model or a built-in problem. All but its moves and cost is made when first used."""

    __slots__ = ("_found", "_problem")

    def __init__(self, problem: Searchable, found: Found) -> None:
        self._problem = problem
        self._found = found
        self.moves = found[0]
        self.cost = found[1]

    def __getattr__(self, name: str) -> Any:
        if name == "answer":
            self.answer = self._problem._answer(json.loads(self._found[2]))
        elif name == "states":
            # Where a problem has no other form for them, a state is the moves made so far.
            prefixes = (self.moves[:made] for made in range(len(self.moves) + 1))
            states = json.loads(self._whole()[3])
            self.states = self._problem._answer(states) if states else list(prefixes)
        elif name == "_drawing":
            self._drawing = self._whole()[4]
        return object.__getattribute__(self, name)

    def _whole(self) -> Found:
        if not self._found[3]:
            with self._problem._source() as source:
                self._found = source.replay(self._found[0])
        return self._found

    def _repr_html_(self) -> str:
        moves, cost, answer, states, _ = self._whole()
        with self._problem._source() as source:
            return solution_frame(source, moves, cost, json.loads(answer), json.loads(states))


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
