title: "Ackley (1988), Figures 1 to 7: time per goal, and the units' strengths"
about: >-
  The strengths that Figures 5 and 6 display give p_minus and the way that do-be strength weakens. The paper gives
  no geometry and no other rates, so the arm was fitted to the 490, and gain, eta and p_plus to the 300 and to
  performances that become routine. It has 75 runs; the intervals here need more.
seed: 1988
seeds: 384
environments: [{type: trunk, long_search: 5000}]
learners:
  - {type: alvis, gain: 0.055, eta: 0.1, p_plus: 0.6, p_minus: 0.002, jitter: 0.01, weakening: slowed,
     report_strengths: true, networks: 24}
  - random
expect:
  - {claim: Random changes take about 490 steps a goal, source: about 490, basis: fitted,
     learner: random, metric: steps, at_least: 460, at_most: 530}
  - {claim: ALVIS settles at about 300, source: about 300, basis: fitted,
     learner: alvis, episodes: [201, 500], at_least: 240, at_most: 375}
  - {claim: By goals 31 to 60 the time per goal has fallen to under a third, source: declines rapidly, basis: independent,
     learner: alvis, episodes: [31, 60], relative_to: {episodes: [1, 10]}, at_most: 0.33}
  - {claim: After its fall the time per goal rises slightly, source: seems to rise slightly, basis: independent,
     learner: alvis, episodes: [201, 500], above: {episodes: [101, 150]}, known_miss: true,
     reason: "At these values the curve does not rise. It does at a higher gain, which fits the rest less well."}
  - {claim: Known goals take at most 50 steps over twice as often as by chance, source: good performances become routine,
     basis: fitted, learner: alvis, metric: quick_search_rate, relative_to: random, at_least: 2}
  - {claim: "Yet a known goal takes over 5,000 steps at least ten times as often as by chance",
     source: a very long search for a goal that had been rapidly achieved, basis: independent,
     learner: alvis, metric: long_search_rate, relative_to: random, at_least: 10}
  - {claim: That is rare, source: occasionally, basis: independent, learner: alvis, metric: long_search_rate, at_most: 0.03}
  - {claim: In the first searches the winning don't-be unit is strong, source: "1.29, at one moment (Figure 5)",
     basis: independent, learner: alvis, metric: winner_strength, episodes: [1, 5], at_least: 0.4}
  - {claim: In the last ones it has under a third of that strength, source: "0.008, at one moment (Figure 6)",
     basis: independent, learner: alvis, metric: winner_strength, episodes: [401, 500],
     relative_to: {episodes: [1, 5]}, at_most: 0.33}
  - {claim: The do-be units end with over half of the strength that they can have,
     source: all strength accrues to the do-be units, basis: fitted,
     learner: alvis, metric: do_be_strength, at_least: 2.5}
  - {claim: In at least one late search in twenty the do-be unit is at its cap of 5,
     source: "4.999, at one moment (Figure 6)", basis: independent,
     learner: alvis, metric: at_cap, episodes: [401, 500], at_least: 0.05}
pictures:
  - {title: "Figure 1, the trunk", learner: random, episode: 1, steps: [0]}
  - {title: "Figure 5, early", learner: alvis, episode: 1, steps: [700]}
  - {title: "Figure 6, late", learner: alvis, episode: 500}
  - {title: The longest search, learner: alvis, episode: longest}
