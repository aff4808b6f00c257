"""Spreads one search over the workers of an executor.

A job runs a part of the search for a short while and returns it, changing nothing else. So it may
be retried at will: only the one result that arrives is used.
"""

from __future__ import annotations

import json
import os
import time
from collections import deque
from collections.abc import Mapping
from concurrent.futures import FIRST_COMPLETED, Executor, Future, wait
from dataclasses import replace
from typing import TYPE_CHECKING, Any, Protocol

from . import _native
from ._results import Ending, Solution

if TYPE_CHECKING:
    from ._search import Searchable

JOBS_PER_WORKER = 16
# A job that is not done after this many seconds comes back, to be split again.
JOB_SECONDS = 2.0
# Each job prepares the problem anew, and must have time left to search.
TIMES_THE_PREPARATION = 4
PIECES_OF_A_LONG_JOB = 4


class DaskClient(Protocol):
    """What is used of a `dask.distributed.Client`."""

    def get_executor(self, **options: Any) -> Any: ...

    def nthreads(self) -> Any: ...


Cluster = Executor | DaskClient


def _run_job(problem: Searchable, question: object, options: Mapping[str, Any]) -> Ending:
    return problem._run(question, options)[0]


def spread(
    problem: Searchable, question: object, options: Mapping[str, Any], cluster: Cluster
) -> tuple[Ending, list[Solution]]:
    for name in ("checkpoint", "node_limit", "progress"):
        if options.get(name):
            raise ValueError(f"{name} cannot be used with executor")
    time_limit = options.get("time_limit")
    deadline = time.monotonic() + (float("inf") if time_limit is None else time_limit)
    options = {**options, "time_limit": None, "threads": options.get("threads") or 1}
    executor = cluster if isinstance(cluster, Executor) else cluster.get_executor(pure=False)

    pieces = min(JOBS_PER_WORKER * _workers(cluster), 4096)
    began = time.monotonic()
    start = problem._run(question, {**options, "pieces": pieces})[0]
    seconds = max(JOB_SECONDS, TIMES_THE_PREPARATION * (time.monotonic() - began))
    assert start.part is not None, "a search that is only divided is not interrupted"
    parts = _Parts(start.part, pieces)
    running: dict[Future[Ending], str] = {}
    reason = None
    try:
        while (parts.waiting or running) and reason is None:
            # Few jobs are sent ahead, so that later ones start with a better incumbent.
            while parts.waiting and len(running) < 2 * _workers(cluster):
                job = {**options, "part": parts.take(), "time_limit": seconds}
                running[executor.submit(_run_job, problem, question, job)] = job["part"]
            for future in wait(running, timeout=0.1, return_when=FIRST_COMPLETED).done:
                ending, sent = future.result(), running.pop(future)
                part = ending.part or sent
                if ending.is_finished or json.loads(part)["nodes"] > json.loads(sent)["nodes"]:
                    parts.put_back(part, ending.is_finished)
                else:
                    seconds *= 2
                    parts.waiting.append(sent)
                reason = reason or (ending.reason if ending.reason == "memory" else None)
            if time.monotonic() >= deadline and (parts.waiting or running):
                reason = "time"
    finally:
        for future in running:
            future.cancel()

    if reason is None:
        ending = Ending.parse(_native.merge(parts.finished))
    else:
        every = [*parts.finished, *parts.waiting, *running.values()]
        ending = replace(
            start, reason=reason, count=sum(int(json.loads(part)["count"]) for part in every)
        )
    # A part holds its best solution by the moves' names, which running it for no nodes replays.
    has_best = json.loads(parts.leader)["best"] is not None
    replay = {**options, "part": parts.leader, "node_limit": 0}
    return ending, problem._run(question, replay)[1] if has_best else []


def _workers(cluster: Cluster) -> int:
    if isinstance(cluster, Executor):
        return getattr(cluster, "_max_workers", None) or os.cpu_count() or 1
    return max(1, int(sum(cluster.nthreads().values())))


class _Parts:
    """The parts that are not with a worker. `leader` is one that knows the best solution so far."""

    def __init__(self, whole: str, pieces: int) -> None:
        self.waiting: deque[str] = deque()
        self.finished: list[str] = []
        self.leader = whole
        self._divide(whole, pieces)

    def take(self) -> str:
        return _native.learn(self.waiting.popleft(), self.leader)

    def put_back(self, part: str, is_finished: bool) -> None:
        self.leader = _native.learn(self.leader, part)
        if is_finished:
            self.finished.append(part)
        else:
            self._divide(part, PIECES_OF_A_LONG_JOB)

    def _divide(self, part: str, pieces: int) -> None:
        for piece, is_finished in _native.divide(part, pieces):
            (self.finished if is_finished else self.waiting).append(piece)
