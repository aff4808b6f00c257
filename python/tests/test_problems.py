import pickle

import networkx as nx
import numpy as np
import pytest

from statewalk import problems


@pytest.mark.parametrize(
    ("problem", "count"),
    [
        (problems.river(), 4),
        (problems.queens(8, unique=True), 12),
        (problems.subset_sum([1, 2, 3, 4], 5), 2),
        (problems.matrix([1, 1, 1], [1, 1, 1]), 6),
        (problems.knight(5, 5, start=(0, 0)), 304),
        (problems.knight(2, 2, closed=True, leaps=[(0, 1), (1, 1)]), 3),
        (problems.dominosa([[0, 0, 1], [0, 1, 1]]), 3),
        (problems.route(["...", "...", "..."], (0, 0), (2, 2)), 12),
        (problems.hamilton(nx.complete_graph(5)), 12),
        (problems.hamilton(nx.cycle_graph(4, nx.DiGraph), path=True, start=0), 1),
        (problems.coloring(nx.petersen_graph(), 3), 120),
        (problems.paths(nx.grid_2d_graph(4, 4), (0, 0), (3, 3)), 184),
    ],
    ids=repr,
)
def test_counts(problem, count):
    assert pickle.loads(pickle.dumps(problem)).count() == count


def test_answers_are_in_the_callers_terms():
    roads = [("home", (1, 2), 1.5), ((1, 2), "work", 1), ("home", "work", 4)]
    trip = problems.paths(roads, "home", "work").best()
    assert (trip.states, trip.cost) == (["home", (1, 2), "work"], 2.5)
    assert problems.knapsack([13, 10, 10], [6, 5, 5], 10).best().answer == [1, 2]
    assert problems.tsp([[0, 1, 9], [9, 0, 1], [1, 9, 0]]).best().answer == [0, 1, 2]
    assert problems.jugs([3, 5], 5).shortest().states == [[0, 0], [0, 5]]
    assert problems.tiles([1, 0, 2, 3]).shortest().states == [[1, 0, 2, 3], [0, 1, 2, 3]]


def test_a_vertex_without_edges_is_kept():
    graph = nx.cycle_graph("abcde")
    graph.add_node("alone")
    colors = problems.coloring(graph).best().answer
    assert colors.keys() == set(graph) and max(colors.values()) == 3
    assert all(colors[a] != colors[b] for a, b in graph.edges)
    assert problems.paths(graph, "a", "alone").shortest() is None
    assert problems.hamilton(graph).any() is None


@pytest.mark.parametrize("seed", range(10))
def test_paths_agree_with_networkx(seed):
    graph = nx.gnp_random_graph(7, 0.5, seed, directed=seed % 2)
    found = [solution.states for solution in problems.paths(graph, 0, 6).solutions()]
    assert sorted(found) == sorted(nx.all_simple_paths(graph, 0, 6))


def test_bad_input_is_a_value_error():
    with pytest.raises(ValueError, match="no vertex 'z'"):
        problems.paths([("a", "b")], "a", "z")
    with pytest.raises(ValueError, match="seat"):
        problems.river(seats=0).count()
    for graph in {"ab": ["cd"]}, ["ab", "bc"]:
        with pytest.raises((TypeError, ValueError), match="edge"):
            problems.hamilton(graph)
    with pytest.warns(match="loops are dropped"):
        problems.coloring([(1, 1), (1, 2)])


def test_numbers_as_numpy_makes_them():
    values, weights = np.random.default_rng(0).random((2, 9))
    assert problems.knapsack(values, weights, 9).best().cost == pytest.approx(sum(values))
    assert problems.knapsack([5e-05, 1e-05], [0.1 + 0.2, 0.3], 0.3).best().answer == [0]
    assert problems.tsp(np.array([[0, 1.0, 2], [1, 0, 3], [2, 3, 0]])).best().cost == 6
    assert problems.paths(nx.Graph([(0, 1)]), 1, 0, directed=True).count() == 1
