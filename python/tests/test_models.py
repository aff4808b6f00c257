import pickle
import subprocess
import sys
from itertools import islice

import numpy as np
import pytest

import statewalk

PICK = """
param weights = [1]
param allowed = {0}
param names = ["a"]
var at: 0..=len(weights) = 0
move pick when at < len(weights) cost weights[at] + len(allowed) + len(names[0]) { at += 1 }
goal at == len(weights)
"""


def test_every_question(example):
    river = example("river")
    assert river.count() == river.count(only="shortest") == len(list(river.solutions())) == 4
    assert river.shortest().cost == river.best().cost == len(river.any().moves) == 11
    assert river.first() == next(river.solutions(threads=1))
    assert sum(river.explore()) == 16
    assert river.sample(5, seed=1) == river.sample(5, seed=1)
    assert example("river", n=4).shortest() is None


@pytest.mark.parametrize("weights", [[2, 3], (2, 3), range(2, 4), np.array([2, 3], np.uint8)])
def test_parameters_of_every_kind(weights):
    model = statewalk.compile(PICK, weights=weights, allowed={4, np.int64(7)}, names=["abc"])
    assert model.best().cost == 15


def test_a_matrix_from_numpy(example):
    assert example("tour", distance=np.ones((5, 5), int) * 7).best().cost == 35


def test_a_count_of_any_size(example):
    fibonacci = [1, 1]
    while len(fibonacci) <= 30_000:
        fibonacci.append(fibonacci[-1] + fibonacci[-2])
    assert example("stairs", top=30_000).count() == fibonacci[-1]


def test_solutions_are_lazy(example):
    assert len(list(islice(example("stairs", top=200).solutions(), 3000))) == 3000


def test_a_solution_shows_itself_and_pickles(example):
    solution = example("stairs", top=3).shortest()
    assert repr(solution) == "Solution(cost=2, moves=['climb(1)', 'climb(2)'])"
    assert "height = 3" in str(solution)
    copy = pickle.loads(pickle.dumps(solution))
    assert copy == solution
    assert copy.states == [{"height": 0}, {"height": 1}, {"height": 3}]


def test_errors_show_their_source_line(example):
    with pytest.raises(statewalk.ModelError, match="goal hieght == 1"):
        statewalk.compile("var height: 0..2 = 0\ngoal hieght == 1")
    with pytest.raises(statewalk.ModelError, match=r"x \+= 1"):
        statewalk.compile("var x: 0..2 = 0\nmove up { x += 1 }\ngoal x == 5").count()
    with pytest.raises(statewalk.ModelError, match="seats"):
        example("river", seat=3)


def test_a_file_as_windows_saves_it(tmp_path):
    path = tmp_path / "pick.walk"
    path.write_text(PICK, encoding="utf-8-sig", newline="\r\n")
    assert statewalk.load(path).count() == 1


def test_bad_keywords_are_named(example):
    with pytest.raises(TypeError, match="time_limit"):
        example("river").count(timeout=1)
    with pytest.raises(ValueError, match="branch-and-bound"):
        example("river").count(strategy="bnb")
    with pytest.raises(ValueError, match="does not apply"):
        example("river").count(strategy="bfs")


def test_the_command():
    command = [sys.executable, "-m", "statewalk", "queens", "6", "--count"]
    assert "4 solutions" in subprocess.run(command, capture_output=True, text=True).stdout


def test_limits_may_be_any_number(example):
    river = example("river")
    assert river.count(time_limit=float("inf"), memory_limit=1e9, node_limit=np.int64(999)) == 4
    with pytest.raises(ValueError, match="threads must be a whole number"):
        river.count(threads=1.5)
