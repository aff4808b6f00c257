import os
import signal
import threading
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
    with Counting(1) as pool:
        assert problems.queens(13).count(executor=pool) == 73712
        assert pool.jobs > _cluster.JOBS_PER_WORKER
        assert problems.tiles([8, 6, 7, 2, 5, 4, 3, 0, 1]).best(executor=pool).cost == 27


def test_a_time_limit_stops_it():
    with ThreadPoolExecutor(1) as pool, pytest.raises(Stopped, match="time"):
        problems.queens(20).count(executor=pool, time_limit=0.2)


def test_dask_stays_exact_when_a_worker_is_killed():
    with Client(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address="127.0.0.1:0"
    ) as client:
        victim, submit, killed = min(client.run(os.getpid).values()), client.submit, []
        calls = iter(range(10**6))

        def submit_and_kill(*arguments, **keywords):
            if next(calls) == 8:
                killed.append(threading.Timer(0.01, os.kill, (victim, signal.SIGKILL)))
                killed[0].start()
            return submit(*arguments, **keywords)

        client.submit = submit_and_kill
        assert problems.queens(14).count(executor=client) == 365596
        killed[0].join()
        assert victim not in client.run(os.getpid, on_error="ignore").values()

        stairs = Problem(0, lambda n: [(s, n + s, s * s) for s in (1, 2) if n < 9], (9).__eq__)
        assert stairs.best(executor=client).cost == 9
