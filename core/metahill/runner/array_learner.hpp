#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "metahill/api/factory.hpp"

// Learners whose calls are costly, as an interpreter's are. One call serves many runs, as arrays with a row
// for each. Nothing here depends on the width of the lanes.
namespace metahill {

/// A part of the percept or of the feedback, row by row. A part that the learner is not told has no width.
struct Array {
  std::string name;
  std::size_t width = 0;
  std::vector<float> values;
};

/// All that passes between the runner and an ArrayLearner.
class Arrays {
 public:
  enum class Draw { uniform, normal };

  /// `offer` holds just the channels that the learner is told.
  Arrays(const Offer& offer, std::size_t series, int count);

  /// Gives the row a new seed, and restarts its stream from that.
  void reseed(int row, std::uint64_t seed);
  /// Fills each row of `values` from its own stream. Only the streams of the rows in `where` move on; all do
  /// if it is empty.
  void draw(Draw kind, std::span<float> values, std::span<const bool> where);

  int rows;
  std::vector<Array> percept, next, feedback;
  Array first;  ///< 1 at an episode's first step
  Array action;
  Array log_sum, log_count;  ///< of each of Needs::series, which `learn` adds to
  /// New for each run and each episode, for a learner that has a generator of its own.
  std::vector<std::uint64_t> seeds;

 private:
  std::vector<std::array<std::uint32_t, 4>> streams_;
};

/// An ArrayLearner's fields are its weights, then this one, and then its bytes as `field_of_any_size`.
constexpr std::string_view length_field = "(length)";

class ArrayLearner {
 public:
  struct Weights {
    std::string name;
    std::vector<std::size_t> shape;
    std::vector<float> values;
  };
  struct State {
    std::vector<Weights> weights;  ///< to export, and to watch for divergence; their shapes never change
    std::string bytes;             ///< all that `load` needs, of any length
  };

  virtual ~ArrayLearner() = default;
  /// Reads `percept` and `first`, and writes `action`.
  virtual void act() = 0;
  /// Reads `feedback` and `next`. A row whose run has ended still holds legal values, and is ignored.
  virtual void learn() = 0;
  [[nodiscard]] virtual State save(int row) = 0;
  virtual void load(int row, const std::string& bytes) = 0;
};

class ArrayFactory : public LearnerFactory {
 public:
  ArrayFactory(AboutLearner declared, std::vector<std::string> logged, int most)
      : LearnerFactory(std::move(declared)), series(std::move(logged)), most_rows(most) {}

  /// The rows' seeds and streams are set.
  [[nodiscard]] virtual std::unique_ptr<ArrayLearner> make_for_arrays(
      const LearnerSetup& setup, std::shared_ptr<Arrays> arrays) const = 0;
  /// A learner of one row, for replays, checks and probes.
  [[nodiscard]] std::unique_ptr<BasicLearner<float>> make(const LearnerSetup& setup) const final;

  const std::vector<std::string> series;
  const int most_rows;
};

/// Null unless its learners work on arrays.
[[nodiscard]] inline const ArrayFactory* array_factory(const LearnerFactory& factory) {
  return dynamic_cast<const ArrayFactory*>(&factory);
}

}  // namespace metahill
