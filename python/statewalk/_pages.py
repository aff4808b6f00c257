"""Pages that show a search, in a file or a notebook."""

from __future__ import annotations

import html
import os
from dataclasses import dataclass, field
from pathlib import Path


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
        return framed(self.html, 900)


def framed(page: str, height: int) -> str:
    """In a frame, the page's style and scripts stay out of the notebook."""
    style = f"width: 100%; height: {height}px; border: 0"
    return f'<iframe sandbox="allow-scripts" style="{style}" srcdoc="{html.escape(page)}"></iframe>'
