"""Times the Python package beside its peers, and checks that their answers agree.

Usage: python python_package.py [FILTER], with statewalk, distributed, simpleai and
python-constraint2 installed.
"""

import json
import subprocess
import sys
import time
from collections import deque
from collections.abc import Callable, Iterator
from pathlib import Path

import constraint
from distributed import Client
from simpleai.search import SearchProblem, astar

import statewalk

Board = tuple[int, ...]
Work = Callable[[], object]

QUEENS = Path(__file__).parents[3] / "examples" / "queens.walk"
SOLVED: Board = tuple(range(9))
SCRAMBLED: Board = (7, 2, 4, 5, 0, 6, 8, 3, 1)
DISTANCE = [[abs(a // 3 - b // 3) + abs(a % 3 - b % 3) for b in SOLVED] for a in SOLVED]
NEIGHBORS = [[b for b in SOLVED if DISTANCE[a][b] == 1] for a in SOLVED]


def slides(board: Board) -> Iterator[tuple[int, Board]]:
    gap = board.index(0)
    for cell in NEIGHBORS[gap]:
        after = list(board)
        after[gap], after[cell] = board[cell], 0
        yield cell, tuple(after)


def manhattan(board: Board) -> int:
    return sum(DISTANCE[cell][tile] for cell, tile in enumerate(board) if tile)


def explore_by_hand() -> int:
    distances, queue = {SOLVED: 0}, deque([SOLVED])
    while queue:
        board = queue.popleft()
        for _, after in slides(board):
            if after not in distances:
                distances[after] = distances[board] + 1
                queue.append(after)
    return len(distances)


def solve_by_simpleai() -> int:
    puzzle = SearchProblem(SCRAMBLED)
    puzzle.actions, puzzle.result = lambda board: list(slides(board)), lambda _, slide: slide[1]
    puzzle.is_goal, puzzle.heuristic = SOLVED.__eq__, manhattan
    return int(astar(puzzle, graph_search=True).cost)


def solve() -> float | None:
    best = statewalk.Problem(SCRAMBLED, slides, SOLVED.__eq__, estimate=manhattan).best()
    return best.cost if best else None


def list_by_constraint(size: int) -> int:
    queens = constraint.Problem()
    queens.addVariables(range(size), range(size))
    queens.addConstraint(constraint.AllDifferentConstraint())
    for row in range(size):
        for above in range(row):
            queens.addConstraint(lambda a, b, apart=row - above: abs(a - b) != apart, (above, row))
    return len(queens.getSolutions())


def count_by_command(size: int) -> int:
    program = Path(sys.executable).with_name("statewalk")
    words = [str(program), "run", str(QUEENS), f"n={size}", "--count", "--json"]
    return int(json.loads(subprocess.run(words, capture_output=True).stdout)["count"])


def timed(work: Work, repeats: int) -> tuple[float, object]:
    runs = []
    for _ in range(repeats):
        began = time.perf_counter()
        answer = work()
        runs.append(time.perf_counter() - began)
    return min(runs), answer


def compare(name: str, peer: Work, ours: Work, goal: float, repeats: int = 3) -> None:
    if "".join(sys.argv[1:]) not in name:
        return
    (theirs, expected), (own, answer) = timed(peer, repeats), timed(ours, repeats)
    assert answer == expected, f"{name}: {answer}, but the peer says {expected}"
    verdict = f"**{theirs / own:.2f}x** (goal {goal}x{'' if theirs / own >= goal else ', missed'})"
    print(f"| {name} | {answer} | {theirs:.4f} s | {own:.4f} s | {verdict} |", flush=True)


if __name__ == "__main__":
    print("| Work and peer | Answer | Peer's time | Time | Ratio |\n|---|---|---|---|---|")
    compare(
        "`queens.walk n=16`, counted, against the command",
        lambda: count_by_command(16),
        lambda: statewalk.load(QUEENS, n=16).count(),
        0.95,
    )
    compare(
        "Callbacks: all of the 8-puzzle, against a `deque` and a `dict`",
        explore_by_hand,
        lambda: sum(statewalk.Problem(SOLVED, slides, SOLVED.__eq__).explore()),
        1.3,
    )
    compare("Callbacks: A* on the 8-puzzle, against simpleai", solve_by_simpleai, solve, 10)
    compare(
        "`queens.walk n=12`, listed, against python-constraint2",
        lambda: list_by_constraint(12),
        lambda: len(list(statewalk.load(QUEENS, n=12).solutions())),
        30,
        repeats=1,
    )
    with (
        Client(n_workers=1, threads_per_worker=1, dashboard_address="127.0.0.1:0") as one,
        Client(n_workers=2, threads_per_worker=1, dashboard_address="127.0.0.1:0") as two,
    ):
        compare(
            "`queens.walk n=17`, counted by two Dask workers, against one",
            lambda: statewalk.load(QUEENS, n=17).count(executor=one),
            lambda: statewalk.load(QUEENS, n=17).count(executor=two),
            1.8,
            repeats=1,
        )
