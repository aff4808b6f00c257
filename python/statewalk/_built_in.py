"""A built-in problem, as the arguments of its subcommand."""

from __future__ import annotations

import hashlib
import tempfile
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import Any

from . import _native
from ._results import Solution
from ._search import Searchable


class BuiltIn(Searchable):
    """`text` is what the subcommand's file holds, so that the problem can go to another machine.

    `translate` puts an answer into the caller's terms.
    """

    def __init__(
        self,
        command: str,
        *values: object,
        flags: Mapping[str, Any] | None = None,
        text: bytes | None = None,
        translate: Callable[[Any], Any] | None = None,
    ) -> None:
        self._words = [command, *_flags(flags or {}), "--", *map(_word, values)]
        self._text = text
        self._translate = translate

    @contextmanager
    def _source(self) -> Iterator[_native.Source]:
        with nullcontext() if self._text is None else tempfile.TemporaryDirectory() as folder:
            if folder is None or self._text is None:
                yield _native.Source.built_in(self._words)
                return
            path = Path(folder, "input")
            path.write_bytes(self._text)
            try:
                yield _native.Source.built_in([*self._words, str(path)])
            except ValueError as error:
                raise ValueError(str(error).replace(str(path), "input")) from None

    def _identity(self) -> str:
        return hashlib.sha256(" ".join(self._words).encode() + (self._text or b"")).hexdigest()

    def _answer(self, answer: Any) -> Any:
        return self._translate(answer) if self._translate else answer

    def _solution(self, found: Any) -> Solution:
        # A drawing has the command line's numbers, not the caller's.
        return super()._solution((*found[:4], "") if self._translate else found)

    def _title(self) -> str:
        return " ".join(word for word in self._words if word != "--")[:80]

    def __repr__(self) -> str:
        return f"<statewalk problem {self._title()}>"


def _word(value: Any) -> str:
    is_list = hasattr(value, "__iter__") and not isinstance(value, str)
    return ",".join(map(str, value)) if is_list else str(value)


def _flags(flags: Mapping[str, Any]) -> Iterator[str]:
    """A name may end in a number, to be given more than once."""
    for name, value in flags.items():
        if value is not None and value is not False:
            flag = f"--{name.rstrip('0123456789')}"
            yield flag if value is True else f"{flag}={_word(value)}"
