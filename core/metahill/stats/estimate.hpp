#pragma once

#include <limits>
#include <string>

namespace metahill {

constexpr double no_value = std::numeric_limits<double>::quiet_NaN();

/// A value with its interval, at 95% unless stated. What cannot be estimated is NaN.
struct Estimate {
  double value = no_value, low = no_value, high = no_value;
  int count = 0;  ///< the runs that it rests on

  /// With the interval cut to those bounds.
  [[nodiscard]] Estimate within(double least, double most) const;
};

/// Whether two means are equal but for rounding.
[[nodiscard]] bool tied(double a, double b);

/// Three significant digits or a whole number; "-" for NaN.
[[nodiscard]] std::string rounded(double value, int digits = 3);
/// "6.21 [6.18, 6.25]", with digits enough to tell the ends apart.
[[nodiscard]] std::string rounded(const Estimate& estimate);

}  // namespace metahill
