title: "Hebb's phase sequences: assemblies that recall one another in order"
about: >-
  200 units see some patterns once, in order. They are then given the first with a tenth of its bits flipped, and
  no more input. The lecture names the idea and gives no rule; ours is Hebb's, with a lag of one step.
seed: 9
seeds: 200
environments:
  - sequence
  - {type: sequence, name: too-long, patterns: 100}
learners:
  - hebb
  - {type: hebb, name: no-lag, lag: false, only: sequence}
expect:
  - {claim: From the first of 20 assemblies the others follow in order, source: phase sequences, basis: independent,
     environment: sequence, learner: hebb, metric: in_order, at_least: 0.9}
  - {claim: Without the lag the first assembly reverberates instead, source: cell assemblies, basis: independent,
     environment: sequence, learner: no-lag, metric: held, at_least: 0.8}
  - {claim: And no other follows, environment: sequence, learner: no-lag, metric: in_order, of: max, at_most: 0}
  - {claim: 100 assemblies are too many for 200 units, environment: too-long, learner: hebb, metric: in_order, at_most: 0.1}
