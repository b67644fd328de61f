title: Von der Malsburg's orientation map
about: We could not open the paper's body. Its counts are recalled, not checked.
seed: 9
seeds: 80
environments: [{type: bars, evaluation: {every: 20, episodes: 0}}]
learners: [malsburg]
expect:
  - {claim: At first many cells answer several ranges of angle, source: "70, recalled", basis: independent,
     metric: multimodal, after: 0, at_least: 50}
  - {claim: After 20 sweeps few do, source: "8, recalled", basis: independent, metric: multimodal, after: 20, at_most: 12}
  - {claim: After 100 nearly all are unimodal, source: "147, recalled", basis: independent, metric: unimodal, at_least: 147}
  - {claim: Their tuning is narrow, metric: width, at_most: 4}
  - {claim: Every bar has its cells, metric: fewest_cells, at_least: 8}
  - {claim: About 21 cells end silent, source: "21, recalled", basis: independent, known_miss: true,
     metric: silent, at_least: 15, at_most: 27,
     reason: "The 21 is recalled, not checked, and our constants come from a later re-implementation."}
