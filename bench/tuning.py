"""Tunes the five classics on the trunk and the landmark world, once for each of several study seeds.

`defaults` counts how often a tuned learner is significantly worse than its defaults, and exits with 1 if ever.
`optuna` gives Optuna's default sampler the same ranges, the defaults as its first trial, and as many runs. Both winners
then run on seeds that neither search saw. It exits with 1 if ours take more steps, as a geometric mean.

It needs optuna and pyyaml, which bench/peers/environment.yml has.
"""

import argparse
import json
import math
import statistics
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path
from typing import Any

import optuna
import yaml  # type: ignore

LEARNERS = ["alvis", "samuel", "perceptron", "hebb", "barto-sutton"]
WORLDS = ["trunk", "landmark"]
PAIRS = [(learner, world) for learner in LEARNERS for world in WORLDS]
FRESH_SEEDS = 200

Pair = tuple[str, str]
Settings = dict[Pair, dict[str, Any]]


class Folder:
    """Runs studies into one results folder, so that equal runs are computed once."""

    def __init__(self, command: Path, path: Path, lengths: dict[str, Any]) -> None:
        self.command = command
        self.path = path
        self.worlds: list[dict[str, Any]] = [{"type": world, **lengths} for world in WORLDS]

    def run(self, **keys: Any) -> None:
        study = self.path / "study.yaml"
        study.write_text(yaml.safe_dump({"environments": self.worlds, **keys}))
        arguments = ["run", str(study), "--out", str(self.path / "out"), "--no-report", "--threads", "1"]
        finished = subprocess.run([self.command, *arguments], capture_output=True, text=True)
        if finished.returncode > 1:  # 1 is for a run that diverged
            sys.exit(finished.stderr)

    def export(self, *options: str) -> str:
        return subprocess.check_output([self.command, "export", self.path / "out", *options], text=True)

    def table(self, name: str) -> list[dict[str, Any]]:
        return list(json.loads(self.export("--table", name, "--format", "json")))

    def tune(self, learners: list[Any], seed: int, options: argparse.Namespace) -> None:
        self.run(seed=seed, learners=learners, tuning={"budget": options.budget, "seeds": options.seeds, "tune": "all"})

    def settings(self, form: str) -> Settings:
        learners = yaml.safe_load(self.export("--study", form))["learners"]
        return {(one["type"], world): one["per_environment"][world] for one in learners for world in WORLDS}

    def steps(self, settings: Settings, seed: int, seeds: int, skipped: int = 0) -> dict[Pair, float]:
        """Each pair's mean over so many seeds after the skipped ones; infinite if a run diverged."""
        self.run(seed=seed, seeds=skipped + seeds, learners=[learner_with(settings, name) for name in LEARNERS])
        means = dict.fromkeys(PAIRS, 0.0)
        for row in self.table("runs"):
            if row["seed"] > skipped:
                steps = row["late_steps"] if row["status"] == "ok" else math.inf
                means[row["learner"], row["environment"]] += steps / seeds
        return means


def learner_with(settings: Settings, learner: str) -> dict[str, Any]:
    return {"type": learner, "per_environment": {world: settings[learner, world] for world in WORLDS}}


def suggested(trial: optuna.Trial, name: str, value: Any) -> Any:
    if not isinstance(value, dict):
        return value
    grid = value["tune"]
    if isinstance(grid, list):
        return trial.suggest_categorical(name, grid)
    number = trial.suggest_float(name, float(grid["from"]), float(grid["to"]), log="scale" in grid)
    return round(number) if name in trial.study.user_attrs["whole"] else number


def whole_parameters(command: Path, learner: str) -> list[str]:
    listed = json.loads(subprocess.check_output([command, "list", "--json"]))["learners"]
    parameters = next(one["parameters"] for one in listed if one["name"] == learner)
    return [one["name"] for one in parameters if one["takes"].startswith("a whole number")]


def optuna_winners(folder: Folder, grids: Settings, defaults: Settings, seed: int, trials: int, seeds: int) -> Settings:
    """One Optuna study for each pair; their trials run side by side."""
    studies = {pair: optuna.create_study(sampler=optuna.samplers.TPESampler(seed=seed)) for pair in PAIRS}
    for pair, study in studies.items():
        study.set_user_attr("whole", whole_parameters(folder.command, pair[0]))
        study.enqueue_trial(
            {name: defaults[pair][name] for name, grid in grids[pair].items() if isinstance(grid, dict)}
        )
    tried: list[Settings] = []
    for _ in range(trials):
        asked = {pair: study.ask() for pair, study in studies.items()}
        tried.append({p: {name: suggested(asked[p], name, grid) for name, grid in grids[p].items()} for p in PAIRS})
        for pair, mean in folder.steps(tried[-1], seed, seeds).items():
            studies[pair].tell(asked[pair], mean)
    return {pair: tried[study.best_trial.number][pair] for pair, study in studies.items()}


def against_defaults(folder: Folder, seeds: range, options: argparse.Namespace) -> bool:
    verdicts: Counter[tuple[Pair, str]] = Counter()
    for seed in seeds:
        folder.tune(LEARNERS, seed, options)
        winners = folder.settings("winners")
        learners = [{**learner_with(winners, name), "name": "tuned " + name} for name in LEARNERS]
        folder.run(seed=seed, learners=learners + LEARNERS)
        for row in folder.table("comparisons"):
            # Each is taken alone, so that no adjustment for the other comparisons hides a loss.
            names = sorted([row["learner_a"], row["learner_b"]], key=len)
            if row["metric"] == "late_steps" and names[1] == "tuned " + names[0] and row["p"] < 0.05:
                worse = (row["difference"] > 0) == (row["learner_a"] == names[1])
                verdicts[(names[0], row["environment"]), "worse" if worse else "better"] += 1
        print(f"study seed {seed}:", dict(verdicts), file=sys.stderr)
    print(f"| Learner | World | Of {len(seeds)}, significantly better | Worse |\n| --- | --- | --- | --- |")
    for pair in PAIRS:
        print(f"| {pair[0]} | {pair[1]} | {verdicts[pair, 'better']} | {verdicts[pair, 'worse']} |")
    return not any(verdicts[pair, "worse"] for pair in PAIRS)


def against_optuna(folder: Folder, seeds: range, options: argparse.Namespace) -> bool:
    # Each of Optuna's trials is a process of its own, which trains ALVIS's networks anew.
    learners = [{"type": name, "networks": 1} if name == "alvis" else name for name in LEARNERS]
    trials = options.budget * options.seeds // options.optuna_seeds
    outcomes = []
    for seed in seeds:
        folder.run(seed=seed, learners=learners)
        defaults = folder.settings("winners")
        folder.tune(learners, seed, options)
        ours, grids = folder.settings("winners"), folder.settings("grids")
        theirs = optuna_winners(folder, grids, defaults, seed, trials, options.optuna_seeds)
        outcomes.append(
            [folder.steps(one, seed, FRESH_SEEDS, options.optuna_seeds) for one in (defaults, ours, theirs)]
        )
        print(
            f"study seed {seed}:", *(f"{outcomes[-1][1][p] / outcomes[-1][2][p]:.3f}" for p in PAIRS), file=sys.stderr
        )
    print("| Learner | World | Defaults | Tuned | Optuna |\n| --- | --- | --- | --- | --- |")
    for pair in PAIRS:
        means = [statistics.mean(steps[column][pair] for steps in outcomes) for column in range(3)]
        print("|", " | ".join([*pair, *(f"{mean:.4g}" for mean in means)]), "|")
    ratios = [statistics.geometric_mean(ours[p] / theirs[p] for p in PAIRS) for _, ours, theirs in outcomes]
    ratio = statistics.geometric_mean(ratios)
    print(f"\nOurs over Optuna {optuna.__version__}'s: {ratio:.4f}, from {min(ratios):.4f} to {max(ratios):.4f}")
    return ratio <= 1


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("against", choices=["defaults", "optuna"])
    parser.add_argument("--metahill", type=Path, default=Path("build/release/bin/metahill"))
    parser.add_argument("--studies", type=int, default=10, help="how many study seeds")
    parser.add_argument("--first-seed", type=int, default=1)
    parser.add_argument("--budget", type=int, default=30)
    parser.add_argument("--seeds", type=int, default=20)
    parser.add_argument("--optuna-seeds", type=int, default=20, help="runs of a trial; with fewer it gets more trials")
    parser.add_argument("--episodes", type=int, help="fewer than the worlds' own, to save time")
    parser.add_argument("--max-steps", type=int, help="likewise; most of the time goes on poor settings' time-outs")
    options = parser.parse_args()
    lengths = {key: getattr(options, key) for key in ("episodes", "max_steps") if getattr(options, key)}
    optuna.logging.set_verbosity(optuna.logging.WARNING)
    compare = against_defaults if options.against == "defaults" else against_optuna
    with tempfile.TemporaryDirectory() as path:
        seeds = range(options.first_seed, options.first_seed + options.studies)
        return 0 if compare(Folder(options.metahill.resolve(), Path(path), lengths), seeds, options) else 1


if __name__ == "__main__":
    sys.exit(main())
