#pragma once

#include <algorithm>
#include <optional>
#include <utility>

#include "metahill/toolkit/tiles.hpp"

namespace metahill {

/// The choice of `features`: senses, fields or tiles. A learner adds its presets.
[[nodiscard]] Parameter features_parameter();
/// `own`, which holds that choice, then the parameters of fields and tiles.
[[nodiscard]] std::vector<Parameter> with_feature_parameters(std::vector<Parameter> own);

/// What a linear learner sees of the senses, as a vector x:
/// - senses: the senses themselves.
/// - fields: overlapping receptive fields along each sense, with centres evenly spaced over its range,
///       x = (1 - d^2)^2 where |d| < 1, else 0,  with d = (sense - centre) / (width * spacing)
///   A constant, or a sense with no range, stays as it is.
/// - tiles: 1 for each active tile, else 0.
class Features {
 public:
  /// Throws ParameterError.
  Features(const Parameters& parameters, const Offer& offer);

  [[nodiscard]] std::size_t size() const { return names_.size(); }
  [[nodiscard]] std::span<const std::string> names() const { return names_; }
  [[nodiscard]] bool are_the_senses() const { return spreads_.empty() && !tiles_; }

  template <class R>
  [[gnu::noinline]] void code(std::span<const R> senses, std::span<R> x) const {
    if (tiles_) return code_tiles(senses, x);
    if (spreads_.empty()) std::ranges::copy(senses, x.begin());
    R* feature = x.data();
    for (std::size_t i = 0; i < spreads_.size(); ++i) {
      if (spreads_[i].scale == 0) {
        *feature++ = senses[i];
        continue;
      }
      const R place = clip((senses[i] - spreads_[i].low) * spreads_[i].scale, R(0.F), R(centres_.back()));
      for (const float centre : centres_) *feature++ = square(max(1.F - square(place - centre), R(0.F)));
    }
  }

 private:
  /// From a sense to its place among the centres, in widths of a field.
  struct Spread {
    float low = 0, scale = 0;
  };

  void lay_fields(int count, float width, const Offer& offer);
  void lay_tiles(const Tiling& tiling, const Offer& offer);

  template <class R>
  void code_tiles(std::span<const R> senses, std::span<R> x) const {
    // The numbers borrow the front of x. The k-th is at least k, so from the last down none is overwritten
    // before it is read.
    const std::span<R> numbers = x.first(tiles_->active());
    std::ranges::fill(x, 0.F);
    tiles_->find(senses, numbers);
    for (std::size_t k = numbers.size(); k-- > 0;) {
      const R number = std::exchange(numbers[k], 0.F);
      for (int lane = 0; lane < lane_count<R>; ++lane) set_lane(x[whole(in_lane(number, lane))], lane, 1);
    }
  }

  std::vector<std::string> names_;
  std::vector<Spread> spreads_;
  std::vector<float> centres_;
  std::optional<Tiles> tiles_;
};

}  // namespace metahill
