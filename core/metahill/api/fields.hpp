#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace metahill {

/// Names for an array's values, which lie goal by goal, then row by row. Any of the three may be left out.
struct Labels {
  std::span<const std::string> goals, rows, columns;
};

/// One run's share of an array.
struct Field {
  std::string_view name;
  bool learned;
  Labels labels;
  float* first;
  std::size_t size, stride;

  float& operator[](std::size_t i) const { return first[i * stride]; }
};

/// A learner shows this visitor everything that belongs to a run. Copies, evaluation, lane refill, saving,
/// loading and weight export all come from it. The arrays' sizes must not change during a run.
class Fields {
 public:
  explicit Fields(int lane) : lane_(lane) {}
  virtual ~Fields() = default;

  /// What `learn` changes: one value, or a contiguous array (std::vector, std::span, Eigen) of float or Pack.
  template <class Values>
  void weights(std::string_view name, Values&& values, const Labels& labels = {}) {
    visit(field(name, true, labels, values));
  }
  /// What `act` may change.
  template <class Values>
  void activity(std::string_view name, Values&& values) {
    visit(field(name, false, {}, values));
  }

  [[nodiscard]] int lane() const { return lane_; }

 private:
  virtual void visit(const Field& field) = 0;

  template <class Values>
  Field field(std::string_view name, bool learned, const Labels& labels, Values& values) const {
    if constexpr (!requires { values.data(); }) {
      std::span one(&values, 1);
      return field(name, learned, labels, one);
    } else if constexpr (requires { values.data()->lanes; }) {
      constexpr std::size_t width = sizeof(values.data()->lanes) / sizeof(std::uint32_t);
      return {name, learned, labels, reinterpret_cast<float*>(values.data()) + lane_, values.size(), width};
    } else {
      return {name, learned, labels, values.data(), static_cast<std::size_t>(values.size()), 1};
    }
  }

  int lane_;
};

}  // namespace metahill
