title: "Ackley (1988), Figures 1 to 7: time per goal"
about: >-
  75 runs of 500 goals, as in the paper. It gives no geometry and no rates, so the arm was fitted to the 490 and
  p_minus to the 300. The curve's shape was not fitted.
seed: 1988
seeds: 75
environments: [trunk]
learners:
  - {type: alvis, gain: 0.5, eta: 0.2, p_minus: 0.0017}
  - random
expect:
  - {claim: Random changes take about 490 steps a goal, source: about 490, basis: fitted,
     learner: random, metric: steps, at_least: 460, at_most: 530}
  - {claim: ALVIS settles at about 300, source: about 300, basis: fitted, learner: alvis, at_least: 260, at_most: 340}
  - {claim: The time per goal falls rapidly at first, source: declines rapidly, basis: independent,
     learner: alvis, episodes: [31, 60], below: {episodes: [1, 10]}}
pictures:
  - {title: "Figure 1, the trunk", learner: random, episode: 1, steps: [0]}
  - {title: "Figure 5, early", learner: alvis, episode: 1, steps: [700]}
  - {title: "Figure 6, late", learner: alvis, episode: 500}
