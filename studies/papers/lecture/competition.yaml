title: Lateral inhibition makes units span the clusters
seed: 9
seeds: 200
environments:
  - {type: clusters, name: four-units}
  - {type: clusters, name: eight-units, units: 8}
learners:
  - {type: hebb, name: conscience, only: four-units}
  - {type: hebb, name: inhibition, conscience: 0}
  - {type: hebb, name: no-inhibition, inhibition: false, rule: plain, only: four-units}
expect:
  - {claim: Eight competing units cover all four clusters, source: span the feature space, basis: independent,
     environment: eight-units, learner: inhibition, metric: full_cover, at_least: 0.95}
  - {claim: So do four with a conscience, environment: four-units, learner: conscience, metric: full_cover, at_least: 0.95}
  - {claim: Without inhibition no run does, environment: four-units, learner: no-inhibition, metric: full_cover, of: max, at_most: 0}
