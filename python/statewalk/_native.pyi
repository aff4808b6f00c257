from collections.abc import Callable
from typing import Any, final

__all__ = [
    "VERSION",
    "Listing",
    "ModelError",
    "Source",
    "default_question",
    "divide",
    "learn",
    "main",
    "merge",
    "search_page",
    "solution_page",
]

VERSION: str

class ModelError(ValueError): ...

@final
class Source:
    @staticmethod
    def model(name: str, text: str, parameters: str) -> Source: ...
    @staticmethod
    def built_in(words: list[str]) -> Source: ...
    @staticmethod
    def callbacks(
        start: Any,
        moves: Callable[[Any], Any],
        goal: Callable[[Any], Any],
        estimate: Callable[[Any], Any] | None,
        key: Callable[[Any], Any] | None,
    ) -> Source: ...
    def replay(self, moves: list[str]) -> Any: ...
    def solve(
        self, request: str, progress: Callable[[str], object] | None
    ) -> tuple[str, list[Any]]: ...

@final
class Listing:
    def __new__(
        cls, source: Source, request: str, progress: Callable[[str], object] | None
    ) -> Listing: ...
    def grant(self, solutions: int) -> None: ...
    def next(self) -> Any: ...
    def close(self) -> None: ...

def divide(part: str, count: int) -> list[tuple[str, bool]]: ...
def learn(part: str, other: str) -> str: ...
def merge(parts: list[str]) -> str: ...
def main(words: list[str]) -> int: ...
def default_question(source: Source) -> str: ...
def search_page(
    source: Source, title: str, request: str, progress: Callable[[str], object] | None
) -> tuple[str, str]: ...
def solution_page(source: Source | None, solution: str) -> str: ...
