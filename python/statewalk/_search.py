"""The questions that can be asked of any problem."""

from __future__ import annotations

import json
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager
from typing import TYPE_CHECKING, Any, Literal

from . import _native, _request
from ._pages import Report
from ._results import Ending, NativeSolution, Solution

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from ._cluster import Cluster
    from ._request import Options

Only = Literal["shortest", "best"] | None

_ONE = {"UpTo": 1}
_ONE_SOLUTION = ("any", "first", "shortest", "best")
# How far a native search may run ahead of a reader that keeps asking for more.
_MOST_AHEAD = 512


def _question(only: Only, amount: object, otherwise: str = "Any") -> object:
    if only not in (None, "shortest", "best"):
        raise ValueError(f"only must be 'shortest' or 'best', not {only!r}")
    return {"Solutions": [only.title() if only else otherwise, amount]}


class Searchable(ABC):
    """A problem. Every method takes the keywords of `Options`.

    A method that returns has proved its answer. If a limit strikes first, it raises `Stopped`.
    """

    _runs_python = False

    @abstractmethod
    def _source(self) -> AbstractContextManager[_native.Source]:
        """The native problem, for as long as the context lasts."""

    @abstractmethod
    def _identity(self) -> str:
        """What tells it from other problems, for checkpoints."""

    @abstractmethod
    def _title(self) -> str:
        """What names it for people."""

    def _solution(self, found: Any) -> Solution:
        return NativeSolution(self, found)

    def _answer(self, answer: Any) -> Any:
        """The answer in the caller's terms. States that need the same are an answer too."""
        return answer

    def any(self, **options: Unpack[Options]) -> Solution | None:
        """Any one solution, by whatever finds it soonest, or None if there is none."""
        return self._one("Any", options)

    def first(self, **options: Unpack[Options]) -> Solution | None:
        """The first solution in move order, or None if there is none."""
        return self._one("First", options)

    def shortest(self, **options: Unpack[Options]) -> Solution | None:
        """A solution with the fewest moves, or None if there is none."""
        return self._one("Shortest", options)

    def best(
        self, *, executor: Cluster | None = None, **options: Unpack[Options]
    ) -> Solution | None:
        """A solution of least cost or most gain, or None if there is none.

        `executor` is a Dask client or a `concurrent.futures.Executor`, whose workers then search.
        """
        return self._one("Best", options, executor)

    def count(
        self, *, only: Only = None, executor: Cluster | None = None, **options: Unpack[Options]
    ) -> int:
        """The number of solutions, or of only the shortest or best. `executor` is as for `best`."""
        return self._ask(_question(only, "Count"), options, executor)[0].check().count

    def sample(
        self, size: int = 1, *, only: Only = None, **options: Unpack[Options]
    ) -> list[Solution]:
        """`size` solutions, each drawn uniformly at random, or none if there is none."""
        ending, solutions = self._ask(_question(only, {"Sample": size}), options)
        ending.check()
        return solutions

    def explore(self, **options: Unpack[Options]) -> list[int]:
        """The number of reachable states at distance 0, 1, 2 and so on. The goal is ignored."""
        return self._ask("Explore", options)[0].check().depths

    def solutions(self, *, only: Only = None, **options: Unpack[Options]) -> Iterator[Solution]:
        """The solutions, or only the shortest or the best, found as they are asked for.

        With `threads=1` they come in move order. A time limit includes the reader's time.
        """
        _request.check_keywords(options)
        return self._list(_question(only, "All"), options)

    def report(
        self, question: str | None = None, *, only: Only = None, **options: Unpack[Options]
    ) -> Report:
        """Runs a search, and shows its answer, its tree and what was pruned.

        `question` is the name of another method but `sample`. By default it is the one that the
        command line would ask. A search that is stopped still gets its report, which says so.
        """
        _request.check_keywords(options)
        questions = {
            **{name: _question(None, _ONE, name.title()) for name in _ONE_SOLUTION},
            "count": _question(only, "Count"),
            "solutions": _question(only, "All"),
            "explore": "Explore",
        }
        if question is not None and question not in questions:
            raise ValueError(f"question must be one of {', '.join(questions)}, not {question!r}")
        if only and question not in ("count", "solutions"):
            raise ValueError("only goes with the questions 'count' and 'solutions'")
        with self._source() as source:
            asked = (
                questions[question] if question else json.loads(_native.default_question(source))
            )
            request, listener = self._encode(asked, options), _request.listener(options)
            return Report(*_native.search_page(source, self._title(), request, listener))

    def _list(self, question: object, options: Mapping[str, Any]) -> Iterator[Solution]:
        # A checkpoint must not count a solution that was never read. Callbacks run only on demand.
        most_ahead = 1 if self._runs_python or options.get("checkpoint") else _MOST_AHEAD
        with self._source() as source:
            listing = _native.Listing(
                source, self._encode(question, options), _request.listener(options)
            )
            try:
                read, granted = 0, 0
                while True:
                    ahead = max(1, min(read // 4, most_ahead))
                    if 2 * (granted - read) < ahead:
                        listing.grant(ahead)
                        granted += ahead
                    found = listing.next()
                    if isinstance(found, str):
                        Ending.parse(found).check()
                        return
                    yield self._solution(found)
                    read += 1
            finally:
                listing.close()

    def _one(
        self, which: str, options: Mapping[str, Any], executor: Cluster | None = None
    ) -> Solution | None:
        ending, solutions = self._ask(_question(None, _ONE, which), options, executor)
        solution = solutions[0] if solutions else None
        ending.check(solution)
        return solution

    def _ask(
        self, question: object, options: Mapping[str, Any], executor: Cluster | None = None
    ) -> tuple[Ending, list[Solution]]:
        _request.check_keywords(options)
        if executor is None:
            return self._run(question, options)
        from ._cluster import spread

        return spread(self, question, options, executor)

    def _run(self, question: object, options: Mapping[str, Any]) -> tuple[Ending, list[Solution]]:
        with self._source() as source:
            ending, found = source.solve(
                self._encode(question, options), _request.listener(options)
            )
        return Ending.parse(ending), [self._solution(each) for each in found]

    def _encode(self, question: object, options: Mapping[str, Any]) -> str:
        is_saved = any(options.get(name) for name in ("checkpoint", "part", "pieces"))
        return _request.encode(
            question, {**options, "identity": self._identity() if is_saved else None}
        )
