#include <fmt/format.h>

#include "envs/landmark/drawing.hpp"
#include "envs/landmark/survey.hpp"
#include "metahill/toolkit/practice_in_lanes.hpp"

namespace metahill {
namespace {

template <class R>
[[gnu::always_inline]] inline R odour(R x, R y, R landmark_x, R landmark_y, float per_radius) {
  return max(fma(length(x - landmark_x, y - landmark_y), R(-per_radius), R(1.F)), R(0.F));
}

Offer landmark_offer(const Parameters& parameters) {
  const Texts odours{"north", "south", "east", "west"};
  Offer offer{.channels = {Channel::senses, Channel::cue, Channel::body, Channel::success, Channel::payoff,
                           Channel::teacher, Channel::successors, Channel::reward},
              .action = {ActionKind::motors, {"x", "y"}},
              .senses = odours,
              .states = Terrain::cells,
              .goals = {"tree"},
              .body = {.identity = fmt::format("odours {} {}", parameters.real("body_radius"),
                                               to_text(parameters.at("landmarks"))),
                       .low = {0, 0},
                       .high = {Terrain::last, Terrain::last},
                       .configuration = odours,
                       .hands = {{0, 1, 2, 3}}},
              .terms = odours,
              .sense_ranges = std::vector(odours.size(), SenseRange{0, 1})};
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
  static constexpr bool runs_wide = true;

  static AboutEnvironment about() {
    return {.name = "landmark",
            .summary = "A grid of 400 places, on which four odours lead the way to a tree",
            .parameters =
                {
                    Parameter::rows("landmarks", {{9.5, 19}, {9.5, 0}, {19, 9.5}, {0, 9.5}},
                                    "north, south, east and west, as [x, y]")
                        .within(-100, 100),
                    Parameter::reals("tree", {9.5, 9.5}, "[x, y]").within(0, Terrain::last),
                    Parameter::rows("walls", {}, "blocks of cells that stop a move, as [x1, y1, x2, y2]")
                        .within(0, Terrain::last),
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
                    Parameter::flag(
                        "survey", false,
                        "add the metrics metahill and uphill, by questioning the learner at every place"),
                },
            .max_steps = 2000};
  }

  static World describe(const Parameters& parameters, Cache& /*cache*/) {
    const auto terrain = std::make_shared<const Terrain>(parameters);
    World world{.kind = "grid",
                .offer = landmark_offer(parameters),
                .headline = "late_steps",
                .curve = "steps",
                .episode_noun = "trial",
                .data = terrain};
    world.practice =
        practice_in_lanes(world.offer.body, [terrain, radius = parameters.real("body_radius")](
                                                std::span<const Pack> pose, std::span<Pack> configuration) {
          for (std::size_t i = 0; i < Terrain::landmark_count; ++i) {
            configuration[i] =
                odour<Pack>(pose[0], pose[1], terrain->landmarks[i].x, terrain->landmarks[i].y, 1 / radius);
          }
        });
    if (parameters.flag("survey")) {
      world.metrics.push_back({"metahill",
                               "S(w): the expected gain in payoff from one move, summed over all places",
                               Better::higher});
      world.metrics.push_back(
          Metric::share("uphill", "share of the places where the expected move points toward the tree"));
    }
    return world;
  }

  explicit Landmark(const EnvironmentSetup& setup)
      : setup_(setup),
        terrain_(setup.world.data_as<Terrain>()),
        moves_(setup.world.offer.moves),
        per_odour_radius_(1 / setup.parameters.real("odour_radius")),
        per_body_radius_(1 / setup.parameters.real("body_radius")),
        swap_at_(setup.parameters.real("swap_at")),
        surveyed_(setup.parameters.flag("survey")),
        pays_(setup.wanted.has(Channel::payoff)),
        rewards_(setup.wanted.has(Channel::reward)) {}

  void begin_episode(Mask<R> starting, R trained, BasicRandom<R>& tasks) override {
    R cell = tasks.below(static_cast<int>(terrain_.open_cells.size()), starting);
    if (terrain_.has_walls) {
      for_each_lane(starting, [&](int lane) {
        set_lane(cell, lane, terrain_.open_cells[static_cast<std::size_t>(in_lane(cell, lane))]);
      });
    }
    const R row = floor((cell + 0.5F) * (1.F / Terrain::side));
    x_ = select(starting, fma(row, R(-Terrain::side), cell), x_);
    y_ = select(starting, row, y_);
    if (swap_at_ > 0) swapped_ = select(starting, indicator(trained >= swap_at_), swapped_);
  }

  void observe(BasicPercept<R>& percept) override {
    percept.state = fma(y_, R(Terrain::side), x_);
    if (pays_) percept.payoff = terrain_.payoff(x_, y_);
    if (!percept.senses.empty()) smell(x_, y_, per_odour_radius_, percept.senses.data());
    if (!percept.pose.empty()) {
      percept.pose[0] = x_;
      percept.pose[1] = y_;
      smell(x_, y_, per_body_radius_, percept.configuration.data());
    }
    if (!percept.terms.empty()) look_ahead(percept);
  }

  void teach(std::span<R> correct) override {
    correct[0] = indicator(x_ < terrain_.tree.x) - indicator(x_ > terrain_.tree.x);
    correct[1] = indicator(y_ < terrain_.tree.y) - indicator(y_ > terrain_.tree.y);
    for (int lane = 0; terrain_.has_walls && lane < lane_count<R>; ++lane) {
      const Point way = terrain_.way[Terrain::cell_at(in_lane(x_, lane), in_lane(y_, lane))];
      set_lane(correct[0], lane, way.x);
      set_lane(correct[1], lane, way.y);
    }
  }

  R step(std::span<const R> action, BasicFeedback<R>& feedback, BasicRandom<R>& /*noise*/) override {
    const auto [x, y] = after(nearest(action[0]), nearest(action[1]));
    feedback.moved[0] = x - x_;
    feedback.moved[1] = y - y_;
    if (rewards_) [[unlikely]]
      feedback.reward = reward(x, y);
    x_ = x;
    y_ = y;
    const Mask<R> arrived = terrain_.at_tree(x, y);
    if (pays_) feedback.payoff = terrain_.payoff(x, y);
    if (!feedback.success.empty()) feedback.success[0] = indicator(arrived);
    return select(arrived, code(Outcome::success), code(Outcome::running));
  }

  bool carry(Carry& /*carry*/) override { return true; }

  void measure(int lane, Probe& learner, Measures& measures) override {
    if (!surveyed_) return;
    const Survey found = survey(lane, learner);
    measures.set("metahill", found.height);
    measures.set("uphill", found.uphill);
  }

  void draw(Scene& scene) override {
    draw_walk(terrain_, in_lane(swapped_, 0) > 0, {in_lane(x_, 0), in_lane(y_, 0)}, scene);
  }

  void illustrate(Probe& learner, Scene& scene) override {
    draw_survey(terrain_, in_lane(swapped_, 0) > 0, survey(0, learner), scene);
  }

 private:
  template <class>
  friend class Landmark;

  [[nodiscard]] std::array<R, 2> after(R dx, R dy) const {
    const R x = clip(x_ + dx, R(0.F), R(Terrain::last));
    const R y = clip(y_ + dy, R(0.F), R(Terrain::last));
    if (!terrain_.has_walls) return {x, y};
    const Mask<R> stopped = walled(x, y);
    return {select(stopped, x_, x), select(stopped, y_, y)};
  }

  /// For a move to (x, y). The gains of a finished trial add up to its first gap, so the fewest steps earn
  /// the most.
  [[nodiscard, gnu::noinline]] R reward(R x, R y) const {
    return terrain_.gap(x_, y_) - terrain_.gap(x, y) - 1.F;
  }

  [[nodiscard, gnu::noinline]] Mask<R> walled(R x, R y) const {
    R flags = 0.F;
    for (int lane = 0; lane < lane_count<R>; ++lane)
      set_lane(flags, lane, indicator(terrain_.walled[Terrain::cell_at(in_lane(x, lane), in_lane(y, lane))]));
    return flags > 0.F;
  }

  [[gnu::always_inline]] void smell(R x, R y, float per_radius, R* odours) const {
    for (std::size_t i = 0; i < Terrain::landmark_count; ++i)
      odours[i] = odour<R>(x, y, terrain_.landmarks[i].x, terrain_.landmarks[i].y, per_radius);
    if (swap_at_ == 0) return;
    const R east = odours[Terrain::east];
    odours[Terrain::east] = select(swapped_ > 0.F, odours[Terrain::west], east);
    odours[Terrain::west] = select(swapped_ > 0.F, east, odours[Terrain::west]);
  }

  [[gnu::noinline]] void look_ahead(BasicPercept<R>& percept) const {
    write_terms(x_, y_, percept.terms.data());
    for (std::size_t move = 0; move < moves_.size(); ++move) {
      const auto [x, y] = after(moves_[move][0], moves_[move][1]);
      write_terms(x, y, &percept.successors[move * percept.terms.size()]);
    }
  }

  void write_terms(R x, R y, R* terms) const {
    smell(x, y, per_body_radius_, terms);
    R* product = terms + Terrain::landmark_count;
    for (std::size_t i = 0; i < Terrain::landmark_count; ++i) {
      for (std::size_t j = i; j < Terrain::landmark_count; ++j) *product++ = terms[i] * terms[j];
    }
  }

  [[nodiscard]] Survey survey(int lane, Probe& learner) const {
    Landmark<float> twin(setup_);
    twin.swapped_ = in_lane(swapped_, lane);
    return {terrain_, learner, [&](Point at, Percept& percept) {
              twin.x_ = at.x;
              twin.y_ = at.y;
              twin.observe(percept);
              if (!percept.teacher.empty()) twin.teach(percept.teacher);
            }};
  }

  R x_ = 0.F, y_ = 0.F, swapped_ = 0.F;
  EnvironmentSetup setup_;
  const Terrain& terrain_;
  const std::vector<std::vector<float>>& moves_;
  float per_odour_radius_, per_body_radius_, swap_at_;
  bool surveyed_, pays_, rewards_;
};

METAHILL_REGISTER(Landmark);

}  // namespace
}  // namespace metahill
