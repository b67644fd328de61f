#pragma once

#include <algorithm>
#include <map>
#include <optional>
#include <utility>

#include "metahill/toolkit/tiles.hpp"

namespace metahill {

/// The values of `fields`, `field_width` and `field_pairs`.
struct ReceptiveFields {
  int fields = 12;
  double width = 2;
  int pairs = 0;
};

/// `own`, then `features` and the parameters of fields and tiles. On each kind of world in `presets` the
/// default is fields of that layout; elsewhere it is the senses themselves.
[[nodiscard]] std::vector<Parameter> with_feature_parameters(
    std::vector<Parameter> own, const std::map<std::string, ReceptiveFields>& presets = {});

/// What a linear learner sees of the senses, as a vector x:
/// - senses: the senses themselves.
/// - fields: overlapping receptive fields, with centres evenly spaced over each sense's range,
///       f = (1 - d^2)^2 where |d| < 1, else 0,  with d = (sense - centre) / (width * spacing)
///   less the mean of that sense's fields. Without that, a change for one place shifts the answer in all.
///   The products of the fields of neighbouring senses may follow; beyond two pairs for each sense they are
///   scaled down in proportion, lest they swamp the rest. A constant has none. If no sense has a range to lay
///   them over, the senses stay as they are.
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
    if (!spreads_.empty()) return code_fields(senses, x);
    std::ranges::copy(senses, x.begin());
  }

 private:
  /// From a sense to its place among the centres, in widths of a field.
  struct Spread {
    std::size_t sense;
    float low, scale;
  };

  void lay_fields(const ReceptiveFields& layout, const Offer& offer);
  void lay_tiles(const Tiling& tiling, const Offer& offer);

  template <class R>
  void code_fields(std::span<const R> senses, std::span<R> x) const {
    const std::size_t count = centres_.size();
    R* next = x.data();
    for (const auto& [sense, low, scale] : spreads_) {
      const R place = clip((senses[sense] - low) * scale, R(0.F), R(centres_.back()));
      R sum = 0.F;
      for (std::size_t f = 0; f < count; ++f)
        sum += next[f] = square(max(1.F - square(place - centres_[f]), R(0.F)));
      const R mean = sum / static_cast<float>(count);
      for (std::size_t f = 0; f < count; ++f) *next++ -= mean;
    }
    for (const auto& [first, second] : pairs_) {
      for (R a : x.subspan(first, count)) {
        a *= pair_scale_;
        for (const R& b : x.subspan(second, count)) *next++ = a * b;
      }
    }
  }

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
  std::vector<std::pair<std::size_t, std::size_t>> pairs_;  ///< where the two senses' fields start in x
  float pair_scale_ = 1;
  std::optional<Tiles> tiles_;
};

}  // namespace metahill
