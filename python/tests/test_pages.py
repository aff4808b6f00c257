"""Report pages in a real browser, and state graphs in Graphviz."""

import json
import pickle
import shutil
import subprocess
import sys

import networkx as nx
import pytest
from playwright.sync_api import sync_playwright

import statewalk
from statewalk import Problem, problems

NASTY = ["</script><b>", 'a"\\N&lt;', "<!--"]
ROADS = [("home", "mill", 4), ("home", "ford", 2), ("ford", "mill", 1), ("mill", "town", 5)]
DRAWN = [
    problems.river(),
    problems.jugs([3, 5], 4),
    problems.queens(6),
    problems.queens(150),
    problems.knight(6, 6, closed=True),
    problems.knight(3, 4),
    problems.dominosa([[0, 0, 1], [0, 1, 1]]),
    problems.matrix([2, 1], [1, 1, 1]),
    problems.route([".#.", "...", "#.."], (0, 0), (2, 0)),
    problems.coloring(nx.petersen_graph()),
    problems.hamilton(nx.petersen_graph(), path=True),
    problems.paths(ROADS, "home", "town", directed=True),
    problems.tsp([[0, 1, 9, 4], [9, 0, 1, 3], [1, 9, 0, 2], [5, 3, 2, 0]]),
    problems.tiles([1, 4, 2, 3, 7, 5, 6, 8, 0]),
    problems.knapsack([13, 10, 10.5], [6, 5, 5], 10),
    problems.subset_sum([3, 5, 8, 2], 10),
]


@pytest.fixture(scope="module")
def browser():
    program = next(filter(None, map(shutil.which, ["chromium", "chromium-browser"])), None)
    if program is None:
        pytest.skip("Chromium is not installed")
    with sync_playwright() as playwright:
        quiet = ["--disable-background-networking", "--disable-component-update"]
        yield playwright.chromium.launch(executable_path=program, args=quiet)


@pytest.fixture
def show(browser):
    page, complaints = browser.new_page(), []
    for event in "console", "pageerror", "request":
        page.on(event, lambda complaint: complaints.append(complaint))

    def show(html):
        page.goto("about:blank")
        page.set_content(html)
        return page

    yield show
    page.close()
    assert not complaints


def command(*words):
    program = [sys.executable, "-m", "statewalk", *map(str, words)]
    return subprocess.run(program, capture_output=True, text=True)


def fates(page):
    entries = page.locator("#tree .legend span").all_text_contents()
    return {name: int(count) for name, count in (entry.split(": ") for entry in entries)}


@pytest.mark.parametrize("problem", DRAWN, ids=repr)
def test_every_problem_is_drawn_at_every_step(show, problem):
    page = show(problem.report().html)
    assert page.text_content(".badge") == "Proved"
    frames = page.evaluate("""() => {
        const frames = [document.querySelector(".scene > svg").outerHTML];
        while (!previous.disabled) {
            previous.click();
            frames.push(document.querySelector(".scene > svg").outerHTML);
        }
        return frames;
    }""")
    assert len(frames) == len(set(frames)) > 1
    assert "NaN" not in "".join(frames) and "undefined" not in "".join(frames)


def test_the_controls_work(show):
    page = show(problems.river().report("solutions", threads=1).html)
    for action, counter in [
        (lambda: page.click("#start"), "0 / 11"),
        (lambda: page.click("#next"), "1 / 11"),
        (lambda: page.keyboard.press("ArrowRight"), "2 / 11"),
        (lambda: page.fill("input", "7"), "7 / 11"),
        (lambda: page.keyboard.press("ArrowLeft"), "6 / 11"),
        (lambda: page.click(".moves li:nth-child(4)"), "3 / 11"),
        (lambda: page.select_option("select", index=3), "11 / 11"),
    ]:
        action()
        assert page.text_content(".counter") == counter
    assert page.text_content(".moves li:nth-child(2)") == "cross(1, 1)"
    assert "16 states" in page.text_content("#graph")
    page.click("#fold")
    assert page.locator("#tree [data-fate]").count() == 1
    page.click("#tree [role=button] text")
    assert page.locator("#tree [data-fate]").count() > 3


def test_leaves_are_marked_by_what_became_of_them(show):
    def page_of(report):
        return fates(show(report.html))

    assert page_of(problems.queens(4).report("solutions")) == {
        "expanded": 11,
        "goal": 2,
        "dead end": 4,
    }
    graph = {"a": [("b", 1), ("c", 9)], "b": [("a", 1), ("z", 1)], "c": [("z", 1)], "z": []}
    problem = Problem("a", lambda at: [(to, to, cost) for to, cost in graph[at]], "z".__eq__)
    expected = {"expanded": 2, "goal": 1, "repeat": 1, "cut by the bound": 1}
    for strategy in "astar", "branch-and-bound":
        assert page_of(problem.report("best", strategy=strategy)) == expected
    assert page_of(problems.hamilton(nx.petersen_graph()).report("count"))["refused move"] > 0


def test_a_model_shows_its_grids_and_changes(show):
    model = statewalk.compile("""
        var lamps: [[bool; 2]; 2] = false
        var large: 0..=9007199254740993 = 0
        move light when not lamps[1][0] { lamps[1][0] = true; large = 9007199254740993 }
        goal lamps[1][0]
    """)
    page = show(model.report().html)
    assert page.locator(".rows .cell").all_text_contents() == ["·", "·", "●", "·"]
    assert page.locator(".changed").all_text_contents() == ["●", "9007199254740993"]


def test_a_search_that_is_stopped_or_fails_to_find_says_so(show):
    page = show(problems.queens(25).report("count", time_limit=0.2).html)
    assert page.text_content(".badge") == "Not proved"
    assert "Only the first" in page.text_content("#notes")
    assert "no solution" in show(problems.river(4, 4).report().html).text_content(".verdict")


@pytest.mark.parametrize("search", ["queens 200000", "queens 14 --all --quiet --node-limit 900000"])
def test_a_page_is_capped(show, search, tmp_path):
    command(*search.split(), "--report", tmp_path / "page.html")
    html = (tmp_path / "page.html").read_text(encoding="utf-8")
    assert len(html.encode()) < 5_000_000
    assert "Only the first" in show(html).text_content("#notes")


@pytest.fixture
def nasty_search(tmp_path):
    graph = tmp_path / "<i>.txt"
    graph.write_text(f"{NASTY[0]} {NASTY[1]}\n{NASTY[1]} {NASTY[2]}\n")
    return ["paths", graph, "--from", NASTY[0], "--to", NASTY[2]]


def test_names_stay_text_on_a_page(show, nasty_search, tmp_path):
    assert command(*nasty_search, "--report", tmp_path / "page.html").returncode == 0
    page = show((tmp_path / "page.html").read_text(encoding="utf-8"))
    assert set(page.locator(".scene text").all_text_contents()) == set(NASTY)
    assert page.text_content("h1") == f"paths <i>.txt --from {NASTY[0]} --to {NASTY[2]}"
    assert page.locator("b, i").count() == 0


@pytest.mark.skipif(not shutil.which("dot"), reason="Graphviz is not installed")
def test_graphviz_reads_the_state_graph(nasty_search, tmp_path):
    def drawn(*search):
        assert command(*search, "--dot", tmp_path / "graph").returncode == 0
        return json.loads(subprocess.check_output(["dot", "-Tjson", tmp_path / "graph"]))

    labels = [state["_ldraw_"][-1]["text"] for state in drawn(*nasty_search)["objects"]]
    assert labels == NASTY
    river = drawn("river")
    assert len(river["objects"]) == 16
    assert sum(edge.get("color") == "blue" for edge in river["edges"]) == 11


def test_a_file_that_cannot_be_written_is_refused_at_once(tmp_path):
    refused = command("queens", 30, "--count", "--report", tmp_path / "no" / "page.html")
    assert refused.returncode == 2 and "cannot write" in refused.stderr


def test_solutions_and_reports_show_themselves_in_a_notebook(show):
    solution = problems.knapsack([13, 10, 10], [6, 5, 5], 10).best()
    word = Problem("", lambda text: [("<b>", text + "<b>")], bool).first()
    for shown, text in [
        (solution, "profit 20, weight 10 of 10"),
        (pickle.loads(pickle.dumps(solution)), "take(2)"),
        (word, "'<b>'"),
        (problems.river().report(), "proved shortest"),
    ]:
        frame = show(shown._repr_html_()).frame_locator("iframe")
        assert text in frame.locator("body").inner_text()


def test_a_start_that_is_not_allowed_has_no_tree(show):
    model = statewalk.compile("var x: 0..3 = 0; move up { x = 1 }; require x > 0; goal x == 1")
    assert show(model.report().html).locator("#tree, #graph").count() == 0
