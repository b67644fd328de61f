#pragma once

#include <span>
#include <vector>

namespace metahill {

/// Two-sided: how often the sum is as far from 0 when each difference takes a random sign. It is exact up to
/// 20 differences that are not 0. Beyond, it is the lesser of Chernoff's bound and an estimate from 8,192
/// draws.
[[nodiscard]] double sign_flip_p(std::span<const double> differences);

/// Holm's adjustment. `family` counts the tests, if there are more than were computed; the others are taken
/// to have p = 1, which errs on the safe side.
[[nodiscard]] std::vector<double> holm(std::span<const double> p_values, std::size_t family = 0);

/// The chance that a value from `a` exceeds one from `b`; a tie counts half.
[[nodiscard]] double probability_above(std::span<const double> a, std::vector<double> b);

}  // namespace metahill
