"""Reads a results folder."""

import functools
import html
import math
import os
import warnings
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from _metahill import _core

from . import _process

if TYPE_CHECKING:
    import pandas as pd


def load(folder: str | os.PathLike[str]) -> "Results":
    """Opens the results that `run` or the command stored. Raises InputError if the folder holds none."""
    return Results(folder)


@functools.lru_cache(maxsize=4)
def _read_plan(version: Path, _changed: int) -> _core.Plan:
    """Reading it anew for each learner would make a loop over a sweep quadratic."""
    return _core.Plan(version)


class Results:
    """A study's results. Printed, they show the ranking; in a notebook, the charts too.

    `learner` and `environment` are names as in the tables, and may be left out where there is only one.
    """

    def __init__(self, folder: str | os.PathLike[str]) -> None:
        home, version, self._seeds, unfinished = _core.open_results(Path(folder))
        self.folder = Path(home).absolute()
        self._version = Path(f"{self.folder}@{version}")  # so that a later study in the folder does not change these
        if unfinished:
            warnings.warn(unfinished, stacklevel=3)

    @property
    def tables(self) -> list[str]:
        """The names that `table` takes."""
        return _core.table_names()

    def table(self, name: str = "summary", *, every_episode: bool = False) -> "pd.DataFrame":
        """What `metahill export` writes. With `every_episode`, `curves` has a point for each episode."""
        import pandas as pd

        columns: dict[str, Any] = {}
        for column, kind, values, words in _core.table(self._version, name, every_episode):
            missing = np.isnan(values)
            if kind == "text":
                columns[column] = pd.Series(words).array.take(
                    np.where(missing, -1, values).astype(int), allow_fill=True
                )
            elif kind == "real":
                columns[column] = values
            elif missing.any():
                columns[column] = pd.Series(values).convert_dtypes().astype("Int64" if kind == "integer" else "boolean")
            else:
                columns[column] = values.astype(np.int64 if kind == "integer" else bool)
        return pd.DataFrame(columns, copy=False)

    def curves(self, learner: str = "", environment: str = "", series: str = "") -> NDArray[np.float64]:
        """A row for each seed and a column for each episode, with NaN where a run had no such episode.

        `series` is by default the one that the report plots.
        """
        return self._by_seed(_core.curves(self.folder, self._plan(), environment, learner, series), np.float64)

    def weights(self, learner: str = "", environment: str = "") -> dict[str, NDArray[np.float32]]:
        """What the runs had learned at their end, by name. Each array has a first axis for the seeds."""
        fields = {}
        for name, labels, runs in _core.weights(self.folder, self._plan(), environment, learner):
            rows, shape = self._by_seed(runs, np.float32), [size for size in labels if size > 0]
            fields[name] = rows.reshape(len(rows), *shape) if shape and math.prod(shape) == rows.shape[1] else rows
        return fields

    def _plan(self) -> _core.Plan:
        file = self.folder / "results.db"
        return _read_plan(self._version, file.stat().st_mtime_ns if file.exists() else 0)

    def _by_seed(self, runs: Mapping[int, NDArray[Any]], dtype: type) -> NDArray[Any]:
        seeds = max([self._seeds, *runs])  # more runs may have been imported
        rows: NDArray[Any] = np.full((seeds, max(map(len, runs.values()), default=0)), np.nan, dtype)
        for seed, values in runs.items():
            rows[seed - 1, : len(values)] = values
        return rows

    def report(self) -> Path:
        """Writes report.html, and returns its path."""
        return Path(_process.ask({"do": "report", "folder": str(self._version)}))

    def __repr__(self) -> str:
        return f"{_core.summary(self._version)}Results: {_core.address(self._version)}"

    def _repr_html_(self) -> str:
        """The ranking also stands as text, for viewers that run no scripts."""
        page = html.escape(self.report().read_text(encoding="utf-8"))
        return (
            f"<pre>{html.escape(repr(self))}</pre>"
            f'<iframe srcdoc="{page}" sandbox="allow-scripts allow-downloads" title="The report" '
            f'style="width: 100%; height: 48em; border: 0; resize: vertical"></iframe>'
        )
