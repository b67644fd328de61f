import io
import os
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from conftest import ROOT, executable, metahill, write

import metahill as mh

STUDY = """
    seeds: 6
    episodes: 20
    evaluation: {every: 10, episodes: 2}
    environments: [landmark]
    learners: [{type: barto-sutton, noise: {sweep: [0.1, 0.2]}}, random]
"""


def test_every_table_is_the_executables_export() -> None:
    results = mh.run(write("s.yaml", STUDY), out="module")
    executable("run", "s.yaml", "--out", "command", "--no-report")
    for name in results.tables:
        exported = executable("export", "command", "--table", name).stdout
        expected = pd.read_csv(io.StringIO(exported))
        table = results.table(name)
        assert list(table.columns) == list(expected.columns)
        if len(expected):
            filled = expected.columns[expected.notna().any()]
            nullable = dict.fromkeys(table.select_dtypes([pd.Int64Dtype(), pd.BooleanDtype()]), float)
            table, expected = table.astype(nullable), expected.astype(nullable)
            pd.testing.assert_frame_equal(table[filled], expected[filled], check_dtype=False, rtol=1e-14)
            assert table.drop(columns=filled).isna().all(axis=None)
    types = results.table("episodes").dtypes
    assert (types["seed"], types["steps"]) == (np.int64, np.int64)
    assert results.table("comparisons")["established"].dtype == bool


def test_arrays_hold_what_the_tables_do() -> None:
    results = mh.run({"seeds": 3, "episodes": 5, "environments": ["landmark"], "learners": ["barto-sutton"]})
    assert results.folder == Path("results/study").absolute()
    np.testing.assert_array_equal(results.curves().ravel(), results.table("episodes")["steps"])
    (weights,) = results.weights().values()
    assert weights.shape[0] == 3
    assert weights.ndim >= 3
    np.testing.assert_array_equal(weights.ravel(), results.table("weights")["value"].astype(np.float32))
    with pytest.raises(mh.InputError, match="there is no series 'step'; did you mean 'steps'"):
        results.curves(series="step")


def test_results_show_their_ranking_and_report() -> None:
    results = mh.run(write("s.yaml", STUDY), set={"name": "<b>", "seeds": np.int64(2)})
    assert "barto-sutton[noise=0.1]" in repr(results)
    assert len(results.table("runs")) == 6
    assert "<b>" not in results._repr_html_()
    assert results.report() == results.folder / "report.html"
    assert "barto-sutton" in results.report().read_text()


def test_bad_input_raises_the_commands_message() -> None:
    write("s.yaml", "environments: [trunk]\nlearners: [{type: alvis, gian: 2}]\n")
    with pytest.raises(mh.InputError) as raised:
        mh.run("s.yaml")
    assert f"error: {raised.value}\n" == executable("run", "s.yaml", status=2).stderr
    with pytest.raises(mh.InputError, match=r"nowhere\.yaml"):
        mh.run("nowhere.yaml")
    with pytest.raises(mh.InputError, match="nowhere"):
        mh.load("nowhere")
    with pytest.raises(mh.InputError, match="cannot hold a set"):
        mh.run({"learners": {"alvis"}})
    with pytest.raises(mh.InputError, match="threads"):
        mh.run("s.yaml", threads=0)


def test_a_data_frame_is_a_table() -> None:
    file = ROOT / "studies/data/pebbles.csv"
    frame = pd.read_csv(file)

    def accuracy(table: object, out: str) -> pd.DataFrame:
        world = {"type": "table", "file": table, "label": frame.columns[-1]}
        return mh.run({"seeds": 5, "episodes": 3, "environments": [world], "learners": ["perceptron"]}, out).table(
            "runs"
        )

    pd.testing.assert_frame_equal(accuracy(frame, "frame"), accuracy(file, "file"))
    assert not accuracy(frame[::2], "frame").equals(accuracy(file, "file"))


def test_a_data_frame_keeps_its_numbered_columns_and_its_categories() -> None:
    code = np.arange(60) % 3
    frame = pd.DataFrame({0: pd.Categorical(code), 1: np.sin(np.arange(60)), "y": np.where(code == 1, "a", "b")})
    world = {"type": "table", "file": frame, "label": "y"}
    summary = mh.run({"seeds": 5, "episodes": 20, "environments": world, "learners": "perceptron"}).table()
    assert summary.set_index("metric")["mean"]["balanced_accuracy"] > 0.9  # no line has the middle code on one side


def test_a_folder_that_holds_something_else_is_left_alone() -> None:
    write("mine.txt", "")
    with pytest.raises(mh.InputError, match="holds something else"):
        mh.run({"environments": [{"type": "table", "file": pd.DataFrame({"x": [1]})}], "learners": ["hebb"]}, ".")
    assert os.listdir() == ["mine.txt"]


def test_ctrl_c_keeps_the_finished_runs_and_other_threads_go_on(capsys: pytest.CaptureFixture[str]) -> None:
    endless = {"type": "trunk", "episodes": 1_000_000}
    study = {"seeds": 3, "episodes": 5, "environments": ["landmark", endless], "learners": ["random"]}

    def interrupt_once_stored() -> None:
        while "3 runs" not in capsys.readouterr().err:
            time.sleep(0.02)
        os.kill(os.getpid(), signal.SIGINT)

    signal.signal(signal.SIGINT, signal.default_int_handler)  # a shell has a background job ignore it
    threading.Thread(target=interrupt_once_stored, daemon=True).start()
    with pytest.raises(KeyboardInterrupt):
        mh.run(study, "out", threads=1, progress=True)
    with pytest.warns(UserWarning, match="3"):
        assert list(mh.load("out").table("runs")["environment"]) == ["landmark"] * 3


def test_the_command_starts_without_numpy_and_agrees_with_the_executable() -> None:
    start = "import sys, _metahill; sys.argv[1:] = ['list']; _metahill.main()"
    traced = os.environ | {"PYTHONPROFILEIMPORTTIME": "1"}
    done = subprocess.run([sys.executable, "-c", start], capture_output=True, text=True, env=traced, check=True)
    assert done.stdout == executable("list").stdout
    assert "_metahill._core" in done.stderr
    assert "numpy" not in done.stderr
    assert metahill("lost", status=2).stderr == executable("lost", status=2).stderr


def test_the_executable_says_how_to_run_python() -> None:
    write("p.py", "")
    write("s.yaml", "plugins: [p.py]\nenvironments: [{type: gymnasium, id: CartPole-v1}]\nlearners: [random]\n")
    error = executable("run", "s.yaml", status=2).stderr
    assert "p.py: it needs Python" in error
    assert "a Gymnasium world needs Python" in error
    assert "pip install" in error


def test_results_stay_those_of_their_own_study() -> None:
    first, second = (
        mh.run({"seeds": 2, "episodes": 2, "environments": [world], "learners": ["random"]})
        for world in ("cart-pole", "landmark")
    )
    assert first.folder == second.folder
    assert set(first.table()["environment"]) == {"cart-pole"}
    assert set(second.table()["environment"]) == {"landmark"}
    assert repr(first).endswith("study@1")
    assert first.report().name == "report@1.html"


def test_curves_have_a_row_for_every_imported_run() -> None:
    rows = "".join(f"cart-pole,{seed},1,{10 + seed},{10 + seed}\n" for seed in range(5))
    theirs = {"type": "imported", "file": write("theirs.csv", "environment,seed,episode,steps,return\n" + rows)}
    results = mh.run({"seeds": 2, "episodes": 1, "environments": ["cart-pole"], "learners": [theirs]})
    assert results.curves().tolist() == [[10], [11], [12], [13], [14]]


def test_swept_dataframes_keep_their_categories() -> None:
    frame = pd.DataFrame({"code": pd.Categorical([1, 2, 3] * 20), "x": np.arange(60) % 7.5, "y": ["a", "b", "a"] * 20})
    table = {"type": "table", "file": {"sweep": [frame, frame[:51]]}, "label": "y"}
    study = {"seeds": 1, "environments": [table], "learners": ["perceptron"]}
    assert "code=2" in set(mh.run(study).table("weights")["column"])
    with pytest.raises(mh.InputError, match="categories"):
        mh.run(study, set={"table.file": frame})
