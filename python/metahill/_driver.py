"""Stands between the library's arrays and a user's learner."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from enum import Enum
from typing import Any, TypeVar

import numpy as np

from _metahill import _core

from . import parameters
from ._chance import seed_global_generators
from ._declared import name_of, summary_of
from ._state import BatchState, State
from .learner import AnyLearner, BatchLearner, BatchRandom, Feedback, Floats, Percept, World

PCG_STEP = 0x5851F42D4C957F2D14057B7EF767814F  # any odd number will do

Member = TypeVar("Member", bound=Enum)
Reader = Callable[[], Any]


class LearnerType:
    """A user's class, as the library's registry reads it."""

    def __init__(self, cls: type[AnyLearner[Any]], digest: str) -> None:
        self.cls = cls
        self.digest = digest
        self.name = name_of(cls)
        self.summary = summary_of(cls)
        self.parameters = parameters.named({k: v for base in reversed(cls.__mro__) for k, v in vars(base).items()})
        self.needs = self._members(_core.Channel, "needs")
        self.uses = self._members(_core.Channel, "uses")
        self.actions = self._members(_core.ActionKind, "actions")
        self.logs = self._words("logs")
        self.tuned_on = self._words("tuned_on")
        self.unsaved = self._words("unsaved")
        self.searches_by_learning = bool(cls.searches_by_learning)
        self.most_runs = max(1, cls.most_runs) if issubclass(cls, BatchLearner) else 1

    def _words(self, attribute: str) -> list[str]:
        words = getattr(self.cls, attribute)
        return [words] if isinstance(words, str) else list(words)

    def _members(self, kind: type[Member], attribute: str) -> list[Member]:
        try:
            return [kind[word] for word in self._words(attribute)]
        except KeyError as word:
            known = ", ".join(kind.__members__)
            raise _core.InputError(
                f"{self.cls.__name__}.{attribute}: {word} will not do; choose from: {known}"
            ) from None

    def require(self, offer: _core.Offer) -> None:
        self.cls.require(_world(offer, 1))

    def make(self, values: Mapping[str, Any], offer: _core.Offer, frozen: bool, arrays: _core.Arrays) -> "Driver":
        driver = BatchDriver if issubclass(self.cls, BatchLearner) else SingleDriver
        return driver(
            self, parameters.typed(self.parameters, values) | {"frozen": frozen}, _world(offer, arrays.rows), arrays
        )


def _world(offer: _core.Offer, runs: int) -> World:
    return World(
        runs=runs,
        action_kind=offer.action_kind.name,
        actions=len(offer.action_names),
        limit=offer.limit,
        senses=len(offer.senses),
        sense_ranges=np.array([(r.low, r.high) for r in offer.sense_ranges], np.float32).reshape(-1, 2),
        states=offer.states,
        goals=len(offer.goals),
        cue=offer.cue_size,
        hands=offer.hands,
        pose=offer.pose_size,
        configuration=offer.configuration_size,
        terms=len(offer.terms),
        moves=np.array(offer.moves, np.float32),
    )


class Driver:
    """Hands the learner copies: a view would change under a learner that keeps it."""

    random: Any
    state: State

    def __init__(self, kind: LearnerType, values: dict[str, Any], world: World, arrays: _core.Arrays) -> None:
        self.kind, self.values, self.world, self.arrays = kind, values, world, arrays
        self.numbered = world.action_kind in ("label", "choice", "move")
        self.percept_parts = [*self._readers(arrays.percept), ("first", self.reader(arrays.first[:, 0], bool))]
        self.next_parts = self._readers(arrays.next)
        feedback = arrays.feedback
        self.outcome = self.reader(feedback.pop("outcome")[:, 0], float)
        self.feedback_parts = self._readers(feedback)
        self.logs = {name: (arrays.log_sum[:, k], arrays.log_count[:, k]) for k, name in enumerate(kind.logs)}
        self.action = arrays.action[:, 0] if self.numbered else arrays.action
        self.percept = Percept()
        self.answer: Any = None
        seed_global_generators(arrays.seed())

    def reader(self, rows: Floats, kind: type | None) -> Reader:
        """Reads numbers of that kind, or with None, vectors."""
        raise NotImplementedError

    def _readers(self, parts: dict[str, Floats]) -> list[tuple[str, Reader]]:
        kinds: dict[str, type] = {"state": int, "goal": int, "payoff": float, "reward": float}
        if self.numbered:
            kinds |= {"teacher": int, "moved": int}
        if "successors" in parts:
            parts["successors"] = parts["successors"].reshape(self.world.runs, -1, self.world.terms)
        return [(name, self.reader(v[:, 0] if name in kinds else v, kinds.get(name))) for name, v in parts.items()]

    def construct(self, world: World, random: Any) -> AnyLearner[Any]:
        learner = object.__new__(self.kind.cls)
        vars(learner).update(self.values)
        frozen = vars(learner).pop("frozen")
        self.kind.cls.__init__(learner, world, random)
        learner.frozen = frozen
        return learner

    def adopt(self, state: State) -> None:
        self.state, self.learner, self.save, self.load = state, state.learner, state.save, state.load

    def act(self) -> None:
        self.percept = _filled(Percept(), self.percept_parts)
        self.answer = self.learner.act(self.percept, self.random)
        action = np.asarray(self.answer)
        if action.shape != self.action.shape or self.answer is None:
            if self.action.size == 0:
                return
            # Only axes of length 1 may be missing or extra, so that nothing is broadcast or transposed by mistake.
            if action.squeeze().shape != self.action.squeeze().shape or self.answer is None:
                given = "None" if self.answer is None else f"the shape {action.shape}"
                raise ValueError(f"`act` returned {given}, and this world takes the shape {self.action.shape}")
            action = action.reshape(self.action.shape)
        self.action[...] = action

    def learn(self) -> None:
        feedback = _filled(Feedback(), self.feedback_parts)
        outcome = self.outcome()
        feedback.truncated = outcome == _core.timeout
        feedback.terminated = (outcome != _core.running) ^ feedback.truncated
        feedback.action = self.answer
        feedback.next = _filled(Percept(), self.next_parts)
        feedback._logs = self.logs
        self.learner.learn(self.percept, feedback, self.random)


Inputs = TypeVar("Inputs", Percept, Feedback)


def _filled(inputs: Inputs, parts: Iterable[tuple[str, Reader]]) -> Inputs:
    for name, read in parts:
        setattr(inputs, name, read())
    return inputs


class SingleDriver(Driver):
    def __init__(self, kind: LearnerType, values: dict[str, Any], world: World, arrays: _core.Arrays) -> None:
        super().__init__(kind, values, world, arrays)
        self.action = self.action[0, ...]
        self.seed = arrays.seed()
        self.random = np.random.Generator(np.random.PCG64(self.seed))
        self.adopt(State(self.construct(world, self.random), values, kind.unsaved, [world, self.random]))

    def reader(self, rows: Floats, kind: type | None) -> Reader:
        item = rows.item
        return rows[0].copy if kind is None else item if kind is float else lambda: kind(item())

    def act(self) -> None:
        if (seed := self.arrays.seed()) != self.seed:
            self.seed = seed
            state = self.random.bit_generator.state  # a new generator for each episode would cost several steps
            self.random.bit_generator.state = {
                **state,
                "state": {"state": seed << 64 | seed, "inc": PCG_STEP},
                "has_uint32": 0,
            }
        super().act()


class BatchDriver(Driver):
    state: BatchState

    def __init__(self, kind: LearnerType, values: dict[str, Any], world: World, arrays: _core.Arrays) -> None:
        super().__init__(kind, values, world, arrays)
        self.random = BatchRandom(arrays)
        self.steps = 0
        learner = self.construct(world, self.random)
        # A constant array may be as long as the batch by chance, but not at two sizes.
        other = replace(world, runs=1 if world.runs > 1 else 2)
        twin = self.construct(other, BatchRandom(_core.Arrays(other.runs)))
        self.adopt(
            BatchState(learner, values, kind.unsaved, [world, self.random], {world.runs: learner, other.runs: twin})
        )

    def reader(self, rows: Floats, kind: type | None) -> Reader:
        return rows.copy if kind in (None, float) else lambda: rows.astype(kind)

    def learn(self) -> None:
        super().learn()
        self.steps += 1
        if self.steps.bit_count() == 1:  # now and then, so that the mistake does not cost a whole run
            self.state.require_constants()
