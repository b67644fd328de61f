#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "metahill/api/channels.hpp"
#include "metahill/api/fields.hpp"
#include "metahill/api/lanes.hpp"

namespace metahill {

/// The cue, if the world lists several goals: what a learner with PerGoal state adds to its needs.
inline Channels listed_goals(const Offer& offer) {
  return offer.goals.size() > 1 ? Channels{Channel::cue} : Channels{};
}

/// A matrix for each goal, zero at first. The posed goal's is swapped in, so that a rule reads one plain
/// matrix although each lane may have another goal.
template <class R>
class PerGoal {
 public:
  PerGoal(const Offer& offer, std::size_t rows, std::size_t columns)
      : goals_(offer.goals),
        columns_(columns),
        posed_(rows * columns),
        stored_(goals_.size() > 1 ? goals_.size() * posed_.size() : 0) {}

  /// Call from `begin_episode`.
  void pose(Mask<R> starting, R goal) {
    if (stored_.empty()) return;
    put_away(starting);
    goal_ = select(starting, goal, goal_);
    fetch(starting);
  }

  std::span<R> values() { return posed_; }
  std::span<R> row(std::size_t index) { return {posed_.data() + index * columns_, columns_}; }
  R& operator[](std::size_t index) { return posed_[index]; }

  /// Sets every value of every goal to the next `draw()`, in the starting lanes.
  template <class Draw>
  void fill(Mask<R> starting, Draw&& draw) {
    for (R& value : stored_.empty() ? posed_ : stored_) value = select(starting, draw(), value);
    if (!stored_.empty()) fetch(starting);
  }

  /// Over all goals.
  [[nodiscard]] double mean_in_first_lane() {
    if (!stored_.empty()) put_away(only_lane<R>(0));
    const std::vector<R>& all = stored_.empty() ? posed_ : stored_;
    double sum = 0;
    for (const R& value : all) sum += in_lane(value, 0);
    return sum / static_cast<double>(all.size());
  }

  /// Call from `fields`.
  void show(Fields& visit, std::string_view name, std::span<const std::string> rows = {},
            std::span<const std::string> columns = {}) {
    if (stored_.empty()) return visit.weights(name, posed_, {{}, rows, columns});
    const Mask<R> visited = only_lane<R>(lane_count<R> == 1 ? 0 : visit.lane());
    put_away(visited);
    visit.weights(name, stored_, {goals_, rows, columns});
    fetch(visited);
  }

 private:
  template <class Copy>
  void for_each_goal(Mask<R> lanes, Copy copy) {
    while (any(lanes)) {
      const float goal = in_lane(goal_, std::countr_zero(lane_bits(lanes)));
      const Mask<R> alike = lanes && goal_ == goal;
      const std::span<R> posed = posed_;
      R* const stored = &stored_.at(static_cast<std::size_t>(goal) * posed.size());
      for (std::size_t i = 0; i < posed.size(); ++i) copy(alike, posed[i], stored[i]);
      lanes = lanes && !alike;
    }
  }
  void put_away(Mask<R> lanes) {
    for_each_goal(lanes, [](Mask<R> where, R& posed, R& stored) { stored = select(where, posed, stored); });
  }
  void fetch(Mask<R> lanes) {
    for_each_goal(lanes, [](Mask<R> where, R& posed, R& stored) { posed = select(where, stored, posed); });
  }

  R goal_ = 0.F;
  std::span<const std::string> goals_;
  std::size_t columns_;
  std::vector<R> posed_, stored_;
};

}  // namespace metahill
