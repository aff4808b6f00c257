"""The classic problems, the same as on the command line.

Vertices and items keep the caller's terms. A graph is a networkx graph, or edges as `(a, b)` or
`(a, b, weight)` with any hashable vertices. A loop is dropped, with a warning.
Bad input raises ValueError when a question is asked.
"""

from __future__ import annotations

import os
import warnings
from collections.abc import Hashable, Iterable, Mapping, Sequence
from decimal import Decimal
from functools import partial
from pathlib import Path
from typing import Any

from ._built_in import BuiltIn
from ._search import Searchable

__all__ = [
    "coloring",
    "dominosa",
    "hamilton",
    "jugs",
    "knapsack",
    "knight",
    "matrix",
    "paths",
    "queens",
    "river",
    "route",
    "subset_sum",
    "tiles",
    "tsp",
]

_Pair = Sequence[int]
_File = str | os.PathLike[str]


def river(
    monks: int = 3, monsters: int = 3, seats: int = 2, *, boat_rule: bool = False
) -> Searchable:
    """Crossings that never leave monks outnumbered. The answer is the states passed through."""
    flags = {"monks": monks, "monsters": monsters, "seats": seats, "boat-rule": boat_rule}
    return BuiltIn("river", flags=flags)


def queens(size: int, *, unique: bool = False) -> Searchable:
    """Queens that do not attack each other. The answer is each row's column."""
    return BuiltIn("queens", size, flags={"unique": unique})


def jugs(
    capacities: Sequence[int],
    target: int | None = None,
    *,
    goal: Sequence[int] | None = None,
    start: Sequence[int] | None = None,
    tap: bool = True,
) -> Searchable:
    """Pouring until a jug holds `target`, or all hold `goal`. The answer is the levels passed."""
    flags = {"target": target, "goal": goal, "start": start, "no-tap": not tap}
    return BuiltIn("jugs", capacities, flags=flags)


def subset_sum(numbers: Iterable[int], target: int) -> Searchable:
    """Numbers that add up to `target`. The answer is their indices."""
    return BuiltIn("subset-sum", *numbers, flags={"target": target}, translate=_from_zero)


def matrix(rows: Sequence[int], columns: Sequence[int]) -> Searchable:
    """0-1 matrices with these sums. The answer is the rows."""
    return BuiltIn("matrix", flags={"rows": rows, "cols": columns})


def knight(
    rows: int,
    columns: int,
    *,
    start: _Pair | None = None,
    closed: bool = False,
    leaps: Iterable[_Pair] = (),
) -> Searchable:
    """Tours of a knight, or a piece with other `leaps`. The answer is `[row, column]` pairs."""
    flags = {"from": start, "closed": closed, **{f"leap{n}": leap for n, leap in enumerate(leaps)}}
    return BuiltIn("knight", f"{rows}x{columns}", flags=flags)


def tiles(
    board: Iterable[int], *, width: int | None = None, goal: Iterable[int] | None = None
) -> Searchable:
    """Slides to `goal`, by default 0 (the gap), 1, 2 and so on. The answer is the tiles moved."""
    return BuiltIn(
        "tiles", *board, flags={"width": width, "goal": None if goal is None else _row(goal)}
    )


def dominosa(grid: str | Iterable[Iterable[int]]) -> Searchable:
    """Tilings of a grid or game id with each domino once. The answer is pairs of cells."""
    return BuiltIn("dominosa", text=grid.encode() if isinstance(grid, str) else _table(grid))


def route(
    grid: _File | Iterable[str], start: _Pair, end: _Pair, *, neighbors: int = 4
) -> Searchable:
    """Routes on a map file, or on rows of `.` and `#`. The answer is the `[x, y]` cells."""
    if isinstance(grid, str | os.PathLike):
        text = Path(grid).read_bytes()
    else:
        text = "\n".join(grid).encode()
    return BuiltIn("route", flags={"from": start, "to": end, "neighbors": neighbors}, text=text)


def tsp(distances: _File | Sequence[Sequence[int]]) -> Searchable:
    """Round trips for a TSPLIB file or a matrix of whole distances. The answer is indices."""
    if isinstance(distances, str | os.PathLike):
        return BuiltIn("tsp", text=Path(distances).read_bytes(), translate=_from_zero)
    rows = [list(row) for row in distances]
    kind = "TSP" if rows == [list(column) for column in zip(*rows, strict=True)] else "ATSP"
    header = f"TYPE: {kind}\nDIMENSION: {len(rows)}\nEDGE_WEIGHT_TYPE: EXPLICIT\n"
    header += "EDGE_WEIGHT_FORMAT: FULL_MATRIX\nEDGE_WEIGHT_SECTION\n"
    return BuiltIn("tsp", text=header.encode() + _table(rows), translate=_from_zero)


def knapsack(values: Sequence[float], weights: Sequence[float], capacity: float) -> Searchable:
    """Selections that fit, of which the best has the most value. The answer is indices.

    Floats are rounded to 12 digits of the largest value, or of the largest weight or the capacity.
    """
    if len(values) != len(weights):
        raise ValueError(f"there are {len(values)} values but {len(weights)} weights")
    room, *sizes = _decimals([capacity, *weights])
    text = _table([(len(values), room), *zip(_decimals(values), sizes, strict=True)])
    return BuiltIn("knapsack", text=text, translate=_from_zero)


def coloring(graph: Any, colors: int | None = None) -> Searchable:
    """Colorings with so many colors, or else partitions, of which the best has the fewest.

    The answer maps each vertex to its color, from 1.
    """
    edges = _Edges(graph, directed=False)
    return BuiltIn(
        "coloring",
        flags={"colors": colors},
        text=edges.dimacs(),
        translate=partial(_colored, edges.vertices),
    )


def hamilton(
    graph: Any, *, path: bool = False, start: Hashable | None = None, directed: bool | None = None
) -> Searchable:
    """Cycles through every vertex, each once, or directed paths. The answer is the vertices."""
    if start is not None and not path:
        raise ValueError("start goes with path=True, since a cycle has no start")
    edges = _Edges(graph, directed)
    flags = {"path": path, "from": edges.number(start), "directed": edges.is_directed}
    return BuiltIn(
        "hamilton", flags=flags, text=edges.dimacs(), translate=partial(_named, edges.vertices)
    )


def paths(
    graph: Any, start: Hashable, end: Hashable | None = None, *, directed: bool | None = None
) -> Searchable:
    """Simple paths to `end`, or else to anywhere. The answer, like the states, is the vertices."""
    edges = _Edges(graph, directed)
    flags = {"from": edges.number(start), "to": edges.number(end), "directed": edges.is_directed}
    # A loop is no edge, but it names a vertex that may have none.
    loops = [(number, number, 1) for number in (flags["from"], flags["to"]) if number]
    return BuiltIn(
        "paths",
        flags=flags,
        text=_table(loops + edges.edges),
        translate=partial(_named, edges.vertices),
    )


class _Edges:
    """A graph whose vertices are numbered from 1."""

    def __init__(self, graph: Any, directed: bool | None) -> None:
        is_networkx = hasattr(graph, "is_directed")
        self.is_directed = is_networkx and graph.is_directed() if directed is None else directed
        if isinstance(graph, Mapping | str | os.PathLike):
            raise TypeError(f"expected a networkx graph or edges, not a {type(graph).__name__}")
        if is_networkx and self.is_directed:
            graph = graph.to_directed(as_view=True)
        edges = [
            (edge,) if isinstance(edge, str) else tuple(edge)
            for edge in (graph.edges(data="weight", default=1) if is_networkx else graph)
        ]
        for edge in edges:
            if len(edge) not in (2, 3):
                raise ValueError(f"an edge must be (a, b) or (a, b, weight), not {edge!r}")
        for loop in [edge for edge in edges if edge[0] == edge[1]][:1]:
            warnings.warn(f"loops are dropped, such as that at {loop[0]!r}", stacklevel=3)
        self.vertices = list(
            dict.fromkeys(
                [*(graph if is_networkx else ()), *(end for edge in edges for end in edge[:2])]
            )
        )
        self._numbers = {vertex: number for number, vertex in enumerate(self.vertices, 1)}
        self.edges = [
            (self._numbers[a], self._numbers[b], *(weight or [1])) for a, b, *weight in edges
        ]

    def number(self, vertex: Hashable | None) -> int | None:
        if vertex is not None and vertex not in self._numbers:
            raise ValueError(f"the graph has no vertex {vertex!r}")
        return None if vertex is None else self._numbers[vertex]

    def dimacs(self) -> bytes:
        header = ("p edge", len(self.vertices), len(self.edges))
        return _table([header, *(("e", a, b) for a, b, _ in self.edges)])


def _decimals(numbers: Sequence[Any]) -> list[str]:
    if all(hasattr(number, "__index__") for number in numbers):
        return [str(number) for number in numbers]
    exact = [Decimal(str(number)) for number in numbers]
    if not all(number.is_finite() for number in exact):
        raise ValueError("expected finite numbers")
    places = max(0, 11 - max(exact).adjusted())
    return [f"{round(number, places).normalize():f}" for number in exact]


def _row(values: Iterable[object]) -> str:
    return " ".join(map(str, values))


def _table(rows: Iterable[Iterable[object]]) -> bytes:
    return "\n".join(map(_row, rows)).encode()


def _from_zero(numbers: list[int]) -> list[int]:
    return [number - 1 for number in numbers]


def _colored(vertices: list[Hashable], colors: list[int]) -> dict[Hashable, int]:
    return dict(zip(vertices, colors, strict=True))


def _named(vertices: list[Hashable], numbers: list[int]) -> list[Hashable]:
    return [vertices[number - 1] for number in numbers]
