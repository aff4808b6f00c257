"""A state-space search engine that says whether its answer is proved.

Make a problem with `load` or `compile` (the model language), from `statewalk.problems`, or with
`Problem` (Python functions). All of them answer the questions of `Searchable`.
"""

from . import problems
from ._callbacks import Problem
from ._model import Model, compile, load
from ._native import VERSION as __version__
from ._native import ModelError
from ._pages import Report
from ._request import Options, Progress
from ._results import Solution, Stopped
from ._search import Searchable

__all__ = [
    "Model",
    "ModelError",
    "Options",
    "Problem",
    "Progress",
    "Report",
    "Searchable",
    "Solution",
    "Stopped",
    "__version__",
    "compile",
    "load",
    "problems",
]
