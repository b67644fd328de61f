#pragma once

#include "metahill/api/environment.hpp"

namespace metahill {

/// A world that only shows stimuli, a block of them in each episode. What a learner makes of them is measured
/// by questioning it afterwards.
class Stimuli : public Environment {
 public:
  /// `block` is the number of stimuli in an episode.
  static World world_of(const Parameters& parameters, int block, std::string kind, int lines, int units,
                        std::vector<Metric> metrics, std::string episode_noun = "block");

  explicit Stimuli(const EnvironmentSetup& setup)
      : x(setup.world.offer.senses.size()), block_(setup.world.data_as<int>()) {}

  void begin_episode(bool starting, float trained, Random& tasks) override;
  void observe(Percept& percept) override;
  float step(std::span<const float> action, Feedback& feedback, Random& noise) override;
  bool end_episode(bool ending, std::span<float> series) override;
  bool carry(Carry& /*carry*/) override { return true; }

 protected:
  /// Sets x to the block's stimulus of that number.
  virtual void show(int number, Random& random) = 0;

  [[nodiscard]] static std::vector<float> response(Probe& learner, std::span<const float> stimulus);
  /// The learner's field `w`, if it has a row for each unit; else empty.
  [[nodiscard]] std::vector<float> weights_of(Probe& learner, std::size_t units) const;

  std::vector<float> x;

 private:
  int block_, shown_ = 0;
  float activity_ = 0;
  Random stream_;
};

}  // namespace metahill
