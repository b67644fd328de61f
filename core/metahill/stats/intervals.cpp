#include "metahill/stats/intervals.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include <boost/math/distributions/students_t.hpp>

#include "metahill/api/random.hpp"
#include "metahill/stats/bootstrap.hpp"

namespace metahill {
namespace {

constexpr std::size_t fewest_resampled = 5, most_resampled = 1000;
constexpr double z_975 = 1.959963984540054;

}  // namespace

void ColumnMeans::add(std::span<const double> row) {
  for (std::size_t column = 0; column < row.size(); ++column) {
    Moments& moments = moments_[column];
    if (rows_ == 0) moments.first = row[column];
    const double x = row[column] - moments.first;
    moments.sum += x;
    moments.squares += x * x;
    moments.cubes += x * x * x;
  }
  if (++rows_ <= most_resampled) values_.insert(values_.end(), row.begin(), row.end());
}

std::vector<Estimate> ColumnMeans::estimates(std::size_t resamples) const {
  const std::size_t columns = moments_.size();
  std::vector<Estimate> all(columns);
  if (rows_ == 0) return all;
  const auto n = static_cast<double>(rows_);
  std::vector<double> deviations(columns);
  for (std::size_t column = 0; column < columns; ++column) {
    const Moments& moments = moments_[column];
    all[column].value = (moments.first * n + moments.sum) / n;
    if (moments.squares == 0) all[column].value = moments.first;
    deviations[column] = std::sqrt(std::max(0.0, moments.squares - moments.sum * moments.sum / n) / (n - 1));
  }
  if (rows_ == 1) return all;

  const auto student = static_cast<float>(quantile(boost::math::students_t(n - 1), 0.975));
  std::vector<Tails> tails(columns, {-student, student});
  if (rows_ >= fewest_resampled && rows_ <= most_resampled) {
    std::vector<float> standardised(values_.size());
    for (std::size_t i = 0; i < values_.size(); ++i) {
      const double deviation = deviations[i % columns];
      standardised[i] =
          deviation > 0 ? static_cast<float>((values_[i] - all[i % columns].value) / deviation) : 0;
    }
    tails = bootstrap_t(standardised, rows_, resamples);
  }
  for (std::size_t column = 0; column < columns; ++column) {
    const auto& [first, sum, squares, cubes] = moments_[column];
    double shift = 0;
    if (rows_ > most_resampled && deviations[column] > 0) {
      const double m = sum / n;
      const double skewness =
          (cubes / n - 3 * m * squares / n + 2 * m * m * m) / std::pow(deviations[column], 3);
      shift = skewness * (2 * z_975 * z_975 + 1) / (6 * std::sqrt(n));
    }
    const double error = deviations[column] / std::sqrt(n);
    all[column].low = all[column].value - (tails[column].high - shift) * error;
    all[column].high = all[column].value - (tails[column].low - shift) * error;
  }
  return all;
}

Estimate mean_estimate(std::span<const double> values) {
  ColumnMeans means(1);
  for (const double& value : values) means.add({&value, 1});
  return means.estimates().front();
}

Estimate wilson(double successes, double trials) {
  const double z2 = z_975 * z_975;
  const double centre = (successes + z2 / 2) / (trials + z2);
  const double half = z_975 * std::sqrt(successes * (trials - successes) / trials + z2 / 4) / (trials + z2);
  return {successes / trials, successes == 0 ? 0 : centre - half, successes == trials ? 1 : centre + half};
}

double mean(std::span<const double> values) {
  return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

double median(std::vector<double> values) {
  if (values.empty()) return no_value;
  std::ranges::sort(values);
  return std::midpoint(values[(values.size() - 1) / 2], values[values.size() / 2]);
}

double interquartile_mean(std::vector<double> values) {
  const std::ptrdiff_t quarter = std::ssize(values) / 4;
  std::nth_element(values.begin(), values.begin() + quarter, values.end());
  std::nth_element(values.begin() + quarter, values.end() - quarter, values.end());
  return mean({values.begin() + quarter, values.end() - quarter});
}

Estimate interquartile_estimate(const std::vector<std::vector<double>>& strata) {
  std::vector<double> pooled;
  for (const auto& stratum : strata) pooled.insert(pooled.end(), stratum.begin(), stratum.end());
  const double value = interquartile_mean(pooled);
  if (std::ranges::any_of(strata, [](const auto& stratum) { return stratum.size() < fewest_resampled; }))
    return {value};
  // Many runs give a narrow interval, whose ends need fewer resamples to be placed well enough.
  std::vector<double> resampled(pooled.size() > 1000 ? 200 : 1000);
  Random random;
  for (double& result : resampled) {
    auto next = pooled.begin();
    for (const auto& stratum : strata) {
      next = std::generate_n(next, stratum.size(), [&] { return stratum[random.index(stratum.size())]; });
    }
    result = interquartile_mean(pooled);
  }
  std::ranges::sort(resampled);
  return {value, resampled[resampled.size() / 40], resampled[resampled.size() - 1 - resampled.size() / 40]};
}

}  // namespace metahill
