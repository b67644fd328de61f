#include <array>

#include <fmt/format.h>

#include "metahill/api/environment.hpp"
#include "metahill/api/scene.hpp"

namespace metahill {
namespace {

constexpr int side = 20;
constexpr float last_cell = side - 1;
constexpr float middle = last_cell / 2;
constexpr std::array<Point, 4> landmarks{
    {{middle, last_cell}, {middle, 0}, {last_cell, middle}, {0, middle}}};
constexpr std::size_t east = 2, west = 3;

template <class R>
R odour(R x, R y, R landmark_x, R landmark_y, float per_radius) {
  return max(fma(length(x - landmark_x, y - landmark_y), R(-per_radius), R(1.F)), R(0.F));
}

Offer landmark_offer(float body_radius) {
  const std::vector<std::string> odours{"north", "south", "east", "west"};
  Offer offer{.channels = {Channel::senses, Channel::cue, Channel::body, Channel::success, Channel::payoff,
                           Channel::teacher, Channel::successors},
              .action = {ActionKind::motors, {"x", "y"}},
              .senses = odours,
              .states = side * side,
              .goals = {"tree"},
              .body = {.identity = fmt::format("odours {}", body_radius),
                       .low = {0, 0},
                       .high = {last_cell, last_cell},
                       .configuration = odours,
                       .hands = {{0, 1, 2, 3}}},
              .terms = odours};
  for (std::size_t i = 0; i < odours.size(); ++i) {
    for (std::size_t j = i; j < odours.size(); ++j) offer.terms.push_back(odours[i] + " " + odours[j]);
  }
  for (const float dx : {-1.F, 0.F, 1.F}) {
    for (const float dy : {-1.F, 0.F, 1.F}) {
      if (dx != 0 || dy != 0) offer.moves.push_back({dx, dy});
    }
  }
  return offer;
}

/// Barto and Sutton's landmark world: find the tree from anywhere on a grid, by the odours of four landmarks.
template <class R>
class Landmark final : public BasicEnvironment<R> {
 public:
  static AboutEnvironment about() {
    return {.name = "landmark",
            .summary = "A grid of 400 places, on which four odours lead the way to a tree",
            .parameters =
                {
                    Parameter::real("odour_radius", 11, "the distance at which a sensed odour has faded")
                        .within(1, 1000),
                    Parameter::real(
                        "body_radius", 20,
                        "the same for the configuration and the terms, which must tell all places apart")
                        .within(1, 1000),
                    Parameter::integer(
                        "swap_at", 0,
                        "after this many trials the east and west landmarks change places; 0 for never")
                        .within(0, 1e7),
                },
            .max_steps = 2000};
  }

  static World describe(const Parameters& parameters, Cache& /*cache*/) {
    const float radius = parameters.real("body_radius");
    World world{.kind = "grid", .offer = landmark_offer(radius), .episode_noun = "trial"};
    world.practice = [radius](std::span<const Pack> pose, std::span<Pack> configuration) {
      for (std::size_t i = 0; i < landmarks.size(); ++i) {
        configuration[i] = odour<Pack>(pose[0], pose[1], landmarks[i].x, landmarks[i].y, 1 / radius);
      }
    };
    return world;
  }

  explicit Landmark(const EnvironmentSetup& setup)
      : moves_(setup.world.offer.moves),
        per_odour_radius_(1 / setup.parameters.real("odour_radius")),
        per_body_radius_(1 / setup.parameters.real("body_radius")),
        swap_at_(setup.parameters.real("swap_at")) {
    for (std::size_t i = 0; i < landmarks.size(); ++i) landmark_x_[i] = landmarks[i].x;
  }

  void begin_episode(Mask<R> starting, R trained, BasicRandom<R>& tasks) override {
    const R cell = tasks.below(side * side, starting);
    const R row = floor((cell + 0.5F) * (1.F / side));
    x_ = select(starting, fma(row, R(-side), cell), x_);
    y_ = select(starting, row, y_);
    if (swap_at_ == 0) return;
    for (const auto& [own, other] : {std::pair{east, west}, std::pair{west, east}}) {
      const R place = select(trained >= swap_at_, landmarks[other].x, landmarks[own].x);
      landmark_x_[own] = select(starting, place, landmark_x_[own]);
    }
  }

  void observe(BasicPercept<R>& percept) override {
    percept.state = fma(y_, R(side), x_);
    percept.goal = 0.F;
    percept.payoff = payoff(distance());
    if (!percept.senses.empty()) smell(x_, y_, per_odour_radius_, percept.senses.data());
    if (!percept.pose.empty()) {
      percept.pose[0] = x_;
      percept.pose[1] = y_;
      smell(x_, y_, per_body_radius_, percept.configuration.data());
    }
    if (percept.terms.empty()) return;
    write_terms(x_, y_, percept.terms.data());
    for (std::size_t move = 0; move < moves_.size(); ++move) {
      write_terms(moved(x_, moves_[move][0]), moved(y_, moves_[move][1]),
                  &percept.successors[move * percept.terms.size()]);
    }
  }

  void teach(std::span<R> correct) override {
    correct[0] = select(x_ < middle, 1.F, -1.F);
    correct[1] = select(y_ < middle, 1.F, -1.F);
  }

  R step(std::span<const R> action, BasicFeedback<R>& feedback, BasicRandom<R>& /*noise*/) override {
    const R x = moved(x_, nearest(action[0]));
    const R y = moved(y_, nearest(action[1]));
    feedback.moved[0] = x - x_;
    feedback.moved[1] = y - y_;
    x_ = x;
    y_ = y;
    const R away = distance();
    const Mask<R> arrived = away <= 1.F;
    feedback.payoff = payoff(away);
    if (!feedback.success.empty()) feedback.success[0] = indicator(arrived);
    return select(arrived, code(Outcome::success), code(Outcome::running));
  }

  void draw(Scene& scene) override {
    Panel& panel = scene.panel("Landmarks", {-1, -1}, {side, side});
    panel.circle({middle, middle}, 1, {ink::good, 1, 0.5F, true});
    for (std::size_t i = 0; i < landmarks.size(); ++i) {
      panel.circle({in_lane(landmark_x_[i], 0), landmarks[i].y}, 0.6F,
                   {ink::category(static_cast<int>(i)), 1, 1, true});
    }
    panel.traced = {{in_lane(x_, 0), in_lane(y_, 0)}};
    panel.circle(panel.traced[0], 0.35F, {ink::plain, 1, 1, true});
  }

 private:
  static R moved(R place, R by) { return clip(place + by, R(0.F), R(last_cell)); }
  [[nodiscard]] R distance() const { return length(x_ - middle, y_ - middle); }
  static R payoff(R distance) { return fma(distance, R(-1.F / side), R(1.F)); }

  void smell(R x, R y, float per_radius, R* odours) const {
    for (std::size_t i = 0; i < landmarks.size(); ++i)
      odours[i] = odour<R>(x, y, landmark_x_[i], landmarks[i].y, per_radius);
  }

  void write_terms(R x, R y, R* terms) const {
    smell(x, y, per_body_radius_, terms);
    R* product = terms + landmarks.size();
    for (std::size_t i = 0; i < landmarks.size(); ++i) {
      for (std::size_t j = i; j < landmarks.size(); ++j) *product++ = terms[i] * terms[j];
    }
  }

  R x_ = 0.F, y_ = 0.F;
  std::array<R, landmarks.size()> landmark_x_;
  const std::vector<std::vector<float>>& moves_;
  float per_odour_radius_, per_body_radius_, swap_at_;
};

METAHILL_REGISTER(Landmark);

}  // namespace
}  // namespace metahill
