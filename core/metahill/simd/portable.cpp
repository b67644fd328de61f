#include "metahill/simd/portable.hpp"

#include <array>
#include <cmath>
#include <limits>
#include <numbers>

namespace metahill::portable {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();
// ln 2 in two parts. The first is short, so its product with an exponent is exact.
constexpr double ln2_high = 0x1.62E42FEp-1, ln2_low = 0x1.F473DE6AF278Fp-30;

/// A power series, with 1 as its first coefficient and `ratio(n)` from coefficient n - 1 to coefficient n.
template <int Terms>
struct Series {
  std::array<double, Terms> coefficients{1};

  constexpr explicit Series(double (*ratio)(int)) {
    for (int n = 1; n < Terms; ++n) coefficients[n] = coefficients[n - 1] * ratio(n);
  }
  double operator()(double x) const {
    double sum = 0;
    for (int n = Terms - 1; n >= 0; --n) sum = sum * x + coefficients[n];
    return sum;
  }
};

}  // namespace

/// exp(x) = 2^n exp(r), where r = x - n ln 2 is small.
double exp(double x) {
  static constexpr Series<14> taylor([](int n) { return 1.0 / n; });
  if (std::isnan(x)) return x;
  if (std::abs(x) > 750) return x > 0 ? infinity : 0;
  const double n = std::round(x * std::numbers::log2e);
  return std::ldexp(taylor(x - n * ln2_high - n * ln2_low), static_cast<int>(n));
}

/// log(2^n m) = n ln 2 + 2 (r + r^3/3 + r^5/5 + ...), where m is near 1 and r = (m - 1) / (m + 1).
double log(double x) {
  static constexpr Series<11> odd_reciprocals([](int n) { return (2.0 * n - 1) / (2 * n + 1); });
  if (x == 0) return -infinity;
  if (x < 0) return std::numeric_limits<double>::quiet_NaN();
  if (!std::isfinite(x)) return x;
  int n = 0;
  double m = std::frexp(x, &n);
  if (m < std::numbers::sqrt2 / 2) {
    m *= 2;
    --n;
  }
  const double r = (m - 1) / (m + 1);
  return n * ln2_high + (n * ln2_low + 2 * r * odd_reciprocals(r * r));
}

double pow(double base, double exponent) { return exp(exponent * log(base)); }

/// With g = 2 x exp(-x^2) / sqrt(pi) and z = 2 x^2:
///     near 0,     erfc(x) = 1 - g (1 + z/3 + z^2/(3 5) + ...)
///     elsewhere,  erfc(x) = g / (z + 1 - 1 2 / (z + 5 - 3 4 / (z + 9 - ...)))
double erfc(double x) {
  static constexpr Series<32> near_zero([](int n) { return 1.0 / (2 * n + 1); });
  if (x < 0) return 2 - erfc(-x);
  if (x > 28) return 0;
  const double g = 2 * std::numbers::inv_sqrtpi * x * exp(-x * x);
  const double z = 2 * x * x;
  if (x < 2) return 1 - g * near_zero(z);
  double numerator = 1;  // the fraction is kept in two parts, to spare the divisions
  double denominator = 0;
  for (int n = 24; n >= 0; --n) {
    const double next = (z + 4 * n + 1) * numerator - (2 * n + 1) * (2 * n + 2) * denominator;
    denominator = numerator;
    numerator = next;
  }
  return g * denominator / numerator;
}

}  // namespace metahill::portable
