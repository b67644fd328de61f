"""metahill compares learners on equal terms. docs/python.md is the manual of this package."""

from _metahill._core import InputError
from _metahill._core import version as __version__

from . import worlds
from .learner import BatchLearner, BatchRandom, Feedback, Learner, Percept, World
from .parameters import choice, file, flag, integer, real, text
from .results import Results, load
from .study import run

__all__ = [
    "BatchLearner",
    "BatchRandom",
    "Feedback",
    "InputError",
    "Learner",
    "Percept",
    "Results",
    "World",
    "__version__",
    "choice",
    "file",
    "flag",
    "integer",
    "load",
    "real",
    "run",
    "text",
]

worlds.register()
