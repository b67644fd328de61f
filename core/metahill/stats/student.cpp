#include "metahill/stats/student.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>
#include <numeric>

namespace metahill {
namespace {

/// The allowance keeps a computed 8.9999999 from becoming 8.
int whole_freedom(double freedom) { return static_cast<int>(std::clamp(freedom + 1e-6, 1.0, 2000.0)); }

/// The sum over k of (a + b)_k / (a + 1)_k x^k, with rising factorials, as a continued fraction
/// (DLMF 8.17.22). It converges fast for x below (a + 1) / (a + b + 2).
double beta_fraction(double a, double b, double x) {
  constexpr int depth = 100;
  double rest = 1;
  for (int m = depth; m >= 0; --m) {
    const double odd = -(a + m) * (a + b + m) * x / ((a + 2 * m) * (a + 2 * m + 1));
    const double even = (m + 1) * (b - m - 1) * x / ((a + 2 * m + 1) * (a + 2 * m + 2));
    rest = 1 + odd / (1 + even / rest);
  }
  return 1 / rest;
}

}  // namespace

/// It is the incomplete beta function I_x(n / 2, 1 / 2) at x = n / (n + t^2).
double student_p(double t, double freedom) {
  const int n = whole_freedom(freedom);
  const double x = n / (n + t * t);
  if (x == 0) return 0;
  const double one_less_x = t * t / (n + t * t);
  // x^(n/2) (1 - x)^(1/2) / B(n/2, 1/2), from that of one or two degrees of freedom
  double front = std::sqrt(one_less_x) * (n % 2 == 1 ? std::sqrt(x) / std::numbers::pi : x / 2);
  for (int k = 2 - n % 2; k < n; k += 2) front *= x * (k + 1) / k;
  const double a = n / 2.0;
  if (x < (a + 1) / (a + 2.5)) return front * beta_fraction(a, 0.5, x) / a;
  return 1 - 2 * front * beta_fraction(0.5, a, one_less_x);
}

double student_quantile(double p, double freedom) {
  thread_local std::map<std::pair<double, int>, double>
      known;  // every point of a curve asks for the same one
  const auto [entry, is_new] = known.try_emplace({p, whole_freedom(freedom)}, 1.0);
  double& high = entry->second;
  if (!is_new) return high;
  double low = 0;
  while (student_p(high, freedom) > p) high *= 2;
  for (int halving = 0; halving < 52; ++halving) {
    const double middle = std::midpoint(low, high);
    (student_p(middle, freedom) > p ? low : high) = middle;
  }
  return high;
}

}  // namespace metahill
