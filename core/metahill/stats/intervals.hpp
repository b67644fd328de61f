#pragma once

#include <limits>
#include <span>
#include <vector>

namespace metahill {

constexpr double no_value = std::numeric_limits<double>::quiet_NaN();

/// A value with its 95% interval. What cannot be estimated is NaN.
struct Estimate {
  double value = no_value, low = no_value, high = no_value;
  int count = 0;  ///< the runs that it rests on
};

/// The mean of each column of independent rows, such as a curve's points over runs. The interval is Student's
/// for 2 to 4 rows, and the bootstrap-t from 5; past 1,000 it is that bootstrap's limit, the Cornish-Fisher
/// expansion, so that memory stays flat. Equal input gives equal output.
class ColumnMeans {
 public:
  explicit ColumnMeans(std::size_t columns) : moments_(columns) {}

  void add(std::span<const double> row);
  [[nodiscard]] std::size_t rows() const { return rows_; }
  [[nodiscard]] std::vector<Estimate> estimates(std::size_t resamples = 2048) const;

 private:
  /// Sums of powers of the distance from the first value, which keeps them small.
  struct Moments {
    double first = 0, sum = 0, squares = 0, cubes = 0;
  };

  std::vector<Moments> moments_;
  std::vector<double> values_;
  std::size_t rows_ = 0;
};

[[nodiscard]] Estimate mean_estimate(std::span<const double> values);

/// Wilson's score interval for a share.
[[nodiscard]] Estimate wilson(double successes, double trials);

[[nodiscard]] double mean(std::span<const double> values);
[[nodiscard]] double median(std::vector<double> values);
/// The mean without the lowest and the highest quarter.
[[nodiscard]] double interquartile_mean(std::vector<double> values);
/// Of all strata together, with a percentile interval from resampling within each.
[[nodiscard]] Estimate interquartile_estimate(const std::vector<std::vector<double>>& strata);

}  // namespace metahill
