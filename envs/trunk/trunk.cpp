#include <numeric>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "metahill/api/cache.hpp"
#include "metahill/api/environment.hpp"
#include "metahill/envs/trunk/arm.hpp"

namespace metahill {
namespace {

constexpr float degree = pi / 180;

struct TrunkLayout {
  Arm arm;
  float radius = 0;
  std::vector<Point> targets;
  std::vector<std::vector<float>> postures;  ///< the teacher's, one for each target
};

Rows keypad() {
  Rows targets;
  for (int key = 0; key < 12; ++key) {
    const int row = key / 3;
    targets.push_back({(-12 + 9 * (key % 3)) / 10.0, (-75 + 90 * (3 - row)) / 100.0});
  }
  return targets;
}

TrunkLayout lay_out(const Arm& arm, const Rows& targets, float radius) {
  TrunkLayout layout{arm, radius};
  if (targets.empty()) throw ParameterError("targets", "there is no target; give at least one, as [[x, y]]");
  for (const Reals& target : targets) {
    if (target.size() != 2)
      throw ParameterError("targets", to_text(target) + " is not a point; write [x, y]");
    layout.targets.push_back({static_cast<float>(target[0]), static_cast<float>(target[1])});
    const auto posture = arm.posture_touching(layout.targets.back(), radius);
    if (!posture) {
      throw ParameterError(
          "targets", fmt::format("the target {} is out of the arm's reach; move it nearer, or raise `radius`",
                                 to_text(target)));
    }
    layout.postures.push_back(*posture);
  }
  return layout;
}

Body body_of(const Arm& arm, float largest_step) {
  Body body{.identity = fmt::format("chain {} {} {}", arm.limbs, arm.low, arm.high),
            .low = std::vector(arm.joints(), arm.low),
            .high = std::vector(arm.joints(), arm.high),
            .largest_step = largest_step,
            .hands = {{0, 1}},
            .reach = std::accumulate(arm.limbs.begin(), arm.limbs.end(), 0.F)};
  for (int joint = 0; joint <= static_cast<int>(arm.joints()); ++joint) {
    const std::string name(1, static_cast<char>('a' + joint));
    body.configuration.insert(body.configuration.end(), {name + "x", name + "y"});
    if (joint > 0) body.limbs.emplace_back(2 * joint, 2 * joint - 2);
  }
  return body;
}

/// Every joint turned up or down. The tip's joint is the lowest bit of a move's number.
std::vector<std::vector<float>> full_moves(std::size_t joints) {
  std::vector<std::vector<float>> moves(std::size_t{1} << joints);
  for (std::size_t move = 0; move < moves.size(); ++move) {
    for (std::size_t i = 0; i < joints; ++i)
      moves[move].push_back((move >> (joints - 1 - i) & 1U) != 0 ? 1.F : -1.F);
  }
  return moves;
}

/// Ackley's (1988) trunk robot: an arm that must touch whichever target is called.
template <class R>
class Trunk final : public BasicEnvironment<R> {
 public:
  static AboutEnvironment about() {
    return {
        .name = "trunk",
        .summary = "Ackley's planar arm of five joints, which must touch one of twelve keypad targets",
        .parameters =
            {
                Parameter::real("min_angle", 4, "a joint's least angle, in degrees")
                    .within(0, 180)
                    .from(Origin::source),
                Parameter::real("max_angle", 176, "a joint's greatest angle")
                    .within(0, 360)
                    .from(Origin::source),
                Parameter::real("max_turn", 10, "q: a joint's largest change in a step, in degrees")
                    .within(0.01, 180)
                    .from(Origin::fitted),
                Parameter::rows("targets", keypad(), "the targets' centres, as [x, y]")
                    .within(-1000, 1000)
                    .from(Origin::fitted),
                Parameter::real("radius", 0.2, "the targets' radius").within(0.001, 100).from(Origin::fitted),
            },
        .max_steps = 20'000};
  }

  static World describe(const Parameters& parameters, Cache& cache) {
    const Arm arm{std::vector(5, 1.F), parameters.real("min_angle") * degree,
                  parameters.real("max_angle") * degree};
    if (arm.low >= arm.high) throw ParameterError("max_angle", "it must be above `min_angle`");
    const Rows& targets = parameters.rows("targets");
    const float radius = parameters.real("radius");
    const int joints = static_cast<int>(arm.joints());

    World world{.kind = "arm", .episode_noun = "goal"};
    world.offer = {.channels = {Channel::senses, Channel::cue, Channel::body, Channel::success,
                                Channel::payoff, Channel::teacher, Channel::successors},
                   .action = {ActionKind::vector, numbered("joint ", joints)},
                   .senses = numbered("angle ", joints),
                   .goals = numbered("", static_cast<int>(targets.size())),
                   .body = body_of(arm, parameters.real("max_turn") * degree),
                   .terms = {"x", "y", "xx", "yy", "xy"},
                   .moves = full_moves(arm.joints())};
    world.offer.senses.emplace_back("constant");
    if (targets == keypad()) world.offer.goals = {"1", "2", "3", "4", "5", "6", "7", "8", "9", "*", "0", "#"};
    world.practice = [arm](std::span<const Pack> pose, std::span<Pack> configuration) {
      arm.configure(pose, configuration);
    };
    world.data =
        cache.prepare<TrunkLayout>(fmt::format("{} {} {}", world.offer.body.identity, targets, radius),
                                   [&] { return lay_out(arm, targets, radius); });
    return world;
  }

  explicit Trunk(const EnvironmentSetup& setup)
      : layout_(setup.world.data_as<TrunkLayout>()),
        offer_(setup.world.offer),
        theta_(layout_.arm.joints(), R(layout_.arm.low)),
        taught_(theta_),
        x_(2 * theta_.size() + 2) {}

  void begin_run(Mask<R> starting, int /*seed*/, BasicRandom<R>& layout) override {
    for (R& angle : theta_) angle = select(starting, layout.uniform(arm().low, arm().high, starting), angle);
    arm().template configure<R>(theta_, x_);
  }

  // The arm stays where the last goal left it.
  void begin_episode(Mask<R> starting, R /*trained*/, BasicRandom<R>& tasks) override {
    goal_ = select(starting, tasks.below(static_cast<int>(layout_.targets.size()), starting), goal_);
    for_each_lane(starting, [&](int lane) {
      const auto goal = static_cast<std::size_t>(in_lane(goal_, lane));
      set_lane(target_x_, lane, layout_.targets[goal].x);
      set_lane(target_y_, lane, layout_.targets[goal].y);
      for (std::size_t i = 0; i < taught_.size(); ++i) set_lane(taught_[i], lane, layout_.postures[goal][i]);
    });
  }

  void observe(BasicPercept<R>& percept) override {
    percept.goal = goal_;
    percept.payoff = payoff(miss());
    if (!percept.senses.empty()) {
      for (std::size_t i = 0; i < theta_.size(); ++i) percept.senses[i] = theta_[i] - pi / 2;
      percept.senses.back() = 1.F;
    }
    for (std::size_t i = 0; i < percept.pose.size(); ++i) percept.pose[i] = theta_[i];
    for (std::size_t k = 0; k < percept.configuration.size(); ++k) percept.configuration[k] = x_[k];
    if (!percept.terms.empty()) {
      write_terms(x_[0], x_[1], percept.terms.data());
      write_successors(percept.successors);
    }
  }

  void teach(std::span<R> correct) override {
    for (std::size_t i = 0; i < correct.size(); ++i) {
      correct[i] = clip((taught_[i] - theta_[i]) / offer_.body.largest_step, R(-1.F), R(1.F));
    }
  }

  R step(std::span<const R> action, BasicFeedback<R>& feedback, BasicRandom<R>& /*noise*/) override {
    const float per_step = 1 / offer_.body.largest_step;
    for (std::size_t i = 0; i < action.size(); ++i) {
      const R angle = turned(i, action[i]);
      feedback.moved[i] = (angle - theta_[i]) * per_step;
      theta_[i] = angle;
    }
    arm().template configure<R>(theta_, x_);
    const R distance = miss();
    const Mask<R> touched = distance <= layout_.radius;
    feedback.payoff = payoff(distance);
    if (!feedback.success.empty()) feedback.success[0] = indicator(touched);
    return select(touched, code(Outcome::success), code(Outcome::running));
  }

  void draw(Scene& scene) override {
    const float reach = 0.7F * offer_.body.reach;
    Panel& panel = scene.panel("Trunk", {-reach, -reach}, {reach, reach});
    for (std::size_t goal = 0; goal < layout_.targets.size(); ++goal) {
      const bool called = static_cast<float>(goal) == in_lane(goal_, 0);
      panel.circle(layout_.targets[goal], layout_.radius,
                   {called ? ink::accent : ink::faint, 1, called ? 0.5F : 1, called});
      panel.text(layout_.targets[goal], offer_.goals[goal], {called ? ink::plain : ink::faint});
    }
    const auto joint = [&](int at) { return Point{in_lane(x_[at], 0), in_lane(x_[at + 1], 0)}; };
    for (const auto& [inner, outer] : offer_.body.limbs) {
      panel.line(joint(inner), joint(outer), {ink::plain, 2.5F});
      panel.circle(joint(inner), 0.06F, {ink::plain, 1, 1, true});
    }
    panel.traced = {joint(0)};
  }

 private:
  [[nodiscard]] const Arm& arm() const { return layout_.arm; }
  [[nodiscard]] R miss() const { return length(x_[0] - target_x_, x_[1] - target_y_); }
  static R payoff(R distance) { return distance * -0.1F; }

  [[nodiscard]] R turned(std::size_t joint, R action) const {
    return clip(fma(action, R(offer_.body.largest_step), theta_[joint]), R(arm().low), R(arm().high));
  }

  static constexpr std::size_t term_count = 5;
  static void write_terms(R x, R y, R* terms) {
    terms[0] = x;
    terms[1] = y;
    terms[2] = x * x;
    terms[3] = y * y;
    terms[4] = x * y;
  }

  /// Works inward from the tip. Each joint doubles the tips found so far, so all moves share ten sines.
  void write_successors(std::span<R> terms) const {
    terms[0] = terms[1] = 0.F;
    std::size_t found = 1;
    for (std::size_t i = theta_.size(); i-- > 0; found *= 2) {
      const SinCos<R> down = sin_cos(Arm::turn(i, turned(i, -1.F)));
      const SinCos<R> up = sin_cos(Arm::turn(i, turned(i, 1.F)));
      for (std::size_t move = 0; move < found; ++move) {
        const R x = terms[term_count * move] + arm().limbs[i];
        const R y = terms[term_count * move + 1];
        for (const auto& [by, to] : {std::pair{down, move}, std::pair{up, found + move}}) {
          terms[term_count * to] = fma(by.cos, x, -by.sin * y);
          terms[term_count * to + 1] = fma(by.sin, x, by.cos * y);
        }
      }
    }
    for (std::size_t at = 0; at < terms.size(); at += term_count)
      write_terms(terms[at], terms[at + 1], &terms[at]);
  }

  R goal_ = 0.F, target_x_ = 0.F, target_y_ = 0.F;
  const TrunkLayout& layout_;
  const Offer& offer_;
  std::vector<R> theta_, taught_, x_;
};

METAHILL_REGISTER(Trunk);

}  // namespace
}  // namespace metahill
