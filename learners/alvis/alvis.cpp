#include <limits>

#include <fmt/format.h>

#include "learners/alvis/drawing.hpp"
#include "learners/common/network_training.hpp"
#include "metahill/api/learner.hpp"
#include "metahill/api/per_goal.hpp"

namespace metahill {
namespace {

/// Associative learning via inhibitory search (Ackley, 1988); the steps are those of the paper's Figure 4.
/// For each goal, a do-be unit attracts the body to where it last succeeded, and don't-be units repel it from
/// where it has been failing.
template <class R>
class Alvis final : public BasicLearner<R> {
 public:
  static AboutLearner about() {
    return {
        .name = "alvis",
        .summary = "Ackley's do-be and don't-be units, which steer through a learned forward network",
        .parameters = with_network_parameters({
            Parameter::real("gain", 0.7, "k_r: from a backpropagated error to a move")
                .within(0, 1e6)
                .tune(0.03, 10000)
                .preset("arm", 0.5)
                .preset("grid", 3000)
                .preset("two-handed", 3),
            Parameter::real("eta", 0.45, "how far the winning don't-be unit moves toward a failure")
                .within(0, 1)
                .tune(0.05, 0.8)
                .preset("grid", 0.5)
                .preset("two-handed", 0.95),
            Parameter::real("p_plus", 1, "the strength that a success gives and takes")
                .within(0, 100)
                .tune(0.1, 5),
            Parameter::real("p_minus", 0.02, "the strength that a failure gives and takes")
                .within(0, 100)
                .tune(0.001, 0.1)
                .preset("grid", 0.04)
                .preset("two-handed", 0.002),
            Parameter::integer("dont_be_units", 4, "m: for each goal").within(0, 64).from(Origin::source),
            Parameter::real("jitter", 0.01, "xi: the noise on a don't-be unit's weights")
                .within(0, 10)
                .preset("arm", 0.1)
                .preset("grid", 0.2)
                .preset("two-handed", 3)
                .from(Origin::source),
            Parameter::choice("jitter_on", {"outgoing", "incoming"},
                              "which of its weights: step 6.1 can be read either way"),
            Parameter::choice("weakening", {"linear", "slowed"},
                              "a failure takes p_minus from the do-be strength s, as step 6.4 says, or "
                              "p_minus / (1 + s), as Figure 6 shows"),
            Parameter::real("initial_weights", 0.1, "weights start within plus or minus this").within(0, 10),
            Parameter::choice("configuration_from", {"body", "network"}, "who says where the joints are"),
            Parameter::flag(
                "report_strengths", false,
                "add the units' mean strengths as metrics, and the series at_cap and winner_strength"),
        }),
        .tuned_on = {"trunk", "landmark", "pincer"},
        .searches_by_learning = true};
  }
  static Needs needs(const Parameters& parameters, const Offer& offer) {
    Needs needs{.channels = Channels{Channel::success} | listed_goals(offer)};
    if (parameters.flag("report_strengths")) {
      needs.metrics = {{"do_be_strength", "mean over the goals", Better::neither},
                       {"dont_be_strength", "mean over the goals and units", Better::neither}};
      needs.series = {"at_cap", "winner_strength"};
    }
    return with_network_needs(needs, parameters);
  }

  explicit Alvis(const LearnerSetup& setup)
      : offer_(setup.offer),
        network_(prepare_network(setup)),
        m_(setup.parameters.integer("dont_be_units")),
        h_(offer_.body.configuration.size()),
        gain_(setup.parameters.real("gain") / offer_.body.largest_step),
        eta_(setup.parameters.real("eta")),
        p_plus_(setup.parameters.real("p_plus")),
        p_minus_(setup.parameters.real("p_minus")),
        jitter_(setup.parameters.real("jitter")),
        jitter_in_(setup.parameters.text("jitter_on") == "incoming"),
        initial_(setup.parameters.real("initial_weights")),
        imagines_(setup.parameters.text("configuration_from") == "network"),
        slowed_(setup.parameters.text("weakening") == "slowed"),
        reports_(setup.parameters.flag("report_strengths")) {}

  void begin_run(Mask<R> starting, BasicRandom<R>& random) override {
    for (PerGoal<R>* weights : {&w_do_, &w_in_, &w_out_}) {
      weights->fill(starting, [&] { return random.uniform(-initial_, initial_, starting); });
    }
  }

  void begin_episode(Mask<R> starting, const BasicPercept<R>& percept, BasicRandom<R>& /*random*/) override {
    for (PerGoal<R>* state : {&w_do_, &s_do_, &w_in_, &w_out_, &s_dont_}) state->pose(starting, percept.goal);
  }

  /// Steps 2 to 4:  e = s+ (w+ - x) + s* (x - w_out*),  and the move is k_r times e, backpropagated.
  void act(const BasicPercept<R>& percept, std::span<R> action, BasicRandom<R>& /*random*/) override {
    const std::span<const R> x = configuration(percept);
    const std::span<R> error = error_;
    winner_ = most_active(x);
    std::ranges::fill(error, 0.F);
    add_pull(error, s_do_[0], w_do_.values(), x);
    for (std::size_t u = 0; u < m_; ++u) add_pull(error, select(won(u), -s_dont_[u], 0.F), w_out_.row(u), x);
    network_->backpropagate<R>(percept.pose, error, action);
    for (R& move : action) move = clip(gain_ * move, R(-1.F), R(1.F));
  }

  void learn(const BasicPercept<R>& /*percept*/, const BasicFeedback<R>& feedback,
             BasicRandom<R>& random) override {
    Mask<R> succeeded(true);
    for (const R hand : feedback.success) succeeded = succeeded && hand > 0.F;
    const std::span<const R> x = configuration(*feedback.next);
    if (reports_) [[unlikely]]
      log_strengths(feedback);
    if (any(succeeded)) reward(succeeded, x);
    punish(!succeeded, x, random);
  }

  void fields(Fields& visit) override {
    const std::span<const std::string> coordinates = offer_.body.configuration;
    w_do_.show(visit, "do-be", {}, coordinates);
    s_do_.show(visit, "do-be strength");
    w_in_.show(visit, "don't-be in", {}, coordinates);
    w_out_.show(visit, "don't-be out", {}, coordinates);
    s_dont_.show(visit, "don't-be strength");
  }

  void measure(Measures& measures) override {
    measures.set("do_be_strength", s_do_.mean_in_first_lane());
    measures.set("dont_be_strength", s_dont_.mean_in_first_lane());
  }

  void draw(const BasicPercept<R>& percept, Scene& scene) override {
    draw_units(offer_.body,
               {first_lane<R>(w_do_.values()), first_lane<R>(s_do_.values()), first_lane<R>(w_out_.values()),
                first_lane<R>(s_dont_.values()), in_lane(most_active(percept.configuration), 0)},
               scene);
  }

 private:
  static constexpr float greatest_strength = 5;

  std::span<const R> configuration(const BasicPercept<R>& percept) {
    if (!imagines_) return percept.configuration;
    network_->forward<R>(percept.pose, imagined_);
    return imagined_;
  }

  /// The greatest activation, 1 / (1 + |x - w_in| / r) with r = k_s / max(0.1, s), is the least
  /// |x - w_in| max(0.1, s), whatever k_s is.
  R most_active(std::span<const R> x) {
    R winner = 0.F;
    R least = std::numeric_limits<float>::infinity();
    for (std::size_t u = 0; u < m_; ++u) {
      const R remoteness = squared_distance<R>(x, w_in_.row(u)) * square(max(s_dont_[u], R(0.1F)));
      winner = select(remoteness < least, static_cast<float>(u), winner);
      least = min(remoteness, least);
    }
    return winner;
  }

  [[nodiscard]] Mask<R> won(std::size_t unit) const { return winner_ == static_cast<float>(unit); }

  /// error += s (w - x)
  static void add_pull(std::span<R> error, R s, std::span<const R> w, std::span<const R> x) {
    for (std::size_t k = 0; k < error.size(); ++k) error[k] = fma(s, w[k] - x[k], error[k]);
  }

  static R strengthened(R s, float p) { return min(s + p / (1.F + s), R(greatest_strength)); }
  static R weakened(R s, R p) { return max(s - p, R(0.F)); }

  /// The two strengths that the paper's Figures 5 and 6 display.
  [[gnu::noinline]] void log_strengths(const BasicFeedback<R>& feedback) {
    feedback.log("at_cap", indicator(s_do_[0] > 0.98F * greatest_strength));
    for (std::size_t u = 0; u < m_; ++u) feedback.log("winner_strength", s_dont_[u], won(u));
  }

  /// Step 5.
  void reward(Mask<R> where, std::span<const R> x) {
    for (std::size_t k = 0; k < h_; ++k) w_do_[k] = select(where, x[k], w_do_[k]);
    s_do_[0] = select(where, strengthened(s_do_[0], p_plus_), s_do_[0]);
    for (R& s : s_dont_.values()) s = select(where, weakened(s, p_plus_), s);
  }

  /// Step 6:  w += eta (x - w)  for both of the winner's vectors, and one of them gets the jitter.
  void punish(Mask<R> where, std::span<const R> x, BasicRandom<R>& random) {
    const std::span<R> xi = xi_;
    random.fill_uniform(xi, -jitter_, jitter_);
    for (std::size_t u = 0; u < m_; ++u) {
      const Mask<R> learns = where && won(u);
      const R eta = select(learns, eta_, 0.F);
      const R on = indicator(learns);
      const std::span<R> jittered = (jitter_in_ ? w_in_ : w_out_).row(u);
      const std::span<R> steady = (jitter_in_ ? w_out_ : w_in_).row(u);
      for (std::size_t k = 0; k < x.size(); ++k) {
        const R place = x[k];
        jittered[k] = fma(on, xi[k], fma(eta, place - jittered[k], jittered[k]));
        steady[k] = fma(eta, place - steady[k], steady[k]);
      }
      s_dont_[u] = select(learns, strengthened(s_dont_[u], p_minus_), s_dont_[u]);
    }
    s_do_[0] =
        select(where, weakened(s_do_[0], slowed_ ? p_minus_ / (1.F + s_do_[0]) : R(p_minus_)), s_do_[0]);
  }

  const Offer& offer_;
  std::shared_ptr<const ForwardNetwork> network_;
  std::size_t m_, h_;
  float gain_, eta_, p_plus_, p_minus_, jitter_;
  bool jitter_in_;  ///< whether the incoming weights get the jitter
  float initial_;
  bool imagines_, slowed_, reports_;
  PerGoal<R> w_do_{offer_, 1, h_}, s_do_{offer_, 1, 1};
  PerGoal<R> w_in_{offer_, m_, h_}, w_out_{offer_, m_, h_}, s_dont_{offer_, m_, 1};
  R winner_ = 0.F;
  std::vector<R> error_ = std::vector<R>(h_), xi_ = error_, imagined_ = error_;
};

METAHILL_REGISTER(Alvis);

}  // namespace
}  // namespace metahill
