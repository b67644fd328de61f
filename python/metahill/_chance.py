"""Users' code draws from its libraries' own generators too, as PyTorch does for a new layer."""

import random
import sys

import numpy as np


def seed_global_generators(seed: int) -> None:
    """Without this a run would not repeat, and runs in forked processes would all draw the same numbers."""
    random.seed(seed)
    np.random.seed(seed % 2**32)  # noqa: NPY002
    if torch := sys.modules.get("torch"):
        torch.manual_seed(seed)
