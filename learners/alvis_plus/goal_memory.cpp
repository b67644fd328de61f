#include "learners/alvis_plus/goal_memory.hpp"

#include <algorithm>

#include <Eigen/Cholesky>

#include "metahill/simd/kernels.hpp"

namespace metahill {

void GoalMemory::add(std::size_t goal, std::span<const float> place, std::span<const float> posture,
                     float horizon) {
  successes_[goal] = min(successes_[goal] + 1, horizon);
  float* mean = &places_[goal * coordinates_];
  for (std::size_t k = 0; k < coordinates_; ++k) mean[k] += (place[k] - mean[k]) / successes_[goal];
  std::ranges::copy(posture, &postures_[goal * axes_]);
}

bool GoalMemory::centre(std::span<float> mean) const {
  const auto known = std::ranges::count_if(successes_, [](float count) { return count > 0; });
  std::ranges::fill(mean, 0.F);
  for (std::size_t goal = 0; goal < successes_.size(); ++goal) {
    if (knows(goal)) add_scaled<float>(mean, 1 / static_cast<float>(known), place(goal));
  }
  return known > 0;
}

void GoalMemory::fields(Fields& visit) {
  visit.weights("successes", successes_);
  visit.weights("places", places_);
  visit.weights("postures", postures_);
}

void CueMemory::add(std::span<const float> cue, std::span<const float> place) {
  const std::size_t slot = static_cast<std::size_t>(cases_++) % distances_.size();
  std::ranges::copy(cue, &cues_[slot * cue_size_]);
  std::ranges::copy(place, &places_[slot * coordinates_]);
}

bool CueMemory::predict(std::span<const float> cue, std::span<float> place) {
  constexpr std::size_t neighbours = 16;
  constexpr double ridge = 0.02;
  constexpr int most = longest_cue + 1;
  using Vector = Eigen::Matrix<double, Eigen::Dynamic, 1, 0, most>;
  using Matrix = Eigen::Matrix<double, Eigen::Dynamic, Eigen::Dynamic, 0, most, most>;
  const std::size_t count = std::min(static_cast<std::size_t>(cases_), distances_.size());
  if (count == 0) return false;
  for (std::size_t i = 0; i < count; ++i)
    sorted_[i] = distances_[i] = squared_distance<float>(cue, {&cues_[i * cue_size_], cue_size_});
  const std::size_t rank = std::min(neighbours, count - 1);
  std::nth_element(sorted_.data(), &sorted_[rank], sorted_.data() + count);
  const double width = sorted_[rank] + 1e-9;

  // The features are 1 and each cue's offset from this one, so the fit's constant term is the prediction.
  const auto size = static_cast<Eigen::Index>(cue_size_ + 1);
  Vector x = Vector::Ones(size);
  const auto weigh = [&](std::size_t i) {
    for (std::size_t k = 0; k < cue_size_; ++k)
      x[static_cast<Eigen::Index>(k + 1)] = cues_[i * cue_size_ + k] - cue[k];
    return std::exp(-distances_[i] / width);
  };
  Matrix gram = Matrix::Identity(size, size) * ridge;
  gram(0, 0) = 0;
  for (std::size_t i = 0; i < count; ++i) {
    const double weight = weigh(i);
    gram += weight * x.lazyProduct(x.transpose());
  }
  const Vector constant_row = gram.llt().solve(Vector::Unit(size, 0));
  std::ranges::fill(place, 0.F);
  for (std::size_t i = 0; i < count; ++i) {
    const double weight = weigh(i);
    add_scaled<float>(place, static_cast<float>(weight * constant_row.dot(x)),
                      {&places_[i * coordinates_], coordinates_});
  }
  return true;
}

void CueMemory::fields(Fields& visit) {
  visit.weights("cases", cases_);
  visit.weights("cues", cues_);
  visit.weights("cued places", places_);
}

}  // namespace metahill
