"""Long runs of Python's learners and Gymnasium's worlds resume after a kill."""

import os
import subprocess
from pathlib import Path

import pytest
from conftest import metahill, write

from _metahill import COMMAND, SETTINGS

# It waits to be killed once a bookmark is there, and says at which of its steps it began.
LEARNER = """
    import os, time
    import numpy as np
    import metahill as mh

    class Counter(mh.{base}):
        needs = ["reward"]
        actions = ["choice"]

        def __init__(self, world, random):
            self.steps = np.zeros(world.runs)

        def act(self, percept, random):
            if not os.path.exists("began"):
                np.savetxt("began", self.steps)
            while os.path.exists("wait") and os.path.isdir("out/bookmarks") and os.listdir("out/bookmarks"):
                open("waiting", "w").close()
                time.sleep(1)
            return random.integers(2)

        def learn(self, percept, feedback, random):
            self.steps += 1
"""


@pytest.mark.parametrize(
    ("base", "world"), [("BatchLearner", "cart-pole"), ("Learner", "{type: gymnasium, id: CartPole-v1}")]
)
def test_a_run_goes_on_from_its_bookmark(base: str, world: str) -> None:
    write("counter.py", LEARNER.format(base=base))
    write("s.yaml", f"{{seeds: 2, episodes: 2000, plugins: [counter.py], environments: {world}, learners: counter}}")
    Path("wait").touch()
    options = ["run", "s.yaml", "--out", "out", "--threads", "1", "--no-report"]
    with subprocess.Popen([*COMMAND, *options, "--bookmark-every", "0"], env=os.environ | SETTINGS) as process:
        while not Path("waiting").exists():
            with pytest.raises(subprocess.TimeoutExpired):
                process.wait(0.02)
        process.kill()
    for name in ("wait", "began"):
        Path(name).unlink()
    metahill(*options)
    assert float(Path("began").read_text().split()[0]) > 0
    assert "2 of 2" in metahill("verify", "out", "--all").stdout
