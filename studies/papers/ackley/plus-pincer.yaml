title: "alvis-plus: two hands at once"
about: Goals 1 to 64 pose half of the 16 pairs. Goals 65 to 72 pose each of the others for the first time.
seed: 1988
seeds: 32
episodes: 72
environments: [{type: pincer, new_pairs_after: 64}]
learners:
  - alvis-plus
  - {type: alvis-plus, name: learns-each-pair, separate_hands: false}
  - alvis
expect:
  - {claim: A pair met only separately takes at most a tenth of ALVIS's steps,
     learner: alvis-plus, episodes: [65, 72], relative_to: alvis, at_most: 0.1}
  - {claim: That comes from keeping each hand's goals apart, learner: learns-each-pair, episodes: [65, 72], above: alvis-plus}
pictures:
  - {title: A new pair, learner: alvis-plus, episode: 65, steps: [0, 1, 2, 3, 4, 100]}
