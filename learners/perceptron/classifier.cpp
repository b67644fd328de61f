#include "metahill/learners/perceptron/classifier.hpp"

#include <algorithm>

namespace metahill {
namespace {

/// Threshold units with fixed random weights. With coupling they also hear their own last state, and so
/// remember:
///     a(t) = sign(V x(t) + W a(t-1)),  W ~ N(0, g^2 / n)
class Associators {
 public:
  Associators(std::size_t count, std::size_t senses, float coupling)
      : coupling_(coupling),
        v_(count * senses),
        w_(coupling > 0 ? count * count : 0),
        a_(count + 1, 1),
        before_(count),
        echo_(count) {}

  void draw(Random& random) {
    for (float& weight : v_) weight = random.uniform(-1, 1) * std::numbers::sqrt3_v<float>;
    for (float& weight : w_) weight = random.normal() * coupling_ / sqrt(static_cast<float>(before_.size()));
  }

  /// Ends in a constant 1.
  std::span<const float> respond(std::span<const float> x) {
    const std::size_t n = before_.size();
    std::copy_n(a_.begin(), n, before_.begin());
    multiply(v_, x, std::span(a_).first(n));
    if (!w_.empty()) multiply(w_, before_, echo_);
    for (std::size_t i = 0; i < n; ++i) a_[i] = a_[i] + echo_[i] > 0 ? 1 : -1;
    return a_;
  }

  void fields(Fields& visit) {
    visit.activity("associator inputs", v_);
    visit.activity("associator coupling", w_);
    visit.activity("associators", a_);
  }

 private:
  float coupling_;
  std::vector<float> v_, w_, a_, before_, echo_;
};

/// The first, of equals. It has no branch, since the answer cannot be foreseen.
std::size_t place_of_greatest(std::span<const float> values) {
  std::size_t place = 0;
  float greatest = values[0];
  for (std::size_t i = 1; i < values.size(); ++i) {
    place += (i - place) * static_cast<std::size_t>(values[i] > greatest);
    greatest = max(greatest, values[i]);
  }
  return place;
}

/// One unit for two classes, else one for each class against the rest; each learns by  w += k (Y - y) x.
/// The mean of the weights over n steps is w - u / n, where u sums each change times the steps before it.
class Classifier final : public Learner {
 public:
  explicit Classifier(const LearnerSetup& setup)
      : k_(setup.parameters.real("learning_rate")),
        averaged_(setup.parameters.flag("averaged")),
        units_(setup.offer.action.names),
        inputs_(setup.offer.senses) {
    if (units_.size() == 2) units_ = units_.last(1);
    if (const int count = setup.parameters.integer("associators"); count > 0) {
      associators_.emplace(count, inputs_.size(), setup.parameters.real("coupling"));
      associator_names_ = numbered("associator ", count);
      associator_names_.emplace_back("constant");
      inputs_ = associator_names_;
    }
    w_.resize(units_.size() * inputs_.size());
    u_.resize(averaged_ ? w_.size() : 0);
    mean_ = u_;
    sums_.resize(units_.size());
    mean_sums_ = sums_;
  }

  void begin_run(bool /*starting*/, Random& random) override {
    if (associators_) associators_->draw(random);
  }

  void act(const Percept& percept, std::span<float> action, Random& /*random*/) override {
    x_ = associators_ ? associators_->respond(percept.senses) : percept.senses;
    multiply(w_, x_, sums_);
    if (averaged_) {
      multiply(u_, x_, mean_sums_);
      const auto steps = static_cast<float>(steps_taken() + 1);
      for (std::size_t i = 0; i < sums_.size(); ++i) mean_sums_[i] = sums_[i] - mean_sums_[i] / steps;
    }
    const std::vector<float>& answers = averaged_ ? mean_sums_ : sums_;
    action[0] =
        answers.size() == 1 ? indicator(answers[0] > 0) : static_cast<float>(place_of_greatest(answers));
  }

  void learn(const Percept& /*percept*/, const Feedback& feedback, Random& /*random*/) override {
    const int taught_unit = static_cast<int>(feedback.teacher[0]) - (sums_.size() == 1 ? 1 : 0);
    if (++steps_[0] == steps_in_a_float) steps_ = {0, steps_[1] + 1};
    for (std::size_t i = 0; i < sums_.size(); ++i) {
      const int wrong = static_cast<int>(static_cast<int>(i) == taught_unit) - static_cast<int>(sums_[i] > 0);
      if (wrong == 0) continue;
      const auto error = static_cast<float>(wrong);
      add_scaled(row(w_, i), k_ * error, x_);
      if (averaged_) add_scaled(row(u_, i), static_cast<float>(steps_taken()) * k_ * error, x_);
    }
  }

  void fields(Fields& visit) override {
    for (std::size_t i = 0; i < mean_.size(); ++i)
      mean_[i] = w_[i] - u_[i] / static_cast<float>(steps_taken() + 1);
    visit.weights("w", averaged_ ? mean_ : w_, {{}, units_, inputs_});
    if (averaged_) visit.activity("latest w", w_);
    if (averaged_) visit.activity("u", u_);
    visit.activity("steps", steps_);
    if (associators_) associators_->fields(visit);
  }

 private:
  static constexpr float steps_in_a_float = 1 << 20;

  [[nodiscard]] double steps_taken() const { return double{steps_[1]} * steps_in_a_float + steps_[0]; }
  [[nodiscard]] std::span<float> row(std::vector<float>& matrix, std::size_t unit) const {
    return {&matrix[unit * x_.size()], x_.size()};
  }

  float k_;
  bool averaged_;
  std::span<const std::string> units_, inputs_;
  std::optional<Associators> associators_;
  Texts associator_names_;
  std::span<const float> x_;
  std::vector<float> w_, u_, mean_, sums_, mean_sums_;
  std::array<float, 2> steps_{};  ///< in two parts, as one float stops counting at 2^24
};

}  // namespace

std::unique_ptr<Learner> make_perceptron_classifier(const LearnerSetup& setup) {
  return std::make_unique<Classifier>(setup);
}

}  // namespace metahill
