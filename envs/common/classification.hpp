#pragma once

#include <optional>

#include "metahill/api/environment.hpp"

namespace metahill {

/// A world of labelled rows. An episode is an epoch over the training rows, and a run ends early after one
/// with no mistake, if a frozen copy makes none either. A subclass fills in the rows' numbers in `begin_run`,
/// and says what each row holds.
class Classification : public Environment {
 public:
  /// `senses` should end in a constant, if units are to have a threshold.
  static World world_of(std::string kind, Texts senses, Texts classes, bool has_test_rows);

  explicit Classification(const EnvironmentSetup& setup) : classes_(setup.world.offer.action.names) {}

  void begin_episode(bool starting, float trained, Random& tasks) override;
  void observe(Percept& percept) override;
  void teach(std::span<float> correct) override { correct[0] = correct_; }
  float step(std::span<const float> action, Feedback& feedback, Random& noise) override;
  bool end_episode(bool ending, std::span<float> series) override;
  bool is_mastered(int lane, Probe& learner) override;
  bool carry(Carry& carry) override;
  void measure(int lane, Probe& learner, Measures& measures) override;

 protected:
  /// Writes the first row's senses, unless they are empty, and returns its class. The others will follow.
  virtual int present(std::span<const std::uint32_t> rows, std::span<float> senses) = 0;

  /// If a test row is the same in every run, its number: the learner's answers are then recorded.
  [[nodiscard]] virtual std::optional<std::uint32_t> number_for_users(std::uint32_t /*row*/) const {
    return std::nullopt;
  }

  [[nodiscard]] std::int64_t mistakes() const { return earlier_mistakes_ + mistakes_; }

  std::vector<std::uint32_t> training, test;
  bool shuffled = true;
  /// A test with fewer classes has no balanced accuracy, as it would pass over the rare ones.
  std::size_t classes_to_test = 0;

 private:
  /// The frozen learner's answer on each row.
  std::vector<Prediction> examine(Probe& learner, std::span<const std::uint32_t> rows);

  const Texts& classes_;
  std::vector<std::uint32_t> order_;  ///< of the training rows in this epoch
  std::size_t position_ = 0;
  float correct_ = 0;
  std::int64_t mistakes_ = 0, earlier_mistakes_ = 0;
};

}  // namespace metahill
