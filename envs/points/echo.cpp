#include <numeric>

#include "envs/common/classification.hpp"
#include "envs/common/whole_episodes.hpp"

namespace metahill {
namespace {

/// A stream of random signs, of which the learner must name the one that it saw `delay` steps ago. That takes
/// a short-term memory, which a simple perceptron lacks.
class Echo final : public Classification {
 public:
  static AboutEnvironment about() {
    return {
        .name = "echo",
        .summary = "A stream of random signs, to be repeated after a delay",
        .parameters = {Parameter::integer("delay", 1, "in steps").within(0, 100),
                       Parameter::integer("length", 2000, "steps of training; half as many more are the test")
                           .within(200, 1e6)},
        .max_steps = 1'000'000,
        .episodes = 20,
        .control = false};
  }
  static World describe(const Parameters& parameters, Cache& /*cache*/) {
    require_whole_episodes(parameters, parameters.integer("length"), "epoch");
    return world_of("stream", {"u", "constant"}, {"-1", "+1"}, true);
  }

  explicit Echo(const EnvironmentSetup& setup)
      : Classification(setup), delay_(setup.parameters.integer("delay")) {
    shuffled = false;
    training.resize(setup.parameters.integer("length"));
    test.resize(training.size() / 2);
    std::iota(training.begin(), training.end(), 0);
    std::iota(test.begin(), test.end(), training.size());
    signs_.resize(training.size() + test.size());
  }

  void begin_run(bool /*starting*/, int /*seed*/, Random& layout) override {
    for (int& sign : signs_) sign = static_cast<int>(layout.index(2));
  }

 private:
  // Each epoch follows the last, so the training stream is a ring; the test follows its end.
  int present(std::span<const std::uint32_t> rows, std::span<float> senses) override {
    const std::uint32_t row = rows.front();
    if (!senses.empty()) {
      senses[0] = signs_[row] == 1 ? 1 : -1;
      senses[1] = 1;
    }
    return signs_[row >= delay_ ? row - delay_ : row + training.size() - delay_];
  }

  std::uint32_t delay_;
  std::vector<int> signs_;
};

METAHILL_REGISTER(Echo);

}  // namespace
}  // namespace metahill
