#include "envs/patterns/stimuli.hpp"

namespace metahill {
namespace {

/// x = z + (z . u) u  for normal z: its variance is 4 along a hidden direction u, and 1 elsewhere.
class Cloud final : public Stimuli {
 public:
  static AboutEnvironment about() {
    return {
        .name = "cloud",
        .summary = "A Gaussian cloud that is longest in a hidden direction, and no teacher",
        .parameters = {Parameter::integer("dimensions", 10, "input lines").within(2, 1000),
                       Parameter::real("offset", 0, "added to every input; Oja's rule then follows the mean")
                           .within(-100, 100)},
        .episodes = 100,
        .control = false};
  }
  static World describe(const Parameters& parameters, Cache& /*cache*/) {
    return world_of(parameters, 50, "cloud", parameters.integer("dimensions"), 1,
                    {Metric::share("alignment", "|cos| between the unit's weights and the hidden direction"),
                     {"length", "of the unit's weights", Better::neither}});
  }

  explicit Cloud(const EnvironmentSetup& setup)
      : Stimuli(setup), offset_(setup.parameters.real("offset")), u_(x.size()) {}

  void begin_run(bool /*starting*/, int /*seed*/, Random& layout) override {
    for (float& value : u_) value = layout.normal();
    const float scale = 1 / sqrt(dot(u_, u_));
    for (float& value : u_) value *= scale;
  }

  void measure(int /*lane*/, Probe& learner, Measures& measures) override {
    double along = 0;
    double squared = 1e-60;
    for (std::size_t line = 0; line < x.size(); ++line) {
      std::vector<float> alone(x.size());
      alone[line] = 1;
      const double weight = response(learner, alone)[0];
      along += weight * u_[line];
      squared += weight * weight;
    }
    measures.set("alignment", std::abs(along) / std::sqrt(squared));
    measures.set("length", std::sqrt(squared));
  }

 private:
  void show(int /*number*/, Random& random) override {
    for (float& value : x) value = random.normal();
    add_scaled<float>(x, dot(x, u_), u_);
    for (float& value : x) value += offset_;
  }

  float offset_;
  std::vector<float> u_;
};

METAHILL_REGISTER(Cloud);

}  // namespace
}  // namespace metahill
