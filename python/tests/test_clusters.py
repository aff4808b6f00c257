import os
import signal
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from multiprocessing import get_context

import pytest
from distributed import Client

from statewalk import Problem, Stopped, _cluster, problems


class Counting(ThreadPoolExecutor):
    jobs = 0

    def submit(self, *arguments):
        self.jobs += 1
        return super().submit(*arguments)


def test_processes_count_and_optimize(example):
    with ProcessPoolExecutor(2, get_context("spawn")) as pool:
        assert example("queens", n=9).count(executor=pool) == 352
        assert problems.queens(3).count(executor=pool) == 0
        assert example("river", n=4).best(executor=pool) is None
        for problem in example("schedule"), example("knapsack"), problems.jugs([3, 5], 4):
            assert problem.best(executor=pool).cost == problem.best().cost


def test_long_jobs_are_split_again(monkeypatch):
    monkeypatch.setattr(_cluster, "JOB_SECONDS", 0.002)
    monkeypatch.setattr(_cluster, "TIMES_THE_PREPARATION", 0)
    words = Problem("", lambda bits: [(bit, bits + bit) for bit in "01"], lambda w: len(w) == 17)
    with Counting(1) as pool:
        assert words.count(executor=pool) == 2**17
        assert pool.jobs > _cluster.JOBS_PER_WORKER
        assert problems.tiles([8, 6, 7, 2, 5, 4, 3, 0, 1]).best(executor=pool).cost == 27


def test_a_job_gets_time_to_prepare(monkeypatch):
    def moves(n):
        time.sleep(0.001)
        return [("up", n + 1), ("out", -1)] if n < 5 else []

    monkeypatch.setattr(_cluster, "JOB_SECONDS", 0.001)
    monkeypatch.setattr(_cluster, "TIMES_THE_PREPARATION", 0)
    with Counting(1) as pool:
        assert Problem(0, moves, lambda n: n < 0).count(executor=pool, time_limit=60) == 5


def test_a_time_limit_stops_it():
    with ThreadPoolExecutor(1) as pool, pytest.raises(Stopped, match="time"):
        problems.queens(20).count(executor=pool, time_limit=0.2)


def test_dask_stays_exact_when_a_worker_is_killed(tmp_path):
    killed, driver = tmp_path / "killed", os.getpid()

    def is_goal(bits):
        if bits == "01" * 8 and os.getpid() != driver and not killed.exists():
            killed.touch()
            os.kill(os.getpid(), signal.SIGKILL)
        return len(bits) == 16

    words = Problem("", lambda bits: [(bit, bits + bit) for bit in "01"], is_goal)
    with Client(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address="127.0.0.1:0"
    ) as client:
        assert words.count(executor=client) == 2**16
        assert killed.exists()
        assert problems.queens(11).count(executor=client) == 2680
        assert problems.knapsack([13, 10, 10], [6, 5, 5], 10).best(executor=client).cost == 20
