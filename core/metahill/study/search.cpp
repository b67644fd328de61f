#include "metahill/study/search.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <numeric>

#include "metahill/api/random.hpp"

namespace metahill::search {
namespace {

/// A Gaussian process on the ranks of the losses, which neither a time-out nor a failure can distort.
/// With K = L L' the covariance of the known points, and k that between them and x:
///     mean(x) = (L^-1 k) . (L^-1 y)        variance(x) = 1 - |L^-1 k|^2
class RankModel {
 public:
  /// The trials come best first.
  RankModel(const Space& space, const std::vector<Trial>& trials) : space_(space) {
    constexpr double prior_rank = 0.7;  // far from every trial, expect worse than the median
    for (const Trial& trial : trials) {
      // Equal losses share the mean of their ranks.
      const auto ends = (std::ranges::lower_bound(trials, trial.loss, {}, &Trial::loss) - trials.begin()) +
                        (std::ranges::upper_bound(trials, trial.loss, {}, &Trial::loss) - trials.begin());
      const double rank = static_cast<double>(ends) / static_cast<double>(2 * trials.size());
      const double surprise = rank - prior_rank - inner(whitened(trial.point), weights_);
      add_pending(trial.point);
      weights_.back() = surprise / factor_.back().back();
    }
  }

  /// A point whose loss is not known yet. It changes no mean, but leaves less to learn near it.
  void add_pending(const Point& point) {
    constexpr double noise = 0.03;
    std::vector<double> row = whitened(point);
    row.push_back(std::sqrt(1 + noise - inner(row, row)));
    factor_.push_back(std::move(row));
    points_.push_back(point);
    weights_.push_back(0);
  }

  /// A lower confidence bound on the point's rank.
  [[nodiscard]] double hope(const Point& point, double optimism) const {
    const std::vector<double> k = whitened(point);
    return inner(k, weights_) - optimism * std::sqrt(std::max(0.0, 1 - inner(k, k)));
  }

 private:
  static double inner(const std::vector<double>& shorter, const std::vector<double>& other) {
    return std::inner_product(shorter.begin(), shorter.end(), other.begin(), 0.0);
  }

  /// Rational quadratic. Each dimension is 1 long, and two choices are half of that apart.
  [[nodiscard]] double covariance(const Point& a, const Point& b) const {
    double squared_distance = 0;
    for (std::size_t d = 0; d < space_.size(); ++d) {
      const double apart = static_cast<double>(a[d] - b[d]) / space_[d].size;
      squared_distance += square(space_[d].ordered || apart == 0 ? apart : 0.5);
    }
    return 1 / square(1 + 16 * squared_distance / std::sqrt(static_cast<double>(space_.size())));
  }

  /// L^-1 k
  [[nodiscard]] std::vector<double> whitened(const Point& point) const {
    std::vector<double> solved;
    solved.reserve(points_.size() + 1);
    for (std::size_t i = 0; i < points_.size(); ++i)
      solved.push_back((covariance(point, points_[i]) - inner(solved, factor_[i])) / factor_[i][i]);
    return solved;
  }

  const Space& space_;
  std::vector<Point> points_;
  std::vector<std::vector<double>> factor_;  ///< L, row by row
  std::vector<double> weights_;              ///< L^-1 y
};

int any_index(const Dimension& dimension, Random& random) {
  return static_cast<int>(random.index(dimension.size));
}

Point anywhere(const Space& space, Random& random) {
  Point point;
  for (const Dimension& dimension : space) point.push_back(any_index(dimension, random));
  return point;
}

Point near(Point point, const Space& space, Random& random) {
  const double reach = 0.7 * random.uniform();
  for (std::size_t d = 0; d < space.size(); ++d) {
    const double up = random.uniform();
    const double down = random.uniform();
    if (space[d].ordered) {
      const auto step = static_cast<int>(std::round(reach * (up - down) * space[d].size));
      point[d] = std::clamp(point[d] + step, 0, space[d].size - 1);
    } else if (up < reach) {
      point[d] = any_index(space[d], random);
    }
  }
  return point;
}

}  // namespace

std::vector<Point> spread(const Space& space, int count, std::uint64_t seed) {
  Random random(seed);
  std::vector<Point> points(count);
  std::vector<int> stretches(count);
  std::iota(stretches.begin(), stretches.end(), 0);
  for (const Dimension& dimension : space) {
    random.shuffle(stretches);
    for (int i = 0; i < count; ++i)
      points[i].push_back((stretches[i] * dimension.size + any_index(dimension, random)) / count);
  }
  return points;
}

void propose(const Space& space, std::vector<Trial> trials, int count, std::uint64_t seed,
             const std::function<bool(const Point&)>& take) {
  constexpr std::size_t most_modelled = 100;  // the model's cost grows with their square
  constexpr std::size_t pool_size = 250;
  constexpr std::size_t leaders = 4;
  // In turn, so that some points refine the best and others look elsewhere. A search that only refines
  // settles on the first fair spot.
  constexpr std::array optimisms{0.4, 0.8, 1.6, 3.2};
  std::ranges::stable_sort(trials, {}, &Trial::loss);
  trials.resize(std::min(trials.size(), most_modelled));
  RankModel model(space, trials);
  Random random(seed);
  for (int i = 0; i < count; ++i) {
    std::multimap<double, Point> pool;
    for (std::size_t draw = 0; draw < pool_size; ++draw) {
      const std::size_t place = draw % (leaders + 1);
      const Point point = place < std::min(leaders, trials.size()) ? near(trials[place].point, space, random)
                                                                   : anywhere(space, random);
      pool.emplace(model.hope(point, optimisms[(trials.size() + i) % optimisms.size()]), point);
    }
    const auto taken = std::ranges::find_if(pool, [&](const auto& entry) { return take(entry.second); });
    if (taken != pool.end()) model.add_pending(taken->second);
  }
}

}  // namespace metahill::search
