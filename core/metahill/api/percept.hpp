#pragma once

#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "metahill/api/outcome.hpp"
#include "metahill/simd/wide.hpp"

namespace metahill {

class GameTree;

/// What a learner is told before it acts. The runner sizes the vectors. Of a channel that the learner did
/// not declare, the vectors are empty and the numbers NaN, but for `goal`, which is 0.
template <class R>
struct BasicPercept {
  R state{};
  R goal{};
  R payoff{};
  Mask<R> live{};  ///< the lanes that hold a run; what happens in the others is discarded
  std::vector<R> senses;
  std::vector<R> cue;
  std::vector<R> pose, configuration;
  std::vector<R> terms;
  std::vector<R> successors;  ///< the terms after each of Offer::moves, move by move
  std::vector<R> teacher;     ///< only with Needs::teacher_first
  const GameTree* game = nullptr;
};

/// What a learner is told after it has acted.
template <class R>
struct BasicFeedback {
  /// One of Needs::series, so far in this episode.
  struct Log {
    R sum{}, count{};
    std::string name;
  };

  R payoff{};
  R reward{};
  R outcome{};             ///< code(Outcome)
  std::vector<R> moved;    ///< the action as it took place, after limits and walls
  std::vector<R> success;  ///< 1 or 0 for each hand
  std::vector<R> teacher;  ///< the action that would have been correct
  /// The percept that the move led to, before any reset; null if the learner declared that it does not look.
  const BasicPercept<R>* next = nullptr;
  mutable std::vector<Log> logs;

  /// Records a value of one of Needs::series, such as a TD error. Each episode keeps the mean of its values.
  void log(std::string_view name, const R& value, const Mask<R>& where = Mask<R>(true)) const {
    for (Log& own : logs) {
      if (own.name != name) continue;
      own.sum += select(where, value, R(0.F));
      own.count += indicator(where);
      return;
    }
    throw std::logic_error("series '" + std::string(name) + "' is logged but is not in Needs::series");
  }

  [[nodiscard]] Mask<R> ended() const { return outcome != code(Outcome::running); }
  /// A time-out cuts an episode short; the world itself would have gone on.
  [[nodiscard]] Mask<R> timed_out() const { return outcome == code(Outcome::timeout); }
  /// Ended by the world itself, so that nothing follows.
  [[nodiscard]] Mask<R> terminated() const { return ended() && !timed_out(); }
};

using Percept = BasicPercept<float>;
using Feedback = BasicFeedback<float>;

}  // namespace metahill
