title: "Ackley (1988): what the don't-be units do"
seed: 1988
seeds: 32
episodes: 300
environments:
  - {type: trunk, max_steps: 4000, long_search: 2000, evaluation: {every: 10, episodes: 0}}
learners:
  - &fitted {type: alvis, gain: 0.5, eta: 0.2, p_minus: 0.0017, report_strengths: true}
  - {<<: *fitted, name: high-gain, gain: 20}
  - {<<: *fitted, name: no-dont-be, dont_be_units: 0}
expect:
  - {claim: Without don't-be units it cannot search, source: search by inhibition, basis: independent,
     learner: no-dont-be, above: alvis}
  - {claim: Do-be strength grows, source: all strength accrues to the do-be units, basis: independent,
     learner: alvis, metric: do_be_strength, after: 300, above: {after: 20}}
  - {claim: It ends near its cap of 5, source: "4.999, for the one unit in Figure 6", basis: independent, known_miss: true,
     learner: alvis, metric: do_be_strength, at_least: 4,
     reason: "The paper shows one unit of one run, and gives no rates. Ours is the mean over all goals and runs."}
  - {claim: A high gain makes it oscillate, source: overshoot and oscillation, basis: independent,
     learner: high-gain, metric: reversal_rate, above: alvis}
  - {claim: A known goal now and then takes a very long search, source: occasionally, basis: independent,
     learner: alvis, metric: long_search_rate, at_least: 0.0001, at_most: 0.05}
pictures:
  - {title: The longest search, learner: alvis, episode: longest}
