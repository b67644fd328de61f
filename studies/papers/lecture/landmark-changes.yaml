title: Swapped landmarks are relearned
seed: 9
seeds: 96
episodes: 150
environments:
  - {type: landmark, name: swapped-early, swap_at: 20}
  - {type: landmark, name: swapped-late, swap_at: 50}
  - {type: landmark, name: moved, tree: [13, 6], walls: [[6, 12, 6, 13]]}
learners: [{type: barto-sutton, features: senses, learning_rate: 0.25, weight_bound: 0}]
expect:
  - {claim: A swap after 20 trials costs a long search, environment: swapped-early, episodes: [21, 21], at_least: 100}
  - {claim: It is then relearned, environment: swapped-early, at_most: 7}
  - {claim: A later swap costs more, environment: swapped-late, episodes: [51, 55],
     above: {environment: swapped-early, episodes: [21, 25]}}
pictures:
  - {title: The first trial, environment: swapped-early, episode: 1}
  - {title: Trial 20, environment: swapped-early, episode: 20}
  - {title: Just after the swap, environment: swapped-early, episode: 21}
  - {title: A tree and a wall placed by the study, environment: moved, episode: 12}
