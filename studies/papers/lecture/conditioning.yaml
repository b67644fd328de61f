title: Pavlovian conditioning, by Hebb's rule and by error correction
about: Both rules are deterministic, so two runs agree.
seeds: 2
environments:
  - {type: conditioning, name: paired, protocol: [30 A+US]}
  - {type: conditioning, name: unpaired, protocol: [30 A / US]}
  - {type: conditioning, name: extinction, protocol: [30 A+US, 30 A]}
  - {type: conditioning, name: blocking, protocol: [30 A+US, 30 A+B+US]}
  - {type: conditioning, name: control, protocol: [30 A+B+US]}
learners: [hebb, adaline]
expect:
  - {claim: Hebb responds after 5 pairings, environment: paired, learner: hebb, metric: trials_to_respond, at_least: 5, at_most: 5}
  - {claim: Its weight reaches the cap, environment: paired, learner: hebb, metric: V_A, at_least: 0.999, at_most: 1}
  - {claim: Error correction responds after 6, environment: paired, learner: adaline, metric: trials_to_respond, at_least: 6, at_most: 6}
  - {claim: Its weight is 1 - 0.88^30, environment: paired, learner: adaline, metric: V_A, at_least: 0.977, at_most: 0.979}
  - {claim: Unpaired trials teach Hebb nothing, environment: unpaired, learner: hebb, metric: V_A, at_least: 0, at_most: 0}
  - {claim: Nor error correction, environment: unpaired, learner: adaline, metric: V_A, at_least: 0, at_most: 0}
  - {claim: Hebb shows no extinction, environment: extinction, learner: hebb, metric: V_A, at_least: 0.999}
  - {claim: Error correction stops responding after 6 trials,
     environment: extinction, learner: adaline, metric: unrewarded_responses, at_least: 6, at_most: 6}
  - {claim: Its weight falls to 0.021, environment: extinction, learner: adaline, metric: V_A, at_least: 0.02, at_most: 0.022}
  - {claim: Hebb shows no blocking, environment: blocking, learner: hebb, metric: V_B, at_least: 0.999}
  - {claim: Error correction does, environment: blocking, learner: adaline, metric: V_B, at_least: 0.01, at_most: 0.012}
  - {claim: In the control Hebb learns B fully, environment: control, learner: hebb, metric: V_B, at_least: 0.999}
  - {claim: And error correction by half, environment: control, learner: adaline, metric: V_B, at_least: 0.499, at_most: 0.501}
