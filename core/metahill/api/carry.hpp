#pragma once

#include <array>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "metahill/api/random.hpp"

namespace metahill {

/// Saves what one lane's run carries from an episode to the next, or loads it. The same calls do either:
///     carry(angles_, games_played_, random_);
class Carry {
 public:
  /// One that saves.
  explicit Carry(int lane) : lane_(lane) {}
  /// One that loads these bytes, which must outlive it.
  Carry(int lane, std::string_view bytes) : lane_(lane), loads_(true), unread_(bytes) {}

  /// Takes streams, and plain values or an R, or a vector or an array of either, or a string.
  template <class... Values>
  void operator()(Values&... values) {
    (one(values), ...);
  }

  [[nodiscard]] int lane() const { return lane_; }
  [[nodiscard]] std::string& saved() { return saved_; }

 private:
  template <class R>
  void one(BasicRandom<R>& random) {
    const int lane = lane_count<R> == 1 ? 0 : lane_;
    auto state = random.state(lane);
    one(state);
    random.set_state(lane, state);
  }

  template <class Items>
  requires requires(Items items) { items.resize(0); }
  void one(Items& items) {
    std::size_t size = items.size();
    one(size);
    items.resize(size);
    each(std::span(items));
  }
  template <class Item, std::size_t Size>
  void one(std::array<Item, Size>& items) {
    each(std::span<Item>(items));
  }
  template <class Value>
  void one(Value& value) {
    each(std::span(&value, 1));
  }

  template <class Value>
  void each(std::span<Value> values) {
    if constexpr (std::is_same_v<Value, Pack> || std::is_same_v<Value, Wide>) {
      for (Value& value : values) one(floats(&value)[lane_]);
    } else {
      plain(values);
    }
  }

  template <class Value>
  void plain(std::span<Value> values) {
    // Loading all lanes would overwrite the other runs.
    constexpr bool holds_lanes = alignof(Value) >= alignof(Pack) || requires(Value value) { value.lanes; };
    static_assert(std::is_trivially_copyable_v<Value> && !std::is_pointer_v<Value> && !holds_lanes,
                  "carry its members one by one, and a mask as an indicator");
    char* const bytes = reinterpret_cast<char*>(values.data());
    if (!loads_) return void(saved_.append(bytes, values.size_bytes()));
    if (unread_.size() < values.size_bytes()) throw std::length_error("`carry` loads more than it saved");
    unread_.remove_prefix(unread_.copy(bytes, values.size_bytes()));
  }

  int lane_;
  bool loads_ = false;
  std::string saved_;
  std::string_view unread_;
};

}  // namespace metahill
