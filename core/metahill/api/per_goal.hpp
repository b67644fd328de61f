#pragma once

#include <algorithm>
#include <span>
#include <stdexcept>
#include <vector>

#include "metahill/api/channels.hpp"
#include "metahill/api/fields.hpp"
#include "metahill/simd/wide.hpp"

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
        stored_(goals_.size() > 1 ? lane_count<R> * goals_.size() * posed_.size() : 0) {}

  /// Call from `begin_episode`.
  void pose(const Mask<R>& starting, const R& goal) {
    if (!stored_.empty()) swap_in(starting, goal);
  }

  std::span<R> values() { return posed_; }
  std::span<R> row(std::size_t index) { return {posed_.data() + index * columns_, columns_}; }
  R& operator[](std::size_t index) { return posed_[index]; }

  /// Sets every value of every goal to the next `draw()`, in the starting lanes.
  template <class Draw>
  void fill(Mask<R> starting, Draw&& draw) {
    if (stored_.empty()) {
      for (R& value : posed_) value = select(starting, draw(), value);
      return;
    }
    for (std::size_t i = 0; i < goals_.size() * posed_.size(); ++i) {
      const R value = draw();
      for_each_lane(starting, [&](int lane) { stored_of(lane)[i] = in_lane(value, lane); });
    }
    for_each_lane(starting, [&](int lane) { fetch(lane); });
  }

  /// Over all goals.
  [[nodiscard]] double mean_in_first_lane() {
    double sum = 0;
    if (stored_.empty()) {
      for (const R& value : posed_) sum += in_lane(value, 0);
      return sum / static_cast<double>(posed_.size());
    }
    put_away(0);
    for (const float value : stored_of(0)) sum += value;
    return sum / static_cast<double>(stored_of(0).size());
  }

  /// Call from `fields`.
  void show(Fields& visit, std::string_view name, std::span<const std::string> rows = {},
            std::span<const std::string> columns = {}) {
    if (stored_.empty()) return visit.weights(name, posed_, {{}, rows, columns});
    const int lane = lane_count<R> == 1 ? 0 : visit.lane();
    put_away(lane);
    visit.weights(name, stored_of(lane), {goals_, rows, columns});
    fetch(lane);
  }

 private:
  [[gnu::noinline]] void swap_in(const Mask<R>& starting, const R& goal) {
    for_each_lane(starting && goal != goal_, [&](int lane) {
      put_away(lane);
      set_lane(goal_, lane, in_lane(goal, lane));
      fetch(lane);
    });
  }

  std::span<float> stored_of(int lane) {
    const std::size_t size = goals_.size() * posed_.size();
    return {stored_.data() + lane * size, size};
  }
  float* home_of_posed(int lane) {
    const auto goal = static_cast<std::size_t>(in_lane(goal_, lane));
    if (goal >= goals_.size()) throw std::out_of_range("the goal's number is not one of those offered");
    return &stored_of(lane)[goal * posed_.size()];
  }
  void put_away(int lane) {
    float* home = home_of_posed(lane);
    for (const R& value : posed_) *home++ = in_lane(value, lane);
  }
  void fetch(int lane) {
    const float* home = home_of_posed(lane);
    for (R& value : posed_) set_lane(value, lane, *home++);
  }

  R goal_ = 0.F;
  std::span<const std::string> goals_;
  std::size_t columns_;
  std::vector<R> posed_;
  std::vector<float> stored_;  ///< lane by lane, then goal by goal
};

}  // namespace metahill
