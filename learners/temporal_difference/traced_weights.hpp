#pragma once

#include <cstring>

#include "learners/temporal_difference/coding.hpp"
#include "metahill/api/fields.hpp"

namespace metahill {

/// A weight w and an eligibility trace z for each feature and column, in each lane.
///
/// `fade` and `add` act on every trace, yet take constant time. All traces fade alike, so it keeps
///     z = trace * faded,    w = base + trace * gain
/// with one `faded` and one `gain` for a run. Before `faded` is small enough to cost precision, it settles:
/// it folds both into the entries that have a trace, and drops the traces that are too faint to matter.
template <class R>
class TracedWeights {
 public:
  TracedWeights(std::size_t features, std::size_t columns, float first_value = 0)
      : columns_(columns), size_(features * columns), sums_(2 * columns + lane_count<Pack>) {
    for (Lane& lane : lanes_) {
      lane.entries.assign(size_ + lane_count<Pack>, {first_value, 0});  // `sum` reads whole packs
      lane.traced.resize(size_ + 1);
    }
  }

  /// Writes w . x for each column.
  void sum(const ActiveFeatures<R>& x, std::span<R> values) {
    const std::size_t row = 2 * columns_;
    for_each_lane(x.live(), [&](int lane) {
      const float* entries = &lanes_[lane].entries[0].base;
      for (std::size_t i = 0; i < row; i += lane_count<Pack>) {
        Pack sum = 0.F;
        for (const Bits<R>& feature : x.numbers())
          sum += Pack::load(entries + word_in_lane(feature, lane) * row + i);
        sum.store(&sums_[i]);
      }
      for (std::size_t column = 0; column < columns_; ++column)
        set_lane(values[column], lane, fma(sums_[2 * column + 1], in_lane(gain_, lane), sums_[2 * column]));
    });
  }

  /// Sets z = 1 for the features of x in that column. Returns its w . x.
  R replace_traces(const ActiveFeatures<R>& x, const R& column) {
    return retrace(x, column, 1.F, [](float /*old*/, float trace) { return trace; });
  }
  /// Likewise z += amount.
  R add_to_traces(const ActiveFeatures<R>& x, const R& column, const R& amount) {
    // A trace of exactly 0 would be listed a second time.
    return retrace(x, column, amount,
                   [](float old, float trace) { return old + trace == 0 ? 1e-30F : old + trace; });
  }

  /// w += step z
  void add(const R& step) { gain_ = fma(step, faded_, gain_); }

  /// z *= factor, which is from 0 to 1.
  void fade(const R& factor) {
    faded_ *= factor;
    for_each_lane(faded_ < 1 / 64.F, [&](int lane) { settle(lane); });
  }
  void clear_traces(const Mask<R>& where) { fade(indicator(!where)); }

  /// Call from `fields`. Traces do not outlive an episode, so only the weights are shown. Looking changes
  /// nothing, so that an evaluation does not disturb a run.
  void show(Fields& visit, std::string_view name, const Labels& labels) {
    const int lane = lane_count<R> == 1 ? 0 : visit.lane();
    Lane& own = lanes_[lane];
    std::vector<float> weights(size_);
    for (std::size_t i = 0; i < size_; ++i) {
      const auto [base, trace] = own.entries[i];
      weights[i] = trace == 0 ? base : fma(trace, in_lane(gain_, lane), base);
    }
    shown_ = weights;
    visit.weights(name, shown_, labels);
    if (std::memcmp(shown_.data(), weights.data(), size_ * sizeof(float)) == 0) return;
    clear_traces(only_lane<R>(lane));
    for (std::size_t i = 0; i < size_; ++i) own.entries[i].base = shown_[i];
  }

 private:
  static constexpr float faintest = 1e-3F;

  struct Entry {
    float base, trace;
  };
  struct Lane {
    std::vector<Entry> entries;
    std::vector<std::uint32_t> traced;  ///< the first `count` are the entries whose trace is not 0
    std::size_t count = 0;
  };

  template <class Combine>
  R retrace(const ActiveFeatures<R>& x, const R& column, const R& amount, Combine combine) {
    const R traces = amount / faded_;
    const Bits<R> columns = whole(column);
    R values = 0.F;
    for_each_lane(x.live(), [&](int lane) {
      Entry* entries = lanes_[lane].entries.data();
      std::uint32_t* traced = lanes_[lane].traced.data();
      std::size_t count = lanes_[lane].count;
      const std::size_t row = columns_;
      const std::size_t first = word_in_lane(columns, lane);
      const float gain = in_lane(gain_, lane);
      const float given = in_lane(traces, lane);
      float value = 0;
      for (const Bits<R>& feature : x.numbers()) {
        const std::size_t at = word_in_lane(feature, lane) * row + first;
        const auto [base, old] = entries[at];
        const float weight = fma(old, gain, base);
        const float trace = combine(old, given);
        entries[at] = {fma(-trace, gain, weight), trace};
        traced[count] = at;
        count += bits_of(old) == 0 ? 1 : 0;
        value += weight;
      }
      lanes_[lane].count = count;
      set_lane(values, lane, value);
    });
    return values;
  }

  void settle(int lane) {
    Lane& own = lanes_[lane];
    const float gain = in_lane(gain_, lane);
    const float faded = in_lane(faded_, lane);
    std::size_t kept = 0;
    for (const std::uint32_t at : std::span(own.traced).first(own.count)) {
      const auto [base, trace] = own.entries[at];
      const std::uint32_t keeps = abs(trace * faded) >= faintest ? 1 : 0;
      own.entries[at] = {fma(trace, gain, base),
                         from_bits(bits_of(trace * faded) * keeps)};  // with no branch
      own.traced[kept] = at;
      kept += keeps;
    }
    own.count = kept;
    set_lane(gain_, lane, 0);
    set_lane(faded_, lane, 1);
  }

  R faded_ = 1.F, gain_ = 0.F;
  std::size_t columns_, size_;
  std::array<Lane, lane_count<R>> lanes_;
  std::vector<float> sums_, shown_;
};

}  // namespace metahill
