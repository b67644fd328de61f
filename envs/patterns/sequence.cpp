#include "envs/patterns/bits.hpp"
#include "envs/patterns/stimuli.hpp"

namespace metahill {
namespace {

/// Random patterns of +-1, shown once in order, with no teacher. Afterwards the learner sees the first one,
/// damaged, and then nothing: its own activity must run through the rest, one in each step.
class Sequence final : public Stimuli {
 public:
  static AboutEnvironment about() {
    return {.name = "sequence",
            .summary = "Random patterns in a fixed order, to be recalled in turn from the first",
            .parameters =
                {Parameter::integer("patterns", 20, "P").within(2, 2000),
                 Parameter::integer("inputs", 200, "N").within(2, 2000),
                 Parameter::real("damage", 0.1, "the share of the cue's bits that are flipped").within(0, 1)},
            .episodes = 1,
            .control = false};
  }
  static World describe(const Parameters& parameters, Cache& /*cache*/) {
    return world_of(parameters, parameters.integer("patterns"), "sequence", parameters.integer("inputs"),
                    parameters.integer("inputs"),
                    {Metric::share("in_order", "share of the later patterns that are recalled at their step"),
                     Metric::share("held", "share of those steps at which the first pattern is still active",
                                   Better::neither)},
                    "showing");
  }

  explicit Sequence(const EnvironmentSetup& setup)
      : Stimuli(setup),
        damage_(x.size(), setup.parameters.real("damage")),
        patterns_(setup.parameters.integer("patterns"), x) {}

  void begin_run(bool /*starting*/, int /*seed*/, Random& layout) override {
    for (std::vector<float>& pattern : patterns_) randomise(pattern, layout);
    cue_ = damage_.to(patterns_[0], layout);
  }

  void measure(int /*lane*/, Probe& learner, Measures& measures) override {
    std::ignore = response(learner, cue_);
    const std::vector<float> nothing(x.size());
    double in_order = 0;
    double held = 0;
    for (const std::vector<float>& due : std::span(patterns_).subspan(1)) {
      const std::vector<float> y = signs_of(response(learner, nothing));
      in_order += overlap(y, due) >= recalled_from ? 1 : 0;
      held += overlap(y, patterns_[0]) >= recalled_from ? 1 : 0;
    }
    measures.set("in_order", in_order / static_cast<double>(patterns_.size() - 1));
    measures.set("held", held / static_cast<double>(patterns_.size() - 1));
  }

 private:
  void show(int number, Random& /*random*/) override { x = patterns_[number]; }

  Damage damage_;
  std::vector<std::vector<float>> patterns_;
  std::vector<float> cue_;
};

METAHILL_REGISTER(Sequence);

}  // namespace
}  // namespace metahill
