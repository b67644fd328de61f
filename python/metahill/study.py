"""Runs a study."""

import contextlib
import functools
import hashlib
import io
import json
import linecache
import marshal
import os
import pickle
import sys
import warnings
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from types import CodeType
from typing import Any

import cloudpickle
import gymnasium
import numpy as np

from _metahill import _core

from . import _process
from ._declared import name_of
from ._identity import cached, is_cached_function
from .learner import AnyLearner
from .results import Results

FilePath = str | os.PathLike[str]


def run(
    study: FilePath | Mapping[str, Any],
    out: FilePath | None = None,
    *,
    set: Mapping[str, Any] | None = None,
    plugins: list[FilePath | type] | None = None,
    threads: int | None = None,
    run_timeout: float | None = None,
    progress: bool | None = None,
) -> Results:
    """Computes the runs that `out` lacks, as `metahill run` does. Ctrl-C stops it, with every finished run stored.

    Args:
        study: A YAML file, or a dict with the same keys. In a dict, a learner's or a world's class may stand for its
            name, and a DataFrame for a table's `file`.
        out: The results folder; by default results/NAME.
        set: Changes to the study, such as `{"seeds": 10, "alvis.gain": 0.5}`.
        plugins: Further plug-ins: files, or classes that the study calls by name.
        threads: How many cores to use; by default all.
        run_timeout: Seconds after which a run counts as failed.
        progress: Whether to draw a bar; by default, in a terminal and in a notebook.

    Raises:
        InputError: For a mistake in the study, before anything runs.
    """
    if threads is not None and not (isinstance(threads, int | np.integer) and 1 <= threads <= 1024):
        raise _core.InputError(f"threads: {threads!r} is not a whole number from 1 to 1024")
    if run_timeout is not None and not run_timeout > 0:
        raise _core.InputError(f"run_timeout: {run_timeout!r} is not above 0")
    file = "study" if isinstance(study, Mapping) else os.fspath(study)
    own_name = study.get("name") if isinstance(study, Mapping) else _core.name_in_study(Path(file))
    name = (set or {}).get("name", own_name) or Path(file).stem
    inputs = _Inputs(Path(out) if out is not None else _core.default_folder(str(name)))
    files = [inputs.keep_class(one) if isinstance(one, type) else os.fspath(one) for one in plugins or ()]
    text = inputs.study_text(study) if isinstance(study, Mapping) else None
    overrides = [inputs.override(key, value) for key, value in (set or {}).items()]
    inputs.keep_gymnasium_ids(" ".join([text or _readable_text(file), *overrides]))

    with _progress_line(progress) as show:
        folder, notes = _process.ask(
            {
                "do": "run",
                "file": file,
                "text": text,
                "out": str(inputs.out) if out is not None or inputs.used else "",
                "overrides": overrides,
                "plugins": list(dict.fromkeys(files + inputs.plugins)),
                "threads": int(threads or 0),
                "run_timeout": float(run_timeout or 0),
            },
            show,
        )
    for note in notes + _failures(Path(folder)):
        warnings.warn(note, stacklevel=2)
    return Results(folder)


def _failures(folder: Path) -> list[str]:
    """The first of them; the table `failures` has all."""
    failures = _core.failures(folder)
    return failures[:3] + ([f"see results.table('failures') for {len(failures) - 3} more"] if failures[3:] else [])


@functools.cache
def _ids_that_come_along() -> dict[str, str]:
    """This interpreter cannot tell, as an id may have been registered anew."""
    return dict(_process.ask({"do": "list ids"}))


class _SourcePickler(cloudpickle.Pickler):  # type: ignore[misc]
    """Also gathers the text of the code's cells and files, so that a traceback can quote it."""

    def __init__(self, stream: io.BytesIO) -> None:
        super().__init__(stream)
        self.sources: dict[str, list[str]] = {}

    def reducer_override(self, value: Any) -> Any:
        if is_cached_function(value) and value.__module__ == "__main__":  # its own pickle holds only its name
            return cached, (value.__wrapped__, value.cache_parameters())
        if not isinstance(value, CodeType):
            return super().reducer_override(value)
        self.sources[value.co_filename] = linecache.getlines(value.co_filename)
        return marshal.loads, (marshal.dumps(value, 2),)  # later formats vary with reference counts


class _Inputs:
    """Keeps what exists only in this interpreter as files beside the results, for the runs and for later replays."""

    def __init__(self, out: Path) -> None:
        self.out = out
        self.used = False
        self.plugins: list[str] = []

    def _keep(self, content: bytes, suffix: str) -> str:
        if not self.used:
            _core.claim_folder(self.out)
        self.used = True
        path = (self.out / "inputs" / hashlib.blake2b(content, digest_size=8).hexdigest()).with_suffix(suffix)
        if not path.is_file() or path.stat().st_size != len(content):
            path.parent.mkdir(exist_ok=True)
            path.write_bytes(content)
        return str(path.absolute())

    def _keep_plugin(self, value: object) -> str:
        try:
            (pickler := _SourcePickler(stream := io.BytesIO())).dump(value)
        except (TypeError, pickle.PicklingError) as error:
            raise _core.InputError(
                f"{value} uses a variable that cannot be sent to another process ({error}); make that in __init__"
            ) from None
        header = pickle.dumps((_process.search_path(), pickler.sources))
        self.plugins.append(self._keep(header + stream.getvalue(), ".pickle"))
        return self.plugins[-1]

    def keep_class(self, cls: type) -> str:
        if not issubclass(cls, AnyLearner | gymnasium.Env):
            raise _core.InputError(f"{cls.__name__} derives from none of mh.Learner, mh.BatchLearner and gymnasium.Env")
        return self._keep_plugin(cls)

    def keep_gymnasium_ids(self, text: str) -> None:
        """The other process knows only the ids that come with Gymnasium, and ours."""
        for name, spec in gymnasium.registry.items():
            if name in text and spec.entry_point is not None and repr(spec) != _ids_that_come_along().get(name):
                self._keep_plugin(spec)

    def study_text(self, study: Mapping[str, Any]) -> str:
        keys = dict(study)
        if isinstance(listed := keys.get("plugins"), list | tuple):
            keys["plugins"] = [self.keep_class(one) if isinstance(one, type) else one for one in listed]
        if (worlds := keys.get("environments")) is not None:
            keys["environments"] = [*map(_as_typed, worlds)] if isinstance(worlds, list | tuple) else _as_typed(worlds)
        return self.as_text(keys)

    def override(self, key: str, value: Any) -> str:
        if _is_frame(value) and any(value[name].cat.categories.dtype.kind in "iuf" for name in _categories_of(value)):
            raise _core.InputError(f"set: {key} would lose the DataFrame's categories; give it in the study's dict")
        return f"{key}={self.as_text(value)}"

    def as_text(self, value: object) -> str:
        """JSON is YAML too."""
        return json.dumps(value, default=self._plain, ensure_ascii=False)

    def _plain(self, value: Any) -> object:
        match value:
            case type():
                self.keep_class(value)
                return name_of(value)
            case _ if _is_frame(value):
                return self._keep(value.to_csv(index=False).encode(), ".csv")
            case os.PathLike():
                return os.fspath(value)
            case np.ndarray() | np.generic():
                return value.tolist()
            case range():
                return list(value)
            case Mapping():
                return dict(value)
        hint = "; give its class instead" if isinstance(value, AnyLearner | gymnasium.Env) else ""
        raise _core.InputError(f"a study cannot hold a {type(value).__name__}{hint}")


def _is_frame(value: object) -> bool:
    pandas = sys.modules.get("pandas")
    return pandas is not None and isinstance(value, pandas.DataFrame)


def _categories_of(frame: Any) -> tuple[Any, ...]:
    return tuple(frame.select_dtypes("category"))


def _as_typed(world: Any) -> Any:
    """Says what a DataFrame knows and its CSV would leave to a guess: that it has a header, and its categories."""
    file = world.get("file") if isinstance(world, Mapping) else None
    swept = file.get("sweep") if isinstance(file, Mapping) else None
    kinds = {_categories_of(one) for one in (swept if isinstance(swept, list | tuple) else [file]) if _is_frame(one)}
    if not kinds:
        return world
    if len(kinds) > 1:
        raise _core.InputError("the swept DataFrames differ in their category columns; give each an environment")
    listed = world.get("categorical", [])
    left_out = [world.get("label"), *np.ravel(world.get("ignore", [])).tolist()]
    categories = [name for name in kinds.pop() if name not in left_out]
    return {"header": True, **world, "categorical": list(dict.fromkeys([*np.ravel(listed).tolist(), *categories]))}


def _readable_text(file: str) -> str:
    """The library says what is wrong with a file."""
    with contextlib.suppress(OSError):
        if os.path.isfile(file):
            with open(file, errors="replace") as stream:
                return stream.read(1 << 20)
    return ""


@contextlib.contextmanager
def _progress_line(wanted: bool | None) -> Iterator[Callable[[str], None]]:
    in_notebook = type(sys.stdout).__module__.startswith("ipykernel")
    stream = sys.stdout if in_notebook else sys.stderr  # a notebook paints standard error red
    width = 0

    def show(line: str) -> None:
        nonlocal width
        if wanted or (wanted is None and (in_notebook or stream.isatty())):
            width = 0 if line.endswith("\n") else max(width, len(line))
            print("\r" + line.ljust(width), end="", file=stream, flush=True)

    try:
        yield show
    finally:
        if width:
            print("\r" + " " * width + "\r", end="", file=stream, flush=True)
