#include "learners/ppo/inputs.hpp"
#include "learners/ppo/policy.hpp"
#include "learners/ppo/rollout.hpp"
#include "metahill/check/bench_top.hpp"
#include "metahill/runner/play.hpp"
#include "tests/support/near.hpp"

namespace metahill::testing {
namespace {

/// The slope of `loss` as `value` moves, by central differences.
template <class Loss>
double slope_of(Loss loss, float& value, float step) {
  const float middle = value;
  value = middle + step;
  const double above = loss();
  value = middle - step;
  const double below = loss();
  value = middle;
  return (above - below) / (2 * step);
}

TEST(Ppo, ANetworksGradientMatchesFiniteDifferences) {
  for (const Activation activation : {Activation::tanh, Activation::relu}) {
    const ppo::Shape shape{3, 3, 5, activation};
    ppo::Network network("net", shape, 2);
    ppo::Batch batch(shape, 2);
    Matrix y(2, 2);
    Matrix dy(2, 2);
    Random random(4);
    network.draw_weights(1, random);
    for (Matrix* matrix : {&batch.x, &dy}) {
      for (const int row : {0, 1}) random.fill_uniform(matrix->row(row), -1, 1);
    }
    const auto loss = [&] {
      network.forward(batch, y);
      return double{dot(y.row(0), dy.row(0))} + dot(y.row(1), dy.row(1));
    };
    loss();
    network.backward(batch, dy);
    std::vector<Trained*> all;
    network.list_weights(all);
    for (Trained* trained : all) {
      for (std::size_t at = 0; at < trained->values.rows() * trained->values.columns(); ++at) {
        const std::size_t i = at / trained->values.columns();
        const std::size_t j = at % trained->values.columns();
        ASSERT_NEAR(trained->gradient.row(i)[j], slope_of(loss, trained->values.row(i)[j], 1e-3F), 2e-3)
            << static_cast<int>(activation);
      }
    }
  }
}

TEST(Ppo, WeightsStartOrthogonal) {
  ppo::Network network("net", {4, 1, 64, Activation::tanh}, 2);
  Random random;
  network.draw_weights(0.5F, random);
  std::vector<Trained*> all;
  network.list_weights(all);
  const Matrix& first = all[0]->values;
  EXPECT_NEAR(dot(first.row(3), first.row(3)), 2, 1e-5);
  EXPECT_NEAR(dot(first.row(3), first.row(1)), 0, 1e-5);
  const Matrix& last = all[2]->values;
  EXPECT_NEAR(dot(last.row(1), last.row(1)), 0.25, 1e-5);
  EXPECT_NEAR(dot(last.row(0), last.row(1)), 0, 1e-5);
}

std::vector<Pack> in_all_lanes(std::span<const float> values) { return {values.begin(), values.end()}; }

double log_chance(ppo::Policy& policy, std::span<const float> z, std::span<const float> action) {
  return in_lane(policy.log_chance(in_all_lanes(z), in_all_lanes(action)), 0);
}

TEST(Ppo, TheSoftmaxDrawsAndDifferentiatesAsItShould) {
  const auto policy = ppo::Policy::for_action({ActionKind::choice, {"a", "b", "c"}}, 1);
  std::array z{std::log(0.2F) + 100, std::log(0.5F) + 100, std::log(0.3F) + 100};
  std::array<float, 1> action{};
  std::array<float, 3> counts{};
  Random random;
  for (int draw = 0; draw < 10'000; ++draw) {
    policy->draw(z, action, random);
    ++counts.at(whole(action[0]));
  }
  EXPECT_THAT(counts, near({2000, 5000, 3000}, 150));

  z = {0.3F, -1, 0.8F};
  action = {1};
  const auto objective = [&] {
    double entropy = 0;
    for (const float each : {0.F, 1.F, 2.F}) {
      const double log_p = log_chance(*policy, z, std::array{each});
      entropy -= std::exp(log_p) * log_p;
    }
    return 2 * log_chance(*policy, z, action) + 3 * entropy;
  };
  objective();
  std::array<Pack, 3> dz{};
  policy->differentiate(in_all_lanes(action), 2.F, 3, first_lanes(1), dz);
  for (const int j : {0, 1, 2}) EXPECT_NEAR(in_lane(dz[j], 0), slope_of(objective, z[j], 1e-2F), 1e-3);
}

TEST(Ppo, TheNormalPolicyDifferentiatesAsItShould) {
  const auto policy = ppo::Policy::for_action({ActionKind::vector, {"x", "y"}}, 2);
  const std::span<float> logs = policy->log_deviation.values.row(0);
  std::array z{0.5F, -1.F};
  const std::array action{1.5F, 2.F};
  EXPECT_NEAR(log_chance(*policy, z, action), -(0.25 + 2.25) / 2 - 2 * std::log(2), 1e-6);
  std::array<Pack, 2> dz{};
  policy->differentiate(in_all_lanes(action), 2.F, 3, first_lanes(1), dz);
  const auto objective = [&] { return 2.0 * log_chance(*policy, z, action) + 3.0 * (logs[0] + logs[1]); };
  for (const int i : {0, 1}) {
    EXPECT_NEAR(in_lane(dz[i], 0), slope_of(objective, z[i], 1e-2F), 1e-3);
    EXPECT_NEAR(policy->log_deviation.gradient.row(0)[i], slope_of(objective, logs[i], 1e-2F), 1e-3);
  }
}

TEST(Ppo, AdvantagesStopAtTheEndOfAnEpisode) {
  ppo::Rollout rollout(3, 1, 1);
  rollout.reward = {1, 2, 4};
  rollout.value = {3, 5, 7};
  rollout.goes_on = {1, 0, 0};
  rollout.find_advantages(0.5F, 0.25F);
  EXPECT_EQ(rollout.advantage, (std::vector{(1 + 0.5F * 5 - 3) + 0.125F * -3, -3.F, -3.F}));
}

TEST(Ppo, ItBootstrapsThroughATimeOutButNotThroughAnEnding) {
  BenchTop top(job_of("cart-pole", "ppo", {{"discount", 0.5}}));
  top.set("critic 3 b", {8});  // with no other weights, every value is 8
  top.feedback.reward = 1;
  for (const Outcome outcome : {Outcome::running, Outcome::timeout, Outcome::failure}) {
    top.feedback.outcome = code(outcome);
    top.act();
    top.learn();
  }
  EXPECT_EQ(top.get("rollout: rewards", 3), (std::vector{1.F, 5.F, 1.F}));
  EXPECT_EQ(top.get("rollout: goes on", 3), (std::vector{1.F, 0.F, 0.F}));
}

TEST(Ppo, StandardisedSensesHaveTheirOwnMeanAndDeviation) {
  ppo::Inputs inputs({.senses = {"s"}, .goals = {"a", "b"}}, true);
  Percept percept{.goal = 1, .senses = {0}};
  for (int step = 0; step < 20'000; ++step) {
    percept.senses[0] = step % 2 == 0 ? 2 : 8;
    inputs.count(percept);
  }
  std::array<float, 3> x{};
  inputs.write(percept, x);
  EXPECT_THAT(x, near({1, 0, 1}, 1e-3F));
}

TEST(Ppo, ItLearnsToBalanceAndLogsItsUpdates) {
  Job job = job_of("cart-pole", "ppo");
  job.steps = 12'500;
  job.evaluation = {.episodes = 3, .every_steps = 12'500};
  const Pairing pairing(job);
  const auto run = play(pairing, {1}).front();
  EXPECT_GT(run.metrics[pairing.job.index_of("evaluated_return")], 150);  // by chance, 22
  const auto logged = std::ranges::count_if(run.series, [](float value) { return !std::isnan(value); });
  EXPECT_EQ(logged, run.episodes.size() + 2 * 6);  // each return, and two series after each of six updates
}

TEST(Ppo, ADrawTellsItsOwnLogChance) {
  for (const ActionKind kind : {ActionKind::choice, ActionKind::vector}) {
    const Action offered{kind, {"a", "b"}};
    const auto policy = ppo::Policy::for_action(offered, 2);
    const std::array z{0.3F, -1.F};
    std::vector<float> action(offered.size());
    Random random;
    for (int draw = 0; draw < 10; ++draw) {
      const float told = policy->draw(z, action, random);
      EXPECT_NEAR(told, log_chance(*policy, z, action), 1e-5);
    }
  }
}

TEST(Ppo, ItShowsEachLayersWeightsWithAUnitInEachColumn) {
  BenchTop top(job_of("cart-pole", "ppo", {{"hidden_layers", 1.0}, {"hidden_units", 2.0}}));
  top.set("actor 1 b", {9, 0});
  top.set("actor 2 w", {0, 50, 0, 0});  // from the first hidden unit to the second action
  for (int draw = 0; draw < 20; ++draw) {
    top.act();
    EXPECT_EQ(top.action[0], 1);
  }
}

}  // namespace
}  // namespace metahill::testing
