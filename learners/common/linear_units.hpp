#pragma once

#include <span>
#include <vector>

#include "metahill/api/channels.hpp"
#include "metahill/api/fields.hpp"
#include "metahill/simd/kernels.hpp"

namespace metahill {

/// A layer of one run, y = W x, with W zero at first. A unit's inputs fill the lanes, so each row of W, and
/// y, is padded with zeros to whole packs. The order of each sum depends on the number of inputs alone.
class LinearUnits {
 public:
  LinearUnits(std::size_t units, std::size_t inputs);

  /// Sets y.
  void respond(std::span<const float> x);
  /// w_unit += k x
  void add(std::size_t unit, float k, std::span<const float> x);
  /// Writes y or, if the action is a class, the number of the unit with the greatest y.
  void answer(ActionKind kind, std::span<float> action) const;

  [[nodiscard]] std::size_t size() const { return units_; }
  std::span<float> y() { return {floats(y_.data()), units_}; }
  [[nodiscard]] std::span<const float> y() const { return {floats(y_.data()), units_}; }
  std::span<Pack> y_in_packs() { return y_; }
  std::span<float> row(std::size_t unit) { return {floats(&w_[unit * stride_]), inputs_}; }

  /// W row by row, with no padding.
  [[nodiscard]] std::vector<float> weights();
  /// Calls `show` with `weights()`, and keeps what it leaves there.
  template <class Show>
  void show(Show show) {
    std::vector<float> all = weights();
    show(all);
    for (std::size_t i = 0; i < units_; ++i) std::copy_n(all.data() + i * inputs_, inputs_, row(i).begin());
  }

 private:
  void respond_in_passes(std::span<const float> x);

  PackMask last_inputs_;  ///< the lanes of a row's last pack that hold a weight
  std::size_t units_, inputs_, stride_;
  std::vector<Pack> w_, y_;
};

}  // namespace metahill
