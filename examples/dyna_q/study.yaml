name: dyna-q
title: Rehearsal against plain Q-learning, in a maze
plugins: [build/libdyna-q.so]
episodes: 50
environments:
  - type: grid
    map: |
      .......#G
      ..#....#.
      S.#....#.
      ..#......
      .....#...
learners:
  - {type: dyna-q, learning_rate: {tune: auto}}
  - {type: q-learning, learning_rate: {tune: auto}}
expect:
  - {claim: Rehearsal saves real steps, learner: dyna-q, metric: steps, below: q-learning}
