import numpy as np
from numpy.typing import ArrayLike

import metahill as mh


class MyLearner(mh.Learner):
    """The delta rule: w += k (y* - w x) x / (x . x), where y* is the teacher's action."""

    name = "my-learner"
    needs = ("senses", "teacher")  # it is given only what it asks for, and every table says so
    uses = ("cue",)
    logs = ("error",)
    tuned_on = ("trunk", "landmark")
    learning_rate = mh.real(0.3, "k", within=(0, 1), tune=(0.03, 1))
    noise = mh.real(0.3, "the deviation of each axis's noise", within=(0, 10))

    def __init__(self, world: mh.World, random: np.random.Generator) -> None:
        self.w = np.zeros((max(1, world.goals), world.actions, world.senses + 1))
        self.limit = world.limit

    def act(self, percept: mh.Percept, random: np.random.Generator) -> ArrayLike:
        y = self.w[getattr(percept, "goal", 0)] @ np.append(percept.senses, 1)
        return np.clip(random.normal(y, self.noise), -self.limit, self.limit)

    def learn(self, percept: mh.Percept, feedback: mh.Feedback, random: np.random.Generator) -> None:
        w, x = self.w[getattr(percept, "goal", 0)], np.append(percept.senses, 1)
        error = feedback.teacher - w @ x
        w += self.learning_rate * np.outer(error, x) / (x @ x)
        feedback.log("error", error @ error)
