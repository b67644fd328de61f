import enum
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray

_Floats: TypeAlias = NDArray[np.float32]
_Flags: TypeAlias = NDArray[np.bool_]
_Kind: TypeAlias = Literal["real", "integer", "flag", "text"]

version: str
cpu_level: str
running: float
timeout: float

class InputError(ValueError): ...

ParameterType = enum.Enum("ParameterType", "flag integer real choice text file")
Channel = enum.Enum("Channel", "senses cue body success payoff teacher successors reward")
ActionKind = enum.Enum("ActionKind", "none vector motors pattern label move choice")
Restart = enum.Enum("Restart", "next_step same_step never")

def become_host(command: Sequence[str]) -> None: ...
def main(words: Sequence[bytes]) -> int: ...
def serve_task(task: str) -> None: ...
def run(
    file: str,
    text: str | None,
    out: str,
    overrides: Sequence[str],
    plugins: Sequence[str],
    threads: int,
    run_timeout: float,
    tell: Callable[[str], bool],
) -> tuple[Path, list[str]]: ...
def report(folder: str) -> Path: ...
def default_folder(name: str) -> Path: ...
def claim_folder(folder: Path) -> None: ...
def name_in_study(file: Path) -> str: ...
def open_results(folder: Path) -> tuple[Path, int, int, str]: ...
def address(folder: Path) -> str: ...
def summary(folder: Path) -> str: ...
def failures(folder: Path) -> list[str]: ...
def table_names() -> list[str]: ...
def table(folder: Path, name: str, every_episode: bool) -> list[tuple[str, _Kind, NDArray[np.float64], list[str]]]: ...

class Plan:
    def __init__(self, folder: Path) -> None: ...

def curves(folder: Path, plan: Plan, environment: str, learner: str, series: str) -> dict[int, NDArray[np.float64]]: ...
def weights(
    folder: Path, plan: Plan, environment: str, learner: str
) -> list[tuple[str, tuple[int, ...], dict[int, _Floats]]]: ...
def default_max_steps(type: str) -> int: ...

class SenseRange:
    low: float
    high: float

class Offer:
    senses: list[str]
    sense_ranges: list[SenseRange]
    states: int
    goals: list[str]
    cue_size: int
    hands: int
    terms: list[str]
    moves: list[list[float]]
    pose_size: int
    configuration_size: int
    action_kind: ActionKind
    action_names: list[str]
    limit: float

class Arrays:
    rows: int
    percept: dict[str, _Floats]
    next: dict[str, _Floats]
    feedback: dict[str, _Floats]
    first: _Floats
    action: _Floats
    log_sum: _Floats
    log_count: _Floats
    def __init__(self, rows: int) -> None: ...
    def seed(self) -> int: ...
    def uniform(self, values: _Floats, where: _Flags | None) -> None: ...
    def normal(self, values: _Floats, where: _Flags | None) -> None: ...

class WorldArray:
    offer: Offer
    ranges: list[SenseRange]
    actions: _Floats
    observations: _Floats
    last_observations: _Floats
    rewards: _Floats
    terminated: _Flags
    truncated: _Flags
    @staticmethod
    def make(type: str, assignments: Sequence[str], count: int, restart: Restart, layout: int) -> WorldArray: ...
    def reset(self, seed: int | None) -> None: ...
    def step(self) -> None: ...
    def step_one(self) -> tuple[float, bool, bool]: ...
    def svg(self) -> str: ...
