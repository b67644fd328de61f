"""What compare.py times: our side of each job, and its peers in bench/peers with the ratio that we hold to."""

from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
WORK = ROOT / "build/peers"
TABLES = {"small": "", "large": "--rows 200000 --features 100 --classes 2"}


@dataclass
class Work:
    name: str
    benchmark: str  # of metahill-bench, or a script among the peers
    given: str  # the study or the file that it works on
    targets: dict[str, float | None]  # by peer command
    check: str  # the peers' result that ours must match
    tolerance: float  # relative


def alvis(runs: int) -> str:
    learner = "{type: alvis, networks: 1, gain: 0.5, eta: 0.2, p_minus: 0.002, jitter: 0.01}"
    return f"{{seeds: {runs}, environments: trunk, learners: {learner}}}"


def alvis_peers(runs: int, lanes: int) -> list[str]:
    programs = [f"w1_numba.py --lanes {lanes}", f"w1_jax.py --lanes {lanes}", "w1_eigen"]
    return [f"{program} --net net.txt --runs {runs}" for program in programs]


def perceptron(table: str, runs: int, epochs: int) -> str:
    world = f"{{type: table, file: '{WORK}/{table}.csv', label: label, test: 0, standardise: false}}"
    learner = "{type: perceptron, averaged: false, learning_rate: 1}"
    return f"{{seeds: {runs}, episodes: {epochs}, environments: {world}, learners: {learner}}}"


def perceptrons(shape: str, table: str, epochs: int, target: float) -> Work:
    options = f"{TABLES[table]} --epochs {epochs}"
    targets = {f"w4_numba.py {options} --runs 50": target, f"w4_sklearn.py {options}": None}
    return Work(f"W4 perceptron, {shape}", "study", perceptron(table, 50, epochs), targets, "train_accuracy", 0.06)


LANDMARK = """{seeds: 16384, environments: landmark,
    learners: {type: barto-sutton, features: senses, learning_rate: 0.25, weight_bound: 0}}"""
LANDMARK_PEERS = [f"{program} --runs 16384" for program in ("w3_numba.py", "w3_jax.py", "w3_plain")]
PPO = "{seeds: 4, steps: 51200, environments: cart-pole, learners: ppo}"
PENDULUM = """{seeds: 1, steps: 307200, environments: pendulum, learners: {type: ppo, activation: relu, rollout: 4096,
    batch: 256, epochs: 2, discount: 0.9, learning_rate: 0.001, deviation: 2, standardise: true}}"""
SARSA = """{seeds: 100, episodes: 500, environments: {type: mountain-car, max_steps: 5000},
    learners: {type: sarsa, learning_rate: 0.5, exploration: 0, discount: 1, lambda: 0.9, tilings: 8, tiles: 8}}"""


def each(commands: list[str], *targets: float | None) -> dict[str, float | None]:
    return dict(zip(commands, targets, strict=False))


READERS = [f"w4_read_csv.py --csv {WORK}/large.csv --reader {name}" for name in ("polars", "pandas")]
VECTORS = [f"w9_vector.py --library {name}" for name in ("gymnasium", "gymnax", "envpool")]
PPO_PEERS = ["w7_jax.py", "w7_rejax.py --together", "w7_sb3.py"]

WORKS = [
    Work("W1 ALVIS, 75 runs", "study", alvis(75), each(alvis_peers(75, 80), 1.4, 1.4, 1.4), "last_100", 0.15),
    Work("W1 ALVIS, 1,024 runs", "study", alvis(1024), each(alvis_peers(1024, 64), 1.7, 1.4), "last_100", 0.15),
    Work("W2 training its network", "w2", "", {"w2_numba.py": 1.2, "w2_jax.py": None}, "tip_rms", 0.5),
    Work("W3 Barto-Sutton", "study", LANDMARK, each(LANDMARK_PEERS, 1.1, 2.5, None), "last_100", 0.03),
    perceptrons("4,000 x 64", "small", 50, 1),
    perceptrons("200,000 x 100", "large", 5, 1.5),
    Work("W4 reading 183 MB", "w4_read", f"{WORK}/large.csv", each(READERS, 1, 1), "rows", 0),
    Work("W5 inverse kinematics", "w5", "", {"w5_kdl --attempts 100": 2}, "reached_within_limits", 0.002),
    Work("W7 PPO on cart-pole", "study", PPO, each(PPO_PEERS, 2.3, 2.3, 80), "last", 0.2),
    Work("W7b PPO on the pendulum", "study", PENDULUM, {}, "", 0),
    Work("W8 Sarsa", "study", SARSA, {"w8_numba.py": 2}, "last_100", 0.03),
    Work("W9 1,024 cart-poles", "w9_vector.py --library metahill", "", each(VECTORS, 2, 2, 2), "steps_a_fall", 0.06),
]

PROCESSES = {"W1": (alvis(75), alvis_peers(75, 80)), "W3": (LANDMARK, LANDMARK_PEERS)}
INTERFACE_STUDIES = {
    "One tiny run": "{seeds: 1, episodes: 1, environments: landmark, learners: random}",
    "W1, 75 runs": alvis(75),
    "W3": LANDMARK,
    "W4, 4,000 x 64": perceptron("small", 50, 50),
    "W7": PPO,
    "W8": SARSA,
}
