"""Digests of users' code. A stored run is reused only while its digest is the same."""

import ast
import contextlib
import copyreg
import dis
import functools
import hashlib
import importlib.machinery
import importlib.metadata
import importlib.util
import sys
import sysconfig
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any

import cloudpickle

from _metahill import _core

from ._state import reduce_tensor

_STANDARD_LIBRARY = sysconfig.get_path("stdlib")

# The files of this package that take part in a run.
_OWN = ["learner.py", "parameters.py", "worlds.py", "_chance.py", "_driver.py", "_gymnasium.py", "_state.py"]


def _is_installed(path: Path) -> bool:
    return bool({"site-packages", "dist-packages"} & set(path.parts)) or path.is_relative_to(_STANDARD_LIBRARY)


class _FromSource(importlib.machinery.SourceFileLoader):
    def get_code(self, fullname: str | None) -> CodeType:
        return self.source_to_code(self.get_data(self.path), self.path)


@functools.cache
def _import_users_modules_from_source() -> None:
    """Python reuses compiled code if its source has the same size and second, so it could miss a quick edit."""
    finder = importlib.machinery.FileFinder.path_hook(
        (importlib.machinery.ExtensionFileLoader, importlib.machinery.EXTENSION_SUFFIXES),
        (_FromSource, importlib.machinery.SOURCE_SUFFIXES),
    )

    def hook(folder: str) -> Any:
        if _is_installed(Path(folder)):
            raise ImportError
        return finder(folder)

    sys.path_hooks.insert(0, hook)
    sys.path_importer_cache.clear()


class Digest:
    """Covers files and objects, the user's modules that they import, and the versions of installed packages."""

    def __init__(self) -> None:
        _import_users_modules_from_source()
        self._hash = hashlib.blake2b(digest_size=16)
        self.user_modules: dict[str, Path] = {}
        self._modules: set[str] = set()
        self._seen: dict[int, tuple[int, object]] = {}
        self._add(_core.version, _package_version("numpy"), *((Path(__file__).parent / f).read_bytes() for f in _OWN))

    def __str__(self) -> str:
        return self._hash.hexdigest()

    def _add(self, *parts: str | bytes) -> None:
        for part in parts:
            data = part.encode(errors="surrogatepass") if isinstance(part, str) else part
            self._hash.update(b"%d:%b" % (len(data), data))

    def add_file(self, path: Path, package: str = "") -> None:
        self._add(source := path.read_bytes())
        if path.suffix != ".py":
            return
        with contextlib.suppress(SyntaxError):  # importing it says so
            self.add_modules(_imports_in(ast.parse(source), package))

    def add_modules(self, names: Iterable[str]) -> None:
        """Imports none of them."""
        for name in names:
            top = name.partition(".")[0]
            if name in self._modules or top in ("metahill", "_metahill", "__main__", ""):
                continue
            self._modules.add(name)
            self.add_modules([name.rpartition(".")[0]])
            spec = _find(name)
            if spec is None or spec.origin is None or not spec.has_location:
                continue
            path = Path(spec.origin)
            if _is_installed(path) and (version := _package_version(top)):
                if name == top:
                    self._add(top, version)
            elif top not in sys.stdlib_module_names or not _is_installed(path):
                self.user_modules[name] = path
                self.add_file(path, spec.parent or "")

    def add_object(self, value: Any) -> None:
        """For a notebook's classes. Their pickles differ from session to session, so this reads what they do."""
        if value is None or type(value) in (bool, int, float, complex, str, bytes):
            return self._add(type(value).__name__, value if isinstance(value, bytes) else repr(value))
        if type(value) not in (tuple, frozenset):
            if id(value) in self._seen:
                return self._add("again", str(self._seen[id(value)][0]))
            self._seen[id(value)] = len(self._seen), value
        self._add(type(value).__name__)
        for part in self._parts(value):
            self.add_object(part)

    def _parts(self, value: Any) -> Iterable[Any]:
        match value:
            case ModuleType():
                self.add_modules([value.__name__])
                return [value.__name__]
            case type() | FunctionType() if _is_importable(value):
                self.add_modules([value.__module__])
                return value.__module__, value.__qualname__
            case _ if is_cached_function(value):
                return [value.__wrapped__]
            case type():
                ignored = ("_abc_impl", "__dict__", "__weakref__", "__firstlineno__", "__slotnames__")
                return value.__name__, value.__bases__, sorted(i for i in vars(value).items() if i[0] not in ignored)
            case FunctionType():
                names = sorted({name for code in _nested(value.__code__) for name in code.co_names})
                used = {name: value.__globals__[name] for name in names if name in value.__globals__}
                for module in (v.__name__ for v in used.values() if isinstance(v, ModuleType)):
                    self.add_modules(f"{module}.{name}" for name in names)
                held = [cell.cell_contents for cell in value.__closure__ or ()]
                return value.__code__, value.__defaults__, value.__kwdefaults__, held, used, vars(value)
            case CodeType():
                self.add_modules(_imports_of(value))
                return value.co_code, value.co_consts, value.co_names, value.co_varnames, value.co_exceptiontable
            case set() | frozenset():
                return sorted(value, key=repr)
            case _ if type(value) in (list, tuple):
                return len(value), *value
            case _ if type(value) is dict:
                return len(value), *value.items()
        self.add_modules([getattr(value, "__module__", None) or ""])  # a pickle may hold only its name
        return _reduced(value)


def is_cached_function(value: object) -> bool:
    return isinstance(value, type(_packages))


def cached(function: Callable[..., Any], settings: dict[str, Any]) -> object:
    return functools.lru_cache(**settings)(function)


def _reduced(value: Any) -> Iterable[Any]:
    """What a pickle would hold of it."""
    reducer = cloudpickle.Pickler.dispatch_table.get(type(value)) or copyreg.dispatch_table.get(type(value))
    reduced = reduce_tensor(value) or (reducer(value) if reducer else value.__reduce_ex__(4))
    if isinstance(reduced, str):
        return [reduced]
    return [list(part) if isinstance(part, Iterator) else part for part in reduced]


def _is_importable(value: type | FunctionType) -> bool:
    found: Any = sys.modules.get(value.__module__)
    for name in value.__qualname__.split("."):
        found = getattr(found, name, None)
    return value.__module__ == "builtins" or (found is value and value.__module__ != "__main__")


def _nested(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _nested(constant)


def _imports_of(code: CodeType) -> Iterator[str]:
    module = ""
    for instruction in dis.get_instructions(code):
        if instruction.opname == "IMPORT_NAME":
            yield (module := instruction.argval)
        elif instruction.opname == "IMPORT_FROM":
            yield f"{module}.{instruction.argval}"


def _imports_in(tree: ast.AST, package: str) -> Iterator[str]:
    """Also those inside functions, which have not run yet."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and (package or node.level == 0):
            module = importlib.util.resolve_name("." * node.level + (node.module or ""), package)
            yield from (module, *(f"{module}.{alias.name}" for alias in node.names))


def _find(name: str) -> importlib.machinery.ModuleSpec | None:
    """As importlib.util.find_spec, which would import a module's parents."""
    parent, _, last = name.rpartition(".")
    if not parent:
        with contextlib.suppress(ImportError, ValueError):
            return importlib.util.find_spec(name)
        return None
    above = _find(parent)
    if above is None or not above.submodule_search_locations:
        return None
    spec = importlib.machinery.PathFinder.find_spec(last, list(above.submodule_search_locations))
    if spec is not None:
        spec.name = name
    return spec


@functools.cache
def _package_version(module: str) -> str:
    """Empty if no installed package has it. One from a folder or a repository may change and keep its version."""
    try:
        packages = [importlib.metadata.distribution(module)]
    except importlib.metadata.PackageNotFoundError:
        packages = [importlib.metadata.distribution(name) for name in sorted(_packages().get(module, ()))]
    return " ".join(f"{p.version} {p.read_text('RECORD') if p.read_text('direct_url.json') else ''}" for p in packages)


_packages = functools.cache(importlib.metadata.packages_distributions)
