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
  /// y = k y + the y of another layer of as many units.
  void combine_outputs(float k, const LinearUnits& other) {
    for (std::size_t pack = 0; pack < y_.size(); ++pack) y_[pack] = fma(k, y_[pack], other.y_[pack]);
  }

  /// Reads each unit as firing (1) if its y is above 0, where only the unit `taught` should (none, if there
  /// is no such unit). Calls `correct(unit, error)` for each one that is wrong, with what it should have done
  /// less what it did.
  template <class Correct>
  void for_each_mistake(int taught, Correct correct) const {
    const float should_fire = static_cast<std::size_t>(taught) < units_ ? static_cast<float>(taught) : -1;
    Pack units = lane_numbers();
    for (std::size_t pack = 0; pack < y_.size(); ++pack, units += lane_count<Pack>) {
      const Pack error = indicator(units == should_fire) - indicator(y_[pack] > 0.F);
      for_each_lane(error != 0.F,
                    [&](int lane) { correct(pack * lane_count<Pack> + lane, in_lane(error, lane)); });
    }
  }

  [[nodiscard]] std::size_t size() const { return units_; }
  std::span<float> y() { return {floats(y_.data()), units_}; }
  [[nodiscard]] std::span<const float> y() const { return {floats(y_.data()), units_}; }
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
  PackMask last_inputs_;  ///< the lanes of a row's last pack that hold a weight
  std::size_t units_, inputs_, stride_;
  std::vector<Pack> w_, y_;
};

}  // namespace metahill
