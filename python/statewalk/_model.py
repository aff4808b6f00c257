"""Problems written in the model language."""

from __future__ import annotations

import hashlib
import json
import os
from contextlib import AbstractContextManager, nullcontext
from functools import lru_cache
from pathlib import Path
from typing import Any

from . import _native
from ._request import plain
from ._search import Searchable


class Model(Searchable):
    """A model as native code, from `load` or `compile`. It runs on all cores, without the GIL.

    Its states are dictionaries by variable, in which a set is a sorted list.
    """

    def __init__(self, name: str, text: str, parameters: str) -> None:
        self._recipe = (name, text, parameters)
        self._compiled = _native.Source.model(*self._recipe)

    def _source(self) -> AbstractContextManager[_native.Source]:
        return nullcontext(self._compiled)

    def _identity(self) -> str:
        return hashlib.sha256(json.dumps(self._recipe[1:]).encode()).hexdigest()

    def _title(self) -> str:
        return Path(self._recipe[0]).name

    def __reduce__(self) -> tuple[Any, ...]:
        return _recompile, self._recipe

    def __repr__(self) -> str:
        return f"<statewalk.Model {self._recipe[0]}>"


@lru_cache(maxsize=4)
def _recompile(name: str, text: str, parameters: str) -> Model:
    """A worker is sent the model with every job, and compiles it once."""
    return Model(name, text, parameters)


def compile(source: str, /, **parameters: Any) -> Model:
    """Compiles the text of a model. Parameters are ints, strings, lists, sets or NumPy arrays."""
    return Model("<model>", source, json.dumps(parameters, default=plain, sort_keys=True))


def load(path: str | os.PathLike[str], /, **parameters: Any) -> Model:
    """Compiles the model in a file. Parameters are as for `compile`."""
    text = Path(path).read_text(encoding="utf-8-sig")
    return Model(os.fspath(path), text, json.dumps(parameters, default=plain, sort_keys=True))
