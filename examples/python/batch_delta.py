import numpy as np
from numpy.typing import ArrayLike

import metahill as mh


class BatchDelta(mh.BatchLearner):
    """The delta rule for many runs at once: w += k (y* - w x) x / (1 + x . x)."""

    needs = ("senses", "teacher")
    tuned_on = ("landmark",)
    learning_rate = mh.real(0.3, "k", within=(0, 1), tune=(0.03, 1))
    noise = mh.real(0.3, "the deviation of each axis's noise", within=(0, 10))

    def __init__(self, world: mh.World, random: mh.BatchRandom) -> None:
        self.w = np.zeros((world.runs, world.actions, world.senses), np.float32)
        self.axes, self.limit = world.actions, world.limit

    def act(self, percept: mh.Percept, random: mh.BatchRandom) -> ArrayLike:
        self.y = np.einsum("ras,rs->ra", self.w, percept.senses)
        return np.clip(self.y + self.noise * random.normal(self.axes), -self.limit, self.limit)

    def learn(self, percept: mh.Percept, feedback: mh.Feedback, random: mh.BatchRandom) -> None:
        x = percept.senses
        k = self.learning_rate / (1 + np.einsum("rs,rs->r", x, x))
        self.w += np.einsum("ra,rs->ras", k[:, None] * (feedback.teacher - self.y), x)
