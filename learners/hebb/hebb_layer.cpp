#include <algorithm>
#include <numeric>

#include "learners/common/linear_units.hpp"
#include "metahill/api/learner.hpp"

namespace metahill {
namespace {

/// Linear units, y = W x, that learn by  w_i += k y_i (x - d w_i):  d is 0 for the plain rule, y_i for Oja's,
/// and 1 for the instar. With a teacher, y is what the teacher forces. Where the units reverberate, y(t) is
/// the stimulus or, for a unit that has none, sign(W y(t-1)); x is then their own activity.
class HebbLayer final : public Learner {
 public:
  static AboutLearner about() {
    return {.name = "hebb",
            .summary = "Strengthens the synapses that are active when their unit fires",
            .parameters =
                {
                    Parameter::real("learning_rate", 0.2, "k")
                        .within(0, 1000)
                        .tune(0.01, 1)
                        .preset("lines", 0.01)
                        .preset("cloud", 0.002)
                        .preset("clusters", 0.05)
                        .preset("conditioning", 0.12),
                    Parameter::choice("rule", {"plain", "oja", "instar"},
                                      "w += k y x; k y (x - y w); or k y (x - w)")
                        .preset("cloud", "oja")
                        .preset("clusters", "instar"),
                    Parameter::choice("normalise", {"none", "sum", "length"},
                                      "rescale each unit's weights, so that this is 1")
                        .preset("lines", "sum")
                        .preset("clusters", "length"),
                    Parameter::real("cap", 0, "the greatest weight; 0 for none")
                        .within(0, 1e6)
                        .preset("conditioning", 1),
                    Parameter::real("initial_weights", 0, "weights start from 0 to this")
                        .within(0, 100)
                        .preset("lines", 0.2)
                        .preset("cloud", 0.05)
                        .preset("clusters", 1),
                    Parameter::flag("inhibition", false,
                                    "with no teacher: units inhibit each other until one is left")
                        .preset("clusters", true),
                    Parameter::real("conscience", 0, "the handicap of a unit that wins more than its share")
                        .within(0, 100)
                        .preset("clusters", 2)
                        .only_with("inhibition", {true}),
                    Parameter::real("threshold", 0,
                                    "above 0, the teacher is one more input, and a unit fires from this sum")
                        .within(0, 1e6)
                        .preset("conditioning", 0.5),
                    Parameter::flag("recurrent", false,
                                    "the units feed each other, as a cell assembly, and settle")
                        .preset("assembly", true),
                    Parameter::flag(
                        "reverberate", false,
                        "with no stimulus, the units are driven by their own activity of the step before")
                        .preset("sequence", true),
                    Parameter::flag(
                        "lag", true,
                        "a synapse grows if its source fired one step before its unit, rather than with it")
                        .only_with("reverberate", {true}),
                },
            .actions = {ActionKind::pattern, ActionKind::label},
            .tuned_on = {"lines", "cloud", "clusters", "memory", "sequence", "conditioning"},
            .form = "patterns and classes"};
  }
  static Needs needs(const Parameters& parameters, const Offer& offer) {
    const bool square =
        offer.senses.size() == offer.action.size() && offer.action.kind == ActionKind::pattern;
    for (const char* key : {"recurrent", "reverberate"}) {
      if (square || !parameters.flag(key)) continue;
      throw ParameterError(key,
                           "it needs a world whose answer is a pattern like its input, such as sequence or "
                           "{type: memory, complete: true}");
    }
    if (parameters.flag("recurrent") && parameters.flag("reverberate"))
      throw ParameterError("recurrent",
                           "units either settle within a step or `reverberate` from step to step");
    return {.channels = Channels{Channel::senses} | (offer.channels & Channels{Channel::teacher}),
            .next_percept = false};
  }

  explicit HebbLayer(const LearnerSetup& setup)
      : offer_(setup.offer),
        k_(setup.parameters.real("learning_rate")),
        cap_(setup.parameters.real("cap")),
        initial_(setup.parameters.real("initial_weights")),
        conscience_(setup.parameters.real("conscience")),
        threshold_(setup.parameters.real("threshold")),
        oja_(setup.parameters.text("rule") == "oja"),
        instar_(setup.parameters.text("rule") == "instar"),
        by_sum_(setup.parameters.text("normalise") == "sum"),
        by_length_(setup.parameters.text("normalise") == "length"),
        inhibited_(setup.parameters.flag("inhibition")),
        recurrent_(setup.parameters.flag("recurrent")),
        reverberates_(setup.parameters.flag("reverberate")),
        lags_(reverberates_ && setup.parameters.flag("lag")),
        units_(offer_.action.names.size(), offer_.senses.size()),
        y_(units_.y()),
        wins_(y_.size(), 1 / static_cast<float>(y_.size())),
        before_(y_.size()),
        now_(y_.size()),
        order_(y_.size()) {}

  void begin_run(bool /*starting*/, Random& random) override {
    for (std::size_t i = 0; i < y_.size(); ++i) {
      random.fill_uniform(units_.row(i), 0, initial_);
      restrain(i);
    }
  }

  void begin_episode(bool /*starting*/, const Percept& /*percept*/, Random& /*random*/) override {
    std::ranges::fill(now_, 0.F);
  }

  void act(const Percept& percept, std::span<float> action, Random& random) override {
    if (recurrent_) {
      settle(percept.senses, random);
    } else if (reverberates_) {
      reverberate(percept.senses);
    } else {
      units_.respond(percept.senses);
    }
    if (inhibited_) compete();
    units_.answer(offer_.action.kind, action);
  }

  void learn(const Percept& percept, const Feedback& feedback, Random& /*random*/) override {
    const std::vector<float>& x = lags_ ? before_ : reverberates_ ? now_ : percept.senses;
    for (std::size_t i = 0; i < y_.size(); ++i) {
      const float y = feedback.teacher.empty() ? y_[i] : forced(i, feedback.teacher);
      const float decay = oja_ ? y : indicator(instar_);
      if (decay != 0)
        for (float& weight : units_.row(i)) weight *= 1 - k_ * y * decay;
      units_.add(i, k_ * y, x);
      restrain(i);
      if (inhibited_) wins_[i] += 0.01F * (y - wins_[i]);
    }
  }

  void fields(Fields& visit) override {
    units_.show([&](auto& w) { visit.weights("w", w, {{}, offer_.action.names, offer_.senses}); });
    if (inhibited_) visit.weights("share of wins", wins_);
    if (reverberates_) visit.activity("y", now_);
  }

 private:
  [[nodiscard]] float forced(std::size_t unit, std::span<const float> teacher) const {
    if (offer_.action.kind == ActionKind::label) return teacher[0] == static_cast<float>(unit) ? 1 : -1;
    return threshold_ > 0 ? indicator(y_[unit] + teacher[unit] >= threshold_) : teacher[unit];
  }

  void restrain(std::size_t unit) {
    const std::span<float> w = units_.row(unit);
    if (recurrent_ || reverberates_) w[unit] = 0;
    const float size = by_sum_ ? std::accumulate(w.begin(), w.end(), 0.F) : by_length_ ? sqrt(dot(w, w)) : 0;
    if (size == 0 && cap_ == 0) return;
    for (float& weight : w) {
      if (size != 0) weight /= size;
      if (cap_ > 0) weight = min(weight, cap_);
    }
  }

  /// Lateral inhibition:  a_i = max(0, a_i - (the others' sum) / n),  until one unit is left. It fires at 1.
  void compete() {
    const auto n = static_cast<float>(y_.size());
    for (std::size_t i = 0; i < y_.size(); ++i) y_[i] += conscience_ * (1 / n - wins_[i]);
    const auto active = [&] { return std::ranges::count_if(y_, [](float a) { return a > 0; }); };
    for (int round = 0; round < 100 && active() > 1; ++round) {
      const float total =
          std::accumulate(y_.begin(), y_.end(), 0.F, [](float sum, float a) { return sum + max(a, 0); });
      for (float& a : y_) a = max(0, a - (total - max(a, 0)) / n);
    }
    const std::size_t winner = index_of_greatest(y_);
    for (std::size_t i = 0; i < y_.size(); ++i) y_[i] = indicator(i == winner);
  }

  void reverberate(std::span<const float> stimulus) {
    before_ = now_;
    units_.respond(before_);
    for (std::size_t i = 0; i < y_.size(); ++i)
      now_[i] = y_[i] = stimulus[i] != 0 ? stimulus[i] : indicator(y_[i] > 0) - indicator(y_[i] < 0);
  }

  /// From the cue, units take the sign of their input one at a time, in random order, until none changes.
  void settle(std::span<const float> cue, Random& random) {
    std::ranges::copy(cue, y_.begin());
    std::iota(order_.begin(), order_.end(), 0);
    const float zero = k_ / 4;  // rounding must not break a tie
    for (int sweep = 0, changes = 1; changes > 0 && sweep < 100; ++sweep) {
      changes = 0;
      random.shuffle(order_);
      for (const std::size_t i : order_) {
        const float field = dot(units_.row(i), y_);
        if (abs(field) <= zero || field * y_[i] > 0) continue;
        y_[i] = std::copysign(1.F, field);
        ++changes;
      }
    }
  }

  const Offer& offer_;
  float k_, cap_, initial_, conscience_, threshold_;
  bool oja_, instar_, by_sum_, by_length_, inhibited_, recurrent_, reverberates_, lags_;
  LinearUnits units_;
  std::span<float> y_;
  std::vector<float> wins_, before_, now_;
  std::vector<std::size_t> order_;
};

METAHILL_REGISTER(HebbLayer);

}  // namespace
}  // namespace metahill
