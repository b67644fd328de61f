title: "alvis-plus: every goal is new"
about: A goal is posed by six sines of its place, with random directions and phases drawn for each seed.
seed: 1988
seeds: 24
episodes: 250
environments: [{type: trunk, goals: unseen}]
learners:
  - alvis-plus
  - {type: alvis-plus, name: ignores-the-cue, generalise: false}
expect:
  - {claim: After 200 goals a never-seen goal takes at most 15 steps, learner: alvis-plus, episodes: [201, 250], at_most: 15}
  - {claim: That comes from the cue, learner: ignores-the-cue, above: alvis-plus}
