#include <limits>
#include <utility>

#include <fmt/format.h>

#include "learners/alvis_plus/goal_memory.hpp"
#include "learners/alvis_plus/waypoints.hpp"
#include "learners/common/network_training.hpp"
#include "metahill/api/cache.hpp"
#include "metahill/api/learner.hpp"
#include "metahill/api/per_goal.hpp"
#include "metahill/toolkit/least_squares.hpp"

namespace metahill {
namespace {

/// Which repairs pay depends on the world, and it moves by the network's slopes, so the network is tuned too.
std::vector<Parameter> with_tuning_ranges(std::vector<Parameter> parameters) {
  for (Parameter& parameter : parameters) {
    if (parameter.type == Parameter::Type::flag) parameter.worth_tuning = {0, 1};
    if (parameter.name == "hidden_units") parameter.worth_tuning = {20, 160};
    if (parameter.name == "network_rate") parameter.worth_tuning = {0.004, 0.08};
  }
  return parameters;
}

/// Answers the closing list of Ackley (1988), told only what ALVIS is told. Each hand aims at where it has
/// succeeded, or at a waypoint far from where it has failed; one move, through the network, serves all hands.
class AlvisPlus final : public Learner {
 public:
  static AboutLearner about() {
    return {
        .name = "alvis-plus",
        .summary = "ALVIS mended: it aims inside targets, remembers all failures, and shares what it learns",
        .parameters = with_tuning_ranges(with_network_parameters({
            Parameter::flag("least_squares", true,
                            "solve for the best bounded move; else follow the gradient, as ALVIS does"),
            Parameter::flag("aim_at_mean", true, "aim at the mean of a goal's successes; else at the last"),
            Parameter::flag("remember_failures", true,
                            "search far from all failures; else at random waypoints"),
            Parameter::flag("unkink", true, "when a hand stops coming nearer, go by posture"),
            Parameter::flag("generalise", true,
                            "guess a new goal's place from its cue vector, or from the other goals"),
            Parameter::flag("separate_hands", true,
                            "keep each hand's goals apart; else learn each pair afresh"),
        })),
        .tuned_on = {"trunk", "pincer", "landmark"}};
  }
  static Needs needs(const Parameters& parameters, const Offer& offer) {
    if (offer.cue_size > static_cast<int>(CueMemory::longest_cue))
      throw InputError("alvis-plus takes a cue of at most 16 values");
    const Channels cue = offer.cue_size > 0 ? Channels{Channel::cue} : listed_goals(offer);
    return with_network_needs({.channels = Channels{Channel::success} | cue}, parameters);
  }

  explicit AlvisPlus(const LearnerSetup& setup)
      : offer_(setup.offer),
        body_(offer_.body),
        network_(prepare_network(setup)),
        waypoints_(
            setup.cache.prepare<Waypoints>(fmt::to_string(fmt::ptr(network_.get())),
                                           [&] { return Waypoints(body_, *network_, setup.shared_seed); })),
        least_squares_(setup.parameters.flag("least_squares")),
        remembers_(setup.parameters.flag("remember_failures")),
        unkinks_(setup.parameters.flag("unkink")),
        generalises_(setup.parameters.flag("generalise")),
        cued_(generalises_ && offer_.cue_size > 0),
        by_parts_(setup.parameters.flag("separate_hands") && !offer_.goal_parts.empty()),
        horizon_(setup.parameters.flag("aim_at_mean") ? 30 : 1) {
    constexpr std::size_t cases = 512;
    std::size_t goals = by_parts_ ? 0 : std::max<std::size_t>(offer_.goals.size(), 1);
    for (const std::vector<int>& parts : offer_.goal_parts)
      goals = std::max<std::size_t>(goals, std::ranges::max(parts) + 1);
    for (const std::vector<int>& coordinates : body_.hands) {
      const std::vector<float> place(coordinates.size());
      hands_.push_back({coordinates,
                        {goals, place.size(), posture_.size()},
                        {cued_ ? cases : 0, static_cast<std::size_t>(offer_.cue_size), place.size()},
                        {*waypoints_, coordinates},
                        place,
                        place});
      outputs_.insert(outputs_.end(), coordinates.begin(), coordinates.end());
    }
    error_.resize(outputs_.size());
    unit_.resize(std::ranges::max(outputs_) + 1);
    jacobian_.resize(error_.size() * posture_.size());
  }

  void begin_episode(bool /*starting*/, const Percept& percept, Random& /*random*/) override {
    const auto goal = static_cast<std::size_t>(percept.goal);
    for (Hand& hand : hands_) {
      hand.goal = by_parts_ ? offer_.goal_parts[goal][&hand - hands_.data()] : goal;
      const bool known = offer_.cue_size == 0 && hand.listed.knows(hand.goal);
      if (known) std::ranges::copy(hand.listed.place(hand.goal), hand.aim.begin());
      hand.state =
          known || (cued_ && hand.cued.predict(percept.cue, hand.aim)) ? State::recalling : State::lost;
      hand.search_begun = hand.touched = hand.touching = false;
    }
    tried_posture_ = has_moved_ = false;
    start_afresh();
  }

  void act(const Percept& percept, std::span<float> action, Random& random) override {
    for (Hand& hand : hands_) {
      locate(hand, percept);
      const float near = (hand.state == State::recalling ? 0.01F : 0.06F) * waypoints_->spread;
      if (hand.state == State::lost || (has_moved_ && !hand.touching && !exact_ && miss(hand) < near))
        choose_waypoint(hand, random);
    }
    has_moved_ = true;
    if (!by_posture_ && has_stalled()) get_unstuck(percept, random);
    if (!by_posture_) return steer(percept, action);
    float farthest = 0;
    for (std::size_t i = 0; i < action.size(); ++i) {
      action[i] = clip((posture_[i] - percept.pose[i]) / body_.largest_step, -1, 1);
      farthest = max(farthest, abs(posture_[i] - percept.pose[i]));
    }
    if (farthest > body_.largest_step) return;
    if (exact_) hands_[0].state = State::lost;  // unless this move succeeds, the world has changed
    start_afresh();
  }

  void learn(const Percept& percept, const Feedback& feedback, Random& /*random*/) override {
    for (std::size_t h = 0; h < hands_.size(); ++h) {
      Hand& hand = hands_[h];
      locate(hand, *feedback.next);
      hand.touching = feedback.success[h] > 0;
      if (!hand.touching && hand.search_begun) hand.search.fail_at(hand.place);
      if (!hand.touching || std::exchange(hand.touched, true)) continue;
      if (hand.search_begun) hand.listed.forget(hand.goal);
      hand.listed.add(hand.goal, hand.place, feedback.next->pose, horizon_);
      if (cued_) hand.cued.add(percept.cue, hand.place);
      if (hand.state != State::recalling) hand.aim = hand.place;
      hand.state = State::recalling;
    }
  }

  void fields(Fields& visit) override {
    for (Hand& hand : hands_) {
      hand.listed.fields(visit);
      if (cued_) hand.cued.fields(visit);
    }
  }

 private:
  enum class State { lost, recalling, searching };

  struct Hand {
    const std::vector<int>& coordinates;
    GoalMemory listed;
    CueMemory cued;
    Search search;
    std::vector<float> place, aim;
    std::size_t goal = 0;
    State state = State::lost;
    bool search_begun = false, touched = false, touching = false;
  };

  static void locate(Hand& hand, const Percept& percept) {
    for (std::size_t k = 0; k < hand.place.size(); ++k)
      hand.place[k] = percept.configuration[hand.coordinates[k]];
  }
  static float miss(const Hand& hand) { return sqrt(squared_distance<float>(hand.place, hand.aim)); }

  void start_afresh() {
    by_posture_ = exact_ = false;
    last_miss_ = std::numeric_limits<float>::infinity();
  }

  void choose_waypoint(Hand& hand, Random& random) {
    if (!std::exchange(hand.search_begun, true)) {
      // With no guess, it looks first where the other goals lie.
      const bool guessed = hand.state == State::recalling;
      const bool hinted = guessed || (generalises_ && hand.listed.centre(hand.aim));
      hand.search.begin(hinted ? hand.aim : std::span<const float>(), guessed ? 0.15F : 1);
    }
    const std::size_t point =
        remembers_ ? hand.search.next(hand.place, random) : random.index(Waypoints::count);
    const float scatter = hand.search.tried(point) ? 0.2F * waypoints_->spread : 0;
    for (std::size_t k = 0; k < hand.aim.size(); ++k)
      hand.aim[k] = waypoints_->coordinates[hand.coordinates[k]][point] + random.uniform(-scatter, scatter);
    hand.state = State::searching;
    tried_posture_ = false;
    start_afresh();
  }

  bool has_stalled() {
    float total = 0;
    for (const Hand& hand : hands_) total += miss(hand);
    return total > std::exchange(last_miss_, total) - 0.005F * waypoints_->spread;
  }

  /// A kink is undone by going to a posture: the one that last succeeded, or a waypoint's near the aims.
  void get_unstuck(const Percept& percept, Random& random) {
    const Hand& first = hands_[0];
    exact_ = unkinks_ && hands_.size() == 1 && first.state == State::recalling && offer_.cue_size == 0;
    if (exact_) {
      std::ranges::copy(first.listed.posture(first.goal), posture_.begin());
    } else if (unkinks_ && !tried_posture_) {
      const std::size_t point = waypoint_near_aims(percept);
      for (std::size_t i = 0; i < posture_.size(); ++i) posture_[i] = waypoints_->postures[i][point];
    } else {
      for (Hand& hand : hands_) {
        if (!hand.touching && (!hand.touched || random.uniform() < 0.2F)) choose_waypoint(hand, random);
      }
      tried_posture_ = false;
      return;
    }
    by_posture_ = tried_posture_ = true;
  }

  [[nodiscard]] std::size_t waypoint_near_aims(const Percept& percept) const {
    Waypoints::Values cost{};
    for (const Hand& hand : hands_) waypoints_->add_distances(hand.coordinates, hand.aim, cost);
    const float per_turn = 0.1F * square(waypoints_->spread) / squared_distance<float>(body_.low, body_.high);
    for (std::size_t i = 0; i < percept.pose.size(); ++i) {
      const float own = percept.pose[i];
      for (std::size_t point = 0; point < cost.size(); ++point)
        cost[point] += per_turn * square(waypoints_->postures[i][point] - own);
    }
    for (float& value : cost) value = -value;
    return index_of_greatest(cost);
  }

  /// A row of the Jacobian is one output's unit error, backpropagated. Each lane carries another.
  void find_jacobian(const Percept& percept) {
    const std::size_t axes = pose_.size();
    std::ranges::copy(percept.pose, pose_.begin());
    for (std::size_t first = 0; first < outputs_.size(); first += lane_count<Pack>) {
      const std::size_t rows = std::min<std::size_t>(lane_count<Pack>, outputs_.size() - first);
      std::ranges::fill(unit_, 0.F);
      for (std::size_t lane = 0; lane < rows; ++lane)
        set_lane(unit_[outputs_[first + lane]], lane, body_.largest_step);
      network_->backpropagate<Pack>(pose_, unit_, slopes_);
      for (std::size_t at = 0; at < rows * axes; ++at)
        jacobian_[first * axes + at] = in_lane(slopes_[at % axes], at / axes);
    }
  }

  void steer(const Percept& percept, std::span<float> action) {
    const std::size_t axes = action.size();
    find_jacobian(percept);
    std::size_t row = 0;
    for (const Hand& hand : hands_) {
      for (std::size_t k = 0; k < hand.aim.size(); ++k) error_[row++] = hand.aim[k] - hand.place[k];
    }
    for (std::size_t i = 0; i < axes; ++i) {
      least_[i] = max((body_.low[i] - percept.pose[i]) / body_.largest_step, -1);
      most_[i] = min((body_.high[i] - percept.pose[i]) / body_.largest_step, 1);
    }
    if (least_squares_) return bounded_least_squares<float>(jacobian_, error_, least_, most_, action);
    const float gain = 1 / (dot(jacobian_, jacobian_) + 1e-9F);
    std::ranges::fill(action, 0.F);
    for (row = 0; row < error_.size(); ++row)
      add_scaled<float>(action, gain * error_[row], {&jacobian_[row * axes], axes});
    for (float& move : action) move = clip(move, -1, 1);
  }

  const Offer& offer_;
  const Body& body_;
  std::shared_ptr<const ForwardNetwork> network_;
  std::shared_ptr<const Waypoints> waypoints_;
  bool least_squares_, remembers_, unkinks_, generalises_, cued_, by_parts_;
  float horizon_;
  std::vector<Hand> hands_;
  std::vector<int> outputs_;  ///< all hands' coordinates
  // These last for one episode.
  bool by_posture_ = false, exact_ = false, tried_posture_ = false, has_moved_ = false;
  float last_miss_ = 0;
  std::vector<float> posture_ = body_.low, least_ = posture_, most_ = posture_;
  std::vector<float> jacobian_, error_;
  std::vector<Pack> pose_ = std::vector<Pack>(posture_.size()), slopes_ = pose_, unit_;
};

METAHILL_REGISTER(AlvisPlus);

}  // namespace
}  // namespace metahill
