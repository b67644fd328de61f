title: Hebb's rule saturates unless it is normalised
seed: 9
seeds: 100
environments:
  - {type: lines, evaluation: {every: 5, episodes: 0}}
learners:
  - {type: hebb, name: capped, normalise: none, cap: 1}
  - {type: hebb, name: normalised}
expect:
  - {claim: "Capped at 1, every weight saturates within 250 steps", source: the saturation problem, basis: independent,
     learner: capped, metric: least_weight, after: 5, of: min, at_least: 1}
  - {claim: Normalised weights keep their sum, learner: normalised, metric: weight_sum, of: max, at_least: 0.9999, at_most: 1.0001}
  - {claim: And they favour the commoner group, learner: normalised, at_least: 0.72, at_most: 0.84}
