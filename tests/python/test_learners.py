import importlib.util
import os
import threading
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pytest
from conftest import ROOT, metahill, write

import metahill as mh

BATCH_DELTA = str(ROOT / "examples/python/batch_delta.py")
STILL = """
    import os
    import metahill as mh

    class Still(mh.Learner):
        logs = ["value", "process"]

        def act(self, percept, random):
            return [0, 0]

        def learn(self, percept, feedback, random):
            {body}
            with open("played", "a") as log:
                log.write(".")
            feedback.log("value", value)
            feedback.log("process", os.getpid())
"""


def study(*learners: object, **keys: object) -> dict[str, Any]:
    world = {"type": "landmark", "max_steps": 20}
    return {"seeds": 3, "episodes": 4, "environments": [world], "learners": list(learners)} | keys


def single_steps(*learners: object, **keys: object) -> dict[str, Any]:
    return study(*learners, environments=[{"type": "landmark", "max_steps": 1}], episodes=1) | keys


def cell(source: str) -> Any:
    """As a notebook runs it: its classes belong to no file."""
    names: dict[str, Any] = {"__name__": "__main__"}
    exec(compile(Path(write("cell.txt", source)).read_text(), f"<cell {id(names)}>", "exec"), names)
    return names["Still"]


def test_a_new_learner_passes_its_check_and_has_all_that_a_built_in_has() -> None:
    printed = metahill("new", "learner", "delta", "--python").stdout
    assert "metahill check delta --plugin delta/delta.py" in printed
    assert "fail" not in metahill("check", "delta", "--plugin", "delta/delta.py").stdout
    metahill("run", "delta/study.yaml", "--set", "seeds=2", "--set", "episodes=10")
    assert "delta" in Path("results/delta/report.html").read_text()
    metahill("verify", "results/delta")
    steps = metahill("replay", "results/delta", "--env", "landmark", "--learner", "delta").stdout
    assert len(steps.splitlines()) == 1 + mh.load("results/delta").curves("delta", "landmark")[0, -1]
    timings = metahill("bench", "delta", "--plugin=delta/delta.py", "--env=landmark", "--episodes=2", "--seconds=0.001")
    assert [line.split()[1] for line in timings.stdout.splitlines()[1:]] == ["act", "learn", "loop"]


def test_a_run_does_not_depend_on_its_batch() -> None:
    keys = {"plugins": [BATCH_DELTA], "episodes": 12, "evaluation": {"every": 6, "episodes": 2}}
    alone = mh.run(study("batch-delta", seeds=1, **keys), "alone")
    mh.run(study("batch-delta", seeds=7, **keys), "resumed", threads=2)
    resumed = mh.run(study("batch-delta", seeds=45, **keys), "resumed", threads=1)
    together = mh.run(study("batch-delta", seeds=45, **keys), "together", threads=1)
    for name in ("runs", "episodes", "evaluations", "weights"):
        pd.testing.assert_frame_equal(resumed.table(name), together.table(name), check_exact=True)
        pd.testing.assert_frame_equal(alone.table(name), together.table(name).query("seed == 1"), check_exact=True)
    steps = together.table("evaluations").groupby("episodes_trained")["steps"].mean()
    assert steps[12] < 0.7 * steps[0]
    assert len(np.unique(together.weights()["w"][:, 0, 0])) == 45
    assert metahill("replay", "together", "--seed", "40").stdout.count("\n") == 1 + together.curves()[39, -1]


def test_a_batch_learns_as_the_same_rule_does_alone_on_the_same_tasks() -> None:
    class Single(mh.Learner):
        needs = ("senses", "teacher")
        logs = ("error",)
        rate = mh.real(0.1, within=(0, 1), tune=(0.01, 0.3))

        def __init__(self, world: mh.World, random: Any) -> None:
            self.w = np.zeros((world.actions, world.senses))

        def act(self, percept: mh.Percept, random: Any) -> Any:
            return (self.w * percept.senses[..., None, :]).sum(-1)

        def learn(self, percept: mh.Percept, feedback: mh.Feedback, random: Any) -> None:
            error = feedback.teacher - feedback.action
            self.w += self.rate * error[..., None] * percept.senses[..., None, :]
            feedback.log("error", abs(error).sum(-1))

    class Many(mh.BatchLearner):
        needs, logs, rate, act, learn = Single.needs, Single.logs, Single.rate, Single.act, Single.learn

        def __init__(self, world: mh.World, random: Any) -> None:
            self.w = np.zeros((world.runs, world.actions, world.senses))
            self.constant = np.ones(world.actions)  # as long as a batch of two

    tuned = [{"type": cls, "rate": {"tune": "auto"}} for cls in (Single, Many)]
    results = mh.run(study(*tuned, seeds=2, tuning={"budget": 3, "seeds": 2}), threads=1)
    assert results.curves("single", series="error").min() > 0
    np.testing.assert_array_equal(results.curves("single", series="error"), results.curves("many", series="error"))
    np.testing.assert_array_equal(results.weights("single")["w"], results.weights("many")["w"])
    assert list(results.weights("many")) == ["w"]


def test_it_sees_only_its_channels_and_tells_endings_from_time_outs() -> None:
    class Pusher(mh.Learner):
        needs, actions, logs = ("reward",), ("choice",), ("terminated", "truncated", "firsts")

        def act(self, percept: mh.Percept, random: Any) -> int:
            assert not hasattr(percept, "senses")
            return 1

        def learn(self, percept: mh.Percept, feedback: mh.Feedback, random: Any) -> None:
            assert (feedback.reward, feedback.moved, hasattr(feedback, "payoff")) == (1, 1, False)
            feedback.log("firsts", percept.first)
            for name in ("terminated", "truncated"):
                feedback.log(name, 1, where=getattr(feedback, name))

    worlds = [{"type": "cart-pole", "max_steps": {"sweep": [4, 100]}}]
    table = mh.run(study(Pusher, environments=worlds)).table("episodes")
    np.testing.assert_allclose(table["firsts"] * table["steps"], 1, rtol=1e-6)
    assert list(table["truncated"].notna()) == list(table["steps"] == 4) == list(table["terminated"].isna())
    assert (table["steps"] == 4).sum() == 12


def test_any_object_is_copied_for_evaluation_and_saved() -> None:
    write(
        "counter.py",
        """
        import collections, threading
        import metahill as mh

        class Counter(mh.Learner):
            logs, unsaved = ["seen"], ["lock"]
            step = mh.integer(1, within=(1, 9))

            def __init__(self, world, random):
                self.seen, self.lock = collections.defaultdict(lambda: 0), threading.Lock()

            def act(self, percept, random):
                return [0, 0]

            def learn(self, percept, feedback, random):
                self.seen[len(self.seen)] = self.step
                feedback.log("seen", sum(self.seen.values()))
        """,
    )
    keys = {"plugins": ["counter.py"], "episodes": 3, "evaluation": {"every": 3, "episodes": 1, "learns": True}}
    assert list(mh.run(single_steps("counter", **keys), "first").curves(series="seen")[0]) == [1, 2, 3]
    metahill("save", "first", "-o", "states.json")
    resumed = {"type": "counter", "step": 5, "start_from": "states.json"}
    assert list(mh.run(single_steps(resumed, **keys), "second").curves(series="seen")[0]) == [8, 13, 18]


@pytest.mark.skipif(importlib.util.find_spec("torch") is None, reason="PyTorch is not installed")
def test_a_pytorch_module_is_seeded_copied_and_exported() -> None:
    write(
        "net.py",
        """
        import torch
        import metahill as mh

        class Net(mh.Learner):
            needs = ["senses", "teacher"]

            def __init__(self, world, random):
                self.net = torch.nn.Linear(world.senses, world.actions)
                self.adam = torch.optim.Adam(self.net.parameters(), 0.1)

            def act(self, percept, random):
                return (self.net(torch.from_numpy(percept.senses)) + 0.3 * torch.randn(2)).detach()

            def learn(self, percept, feedback, random):
                self.adam.zero_grad()
                error = self.net(torch.from_numpy(percept.senses)) - torch.from_numpy(feedback.teacher)
                error.square().sum().backward()
                self.adam.step()
        """,
    )
    results = mh.run(study("net", plugins=["net.py"], episodes=15, evaluation={"every": 15, "episodes": 5}), "out")
    steps = results.table("evaluations").groupby("episodes_trained")["steps"].mean()
    assert steps[15] < 0.7 * steps[0]
    assert results.weights()["net.bias"].shape == (3, 2)
    metahill("verify", "out")


def test_an_exception_fails_its_own_run_with_its_traceback() -> None:
    class Unlucky(mh.BatchLearner):
        def __init__(self, world: mh.World, random: mh.BatchRandom) -> None:
            self.luck = random.uniform()

        def act(self, percept: mh.Percept, random: mh.BatchRandom) -> Any:
            if (self.luck < 0.2).any():
                raise KeyError("out of luck")
            return np.where(self.luck > 0.9, np.nan, 0)[:, None] * [1, 1]

    with pytest.warns(UserWarning, match="out of luck|not finite|more"):
        results = mh.run(study(Unlucky, seeds=40), threads=1)
    status, luck = results.table("runs")["status"], results.weights()["luck"][:, 0]
    assert set(status) == {"ok", "failed", "diverged"}
    assert list(status == "ok") == list((luck >= 0.2) & (luck <= 0.9))
    assert (status == "failed").sum() < 16
    cause = results.table("failures").query("status == 'failed'")["cause"].iloc[0]
    assert cause.startswith("KeyError: 'out of luck'")
    assert 'raise KeyError("out of luck")' in cause


def test_mistakes_in_a_learner_are_named() -> None:
    class Transposed(mh.BatchLearner):
        def act(self, percept: mh.Percept, random: mh.BatchRandom) -> Any:
            return np.zeros((2, 5))

    class Shared(mh.BatchLearner):
        rate = mh.real(1)

        def act(self, percept: mh.Percept, random: mh.BatchRandom) -> Any:
            self.rate /= 2
            return random.normal(2)

    class Peeking(mh.Learner):
        def act(self, percept: mh.Percept, random: Any) -> Any:
            return percept.senses

    class Crashing(mh.Learner):
        def act(self, percept: mh.Percept, random: Any) -> Any:
            os.abort()

    with pytest.warns(UserWarning, match="."):
        results = mh.run(study(Transposed, Shared, Peeking, Crashing, "random"))
    causes = results.table("failures").groupby("learner")["cause"].agg("".join)
    assert "`act` returned the shape (2, 5)" in causes["transposed"]
    assert "`rate` has changed, but all runs of the batch share it" in causes["shared"]
    assert "this percept has no 'senses'" in causes["peeking"]
    assert "crashed" in causes["crashing"]
    assert "random" not in causes

    for source, message in [
        ("import nowhere", r"(?s)p\.py: ModuleNotFoundError.*line 1"),
        ("x = 1", "defines no class"),
        ("import metahill as mh\nclass A(mh.Learner): pass", "A has no `act`"),
        ("import metahill as mh\nclass A(mh.Learner): needs = ['sense']; act = 1", "'sense' will not do"),
    ]:
        with pytest.raises(mh.InputError, match=message):
            mh.run(study("random", plugins=[write("p.py", source)]))


def test_an_edit_to_a_file_or_its_imports_never_resumes() -> None:
    def played() -> tuple[float, int]:
        results = mh.run(single_steps("still", seeds=1, plugins=["still.py"]))
        return results.curves(series="value")[0, 0], len(Path("played").read_text())

    write("still.py", STILL.format(body="from helpers.inner import value"))
    os.mkdir("helpers")
    write("helpers/inner.py", "from .deep import value")
    write("helpers/deep.py", "value = 1")
    assert played() == played() == (1, 1)
    write("helpers/deep.py", "value = 2")
    assert played() == (2, 2)
    write("still.py", STILL.format(body="value = 3"))
    assert played() == (3, 3)


def test_two_plug_ins_cannot_each_have_a_module_of_one_name() -> None:
    for folder in "ab":
        os.mkdir(folder)
        write(f"{folder}/{folder}.py", STILL.replace("Still", folder).format(body="from helper import value"))
        write(f"{folder}/helper.py", "value = 1")
    with pytest.raises(mh.InputError, match=r"b/helper\.py has the name of .*a/helper\.py"):
        mh.run(study("a", "b", plugins=["a/a.py", "b/b.py"]))


def test_a_notebooks_class_resumes_until_it_or_what_it_uses_is_edited() -> None:
    def played(constant: int, prefix: str = "") -> tuple[float, int]:
        helper = f"\n    LIMITS = {{'a': {constant}}}\n    def helper(): return LIMITS['a']"
        results = mh.run(single_steps(cell(prefix + STILL.format(body="value = helper()") + helper), seeds=1))
        return results.curves(series="value")[0, 0], len(Path("played").read_text())

    assert played(1) == played(1, "\n\n    unrelated = 5\n") == (1, 1)
    assert played(2) == (2, 2)
    assert metahill("replay", "results/study").stdout.count("\n") == 2


def test_a_class_that_took_a_built_ins_name_does_not_linger() -> None:
    still = cell(STILL.format(body="value = 0"))
    still.name = "random"
    assert "value" in mh.run(single_steps(still), "mine").table("episodes")
    assert "value" not in mh.run(single_steps("random"), "stock").table("episodes")


@pytest.mark.parametrize("start", ["", "import _thread, time; _thread.start_new_thread(time.sleep, (600,))"])
def test_it_uses_several_processes_and_forks_no_interpreter_that_has_threads(start: str) -> None:
    watch = "os.register_at_fork(before=lambda: open('forked', 'w').close())"
    write("still.py", STILL.format(body="value = 0") + f"\n    {watch}\n    {start}\n")
    caller_forked = threading.Event()
    os.register_at_fork(before=caller_forked.set)
    processes = mh.run(single_steps("still", seeds=2, plugins=["still.py"]), threads=2).curves(series="process")
    assert len({*processes[:, 0], os.getpid()}) == 3
    assert not caller_forked.is_set()
    assert Path("forked").exists() == (start == "")


def test_slurm_jobs_run_the_command_that_has_python(monkeypatch: pytest.MonkeyPatch) -> None:
    fake = "#!/bin/sh\ncat > job.sh\nSLURM_ARRAY_TASK_ID=1 sh job.sh >&2 && echo 7\n"
    Path(write("sbatch", fake)).chmod(0o755)
    monkeypatch.setenv("PATH", f"{os.getcwd()}:{os.environ['PATH']}")
    write(
        "s.yaml", f"{{seeds: 2, episodes: 2, plugins: [{BATCH_DELTA}], environments: landmark, learners: batch-delta}}"
    )
    metahill("submit", "s.yaml", "--shards", "1")
    assert list(mh.load("results/s").table("runs")["status"]) == ["ok", "ok"]


def test_a_notebooks_cached_helper_comes_along_and_counts_as_its_code() -> None:
    for constant in (1, 2):
        helper = f"\n    import functools\n    @functools.cache\n    def helper(): return {constant}"
        results = mh.run(single_steps(cell(STILL.format(body="value = helper()") + helper), seeds=1))
        assert results.curves(series="value")[0, 0] == constant


def test_the_default_folder_has_the_studys_name_also_with_a_class() -> None:
    still = cell(STILL.format(body="value = 1"))
    file = write("file.yaml", "{name: proper, seeds: 1, episodes: 1, environments: landmark, learners: random}")
    assert mh.run(file, plugins=[still]).folder.name == "proper"
    assert mh.run(single_steps(still), set={"name": "other"}).folder.name == "other"


def test_a_tuning_in_which_every_setting_fails_is_a_failure() -> None:
    class Broken(mh.Learner):
        rate = mh.real(0.5, "unused", within=(0, 1))

        def act(self, percept: mh.Percept, random: np.random.Generator) -> list[int]:
            raise ValueError("no luck")

    tuned = {"type": Broken, "rate": {"tune": [0.1]}}
    with pytest.warns(UserWarning, match="no setting won"):
        results = mh.run(single_steps(tuned, tuning={"seeds": 2}))
    assert "no luck" in results.table("failures")["cause"][0]


def test_frozen_cannot_be_read_while_a_copy_would_lose_it() -> None:
    class Early(mh.Learner):
        def __init__(self, world: mh.World, random: np.random.Generator) -> None:
            self.noise = 0 if self.frozen else 1

        def act(self, percept: mh.Percept, random: np.random.Generator) -> list[int]:
            return [self.noise, 0]

    with pytest.warns(UserWarning, match="read `frozen` in `act`"):
        mh.run(single_steps(Early, seeds=1))


def test_a_new_learner_may_be_named_like_the_templates_class() -> None:
    metahill("new", "learner", "MyLearner", "--python")
    assert "MyLearner" in metahill("run", "MyLearner/study.yaml", "--dry-run").stdout


def test_check_names_a_claimed_world_that_it_could_not_try() -> None:
    metahill("new", "learner", "delta", "--python")
    source = Path("delta/delta.py")
    source.write_text(source.read_text().replace('("trunk", "landmark")', '("landmrak",)'))
    assert "not tried on landmrak" in metahill("check", "delta", "--plugin", str(source)).stdout
