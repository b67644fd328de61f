title: "Ackley (1988), Figure 7: the slight rise"
about: >-
  The rise is small beside the noise of 75 runs, so this takes 2,400. The two ranges of goals were chosen on
  another seed.
seed: 1988
seeds: 2400
episodes: 250
environments: [trunk]
learners: [{type: alvis, gain: 0.5, eta: 0.2, p_minus: 0.0017}]
expect:
  - {claim: After its fall the time per goal rises slightly, source: seems to rise slightly, basis: independent,
     episodes: [101, 250], above: {episodes: [46, 85]}}
