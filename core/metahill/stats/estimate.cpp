#include "metahill/stats/estimate.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

namespace metahill {

Estimate Estimate::within(double least, double most) const {
  return {value, std::max(low, least), std::min(high, most), count};
}

bool tied(double a, double b) { return std::abs(a - b) <= 1e-12 * std::abs(a); }

std::string rounded(double value, int digits) {
  if (std::isnan(value)) return "-";
  if (value == 0 || std::isinf(value)) return fmt::format("{}", value + 0.0);  // the sum turns -0 into 0
  // The exponent is read after rounding, so that 99.99 becomes 100 and not 100.0.
  const std::string scientific = fmt::format("{:.{}e}", value, digits - 1);
  const int exponent = std::stoi(scientific.substr(scientific.find('e') + 1));
  if (exponent >= 9 || exponent < -5) return fmt::format("{:.{}g}", value, digits);
  return fmt::format("{:.{}f}", value, std::max(0, digits - 1 - exponent));
}

std::string rounded(const Estimate& estimate) {
  if (std::isnan(estimate.low)) return rounded(estimate.value);
  int digits = 3;
  while (digits < 5 && estimate.low < estimate.high &&
         rounded(estimate.low, digits) == rounded(estimate.high, digits))
    ++digits;
  return fmt::format("{} [{}, {}]", rounded(estimate.value, digits), rounded(estimate.low, digits),
                     rounded(estimate.high, digits));
}

}  // namespace metahill
