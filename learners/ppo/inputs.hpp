#pragma once

#include <vector>

#include "metahill/api/channels.hpp"
#include "metahill/api/fields.hpp"
#include "metahill/api/percept.hpp"
#include "metahill/simd/kernels.hpp"

namespace metahill::ppo {

/// What the networks see: the senses, the cue vector, and a 1 for the posed goal among 0s for the others.
class Inputs {
 public:
  Inputs(const Offer& offer, bool standardise)
      : goals_(offer.goals.size() > 1 && offer.cue_size == 0 ? offer.goals.size() : 0),
        size_(offer.senses.size() + offer.cue_size + goals_),
        mean_(standardise ? offer.senses.size() : 0),
        variance_(mean_.size(), 1) {}

  [[nodiscard]] std::size_t size() const { return size_; }

  void write(const Percept& percept, std::span<float> x) const {
    constexpr float most_deviations = 10;
    std::ranges::copy(percept.cue, std::ranges::copy(percept.senses, x.begin()).out);
    for (std::size_t goal = 0; goal < goals_; ++goal)
      x[size_ - goals_ + goal] = indicator(percept.goal == static_cast<float>(goal));
    for (std::size_t i = 0; i < mean_.size(); ++i)
      x[i] = clip((x[i] - mean_[i]) / sqrt(variance_[i] + 1e-8F), -most_deviations, most_deviations);
  }

  /// Updates the mean and the variance of each sense. The first guess, 0 and 1, counts as one sample.
  void count(const Percept& percept) {
    const float share = 1 / ++samples_;
    for (std::size_t i = 0; i < mean_.size(); ++i) {
      const float difference = percept.senses[i] - mean_[i];
      mean_[i] += share * difference;
      variance_[i] = (1 - share) * (variance_[i] + share * square(difference));
    }
  }

  void fields(Fields& visit) {
    if (mean_.empty()) return;
    visit.weights("mean of senses", mean_);
    visit.weights("variance of senses", variance_);
    visit.activity("senses counted", samples_);
  }

 private:
  std::size_t goals_, size_;
  float samples_ = 1;
  std::vector<float> mean_, variance_;
};

}  // namespace metahill::ppo
