#include <numeric>

#include "envs/patterns/stimuli.hpp"

namespace metahill {
namespace {

/// Ten binary lines in two groups of five. Mostly the first group is on and the second off; else the reverse.
class Lines final : public Stimuli {
 public:
  static AboutEnvironment about() {
    return {.name = "lines",
            .summary = "Two groups of input lines, one more often active, and no teacher",
            .parameters = {Parameter::real("first_group", 0.7, "how often the first group is the active one")
                               .within(0, 1)},
            .episodes = 100,
            .control = false};
  }
  static World describe(const Parameters& parameters, Cache& /*cache*/) {
    return world_of(parameters, 50, "lines", 10, 1,
                    {{"selectivity", "the first group's share of the response", Better::higher},
                     {"weight_sum", "the response to all lines", Better::neither},
                     {"least_weight", "the weakest response to one line", Better::neither}});
  }

  explicit Lines(const EnvironmentSetup& setup)
      : Stimuli(setup), first_group_(setup.parameters.real("first_group")) {}

  void measure(int /*lane*/, Probe& learner, Measures& measures) override {
    std::vector<float> w;
    for (std::size_t line = 0; line < x.size(); ++line) {
      std::vector<float> alone(x.size());
      alone[line] = 1;
      w.push_back(response(learner, alone)[0]);
    }
    const auto add_size = [](double sum, float weight) { return sum + abs(weight); };
    const double sum = std::accumulate(w.begin(), w.end(), 1e-30, add_size);
    measures.set("selectivity", std::accumulate(w.begin(), w.begin() + 5, 0.0, add_size) / sum);
    measures.set("weight_sum", sum);
    measures.set("least_weight", std::ranges::min(w));
  }

 private:
  void show(int /*number*/, Random& random) override {
    const bool first = random.uniform() < first_group_;
    for (std::size_t line = 0; line < x.size(); ++line)
      x[line] = indicator(random.uniform() < ((line < 5) == first ? 0.9F : 0.1F));
  }

  float first_group_;
};

METAHILL_REGISTER(Lines);

}  // namespace
}  // namespace metahill
