title: "Ackley (1988), Figure 7: the slight rise, at a higher gain"
about: >-
  These values also fit the 300, with step 6.4 as it is printed. They give the slight rise, but the arm swings about
  its targets, and the do-be units stay weak. The two ranges of goals were chosen on another seed.
seed: 1988
seeds: 1600
episodes: 250
environments: [{type: trunk, long_search: 5000}]
learners: [{type: alvis, gain: 0.5, eta: 0.2, p_minus: 0.0017, jitter: 0.01, networks: 20, report_strengths: true}]
expect:
  - {claim: After its fall the time per goal rises slightly, source: seems to rise slightly, basis: independent,
     episodes: [101, 250], above: {episodes: [46, 85]}}
  - {claim: Over 60% of the steps turn back, metric: reversal_rate, at_least: 0.6}
  - {claim: The do-be units have under half of the strength that they can have, metric: do_be_strength, at_most: 2.5}
