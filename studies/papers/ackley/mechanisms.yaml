title: "Ackley (1988): what the gain, the don't-be units and the jitter do"
about: Each variant changes one value of the fit to Figure 7.
seed: 1988
seeds: 64
environments:
  - {type: trunk, max_steps: 5000, episodes: 200, long_search: 2000}
  - {type: trunk, name: first-goals, max_steps: 5000, episodes: 10}
learners:
  - &fitted {type: alvis, gain: 0.055, eta: 0.1, p_plus: 0.6, p_minus: 0.002, jitter: 0.01, weakening: slowed, networks: 8}
  - {<<: *fitted, name: high-gain, gain: 0.55, only: trunk}
  - {<<: *fitted, name: fixed-repellers, eta: 0, only: first-goals}
  - {<<: *fitted, name: incoming-jitter, jitter_on: incoming, only: first-goals}
expect:
  - {claim: At the fitted gain under 30% of the steps turn back,
     environment: trunk, learner: alvis, metric: reversal_rate, at_most: 0.3}
  - {claim: At ten times the gain over half do, source: overshoot and oscillation, basis: independent,
     environment: trunk, learner: high-gain, metric: reversal_rate, at_least: 0.5}
  - {claim: Don't-be units that do not follow the failures make the first searches longer, source: search by inhibition,
     basis: independent, environment: first-goals, learner: fixed-repellers, metric: steps, above: alvis}
  - {claim: With the jitter on the incoming weights over 75% of the first searches time out,
     environment: first-goals, learner: incoming-jitter, metric: timeout_rate, at_least: 0.75}
  - {claim: On the outgoing weights under 40% do, environment: first-goals, learner: alvis, metric: timeout_rate, at_most: 0.4}
