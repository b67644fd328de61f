"""Run metahill and each peer in turn on one core, check that they did the same job, and print the ratios.

Run it through bench/compare, which builds both sides. Arguments keep only the rows that start with them.
"""

import json
import os
import shutil
import statistics
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BIN = Path(os.environ.get("METAHILL_BIN", ROOT / "build/release/bin"))
WORK = ROOT / "build/peers"
ROUNDS = 3
ONE_CORE = ["taskset", "-c", str(max(os.sched_getaffinity(0)))]
ENVIRONMENT = os.environ | {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1", "METAHILL_PEER_TABLES": str(WORK)}
LARGE = "--rows 200000 --features 100 --classes 2"
W1_PEERS = ["w1_numba.py --lanes {lanes}", "w1_jax.py --lanes {lanes}", "w1_eigen"]
W3_PEERS = ["w3_numba.py --runs 16384", "w3_jax.py --runs 16384", "w3_plain --runs 16384"]


@dataclass
class Work:
    name: str
    benchmark: str
    musts: dict[str, float | None]  # by peer command
    check: str
    tolerance: float  # relative


def w1_peers(runs: int, lanes: int) -> list[str]:
    return [f"{peer.format(lanes=lanes)} --net net.txt --runs {runs}" for peer in W1_PEERS]


WORKS = [
    Work("W1 ALVIS, 75 runs", "w1/75", dict.fromkeys(w1_peers(75, 80), 1.4), "last_100", 0.15),
    Work("W1 ALVIS, 1024 runs", "w1/1024", dict.fromkeys(w1_peers(1024, 64)[:2], 1.4), "last_100", 0.15),
    Work("W2 training", "w2", {"w2_numba.py": 1.2, "w2_jax.py": None}, "tip_rms", 0.5),
    Work("W3 Barto-Sutton", "w3", dict(zip(W3_PEERS, [0.8, 2.5, None], strict=True)), "last_100", 0.03),
    Work("W4 perceptron, 4000 x 64", "w4/small", {"w4_numba.py": 1, "w4_sklearn.py": 10}, "train_accuracy", 0.06),
    Work(
        "W4 perceptron, 200000 x 100",
        "w4/large",
        {f"w4_numba.py {LARGE} --epochs 5": 1, f"w4_sklearn.py {LARGE} --epochs 5": 10},
        "train_accuracy",
        0.04,
    ),
    Work(
        "W4 reading 183 MB",
        "w4_read",
        {
            f"w4_read_csv.py --csv {WORK}/large.csv --reader {name}": must
            for name, must in [("pandas", 1), ("polars", None)]
        },
        "rows",
        0,
    ),
    Work("W5 inverse kinematics", "w5", {"w5_kdl --attempts 100": 2}, "reached_within_limits", 0.002),
    Work("W7 PPO", "w7", {"w7_jax.py": 2.3}, "last", 0.12),
    Work("W8 Sarsa", "w8", {"w8_numba.py": 2}, "last_100", 0.03),
]


def run(command: list[str]) -> tuple[str, float]:
    """Return the output and the seconds of the whole process."""
    start = time.perf_counter()
    done = subprocess.run(
        command, cwd=ROOT / "bench/peers", env=ENVIRONMENT, check=True, capture_output=True, text=True
    )
    return done.stdout, time.perf_counter() - start


def peer_command(line: str) -> list[str]:
    program, *options = line.split()
    return [*ONE_CORE, *([sys.executable, program] if program.endswith(".py") else [str(WORK / program)]), *options]


def row(name: str, peer: str, ours: str, theirs: str, ratio: float, must: float | None) -> bool:
    """Print it, and return whether the Must holds."""
    holds = must is None or ratio >= must
    verdict = "" if must is None else f"{must}x{'' if holds else ', MISSED'}"
    print(f"| {name} | {peer} | {ours} | {theirs} | {ratio:.2f}x | {verdict} |", flush=True)
    return holds


def rate_text(rate: float) -> str:
    return f"{rate / 1e6:.3g} M/s" if rate >= 1e6 else f"{rate / 1e3:.3g} k/s"


def compare_rates(work: Work) -> bool:
    bench = [
        *ONE_CORE,
        str(BIN / "metahill-bench"),
        f"--benchmark_filter=^{work.benchmark}/real",
        "--benchmark_format=json",
    ]
    ours, theirs = [], []
    for _ in range(ROUNDS):
        ours.append(json.loads(run(bench)[0])["benchmarks"][0])
        theirs.append([json.loads(run(peer_command(line))[0]) for line in work.musts])
    rate = statistics.median(result["rate"] for result in ours)
    verdicts = []
    for must, results in zip(work.musts.values(), zip(*theirs, strict=True), strict=True):
        peer, expected = results[0]["peer"], results[0]["check"][work.check]
        if abs(ours[0]["check"] - expected) > work.tolerance * expected:
            sys.exit(f"{work.name}: {work.check} is {ours[0]['check']} here and {expected} for {peer}")
        peer_rate = statistics.median(result["rate"] for result in results)
        verdicts.append(row(work.name, peer, rate_text(rate), rate_text(peer_rate), rate / peer_rate, must))
    return all(verdicts)


def study_seconds(study: Path, prefix: list[str], options: list[str]) -> float:
    shutil.rmtree(WORK / "out", ignore_errors=True)
    return run(
        [*prefix, str(BIN / "metahill"), "run", str(study), "--out", str(WORK / "out"), "--no-report", *options]
    )[1]


def compare_processes(name: str, text: str, peers: list[str]) -> bool:
    (WORK / "study.yaml").write_text(text)
    rounds = [
        [study_seconds(WORK / "study.yaml", ONE_CORE, []), *(run(peer_command(line))[1] for line in peers)]
        for _ in range(ROUNDS)
    ]
    ours, *theirs = (statistics.median(column) for column in zip(*rounds, strict=True))
    fastest = peers[theirs.index(min(theirs))].split()[0]
    return row(name, fastest, f"{ours:.2f} s", f"{min(theirs):.2f} s", min(theirs) / ours, 2)


def compare_threads(name: str) -> bool:
    classics = ROOT / "studies/classics.yaml"
    rounds = [
        [study_seconds(classics, [], ["--set", "seeds=400", "--threads", n]) for n in "21"] for _ in range(ROUNDS)
    ]
    two, one = (statistics.median(column) for column in zip(*rounds, strict=True))
    return row(name, "one thread", f"{two:.2f} s", f"{one:.2f} s", one / two, 1.8)


def main() -> None:
    def wanted(name: str) -> bool:
        return name.startswith(tuple(sys.argv[1:] or [""]))

    for table, shape in [("small", ""), ("large", LARGE)]:
        if not (WORK / f"{table}.csv").exists():
            run(peer_command(f"w4_table.py {shape} --csv {WORK}/{table}.csv"))
    print("| Work | Peer | metahill | Peer's | Ratio | Must |\n| --- | --- | --- | --- | --- | --- |")
    verdicts = [compare_rates(work) for work in WORKS if wanted(work.name)]
    one_network = "{type: alvis, networks: 1, gain: 0.5, eta: 0.2, p_minus: 0.002, jitter: 0.01}"
    sixteen_weights = "{type: barto-sutton, features: senses, learning_rate: 0.25, weight_bound: 0}"
    alvis = f"{{seeds: 75, environments: trunk, learners: {one_network}}}"
    landmark = f"{{seeds: 16384, environments: landmark, learners: {sixteen_weights}}}"
    for name, text, peers in [
        ("Whole process, W1", alvis, w1_peers(75, 80)),
        ("Whole process, W3", landmark, W3_PEERS),
    ]:
        if wanted(name):
            verdicts.append(compare_processes(name, text, peers))
    if wanted(name := "Two threads, classics at 400 seeds"):
        verdicts.append(compare_threads(name))
    sys.exit(0 if all(verdicts) else 1)


if __name__ == "__main__":
    main()
