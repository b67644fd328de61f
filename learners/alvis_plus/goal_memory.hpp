#pragma once

#include <span>
#include <vector>

#include "metahill/api/fields.hpp"

namespace metahill {

/// Where a hand has succeeded, for each of its listed goals.
class GoalMemory {
 public:
  GoalMemory(std::size_t goals, std::size_t coordinates, std::size_t axes)
      : coordinates_(coordinates),
        axes_(axes),
        successes_(goals),
        places_(goals * coordinates),
        postures_(goals * axes) {}

  [[nodiscard]] bool knows(std::size_t goal) const { return successes_[goal] > 0; }
  [[nodiscard]] std::span<const float> place(std::size_t goal) const {
    return {&places_[goal * coordinates_], coordinates_};
  }
  [[nodiscard]] std::span<const float> posture(std::size_t goal) const {
    return {&postures_[goal * axes_], axes_};
  }

  /// The place is the mean of up to `horizon` successes. Hits on a target's edge average to its inside.
  void add(std::size_t goal, std::span<const float> place, std::span<const float> posture, float horizon);
  /// The mean place of the known goals. False if there is none.
  bool centre(std::span<float> mean) const;
  void forget(std::size_t goal) { successes_[goal] = 0; }
  void fields(Fields& visit);

 private:
  std::size_t coordinates_, axes_;
  std::vector<float> successes_, places_, postures_;
};

/// Where a hand has succeeded, by the cue vector that was posed. It keeps the latest `capacity` cases.
class CueMemory {
 public:
  static constexpr std::size_t longest_cue = 16;

  CueMemory(std::size_t capacity, std::size_t cue_size, std::size_t coordinates)
      : cue_size_(cue_size),
        coordinates_(coordinates),
        cues_(capacity * cue_size),
        places_(capacity * coordinates),
        distances_(capacity),
        sorted_(capacity) {}

  void add(std::span<const float> cue, std::span<const float> place);
  /// By a linear fit to the cases with the nearest cues, weighted by their nearness. False if there is no
  /// case.
  bool predict(std::span<const float> cue, std::span<float> place);
  void fields(Fields& visit);

 private:
  std::size_t cue_size_, coordinates_;
  float cases_ = 0;
  std::vector<float> cues_, places_, distances_, sorted_;
};

}  // namespace metahill
