"""What a learner in Python derives from, and what it is given."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, NoReturn, Self, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from _metahill import _core

Floats = NDArray[np.float32]
Shape = int | tuple[int, ...]
Source = TypeVar("Source")


@dataclass(frozen=True)
class World:
    """The sizes of what a learner is given and must answer. Those of a channel that it did not ask for are 0."""

    runs: int
    """The length of the first axis of a BatchLearner's arrays."""
    action_kind: str
    actions: int
    """The number of axes, output units, classes or choices."""
    limit: float
    """Each axis of a vector is clipped to within this."""
    senses: int
    sense_ranges: Floats
    """Where each sense usually lies: a row of its low and high ends. It is empty if the world does not say."""
    states: int
    """0 if they cannot be counted."""
    goals: int
    cue: int
    hands: int
    pose: int
    configuration: int
    terms: int
    moves: Floats
    """A row for each successor: the action that leads to it."""


class _Inputs:
    def __getattr__(self, name: str) -> NoReturn:
        raise AttributeError(
            f"this {type(self).__name__.lower()} has no '{name}'; a learner gets only the channels that it lists in "
            f"`needs` or `uses`, where the world has them"
        )


class Percept(_Inputs):
    """What a learner is given before it acts. The arrays are its own to keep or change.

    For a BatchLearner every member is an array, with a first axis for the runs.
    """

    first: Any
    """Whether this is an episode's first step."""
    senses: Floats
    state: Any
    goal: Any
    cue: Floats
    payoff: Any
    pose: Floats
    configuration: Floats
    terms: Floats
    successors: Floats
    """A row of terms for each of `World.moves`."""


class Feedback(_Inputs):
    """What a learner is given after it has acted. For a BatchLearner, as in `Percept`."""

    action: Any
    """What `act` returned."""
    moved: Any
    """The action as it took place, after limits and walls."""
    next: Percept
    """What the move led to, also at an episode's end."""
    terminated: Any
    """The world ended the episode, so that nothing follows."""
    truncated: Any
    """The time limit ended it, and the world would have gone on."""
    reward: Any
    payoff: Any
    success: Floats
    teacher: Any
    """The action that would have been correct."""
    _logs: dict[str, tuple[Floats, Floats]]

    def log(self, series: str, value: ArrayLike, where: ArrayLike = True) -> None:
        """Records a value of a series that is listed in `logs`. Each episode keeps the mean of its values."""
        if series not in self._logs:
            raise ValueError(f"the series '{series}' is logged, but is not listed in the learner's `logs`")
        total, count = self._logs[series]
        total += value if where is True else np.where(where, value, 0)
        count += where  # type: ignore[arg-type]


class BatchRandom:
    """A stream for each run. Every draw has a first axis for the runs, and then `shape`.

    Draw for all runs at each step, or else pass `where`: a draw under `if mask.any()` would move on the streams of
    the other runs too.
    """

    def __init__(self, arrays: _core.Arrays) -> None:
        self._arrays = arrays
        self._runs = arrays.rows

    def uniform(self, shape: Shape = (), where: NDArray[np.bool_] | None = None) -> Floats:
        """From 0 up to 1."""
        self._arrays.uniform(values := self._empty(shape), where)
        return values

    def normal(self, shape: Shape = (), where: NDArray[np.bool_] | None = None) -> Floats:
        """With mean 0 and deviation 1."""
        self._arrays.normal(values := self._empty(shape), where)
        return values

    def integers(self, count: int, shape: Shape = (), where: NDArray[np.bool_] | None = None) -> NDArray[np.intp]:
        """From 0 to `count` - 1."""
        return np.array(self.uniform(shape, where) * np.float64(count), np.intp)

    def _empty(self, shape: Shape) -> Floats:
        return np.empty((self._runs, *shape) if isinstance(shape, tuple) else (self._runs, shape), np.float32)


class _NotYetKnown:
    """Stands for `frozen` until `__init__` is over."""

    def __get__(self, learner: object, _: type) -> Self:
        if learner is None:
            return self
        raise RuntimeError("read `frozen` in `act`: a copy takes over what `__init__` made of it in the live learner")


class AnyLearner(ABC, Generic[Source]):
    name: ClassVar[str]
    """What studies call it. By default the class `DeltaRule` is `delta-rule`."""
    needs: ClassVar[Sequence[str]] = ()
    """Its channels: senses, cue, body, success, payoff, teacher, successors, reward."""
    uses: ClassVar[Sequence[str]] = ()
    """Further channels that it takes where a world has them."""
    actions: ClassVar[Sequence[str]] = ("vector", "motors")
    """The kinds of action that it can give: vector, motors, choice, label, pattern, none."""
    logs: ClassVar[Sequence[str]] = ()
    """The series that it records with `Feedback.log`."""
    tuned_on: ClassVar[Sequence[str]] = ()
    """The environments on which its defaults were chosen. `check` wants it to beat `random` there."""
    searches_by_learning: ClassVar[bool] = False
    """Whether it is stuck when frozen, so that an evaluated copy may learn."""
    unsaved: ClassVar[Sequence[str]] = ()
    """Attributes to leave out of copies and saved states, such as a large replay buffer or an open file."""
    frozen: bool = _NotYetKnown()  # type: ignore[assignment]
    """Whether this is a copy under test, which will never learn and so need not explore. Read it in `act`."""

    def __init__(self, world: World, random: Source) -> None:
        """Sets up a new run. The parameters already have their values."""

    @classmethod
    def require(cls, world: World) -> None:
        """May raise InputError for a world that does not suit it, before anything runs."""

    @abstractmethod
    def act(self, percept: Percept, random: Source) -> ArrayLike:
        """Returns the action. It changes no weights: a frozen learner is one that only acts."""

    def learn(self, percept: Percept, feedback: Feedback, random: Source) -> None:
        """Learns from the move just made; `percept` is the one that `act` saw."""


class Learner(AnyLearner[np.random.Generator]):
    """A learner of one run. It may hold anything that can be pickled."""


class BatchLearner(AnyLearner[BatchRandom]):
    """A learner of many runs at once. All that it learns is in arrays or lists with a row for each run."""

    most_runs: ClassVar[int] = 256
