name: fishery
title: Foresight against greed
plugins: [build/libfishery.so]
seeds: 20
environments: [fishery]
learners:
  - random
  - sarsa
  - actor-critic
  - {type: sarsa, name: short-sighted, discount: 0}
expect:
  - {claim: Learning beats chance, learner: sarsa, above: random}
  - {claim: Caring for the future earns more, learner: sarsa, above: short-sighted}
