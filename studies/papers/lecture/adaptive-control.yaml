title: Identification and adaptive control
about: The plant changes after period 20; a period is 50 steps.
seed: 9
seeds: 100
environments: [{type: plant, evaluation: {every: 1, episodes: 0}}]
learners:
  - {type: adaptive-controller, name: rls}
  - {type: adaptive-controller, name: adaline, estimator: adaline}
  - {type: adaptive-controller, name: never-forgets, forgetting: 1}
  - {type: adaptive-controller, name: fixed, estimator: none, estimate: [1.5, -0.7, 1, 0.5]}
  - oracle
expect:
  - {claim: Recursive least squares tracks the changed plant, learner: rls, episodes: [31, 40], of: max, at_most: 0.015}
  - {claim: So does Adaline, learner: adaline, episodes: [31, 40], of: max, at_most: 0.015}
  - {claim: Least squares identifies it, learner: rls, metric: parameter_error, of: max, at_most: 0.04}
  - {claim: So does Adaline, learner: adaline, metric: parameter_error, of: max, at_most: 0.04}
  - {claim: 300 steps after the change least squares is within 0.05, learner: rls, metric: parameter_error, after: 26, of: max, at_most: 0.05}
  - {claim: So is Adaline, learner: adaline, metric: parameter_error, after: 26, of: max, at_most: 0.05}
  - {claim: A fixed controller loses it, learner: fixed, episodes: [31, 40], at_least: 0.3}
  - {claim: So does least squares that never forgets, learner: never-forgets, episodes: [31, 40], at_least: 0.1}
pictures:
  - {title: The period after the change, learner: rls, episode: 21}
  - {title: The same, learner: fixed, episode: 21}
