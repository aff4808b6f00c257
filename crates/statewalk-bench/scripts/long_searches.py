"""Measures the cost of progress, the errors of the estimates and the balance of shards.

Usage: python3 long_searches.py BINARY [FILTER]
"""

import json
import os
import pty
import re
import subprocess
import sys
import time
from pathlib import Path

MODELS = Path(__file__).parent.parent / "models"
SHARDS = 16
SEARCHES = [
    ["queens", "18"],
    ["knight", "6x7", "--from", "0,0"],
    ["run", str(MODELS / "costas.walk"), "n=14"],
    ["run", str(MODELS / "walks.walk"), "length=21"],
]


def result(command: list[str]) -> dict[str, float]:
    printed = subprocess.run([*command, "--json"], capture_output=True, check=True).stdout
    fields: dict[str, float] = json.loads(printed)
    return fields


def on_terminal(command: list[str]) -> tuple[float, list[tuple[float, float]]]:
    """The seconds taken, and each time left that was shown with the moment that it was."""
    ours, theirs = pty.openpty()
    began, shown = time.monotonic(), []
    with subprocess.Popen(command, stdout=theirs, stderr=theirs, env={"TERM": "xterm"}):
        while "proved" not in (text := os.read(ours, 4096).decode()):
            if left := re.search(r"about ([\d.]+)(s|min) left", text):
                seconds = float(left[1]) * (60 if left[2] == "min" else 1)
                shown.append((time.monotonic() - began, seconds))
    return time.monotonic() - began, shown


def cost_of_progress(program: str) -> float:
    count = [program, "queens", "17", "--count", "--threads", "1"]
    pairs = [(result(count)["seconds"], on_terminal(count)[0]) for _ in range(3)]
    return min(shown for _, shown in pairs) / min(plain for plain, _ in pairs) - 1


def measure(command: list[str]) -> list[str]:
    count = [*command, "--count", "--threads", "1", "--strategy", "dfs"]
    whole = result(count)
    seconds, shown = on_terminal(count)
    now, left = next(each for each in shown if each[0] >= seconds / 10)
    guess = result([*count, "--estimate"])
    shards = [result([*count, "--shard", f"{i + 1}/{SHARDS}"]) for i in range(SHARDS)]
    assert sum(int(shard["count"]) for shard in shards) == int(whole["count"])
    nodes = [shard["nodes"] for shard in shards]
    return [
        f"{whole['seconds']:.1f} s",
        f"{(now + left) / seconds:.2f}x",
        f"{guess['solutions'] / int(whole['count']):.2f}x",
        f"{guess['seconds'] / whole['seconds']:.2f}x",
        f"{max(nodes) * SHARDS / sum(nodes):.2f}x",
    ]


if __name__ == "__main__":
    print(f"Progress costs {cost_of_progress(sys.argv[1]):.1%}.\n")
    print("| Count | Time | Total at 10% | Solutions | Time | Largest shard |")
    print("|---" * 6 + "|")
    for search in SEARCHES:
        name = " ".join(Path(word).name for word in search)
        if "".join(sys.argv[2:]) in name:
            print(f"| `{name}` | {' | '.join(measure([sys.argv[1], *search]))} |", flush=True)
