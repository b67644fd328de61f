#include "metahill/stats/bootstrap.hpp"

#include <algorithm>
#include <array>

#include "metahill/api/random.hpp"

namespace metahill {
namespace {

constexpr std::size_t resample_width = lane_count<Pack>;
// A tile's sums fill the registers.
constexpr std::size_t tile_packs = resample_width >= 16 ? 4 : 2;
constexpr std::size_t tile_columns = 3;
constexpr std::size_t tile_resamples = tile_packs * resample_width;
constexpr std::size_t columns_at_once = 8 * tile_columns;

/// How often each resample draws each row: tile by tile, then row by row, a resample in each lane.
const std::vector<Pack>& draw_counts(std::size_t rows, std::size_t resamples) {
  thread_local std::pair<std::size_t, std::size_t> drawn_for;
  thread_local std::vector<Pack> counts;
  if (drawn_for == std::pair{rows, resamples}) return counts;
  drawn_for = {rows, resamples};
  counts.assign((resamples + tile_resamples - 1) / tile_resamples * rows * tile_packs, 0.F);
  Random random(rows);
  for (std::size_t resample = 0; resample < resamples; ++resample) {
    float* own = floats(&counts[resample / tile_resamples * rows * tile_packs]) + resample % tile_resamples;
    for (std::size_t draw = 0; draw < rows; ++draw) own[random.index(rows) * tile_resamples] += 1;
  }
  return counts;
}

/// `x` holds, row by row, each of the tile's columns and its square.
void studentise_tile(const Pack* counts, const float* x, std::size_t rows, float* t, std::size_t stride) {
  std::array<std::array<Pack, tile_packs>, 2 * tile_columns> sums{};
  for (std::size_t row = 0; row < rows; ++row, counts += tile_packs, x += sums.size()) {
#pragma GCC unroll 8
    for (std::size_t k = 0; k < sums.size(); ++k) {
#pragma GCC unroll 4
      for (std::size_t p = 0; p < tile_packs; ++p) sums[k][p] = fma(counts[p], Pack(x[k]), sums[k][p]);
    }
  }
  // A resample of equal values has no spread; its deviation counts as a tenth of the sample's.
  constexpr float least_variance = 0.01F;
  const auto n = static_cast<float>(rows);
#pragma GCC unroll 4
  for (std::size_t column = 0; column < tile_columns; ++column) {
#pragma GCC unroll 4
    for (std::size_t p = 0; p < tile_packs; ++p) {
      const Pack sum = sums[2 * column][p];
      const Pack variance = fma(sum, sum * (-1 / n), sums[2 * column + 1][p]) * (1 / (n - 1));
      (sum / sqrt(n * max(variance, least_variance))).store(t + column * stride + p * resample_width);
    }
  }
}

/// The value of that rank among sign * values, from the greatest. Only those above `guess` are sorted, if
/// there are enough of them.
float ranked(std::span<const float> values, float sign, std::size_t rank, std::vector<float>& kept) {
  for (const float guess : {1.75F, 1.3F, -std::numeric_limits<float>::infinity()}) {
    kept.clear();
    for (std::size_t at = 0; at < values.size(); at += resample_width) {
      for_each_lane(sign * Pack::load(&values[at]) > guess, [&](int lane) {
        if (at + lane < values.size()) kept.push_back(sign * values[at + lane]);
      });
    }
    if (kept.size() > rank) break;
  }
  if (kept.size() <= rank) return std::numeric_limits<float>::quiet_NaN();
  std::ranges::nth_element(kept, kept.begin() + static_cast<std::ptrdiff_t>(rank), std::greater());
  return sign * kept[rank];
}

}  // namespace

std::vector<Tails> bootstrap_t(std::span<const float> standardised, std::size_t rows, std::size_t resamples) {
  const std::size_t columns = standardised.size() / rows;
  const std::vector<Pack>& counts = draw_counts(rows, resamples);
  const std::size_t stride = counts.size() / rows * resample_width;
  const std::size_t held =
      std::min(columns_at_once, (columns + tile_columns - 1) / tile_columns * tile_columns);
  std::vector<float> x(2 * rows * held);
  std::vector<float> t(stride * held);
  std::vector<float> kept;
  std::vector<Tails> tails;
  for (std::size_t first = 0; first < columns; first += held) {
    const std::size_t count = std::min(held, columns - first);
    for (std::size_t column = 0; column < count; ++column) {
      for (std::size_t row = 0; row < rows; ++row) {
        float* pair = &x[2 * ((column / tile_columns * rows + row) * tile_columns + column % tile_columns)];
        pair[0] = standardised[row * columns + first + column];
        pair[1] = square(pair[0]);
      }
    }
    for (std::size_t resample = 0; resample < stride; resample += tile_resamples) {
      for (std::size_t column = 0; column < count; column += tile_columns) {
        studentise_tile(&counts[resample / resample_width * rows], &x[2 * column * rows], rows,
                        &t[column * stride + resample], stride);
      }
    }
    for (std::size_t column = 0; column < count; ++column) {
      const std::span<const float> own(&t[column * stride], resamples);
      tails.push_back({ranked(own, -1, resamples / 40, kept), ranked(own, 1, resamples / 40, kept)});
    }
  }
  return tails;
}

}  // namespace metahill
