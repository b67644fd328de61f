# The classics by their bare names, on arms and maps that were drawn once, after the defaults were chosen.
# With Python's r = random.Random(1951), in the order below: each max_turn is r.randint(5, 20), and each coordinate of a
# tree or a landmark is r.randint(0, 19). Each run of an arm draws its own goals.
name: family
seed: 1951
seeds: 100
environments:
  - {type: trunk, name: 3-joints-a, joints: 3, max_turn: 9, goals: random}
  - {type: trunk, name: 3-joints-b, joints: 3, max_turn: 20, goals: random}
  - {type: trunk, name: 4-joints-a, joints: 4, max_turn: 16, goals: random}
  - {type: trunk, name: 4-joints-b, joints: 4, max_turn: 18, goals: random}
  - {type: trunk, name: 5-joints-a, joints: 5, max_turn: 14, goals: random}
  - {type: trunk, name: 5-joints-b, joints: 5, max_turn: 7, goals: random}
  - {type: trunk, name: 6-joints, joints: 6, max_turn: 8, goals: random}   # drawn twice
  - {type: trunk, name: 7-joints-a, joints: 7, max_turn: 20, goals: random}
  - {type: trunk, name: 7-joints-b, joints: 7, max_turn: 13, goals: random}
  - {type: trunk, name: 8-joints-a, joints: 8, max_turn: 6, goals: random}
  - {type: trunk, name: 8-joints-b, joints: 8, max_turn: 9, goals: random}
  - {type: landmark, name: map-1, tree: [19, 9], landmarks: [[5, 14], [19, 3], [15, 19], [0, 1]]}
  - {type: landmark, name: map-2, tree: [19, 17], landmarks: [[3, 11], [5, 2], [6, 1], [10, 14]]}
  - {type: landmark, name: map-3, tree: [11, 5], landmarks: [[18, 14], [15, 6], [2, 5], [14, 7]]}
  - {type: landmark, name: map-4, tree: [0, 14], landmarks: [[16, 1], [6, 2], [18, 5], [4, 9]]}
  - {type: landmark, name: map-5, tree: [13, 15], landmarks: [[2, 12], [14, 15], [8, 5], [6, 2]]}
  - {type: landmark, name: map-6, tree: [9, 16], landmarks: [[4, 17], [18, 5], [0, 17], [10, 1]]}
  - {type: landmark, name: map-7, tree: [17, 14], landmarks: [[15, 9], [17, 2], [16, 17], [9, 11]]}
  - {type: landmark, name: map-8, tree: [4, 10], landmarks: [[7, 4], [7, 3], [6, 2], [16, 12]]}
  - {type: landmark, name: map-9, tree: [12, 7], landmarks: [[5, 13], [8, 7], [16, 11], [16, 7]]}
  - {type: landmark, name: map-10, tree: [19, 19], landmarks: [[18, 6], [0, 7], [3, 12], [12, 4]]}
  - {type: landmark, name: map-11, tree: [11, 11], landmarks: [[7, 4], [10, 1], [7, 6], [19, 19]]}
  - {type: landmark, name: map-12, tree: [6, 18], landmarks: [[5, 18], [17, 9], [12, 2], [8, 5]]}
  - {type: landmark, name: map-13, tree: [10, 15], landmarks: [[10, 9], [8, 3], [17, 11], [4, 5]]}
  - {type: landmark, name: map-14, tree: [17, 13], landmarks: [[0, 11], [9, 3], [14, 11], [3, 17]]}
  - {type: landmark, name: map-15, tree: [18, 0], landmarks: [[19, 15], [5, 17], [0, 4], [15, 8]]}
  - {type: landmark, name: map-16, tree: [10, 13], landmarks: [[10, 16], [19, 3], [13, 10], [17, 12]]}
  - {type: landmark, name: map-17, tree: [0, 9], landmarks: [[17, 12], [14, 4], [7, 19], [10, 2]]}
  - {type: landmark, name: map-18, tree: [3, 1], landmarks: [[0, 4], [13, 15], [3, 2], [7, 5]]}
  - {type: landmark, name: map-19, tree: [5, 17], landmarks: [[17, 16], [17, 8], [11, 18], [17, 15]]}
  - {type: landmark, name: map-20, tree: [5, 4], landmarks: [[2, 8], [2, 5], [18, 17], [7, 12]]}
learners: [alvis, samuel, perceptron, hebb, barto-sutton, random]
reference: random
