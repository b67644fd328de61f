"""Loads a plug-in in a process of metahill's own: a .py file, or the .pickle that `run` makes of a notebook's class."""

import inspect
import linecache
import pickle
import sys
import traceback
from dataclasses import dataclass, field
from pathlib import Path
from types import ModuleType
from typing import Any

import gymnasium
from gymnasium.envs.registration import EnvSpec

from _metahill._core import InputError

from ._driver import LearnerType
from ._gymnasium import WorldType, defined_in
from ._identity import Digest
from .learner import AnyLearner

_user_modules: dict[str, Path] = {}


@dataclass
class Plugin:
    digest: str
    learners: list[LearnerType] = field(default_factory=list)
    environments: list[WorldType] = field(default_factory=list)

    def add(self, cls: type) -> None:
        if inspect.isabstract(cls):
            raise InputError(f"{cls.__name__} has no `act`")
        if issubclass(cls, AnyLearner):
            self.learners.append(LearnerType(cls, self.digest))
        else:
            self.environments.append(WorldType(cls, self.digest))


def load(path: Path) -> Plugin:
    return _load_source(path) if path.suffix == ".py" else _load_pickle(path)


def _load_source(path: Path) -> Plugin:
    sys.path.insert(0, str(path.parent))
    digest = Digest()
    digest.add_file(path)
    _require_no_namesakes(digest.user_modules, path.parent)
    # The name is its own, so that a file called random.py hides nothing, and the same each time, as pickles hold it.
    module = ModuleType(f"metahill_plugin_{path.stem}".replace(".", "_"))
    while module.__name__ in sys.modules:
        module.__name__ += "_"
    module.__file__ = str(path)
    sys.modules[module.__name__] = module
    known_modules, known_ids = set(sys.modules), dict(gymnasium.registry)
    exec(compile(path.read_bytes(), path, "exec"), vars(module))
    digest.add_modules(name for name in sorted(sys.modules.keys() - known_modules) if _lies_in(name, path.parent))

    plugin = Plugin(str(digest))
    ids = [name for name, spec in gymnasium.registry.items() if spec is not known_ids.get(name)]
    defined_in.update(dict.fromkeys(ids, plugin.digest))
    classes = [
        cls
        for cls in dict.fromkeys(value for value in vars(module).values() if isinstance(value, type))
        if cls.__module__ == module.__name__ and not cls.__name__.startswith("_")
    ]
    for cls in classes:
        is_base = inspect.isabstract(cls) and bool(cls.__subclasses__())
        if issubclass(cls, AnyLearner | gymnasium.Env) and not is_base and _can_be_made(cls):
            plugin.add(cls)
    if not (plugin.learners or plugin.environments or ids):
        raise InputError("it defines no class that derives from mh.Learner, mh.BatchLearner or gymnasium.Env")
    return plugin


def _require_no_namesakes(modules: dict[str, Path], folder: Path) -> None:
    """An interpreter holds one module of a name, so one of two plug-ins would silently get the other's."""
    for name, file in (*modules.items(), *_user_modules.items()):
        for own in (folder / f"{name}.py", folder / name / "__init__.py"):
            if own.exists() and not own.samefile(file):
                raise InputError(f"{own} has the name of {file}, which another plug-in imports; rename one")
    _user_modules.update(modules)


def _lies_in(module: str, folder: Path) -> bool:
    """Finds what was imported by a name that the code computes."""
    file, top = getattr(sys.modules[module], "__file__", None), module.partition(".")[0]
    return isinstance(file, str) and (Path(file).is_relative_to(folder / top) or Path(file) == folder / f"{top}.py")


def _can_be_made(cls: type) -> bool:
    """A wrapper that must be given its world is a part, not a world."""
    return not issubclass(cls, gymnasium.Wrapper) or "env" not in inspect.signature(cls).parameters


def _load_pickle(path: Path) -> Plugin:
    digest = Digest()
    with path.open("rb") as stream:
        folders, sources = pickle.load(stream)
        sys.path.extend(folder for folder in folders if folder not in sys.path)
        linecache.cache.update({name: (0, None, lines, name) for name, lines in sources.items()})
        value: Any = pickle.load(stream)
    digest.add_object(value)
    plugin = Plugin(str(digest))
    if isinstance(value, EnvSpec):
        gymnasium.registry[value.id] = value
        defined_in[value.id] = plugin.digest
    else:
        plugin.add(value)
    return plugin


def explain(error: BaseException) -> str:
    """The exception's own line, and then its traceback from the user's code on."""
    own, frame = Path(__file__).parent, error.__traceback__
    while frame is not None and Path(frame.tb_frame.f_code.co_filename).parent == own:
        frame = frame.tb_next
    lines = traceback.format_exception(type(error), error, frame)
    text = "".join(lines if frame is None else [f"{type(error).__name__}: {error}\n", *lines[:-1]])
    return text.rstrip().encode(errors="replace").decode()
