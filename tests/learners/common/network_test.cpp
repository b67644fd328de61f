#include "learners/common/network_training.hpp"
#include "metahill/check/bench_top.hpp"
#include "tests/support/near.hpp"

namespace metahill::testing {
namespace {

ForwardNetwork random_network(std::size_t hidden) {
  ForwardNetwork network(5, hidden, 12);
  Random random(3);
  for (std::size_t j = 0; j < hidden; ++j) {
    network.hidden_bias[j] = random.uniform(-1, 1);
    for (std::size_t i = 0; i < 5; ++i) network.input_weight(j, i) = random.uniform(-1, 1);
    for (std::size_t k = 0; k < 12; ++k) network.output_weight(k, j) = random.uniform(-1, 1);
  }
  return network;
}

/// error . outputs, plainly and in double precision.
double projected_output(ForwardNetwork& network, const std::vector<double>& pose,
                        const std::vector<float>& error) {
  double sum = 0;
  for (std::size_t j = 0; j < network.hidden; ++j) {
    double a = network.hidden_bias[j];
    for (std::size_t i = 0; i < pose.size(); ++i) a += network.input_weight(j, i) * pose[i];
    for (std::size_t k = 0; k < error.size(); ++k)
      sum += error[k] * network.output_weight(k, j) / (1 + std::exp(-a));
  }
  return sum;
}

TEST(ForwardNetwork, BackpropagationMatchesFiniteDifferences) {
  const std::vector<float> pose{0.25F, -1, 1.5F, 0.5F, -0.75F};
  const std::vector<float> error{1, -2, 0.5F, 0, 1, 1, -1, 0.25F, 0, 2, -1, 1};
  for (const std::size_t hidden : {1, 13, 60}) {
    ForwardNetwork network = random_network(hidden);
    std::vector<float> gradient(5);
    network.backpropagate<float>(pose, error, gradient);
    for (std::size_t i = 0; i < pose.size(); ++i) {
      std::vector<double> above(pose.begin(), pose.end());
      std::vector<double> below = above;
      above[i] += 1e-5;
      below[i] -= 1e-5;
      const double slope =
          (projected_output(network, above, error) - projected_output(network, below, error)) / 2e-5;
      EXPECT_NEAR(gradient[i], slope, 2e-3) << hidden << " units, input " << i;
    }

    std::vector<float> outputs(12);
    network.forward<float>(pose, outputs);
    EXPECT_NEAR(dot(outputs, error), projected_output(network, {pose.begin(), pose.end()}, error), 1e-3);

    const std::vector<Pack> poses(pose.begin(), pose.end());
    const std::vector<Pack> errors(error.begin(), error.end());
    std::vector<Pack> gradients(5);
    network.backpropagate<Pack>(poses, errors, gradients);
    EXPECT_NEAR(in_lane(gradients[2], 1), gradient[2], 1e-5);
  }
}

TEST(ForwardNetwork, LearnsTheTrunksKinematics) {
  const Pairing pairing(job_of("trunk", "alvis"));
  const Body& body = pairing.world.offer.body;
  const ForwardNetwork network = train_network(body, pairing.world.practice, {.seed = 11});
  EXPECT_EQ(network.hidden, 60);

  BasicRandom<Pack> random(5);
  std::vector<Pack> pose(5);
  std::vector<Pack> real(12);
  std::vector<Pack> predicted(12);
  constexpr int rounds = 60;
  double squared = 0;
  for (int round = 0; round < rounds; ++round) {
    random.fill_uniform(pose, body.low[0], body.high[0]);
    pairing.world.practice(pose, real);
    network.forward<Pack>(pose, predicted);
    const Pack miss = square(real[0] - predicted[0]) + square(real[1] - predicted[1]);
    for (int lane = 0; lane < lane_count<Pack>; ++lane) squared += in_lane(miss, lane);
  }
  EXPECT_LT(std::sqrt(squared / (rounds * lane_count<Pack>)), 0.03);  // limb lengths, at the tip
}

}  // namespace
}  // namespace metahill::testing
