#include "learners/alvis_plus/goal_memory.hpp"

#include <algorithm>
#include <array>
#include <numeric>

#include "metahill/simd/kernels.hpp"

namespace metahill {
namespace {

using Features = std::array<double, CueMemory::longest_cue + 1>;
using Gram = std::array<Features, CueMemory::longest_cue + 1>;

/// The first row of the inverse of a positive definite matrix, of which only the lower triangle is read. It
/// eliminates from the last row up. Eigen's solvers would round differently from one CPU to another.
Features first_row_of_inverse(Gram& a, std::size_t size) {
  for (std::size_t k = size - 1; k > 0; --k) {
    for (std::size_t i = 0; i < k; ++i) {
      const double share = a[k][i] / a[k][k];
      for (std::size_t j = 0; j <= i; ++j) a[i][j] -= share * a[k][j];
    }
  }
  Features row{1 / a[0][0]};
  for (std::size_t k = 1; k < size; ++k)
    row[k] = -std::inner_product(row.begin(), row.begin() + k, a[k].begin(), 0.0) / a[k][k];
  return row;
}

}  // namespace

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
  const std::size_t count = std::min(static_cast<std::size_t>(cases_), distances_.size());
  if (count == 0) return false;
  for (std::size_t i = 0; i < count; ++i)
    sorted_[i] = distances_[i] = squared_distance<float>(cue, {&cues_[i * cue_size_], cue_size_});
  const std::size_t rank = std::min(neighbours, count - 1);
  std::nth_element(sorted_.data(), &sorted_[rank], sorted_.data() + count);
  const float width = sorted_[rank] + 1e-9F;

  // The features are 1 and each cue's offset from this one, so the fit's constant term is the prediction.
  const std::size_t size = cue_size_ + 1;
  Features x{1};
  const auto weigh = [&](std::size_t i) -> double {
    for (std::size_t k = 0; k < cue_size_; ++k) x[k + 1] = cues_[i * cue_size_ + k] - cue[k];
    return exp(-distances_[i] / width);
  };
  Gram gram{};
  for (std::size_t k = 1; k < size; ++k) gram[k][k] = ridge;
  for (std::size_t i = 0; i < count; ++i) {
    const double weight = weigh(i);
    for (std::size_t row = 0; row < size; ++row) {
      for (std::size_t column = 0; column <= row; ++column) gram[row][column] += weight * x[row] * x[column];
    }
  }
  const Features constant_row = first_row_of_inverse(gram, size);
  std::ranges::fill(place, 0.F);
  for (std::size_t i = 0; i < count; ++i) {
    const double weight = weigh(i);
    const double share = weight * std::inner_product(x.begin(), x.begin() + size, constant_row.begin(), 0.0);
    add_scaled<float>(place, static_cast<float>(share), {&places_[i * coordinates_], coordinates_});
  }
  return true;
}

void CueMemory::fields(Fields& visit) {
  visit.weights("cases", cases_);
  visit.weights("cues", cues_);
  visit.weights("cued places", places_);
}

}  // namespace metahill
