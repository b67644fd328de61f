#include "envs/trunk/stage.hpp"

#include <fmt/format.h>

#include "metahill/api/cache.hpp"
#include "metahill/toolkit/practice_in_lanes.hpp"

namespace metahill {
namespace {

constexpr float degree = pi / 180;

/// Every joint turned up or down. The last joint is the lowest bit of a move's number.
std::vector<std::vector<float>> full_moves(std::size_t joints) {
  std::vector<std::vector<float>> moves(std::size_t{1} << joints);
  for (std::size_t move = 0; move < moves.size(); ++move) {
    for (std::size_t i = 0; i < joints; ++i)
      moves[move].push_back((move >> (joints - 1 - i) & 1U) != 0 ? 1.F : -1.F);
  }
  return moves;
}

Offer offer_of(const Stage& stage, float largest_step) {
  const int joints = static_cast<int>(stage.arm.joints());
  Offer offer{.channels = {Channel::senses, Channel::cue, Channel::body, Channel::success, Channel::payoff,
                           Channel::successors, Channel::reward},
              .action = {ActionKind::vector, numbered("joint ", joints)},
              .senses = numbered("angle ", joints),
              .goals = stage.names,
              .cue_size = stage.cue_size,
              .hands = static_cast<int>(stage.arm.hands.size()),
              .body = stage.arm.body(largest_step),
              .moves = full_moves(joints)};
  offer.sense_ranges.assign(joints, {stage.arm.low - pi / 2, stage.arm.high - pi / 2});
  offer.senses.emplace_back("constant");
  offer.sense_ranges.push_back({1, 1});
  if (stage.kind != Stage::Goals::unseen) offer.channels = offer.channels | Channels{Channel::teacher};
  for (int hand = 1; hand <= offer.hands; ++hand) {
    for (const std::string term : {"x", "y", "xx", "yy", "xy"})
      offer.terms.push_back(offer.hands == 1 ? term : fmt::format("{} {}", term, hand));
  }
  return offer;
}

}  // namespace

std::vector<Parameter> with_arm_parameters(std::vector<Parameter> own) {
  own.insert(
      own.end(),
      {Parameter::real("min_angle", 4, "a joint's least angle, in degrees")
           .within(0, 180)
           .from(Origin::source),
       Parameter::real("max_angle", 176, "a joint's greatest angle").within(0, 360).from(Origin::source),
       Parameter::real("max_turn", 10, "q: a joint's largest change in a step, in degrees")
           .within(0.01, 180)
           .from(Origin::fitted),
       Parameter::choice("teacher", {"posture", "jacobian"},
                         "toward one stored posture, or by least squares through the true Jacobian"),
       Parameter::integer("long_search", 0,
                          "above 0, adds the metrics long_search_rate, for searches of more steps than this, "
                          "quick_search_rate and reversal_rate")
           .within(0, 1e7)});
  return own;
}

std::pair<float, float> joint_limits(const Parameters& parameters) {
  if (parameters.real("min_angle") >= parameters.real("max_angle"))
    throw ParameterError("max_angle", "it must be above `min_angle`");
  return {parameters.real("min_angle") * degree, parameters.real("max_angle") * degree};
}

std::vector<Point> points_in(const Parameters& parameters, const std::string& key) {
  constexpr std::size_t most = 200;
  std::vector<Point> points;
  for (const Reals& point : parameters.rows(key)) {
    if (point.size() != 2) throw ParameterError(key, to_text(point) + " is not a point; write [x, y]");
    points.push_back({static_cast<float>(point[0]), static_cast<float>(point[1])});
  }
  if (points.empty() || points.size() > most)
    throw ParameterError(key, fmt::format("give 1 to {} targets, as [[x, y], ...]", most));
  return points;
}

Goal goal_for(const Stage& stage, std::vector<Point> targets, const std::string& key) {
  std::optional<std::vector<float>> posture = stage.arm.posture_touching(targets, stage.radius);
  if (posture) return {std::move(targets), std::move(*posture)};
  std::string places;
  for (const Point target : targets)
    places += fmt::format("{}[{}, {}]", places.empty() ? "" : " with ", target.x, target.y);
  throw ParameterError(
      key,
      fmt::format("the target {} is out of the arm's reach; move it, or change the arm or `radius`", places));
}

World arm_world(const Parameters& parameters, Cache& cache, const std::function<Stage()>& lay_out) {
  std::string key;
  for (const auto& [name, value] : parameters.values) key += name + to_text(value);
  const std::shared_ptr<const Stage> stage = cache.prepare<Stage>(key, lay_out);
  World world{.kind = "arm",
              .offer = offer_of(*stage, parameters.real("max_turn") * degree),
              .headline = "late_steps",
              .curve = "steps",
              .episode_noun = "goal",
              .data = stage};
  world.practice =
      practice_in_lanes(world.offer.body, [stage](std::span<const Pack> pose, std::span<Pack> configuration) {
        stage->arm.configure(pose, configuration);
      });
  if (parameters.integer("long_search") > 0) {
    world.metrics.push_back(Metric::share(
        "long_search_rate", "share of long searches, on goals reached five times before", Better::lower));
    world.metrics.push_back(
        Metric::share("quick_search_rate", "share of searches of at most 50 steps, on those goals"));
    world.metrics.push_back(Metric::share(
        "reversal_rate", "share of the steps that turn back against the step before", Better::neither));
  }
  return world;
}

}  // namespace metahill
