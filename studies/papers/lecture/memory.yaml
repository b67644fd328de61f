title: Supervised Hebb as associative memory
about: The feed-forward bit error should be Phi(-sqrt(N / (P - 1))), with N = 200.
seed: 9
seeds: 30
environments:
  - {type: memory, name: assembly, complete: true, inputs: 500, damage: 0.1, patterns: {sweep: [25, 50, 69, 100]}}
  - {type: memory, name: pairs, outputs: 400, patterns: {sweep: [20, 50, 100]}}
learners: [hebb]
expect:
  - {claim: 50 pairs give the predicted bit error, source: 2.2%, basis: independent,
     environment: "pairs[patterns=50]", at_least: 0.019, at_most: 0.025}
  - {claim: So do 100, source: 7.8%, basis: independent, environment: "pairs[patterns=100]", at_least: 0.072, at_most: 0.084}
  - {claim: A cell assembly completes 0.10 N patterns, source: capacity 0.138 N, basis: independent,
     environment: "assembly[patterns=50]", metric: recalled, at_least: 0.97}
  - {claim: But not 0.20 N, source: capacity 0.138 N, basis: independent,
     environment: "assembly[patterns=100]", metric: recalled, at_most: 0.15}
