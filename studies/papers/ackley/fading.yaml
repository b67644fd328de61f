title: "Ackley (1988), Figures 5 and 6: don't-be strength fades"
about: Most of the strength lies in a few runs, so this takes 400.
seed: 1988
seeds: 400
episodes: 300
environments: [{type: trunk, max_steps: 4000, evaluation: {every: 10, episodes: 0}}]
learners: [{type: alvis, gain: 0.5, eta: 0.2, p_minus: 0.0017, report_strengths: true}]
expect:
  - {claim: Don't-be strength fades, source: "1.29 early, 0.008 late (Figures 5 and 6)", basis: independent,
     metric: dont_be_strength, after: 300, below: {after: 10}}
