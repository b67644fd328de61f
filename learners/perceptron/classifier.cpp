#include <algorithm>
#include <optional>

#include "learners/common/linear_units.hpp"
#include "learners/perceptron/associators.hpp"
#include "metahill/api/learner.hpp"

namespace metahill {
namespace {

/// One unit for two classes, else one for each class against the rest; each learns by  w += k (Y - y) x.
/// The mean of the weights over n steps is w - u / n, where u sums each change times the steps before it.
class Classifier final : public Learner {
 public:
  static AboutLearner about() {
    return {.name = "perceptron",
            .summary = "Threshold units that change only when the teacher corrects them",
            .parameters = Associators::with_parameters({
                Parameter::real("learning_rate", 0.1, "k").within(0, 1000).tune(0.01, 1),
                Parameter::flag("averaged", true, "answer with the mean of the weights over all steps")
                    .preset("points", false),
            }),
            .actions = {ActionKind::label},
            .tuned_on = {"table", "points", "echo"},
            .form = "classes"};
  }
  static Needs needs(const Parameters& /*parameters*/, const Offer& /*offer*/) {
    return {.channels = {Channel::senses, Channel::teacher}, .next_percept = false};
  }

  explicit Classifier(const LearnerSetup& setup)
      : k_(setup.parameters.real("learning_rate")),
        averaged_(setup.parameters.flag("averaged")),
        units_(unit_names(setup.offer.action.names)),
        inputs_(setup.offer.senses) {
    if (const int count = setup.parameters.integer("associators"); count > 0) {
      associators_.emplace(setup.parameters, inputs_.size());
      associator_names_ = numbered("associator ", count);
      associator_names_.emplace_back("constant");
      inputs_ = associator_names_;
    }
    w_ = LinearUnits(units_.size(), inputs_.size());
    if (averaged_) u_ = w_;
  }

  void begin_run(bool /*starting*/, Random& random) override {
    if (associators_) associators_->draw(random);
  }

  void act(const Percept& percept, std::span<float> action, Random& /*random*/) override {
    x_ = associators_ ? associators_->respond(percept.senses) : percept.senses;
    w_.respond(x_);
    if (averaged_) respond_with_mean();
    LinearUnits& answers = averaged_ ? u_ : w_;
    action[0] = units_.size() == 1 ? indicator(answers.y()[0] > 0)
                                   : static_cast<float>(index_of_greatest(answers.y()));
  }

  void learn(const Percept& /*percept*/, const Feedback& feedback, Random& /*random*/) override {
    if (++steps_[0] == steps_in_a_float) steps_ = {0, steps_[1] + 1};
    // With one unit, the first class has none.
    const int taught = static_cast<int>(feedback.teacher[0]) - (units_.size() == 1 ? 1 : 0);
    w_.for_each_mistake(taught, [&](std::size_t unit, float error) { correct(unit, error); });
  }

  void fields(Fields& visit) override {
    const Labels labels{{}, units_, inputs_};
    if (averaged_) {
      std::vector<float> mean = w_.weights();
      add_scaled(mean, -per_step(), u_.weights());
      visit.weights("w", mean, labels);
      w_.show([&](auto& w) { visit.activity("latest w", w); });
      u_.show([&](auto& u) { visit.activity("u", u); });
    } else {
      w_.show([&](auto& w) { visit.weights("w", w, labels); });
    }
    visit.activity("steps", steps_);
    if (associators_) associators_->fields(visit);
  }

 private:
  static constexpr float steps_in_a_float = 1 << 20;

  [[nodiscard]] double steps_taken() const { return double{steps_[1]} * steps_in_a_float + steps_[0]; }
  [[nodiscard]] float per_step() const { return 1 / static_cast<float>(steps_taken() + 1); }

  static std::span<const std::string> unit_names(std::span<const std::string> classes) {
    return classes.size() == 2 ? classes.last(1) : classes;
  }

  /// Leaves the answers in u's outputs.
  [[gnu::noinline]] void respond_with_mean() {
    u_.respond(x_);
    u_.combine_outputs(-per_step(), w_);
  }

  /// w += k (Y - y) x, where `error` is Y - y.
  [[gnu::noinline]] void correct(std::size_t unit, float error) {
    w_.add(unit, k_ * error, x_);
    if (averaged_) u_.add(unit, static_cast<float>(steps_taken()) * k_ * error, x_);
  }

  float k_;
  bool averaged_;
  std::span<const std::string> units_, inputs_;
  std::optional<Associators> associators_;
  Texts associator_names_;
  std::span<const float> x_;
  LinearUnits w_{0, 0}, u_{0, 0};
  std::array<float, 2> steps_{};  ///< in two parts, as one float stops counting at 2^24
};

METAHILL_REGISTER(Classifier);

}  // namespace
}  // namespace metahill
