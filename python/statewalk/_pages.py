"""Pages that show a search, in a file or a notebook."""

from __future__ import annotations

import html
import json
import os
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from . import _native


@dataclass(frozen=True)
class Report:
    """A search as a self-contained page, which shows itself in Jupyter.

    Attributes:
        verdict: What was found, and whether it is proved.
        html: The page.
    """

    verdict: str
    html: str = field(repr=False)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes the page to a file."""
        Path(path).write_text(self.html, encoding="utf-8")

    def _repr_html_(self) -> str:
        return _framed(self.html, 900)


def solution_frame(
    source: _native.Source | None, moves: list[str], cost: object, answer: Any, states: Any
) -> str:
    """A player for one solution, with the picture of `source` if that has one."""
    fields = {"moves": moves, "objective": cost, "answer": answer, "states": states}
    return _framed(_native.solution_page(source, json.dumps(fields)), 580)


def _framed(page: str, height: int) -> str:
    """In a frame, the page's style and scripts stay out of the notebook."""
    style = f"width: 100%; height: {height}px; border: 0"
    return f'<iframe sandbox="allow-scripts" style="{style}" srcdoc="{html.escape(page)}"></iframe>'
