from pathlib import Path

import pytest

import statewalk


@pytest.fixture
def example():
    folder = Path(__file__).parents[2] / "examples"
    return lambda name, **parameters: statewalk.load(folder / f"{name}.walk", **parameters)
