#include "learners/common/matrix.hpp"

namespace metahill {
namespace {

constexpr std::size_t pack_width = lane_count<Pack>;

/// out(row, :) = offset + the sum over k of  a(row, k) b(k, :)
struct Multiplication {
  const float* a;
  std::size_t a_row_step, a_depth_step;
  const Pack* b;
  Pack* out;
  std::size_t rows, depth, stride;
  const Finish& finish;
};

/// Finishes the sums of a tile, and stores them from `out` on.
template <std::size_t Packs, std::size_t Count>
[[gnu::always_inline]] inline void store_tile(const Multiplication& m, const std::array<Pack, Count>& sums,
                                              Pack* out) {
  const auto store = [&](auto finish) __attribute__((always_inline)) {
#pragma GCC unroll 24
    for (std::size_t i = 0; i < Count; ++i) {
      Pack& place = out[i / Packs * m.stride + i % Packs];
      place = finish(sums[i], place);
    }
  };
  switch (m.finish.back_through) {
    case Activation::relu:
      return store([](Pack sum, Pack h) { return select(h > 0.F, sum, 0.F); });
    case Activation::tanh:
      return store([](Pack sum, Pack h) { return sum * fma(-h, h, 1.F); });
    case Activation::logistic:
      return store([](Pack sum, Pack h) { return sum * fma(-h, h, h); });
    case Activation::none:
      break;
  }
  const Pack least = m.finish.rectified ? 0 : -std::numeric_limits<float>::infinity();
  store([least](Pack sum, Pack /*old*/) { return max(least, sum); });
}

/// A tile of the product, whose sums stay in registers.
template <std::size_t Rows, std::size_t Packs>
[[gnu::always_inline]] inline void multiply_tile(const Multiplication& m, std::size_t row, std::size_t pack) {
  std::array<Pack, Rows * Packs> sums;
#pragma GCC unroll 24
  for (std::size_t i = 0; i < sums.size(); ++i)
    sums[i] = m.finish.offset != nullptr ? m.finish.offset[pack + i % Packs] : 0.F;
  const float* a = m.a + row * m.a_row_step;
  const Pack* b = m.b + pack;
  for (std::size_t k = 0; k < m.depth; ++k, a += m.a_depth_step, b += m.stride) {
#pragma GCC unroll 24
    for (std::size_t i = 0; i < sums.size(); ++i)
      sums[i] = fma(a[i / Packs * m.a_row_step], b[i % Packs], sums[i]);
  }
  store_tile<Packs>(m, sums, m.out + row * m.stride + pack);
}

/// Covers the rows from `row` on with tiles, and what they leave with lower ones.
template <std::size_t Rows, std::size_t Packs>
void multiply_strip(const Multiplication& shared, std::size_t row, std::size_t pack) {
  const Multiplication m = shared;  // a copy that stores to the product cannot change
  for (; row + Rows <= m.rows; row += Rows) multiply_tile<Rows, Packs>(m, row, pack);
  if constexpr (Rows > 1) {
    if (row < m.rows) multiply_strip<std::bit_floor(Rows - 1), Packs>(shared, row, pack);
  }
}

/// Covers the columns from `pack` on with strips, and what they leave with narrower ones. A tile of 6 rows by
/// 4 packs suits a CPU with 32 registers, and 6 by 2 one with 16.
template <std::size_t Packs = (pack_width == 16 ? 4 : 2)>
void multiply_strips(const Multiplication& m, std::size_t pack = 0) {
  for (; pack + Packs <= m.stride; pack += Packs) multiply_strip<Packs == 1 ? 8 : 6, Packs>(m, 0, pack);
  if constexpr (Packs > 1) multiply_strips<Packs / 2>(m, pack);
}

/// A lone row would wait for each term in turn, so its sums are made in parts: term k goes to part k % 4.
template <std::size_t Packs = (pack_width == 16 ? 4 : 2)>
void multiply_lone_row(const Multiplication& m, std::size_t pack = 0) {
  constexpr std::size_t parts = 4;
  for (; pack + Packs <= m.stride; pack += Packs) {
    std::array<std::array<Pack, Packs>, parts> sums;
    const auto add_term = [&](std::size_t k, std::size_t part) __attribute__((always_inline)) {
#pragma GCC unroll 4
      for (std::size_t i = 0; i < Packs; ++i)
        sums[part][i] = fma(m.a[k * m.a_depth_step], m.b[k * m.stride + pack + i], sums[part][i]);
    };
#pragma GCC unroll 16
    for (std::size_t i = 0; i < parts * Packs; ++i)
      sums[i / Packs][i % Packs] = i < Packs && m.finish.offset != nullptr ? m.finish.offset[pack + i] : 0.F;
    std::size_t k = 0;
    for (; k + parts <= m.depth; k += parts) {
#pragma GCC unroll 4
      for (std::size_t part = 0; part < parts; ++part) add_term(k + part, part);
    }
#pragma GCC unroll 4
    for (std::size_t part = 0; part < parts - 1; ++part) {
      if (k + part < m.depth) add_term(k + part, part);
    }
#pragma GCC unroll 4
    for (std::size_t i = 0; i < Packs; ++i)
      sums[0][i] = (sums[0][i] + sums[1][i]) + (sums[2][i] + sums[3][i]);
    store_tile<Packs>(m, sums[0], m.out + pack);
  }
  if constexpr (Packs > 1) multiply_lone_row<Packs / 2>(m, pack);
}

using Square = std::array<Pack, pack_width>;

/// Swaps the upper right and the lower left quarter of each block of 2 Half x 2 Half values. Done for every
/// size of block, that transposes the square.
template <std::size_t Half, std::size_t... Lane>
[[gnu::always_inline]] inline void swap_quarters(Square& rows, std::index_sequence<Lane...> lanes) {
#pragma GCC unroll 16
  for (std::size_t i = 0; i < pack_width; ++i) {
    if ((i & Half) != 0) continue;
    const PackBits upper = bits_of(rows[i]);
    const PackBits lower = bits_of(rows[i + Half]);
    rows[i] = from_bits(
        __builtin_shufflevector(upper, lower, ((Lane & Half) == 0 ? Lane : Lane - Half + pack_width)...));
    rows[i + Half] = from_bits(
        __builtin_shufflevector(upper, lower, ((Lane & Half) == 0 ? Lane + Half : Lane + pack_width)...));
  }
  if constexpr (Half > 1) swap_quarters<Half / 2>(rows, lanes);
}

}  // namespace

void multiply(const Matrix& a, const Matrix& b, Matrix& product, const Finish& finish) {
  const Multiplication m{floats(a.packs().data()),
                         a.stride() * pack_width,
                         1,
                         b.packs().data(),
                         product.packs().data(),
                         a.rows(),
                         b.rows(),
                         b.stride(),
                         finish};
  a.rows() == 1 ? multiply_lone_row(m) : multiply_strips(m);
}

void multiply_transposed(const Matrix& a, const Matrix& b, Matrix& product, const Finish& finish) {
  multiply_strips({floats(a.packs().data()), 1, a.stride() * pack_width, b.packs().data(),
                   product.packs().data(), a.columns(), b.rows(), b.stride(), finish});
}

void transpose(const Matrix& from, Matrix& to) {
  const std::size_t rows = from.rows();
  const std::size_t columns = from.columns();
  const std::size_t from_stride = from.stride();
  const std::size_t to_stride = to.stride();
  for (std::size_t row = 0; row < rows; row += pack_width) {
    for (std::size_t column = 0; column < columns; column += pack_width) {
      const Pack* in = &from.packs()[row * from_stride + column / pack_width];
      Pack* out = &to.packs()[column * to_stride + row / pack_width];
      Square square;
#pragma GCC unroll 16
      for (std::size_t i = 0; i < pack_width; ++i) square[i] = row + i < rows ? in[i * from_stride] : 0.F;
      swap_quarters<pack_width / 2>(square, detail::EachLane());
#pragma GCC unroll 16
      for (std::size_t i = 0; i < pack_width; ++i) {
        if (column + i < columns) out[i * to_stride] = square[i];
      }
    }
  }
}

void sum_rows(const Matrix& values, Matrix& sums) {
  const float one = 1;  // as a product with a row of ones
  const Finish plain;
  const Multiplication m{
      &one, 0, 0, values.packs().data(), sums.packs().data(), 1, values.rows(), values.stride(), plain};
  values.rows() > 32 ? multiply_lone_row(m) : multiply_strips(m);  // parts pay only in a long sum
}

void SumOfSquares::add(const Matrix& values) {
  constexpr std::size_t together = 4;  // each pack's sum must wait for its last term
  const std::size_t stride = values.stride();
  for (std::size_t first = 0; first < stride; first += together) {
    std::array<Pack, together> columns{};
    for (std::size_t row = 0; row < values.rows(); ++row) {
#pragma GCC unroll 4
      for (std::size_t i = 0; i < together; ++i) {
        const Pack value = values.packs()[row * stride + std::min(first + i, stride - 1)];
        columns[i] = fma(value, value, columns[i]);
      }
    }
#pragma GCC unroll 4
    for (std::size_t i = 0; i < together; ++i) {
      const std::size_t pack = first + i;
      if (pack < stride)
        parts_[pack % parts_.size()] +=
            select(first_lanes(values.columns() - pack * pack_width), columns[i], 0.F);
    }
  }
}

}  // namespace metahill
