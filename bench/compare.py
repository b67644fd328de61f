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
from collections.abc import Callable
from functools import partial
from pathlib import Path

from works import INTERFACE_STUDIES, PROCESSES, ROOT, TABLES, WORK, WORKS, Work

BIN = Path(os.environ.get("METAHILL_BIN", ROOT / "build/release/bin"))
ROUNDS = int(os.environ.get("ROUNDS", "3"))
ONE_CORE = ["taskset", "-c", str(max(os.sched_getaffinity(0)))]
# OpenBLAS must choose its own kernels for this CPU.
ENVIRONMENT = {name: value for name, value in os.environ.items() if not name.startswith("OPENBLAS_")}
ENVIRONMENT |= {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
NATIVE = [str(BIN / "metahill")]
WHEEL = WORK / "wheel/bin"


def run(command: list[str], given: str = "") -> tuple[str, float]:
    """Return the output and the seconds of the whole process."""
    environment = ENVIRONMENT | {"METAHILL_BENCH_INPUT": given}
    start = time.perf_counter()
    done = subprocess.run(command, cwd=ROOT / "bench/peers", env=environment, capture_output=True, text=True)
    if done.returncode != 0:
        sys.exit(f"{' '.join(command)} failed:\n{done.stderr}")
    return done.stdout, time.perf_counter() - start


def peer_command(line: str) -> list[str]:
    program, *options = line.split()
    return [*ONE_CORE, *([sys.executable, program] if program.endswith(".py") else [str(WORK / program)]), *options]


def row(name: str, peer: str, ours: str, theirs: str, ratio: float, target: float | None) -> bool:
    """Print it, and return whether it meets its target."""
    holds = target is None or ratio >= target
    print(f"| {name} | {peer} | {ours} | {theirs} | {ratio:.2f}x |{'' if holds else f' under {target}x'}", flush=True)
    return holds


def rate_text(rate: float) -> str:
    return f"{rate / 1e6:.3g} M/s" if rate >= 1e6 else f"{rate / 1e3:.3g} k/s"


def own_side(work: Work) -> tuple[float, float]:
    """Return our rate and our check."""
    if ".py" in work.benchmark:
        result = json.loads(run([*ONE_CORE, f"{WHEEL}/python", *work.benchmark.split()])[0])
        return result["rate"], result["check"][work.check]
    options = [f"--benchmark_filter=^{work.benchmark}/real", "--benchmark_format=json"]
    result = json.loads(run([*ONE_CORE, str(BIN / "metahill-bench"), *options], work.given)[0])["benchmarks"][0]
    return result["rate"], result["check"]


def compare_rates(work: Work) -> bool:
    ours, theirs = [], []
    for _ in range(ROUNDS):
        ours.append(own_side(work))
        theirs.append([json.loads(run(peer_command(line))[0]) for line in work.targets])
    rate, check = statistics.median(rate for rate, _ in ours), abs(ours[0][1])
    if not work.targets:
        print(f"| {work.name} | | {rate_text(rate)} | | |", flush=True)
    verdicts = []
    for target, results in zip(work.targets.values(), zip(*theirs, strict=True), strict=True):
        peer, expected = results[0]["peer"], results[0]["check"][work.check]
        if abs(check - expected) > work.tolerance * expected:
            sys.exit(f"{work.name}: {work.check} is {check} here and {expected} for {peer}")
        peer_rate = statistics.median(result["rate"] for result in results)
        verdicts.append(row(work.name, peer, rate_text(rate), rate_text(peer_rate), rate / peer_rate, target))
    return all(verdicts)


def in_turns(jobs: list[Callable[[], float]]) -> list[float]:
    rounds = [[job() for job in jobs] for _ in range(ROUNDS)]
    return [statistics.median(column) for column in zip(*rounds, strict=True)]


def study_seconds(command: list[str], text: str, *options: str) -> float:
    (WORK / "study.yaml").write_text(text)
    shutil.rmtree(WORK / "out", ignore_errors=True)
    return run([*command, "run", str(WORK / "study.yaml"), "--out", str(WORK / "out"), "--no-report", *options])[1]


def peer_seconds(line: str) -> float:
    return run(peer_command(line))[1]


def compare_processes(name: str, text: str, peers: list[str]) -> bool:
    ours, *theirs = in_turns(
        [partial(study_seconds, ONE_CORE + NATIVE, text), *(partial(peer_seconds, line) for line in peers)]
    )
    fastest = peers[theirs.index(min(theirs))].split()[0]
    return row(name, fastest, f"{ours:.2f} s", f"{min(theirs):.2f} s", min(theirs) / ours, 3)


def compare_threads(name: str) -> bool:
    text = (ROOT / "studies/classics.yaml").read_text()
    two, one = in_turns([partial(study_seconds, NATIVE, text, "--set=seeds=400", "--threads", n) for n in "21"])
    return row(name, "one thread", f"{two:.2f} s", f"{one:.2f} s", one / two, 1.8)


def compare_interfaces() -> None:
    """Whole processes: of the source build, the tarball, the wheel's command, and a script that calls `mh.run`."""
    script = "import sys, metahill; metahill.run(sys.argv[2], sys.argv[4], progress=False)"
    commands = [NATIVE, [f"{WORK}/tarball/bin/metahill"], [f"{WHEEL}/metahill"], [f"{WHEEL}/python", "-c", script]]
    print("\n| Study | Source build | Tarball | The wheel's command | `mh.run` |\n| --- | --- | --- | --- | --- |")
    for name, text in INTERFACE_STUDIES.items():
        seconds = in_turns([partial(study_seconds, ONE_CORE + command, text) for command in commands])
        print(f"| {name} | {' | '.join(f'{own:.2f} s' for own in seconds)} |", flush=True)


def main() -> None:
    def wanted(name: str) -> bool:
        return name.startswith(tuple(sys.argv[1:] or [""]))

    for table, shape in TABLES.items():
        if not (WORK / f"{table}.csv").exists():
            run(peer_command(f"w4_table.py {shape} --csv {WORK}/{table}.csv"))
    print("| Work | Peer | metahill | Peer's | Ratio |\n| --- | --- | --- | --- | --- |")
    verdicts = [compare_rates(work) for work in WORKS if wanted(work.name)]
    for work, (text, peers) in PROCESSES.items():
        if wanted(name := f"Whole process, {work}"):
            verdicts.append(compare_processes(name, text, peers))
    if wanted(name := "Two threads, classics at 400 seeds"):
        verdicts.append(compare_threads(name))
    if wanted("Interfaces"):
        compare_interfaces()
    sys.exit(0 if all(verdicts) else 1)


if __name__ == "__main__":
    main()
