#include "envs/patterns/bits.hpp"
#include "envs/patterns/drawing.hpp"
#include "envs/patterns/stimuli.hpp"

namespace metahill {
namespace {

/// Pairs of random patterns of +-1, each shown once in an episode. Afterwards the learner must recall each
/// answer, by its signs, from a cue with some bits flipped.
class Memory final : public Stimuli {
 public:
  static AboutEnvironment about() {
    return {
        .name = "memory",
        .summary = "Random patterns to store, and to recall from a damaged cue",
        .parameters =
            {Parameter::integer("patterns", 20, "P").within(1, 2000),
             Parameter::integer("inputs", 200, "N").within(2, 2000),
             Parameter::integer("outputs", 50, "the answer's length").within(1, 2000),
             Parameter::flag("complete", false, "the answer is the pattern itself, as for a cell assembly"),
             Parameter::real("damage", 0, "the share of a cue's bits that are flipped").within(0, 1)},
        .episodes = 1,
        .control = false};
  }
  static World describe(const Parameters& parameters, Cache& /*cache*/) {
    const bool complete = parameters.flag("complete");
    World world =
        world_of(parameters, parameters.integer("patterns"), complete ? "assembly" : "memory",
                 parameters.integer("inputs"), parameters.integer(complete ? "inputs" : "outputs"),
                 {Metric::share("bit_error", "share of the recalled bits that are wrong", Better::lower),
                  Metric::share("recalled", "share of the answers with an overlap of at least 0.95")},
                 "showing");
    world.offer.channels = {Channel::senses, Channel::teacher};
    return world;
  }

  explicit Memory(const EnvironmentSetup& setup)
      : Stimuli(setup),
        complete_(setup.parameters.flag("complete")),
        damage_(x.size(), setup.parameters.real("damage")),
        patterns_(setup.parameters.integer("patterns"), x),
        answers_(patterns_.size(), std::vector<float>(setup.world.offer.action.size())) {}

  void begin_run(bool /*starting*/, int /*seed*/, Random& layout) override {
    for (std::size_t p = 0; p < patterns_.size(); ++p) {
      randomise(patterns_[p], layout);
      randomise(answers_[p], layout);
      if (complete_) answers_[p] = patterns_[p];
      cues_.push_back(damage_.to(patterns_[p], layout));
    }
  }

  void teach(std::span<float> correct) override {
    std::ranges::copy(answers_[shown_pattern_], correct.begin());
  }

  void measure(int /*lane*/, Probe& learner, Measures& measures) override {
    double error = 0;
    double recalled = 0;
    for (std::size_t p = 0; p < patterns_.size(); ++p) {
      const double alike = overlap(recall(learner, p), answers_[p]);
      error += (1 - alike) / 2;
      recalled += alike >= recalled_from ? 1 : 0;
    }
    measures.set("bit_error", error / static_cast<double>(patterns_.size()));
    measures.set("recalled", recalled / static_cast<double>(patterns_.size()));
  }

  void illustrate(Probe& learner, Scene& scene) override {
    draw_recall(cues_[0], patterns_[0], recall(learner, 0), answers_[0], scene);
  }

 private:
  std::vector<float> recall(Probe& learner, std::size_t pattern) {
    std::vector<float>& told = learner.percept().teacher;
    std::copy_n(answers_[pattern].begin(), told.size(), told.begin());
    return signs_of(response(learner, cues_[pattern]));
  }

  void show(int number, Random& /*random*/) override { x = patterns_[shown_pattern_ = number]; }

  bool complete_;
  Damage damage_;
  std::size_t shown_pattern_ = 0;
  std::vector<std::vector<float>> patterns_, answers_, cues_;
};

METAHILL_REGISTER(Memory);

}  // namespace
}  // namespace metahill
