#include "learners/temporal_difference/traced_weights.hpp"

#include "tests/learners/temporal_difference/corridor.hpp"

namespace metahill::testing {
namespace {

TEST(TracedWeights, AgreeWithWalkingEveryTrace) {
  constexpr std::size_t columns = 5;
  const Pairing pairing(job_of("mountain-car", "sarsa"));
  const Coding coding(pairing.job.learner.parameters, pairing.offer);
  for (const float decay : {0.F, 0.5F, 0.95F, 1.F}) {
    ActiveFeatures<float> x(coding, pairing.offer);
    TracedWeights<float> lazy(coding.size(), columns);
    std::vector<double> w(coding.size() * columns);
    std::vector<double> z(w.size());
    Random random(1);
    for (int step = 0; step < 300; ++step) {
      x.find({.live = true, .senses = {random.uniform(-0.6F, 0), random.uniform(0, 0.02F)}});
      std::vector<float> values(columns);
      lazy.sum(x, values);
      for (std::size_t column = 0; column < columns; ++column) {
        double sum = 0;
        for (const std::uint32_t feature : x.numbers()) sum += w[feature * columns + column];
        ASSERT_NEAR(values[column], sum, 1e-3) << "decay " << decay << ", step " << step;
      }

      const float column = random.below(columns);
      const float amount = random.below(3) - 1;  // 0 stands for replacing
      const float change = random.uniform(-0.02F, 0.02F);
      lazy.fade(decay);
      const float value =
          amount == 0 ? lazy.replace_traces(x, column) : lazy.add_to_traces(x, column, amount);
      EXPECT_NEAR(value, values[whole(column)], 1e-4);
      lazy.add(change);
      for (double& trace : z) trace *= decay;
      for (const std::uint32_t feature : x.numbers()) {
        double& trace = z[feature * columns + whole(column)];
        trace = amount == 0 ? 1 : trace + amount;
      }
      for (std::size_t i = 0; i < w.size(); ++i) w[i] += change * z[i];
    }
  }
}

}  // namespace
}  // namespace metahill::testing
