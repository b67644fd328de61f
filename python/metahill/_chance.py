"""Users' code draws from its libraries' own generators too, as PyTorch does for a new layer."""

import random
import sys
from collections.abc import Callable

import numpy as np


def seed_global_generators(seed: int) -> None:
    """Without this a run would not repeat, and runs in forked processes would all draw the same numbers."""
    random.seed(seed)
    np.random.seed(seed % 2**32)  # noqa: NPY002
    if torch := sys.modules.get("torch"):
        torch.manual_seed(seed)


def save_global_generators() -> Callable[[], None]:
    """Returns what puts them back as they now are."""
    torch = sys.modules.get("torch")
    of_python, of_numpy, of_torch = random.getstate(), np.random.get_state(), torch and torch.get_rng_state()  # noqa: NPY002

    def restore() -> None:
        random.setstate(of_python)
        np.random.set_state(of_numpy)  # noqa: NPY002
        if torch:
            torch.set_rng_state(of_torch)

    return restore
