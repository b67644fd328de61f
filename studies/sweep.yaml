name: sweep
title: What ALVIS's rates do
seeds: 32
episodes: 200
environments: [trunk]
learners:
  - type: alvis
    gain: {sweep: {from: 0.25, to: 4, count: 5, scale: log}}
    eta: {sweep: {from: 0.2, to: 0.6, step: 0.1}}
  - type: barto-sutton
    weight_bound: {sweep: [0.005, 0.01, 0.02, 0.04, 0.08]}
