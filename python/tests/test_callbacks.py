import gc
import math
import random
import weakref
from collections import namedtuple

import networkx as nx
import numpy as np
import pytest

from statewalk import Problem, Stopped

QUESTIONS = ["first", "shortest", "best", "count", "explore", "sample", "solutions"]


def ask(problem, question):
    answer = getattr(problem, question)()
    return list(answer) if question == "solutions" else answer


@pytest.mark.parametrize("seed", range(20))
def test_answers_agree_with_networkx(seed):
    graph, numbers = nx.gnp_random_graph(7, 0.45, seed, directed=True), random.Random(seed)
    for _, _, edge in graph.edges(data=True):
        edge["weight"] = numbers.randrange(9) + seed % 2 * numbers.choice([0, 0.25])
    problem = Problem(0, lambda a: [(b, b, graph[a][b]["weight"]) for b in graph[a]], (6).__eq__)
    paths = list(nx.all_simple_paths(graph, 0, 6))
    costs = [nx.path_weight(graph, path, "weight") for path in paths]

    assert sorted(solution.states for solution in problem.solutions()) == sorted(paths)
    assert problem.count() == len(paths)
    assert problem.explore() == [len(layer) for layer in nx.bfs_layers(graph, 0)]
    if not paths:
        assert problem.best() is problem.first() is None
        return
    assert problem.best().cost == min(costs)
    assert len(problem.shortest().states) == min(map(len, paths))
    assert len(list(problem.solutions(only="best"))) == costs.count(min(costs))


def test_an_estimate_guides_and_may_rule_out():
    problem = Problem(
        0,
        lambda n: [("down", n - 1), ("up", n + 1)],
        lambda n: n == 50,
        estimate=lambda n: math.inf if n < 0 else 50 - n,
    )
    assert problem.best(node_limit=200).moves == ["up"] * 50


def test_an_unhashable_state_gets_advice():
    def grow(items):
        return [(item, [*items, item]) for item in "ab"]

    with pytest.raises(TypeError, match="use tuples and frozensets, or pass key="):
        Problem([], grow, lambda items: len(items) == 3).count()
    assert Problem([], grow, lambda items: len(items) == 3, key=tuple).count() == 8
    with pytest.raises(TypeError, match="must yield"):
        Problem(0, lambda n: [n + 1], bool).count()


@pytest.mark.parametrize("question", QUESTIONS)
def test_an_exception_comes_out_unchanged(question):
    mistake = KeyError("mine")

    def moves(n):
        if n == 3:
            raise mistake
        yield "up", n + 1

    with pytest.raises(KeyError) as caught:
        ask(Problem(0, moves, lambda n: n == 9), question)
    assert caught.value is mistake
    assert caught.traceback[-1].name == "moves"


def test_solutions_run_the_callbacks_only_on_demand():
    seen = []

    def moves(n):
        seen.append(n)
        yield "stop", -n
        yield "on", n + 1

    solutions = Problem(1, moves, lambda n: n < 0).solutions()
    assert next(solutions).moves == ["stop"]
    assert seen == [1]


@pytest.mark.parametrize("question", [*QUESTIONS, "abandon", "stop"])
def test_no_state_is_kept(question):
    alive = weakref.WeakSet()

    class Box:
        def __init__(self, n):
            self.n = n
            alive.add(self)

    problem = Problem(
        Box(0),
        lambda box: [(step, Box(box.n + step)) for step in (1, 2) if box.n < 12],
        lambda box: box.n == 12,
        key=lambda box: box.n,
    )
    if question == "abandon":
        next(problem.solutions())
    elif question == "stop":
        with pytest.raises(Stopped):
            problem.count(node_limit=5)
    else:
        ask(problem, question)
    del problem
    gc.collect()
    assert not alive


def test_states_are_the_same_if_python_says_so():
    class Loud(tuple):
        __eq__, __hash__ = object.__eq__, object.__hash__

    pair = namedtuple("pair", "a b")
    states = [(1, 0), (1.0, False), pair(1, 0), (np.int8(1), 0), Loud((1, 0)), (1, 0.5), (1, "")]
    states += [(1,), (1, 0, 0), (1, 256), (1, -1), (1, 2**61 - 1), (0,) * 23, (0,) * 24, (), 1]
    problem = Problem(None, lambda state: enumerate(states if state is None else []), bool)
    assert problem.explore() == [1, len(set(states))]


def test_numpy_costs_do_not_overflow():
    assert Problem(0, lambda n: [("up", n + 1, np.uint8(200))], (2).__eq__).best().cost == 400
