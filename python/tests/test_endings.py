import pickle
import signal
import subprocess
import sys

import pytest

from statewalk import Problem, Stopped, problems


def test_a_stopped_search_raises(example):
    with pytest.raises(Stopped) as caught:
        example("queens", n=20).count(time_limit=0.05)
    assert pickle.loads(pickle.dumps(caught.value)).reason == "time"
    with pytest.raises(Stopped, match="nodes"):
        list(problems.queens(10).solutions(node_limit=500))
    with pytest.raises(Stopped, match="depth"):
        example("river").shortest(max_depth=5)


def test_the_best_so_far_is_within_reach():
    def moves(n):
        return [("stop", -1, 10**6), ("on", n + 1, 1)]

    with pytest.raises(Stopped) as caught:
        Problem(0, moves, lambda n: n < 0).best(node_limit=100)
    assert caught.value.bound < caught.value.best.cost == 10**6


def test_a_checkpoint_goes_on(example, tmp_path):
    saved = tmp_path / "saved"
    with pytest.raises(Stopped):
        example("queens", n=10).count(checkpoint=saved, node_limit=5000)
    with pytest.raises(ValueError, match="another problem"):
        example("queens", n=9).count(checkpoint=saved)
    assert example("queens", n=10).count(checkpoint=saved) == 724


def test_a_listing_that_is_left_loses_nothing(tmp_path):
    queens, saved = problems.queens(8), tmp_path / "saved"
    solutions = queens.solutions(checkpoint=saved, checkpoint_every=0)
    read = [next(solutions) for _ in range(30)]
    solutions.close()
    read += queens.solutions(checkpoint=saved)
    assert len({tuple(solution.answer) for solution in read}) == 92


def test_progress_is_reported_and_may_raise(example):
    def enough(progress):
        if progress.share_done is not None:
            raise EOFError(progress.nodes)

    with pytest.raises(EOFError) as caught:
        example("queens", n=22).count(progress=enough)
    assert caught.value.args[0] > 0


@pytest.mark.parametrize(
    "search",
    [
        "problems.queens(30).count(progress=ready)",
        "next(compile(ENDLESS).solutions(progress=ready))",
        "Problem(0, lambda n: [(1, n + 1)], lambda n: False).shortest(progress=ready)",
        "next(Problem(0, lambda n: [(1, n + 1)], lambda n: False).solutions(progress=ready))",
    ],
)
def test_ctrl_c_ends_a_search_that_finds_nothing(search):
    program = f"""
from statewalk import *
ENDLESS = "var n: 0..=60 = 0; move up(by in 1..3) when n < 59 {{ n += by }}; goal false"
ready = lambda _: print(flush=True)
try:
    {search}
except KeyboardInterrupt:
    exit(42)
"""
    with subprocess.Popen([sys.executable, "-c", program], stdout=subprocess.PIPE) as child:
        child.stdout.readline()
        child.send_signal(signal.SIGINT)
        assert child.wait(60) == 42


@pytest.mark.parametrize(
    "problem", ["problems.queens(12)", "Problem(1, lambda n: [(0, -n), (1, n + 1)], (0).__gt__)"]
)
def test_python_may_end_in_the_middle_of_a_listing(problem):
    program = f"from statewalk import *; rest = {problem}.solutions(); next(rest)"
    ended = subprocess.run([sys.executable, "-c", program], capture_output=True, timeout=60)
    assert (ended.returncode, ended.stderr) == (0, b"")
