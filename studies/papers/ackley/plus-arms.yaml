title: "alvis-plus: other arms, random targets"
about: The oracle knows the target and steps by least squares through the true Jacobian.
seed: 1988
seeds: 48
environments:
  - {type: trunk, goals: random, teacher: jacobian, joints: {sweep: [3, 4, 5, 6, 7, 8]}}
learners: [alvis-plus, oracle]
expect:
  - &within {claim: With 3 joints it is within 1.4 times Jacobian control, environment: "trunk[joints=3]",
             learner: alvis-plus, relative_to: oracle, at_most: 1.4}
  - {<<: *within, claim: With 4 joints, environment: "trunk[joints=4]"}
  - {<<: *within, claim: With 5 joints, environment: "trunk[joints=5]"}
  - {<<: *within, claim: With 6 joints, environment: "trunk[joints=6]"}
  - {<<: *within, claim: With 7 joints, environment: "trunk[joints=7]"}
  - {<<: *within, claim: With 8 joints, environment: "trunk[joints=8]"}
