"""Declares a class's parameters: `learning_rate = mh.real(0.1, "the step size", within=(0, 1))`.

Each function is typed as the value that an instance gets under that name.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, cast

from _metahill._core import InputError, ParameterType

Range = tuple[float, float]


@dataclass(frozen=True)
class Parameter:
    type: ParameterType
    default: bool | float | str
    meaning: str
    within: Range | None = None
    tune: Range | None = None
    choices: Sequence[str] = ()
    name: str = ""

    def __post_init__(self) -> None:
        low, high = self.within or (-float("inf"), float("inf"))
        for value in () if isinstance(self.default, str) else (self.default, *(self.tune or ())):
            if not low <= value <= high:
                raise InputError(
                    f"the parameter that is '{self.meaning}' cannot be {value}: it is within {self.within}"
                )


def real(default: float, meaning: str = "", *, within: Range | None = None, tune: Range | None = None) -> float:
    """A number. `within` is what a study may give, and `tune` what `{tune: auto}` searches."""
    return cast(float, Parameter(ParameterType.real, float(default), meaning, within, tune))


def integer(default: int, meaning: str = "", *, within: Range | None = None, tune: Range | None = None) -> int:
    """A whole number; see `real`."""
    return cast(int, Parameter(ParameterType.integer, float(default), meaning, within, tune))


def flag(default: bool, meaning: str = "") -> bool:
    """True or false."""
    return cast(bool, Parameter(ParameterType.flag, bool(default), meaning))


def choice(choices: Sequence[str], meaning: str = "") -> str:
    """One of these words. The first is the default."""
    return cast(str, Parameter(ParameterType.choice, choices[0], meaning, choices=list(choices)))


def text(default: str, meaning: str = "") -> str:
    """Any text."""
    return cast(str, Parameter(ParameterType.text, default, meaning))


def file(meaning: str = "") -> str:
    """A path, given relative to the study. A change to the file's content starts new runs."""
    return cast(str, Parameter(ParameterType.file, "", meaning))


def named(attributes: Mapping[str, object]) -> list[Parameter]:
    """The parameters among a class's attributes."""
    return [replace(value, name=name) for name, value in attributes.items() if isinstance(value, Parameter)]


def typed(parameters: Sequence[Parameter], values: Mapping[str, Any]) -> dict[str, Any]:
    """The library holds a whole number as a float."""
    return {p.name: int(values[p.name]) if p.type == ParameterType.integer else values[p.name] for p in parameters}
