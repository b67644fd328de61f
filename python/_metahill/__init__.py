"""The compiled library and the command. They are apart from `metahill` so that they start without NumPy."""

import os
import sys

COMMAND = [sys.executable, "-P", "-u", "-m", __name__]

# Each core has a process of its own, and a result must depend neither on a library's threads nor on the order of a set.
SETTINGS = {
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "MKL_NUM_THREADS": "1",
    "PYTHONHASHSEED": "0",
}


def main() -> None:
    """The `metahill` command. It starts anew, because an interpreter reads those settings only as it starts."""
    os.execve(sys.executable, [*COMMAND, *sys.argv[1:]], os.environ | SETTINGS)
