"""Times the six shapes of space from Python: as functions and as models, against plain Python.

Usage: python python_shapes.py
"""

import heapq
import sys
import time
from collections import deque
from collections.abc import Callable, Iterable
from functools import cache
from pathlib import Path
from typing import Any

import statewalk

Problem = statewalk.Problem[Any]

MODELS = Path(__file__).parent.parent / "models" / "shapes"


def corridor(n: int) -> Problem:
    def moves(at: Any) -> Iterable[Any]:
        for to in at + 2, at + 3, at - 1:
            if 0 <= to < n and to * 7919 % 11 != 5:
                yield to, to

    return statewalk.Problem(0, moves, lambda at: at >= n - 3)


def triples(n: int) -> Problem:
    def moves(state: Any) -> Iterable[Any]:
        picked, last, squares = state
        for x in range(last + 1, n + 1 if picked < 3 else 0):
            yield x, (picked + 1, x, squares + x * x)

    return statewalk.Problem((0, 0, 0), moves, lambda state: state[0] == 3 and state[2] % 7 == 0)


def coins(n: int) -> Problem:
    def moves(strip: Any) -> Iterable[Any]:
        for cell in range(n - 1):
            if strip[cell] and not strip[cell + 1]:
                yield cell, (*strip[:cell], 0, 1, *strip[cell + 2 :])

    return statewalk.Problem((1, 1, 1) + (0,) * 253, moves, lambda strip: all(strip[n - 3 : n]))


def ballots(n: int) -> Problem:
    def moves(votes: Any) -> Iterable[Any]:
        a, b, c = votes
        if a < n:
            yield 0, (a + 1, b, c)
        if b < a:
            yield 1, (a, b + 1, c)
        if c < b:
            yield 2, (a, b, c + 1)

    return statewalk.Problem((0, 0, 0), moves, lambda votes: votes[2] == n)


def terrain(n: int) -> Problem:
    def moves(at: Any) -> Iterable[Any]:
        for x, y in (at[0] + 1, at[1]), (at[0], at[1] + 1), (at[0] - 1, at[1]), (at[0], at[1] - 1):
            if 0 <= x < n and 0 <= y < n:
                yield None, (x, y), (x * x * 31 + y * y * 17 + x * y * 7) % 64 + 1

    return statewalk.Problem((0, 0), moves, (n - 1, n - 1).__eq__)


def ring(n: int) -> Problem:
    def moves(r: Any) -> Iterable[Any]:
        return [(0, r[1:] + r[:1]), (1, r[-1:] + r[:-1]), (2, (r[1], r[0], *r[2:]))]

    return statewalk.Problem(tuple(reversed(range(n))), moves, tuple(range(n)).__eq__)


def shortest(problem: Problem) -> int:
    distances, queue = {problem.start: 0}, deque([problem.start])
    while not problem.goal(state := queue.popleft()):
        for _, after, *_ in problem.moves(state):
            if after not in distances:
                distances[after] = distances[state] + 1
                queue.append(after)
    return distances[state]


def best(problem: Problem) -> int:
    least, queue = {problem.start: 0}, [(0, problem.start)]
    while True:
        spent, state = heapq.heappop(queue)
        if problem.goal(state):
            return spent
        steps: Any = problem.moves(state) if spent == least[state] else ()
        for _, after, cost in steps:
            if spent + cost < least.get(after, sys.maxsize):
                least[after] = spent + cost
                heapq.heappush(queue, (spent + cost, after))


def count(problem: Problem) -> int:
    @cache
    def below(state: Any) -> int:
        return (
            1 if problem.goal(state) else sum(below(after) for _, after, *_ in problem.moves(state))
        )

    return below(problem.start)


def timed(work: Callable[..., object], *arguments: object) -> tuple[float, object]:
    began = time.perf_counter()
    answer = work(*arguments)
    return time.perf_counter() - began, getattr(answer, "cost", answer)


def by_functions(
    space: Callable[[int], Problem], question: Callable[[Problem], int], n: int
) -> object:
    return getattr(space(n), question.__name__)()


def by_model(space: Callable[[int], Problem], question: Callable[[Problem], int], n: int) -> object:
    return getattr(statewalk.load(MODELS / f"{space.__name__}.walk", n=n), question.__name__)()


if __name__ == "__main__":
    print("| Space | Question | n | Plain Python | Functions | Model |\n|---|---|---|---|---|---|")
    for space, question, sizes in [
        (corridor, shortest, [1000, 100_000, 1_000_000]),
        (triples, count, [20, 100, 215]),
        (coins, shortest, [10, 40, 86]),
        (ballots, count, [10, 50, 108]),
        (terrain, best, [30, 250, 790]),
        (ring, shortest, [6, 8, 9]),
    ]:
        for n in sizes:
            plain, expected = timed(question, space(n))
            runs = [timed(side, space, question, n) for side in (by_functions, by_model)]
            assert all(answer == expected for _, answer in runs)
            ratios = " | ".join(f"{plain / seconds:.1f}x" for seconds, _ in runs)
            print(f"| {space.__name__} | {question.__name__} | {n} | {plain:.4f} s | {ratios} |")
