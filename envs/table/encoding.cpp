#include "envs/table/encoding.hpp"

#include <algorithm>

#include "metahill/simd/lanes.hpp"

namespace metahill::table {
namespace {

struct Moments {
  double mean = 0, variance = 0;
};

/// Of each of the first `columns`, over its known values in those rows.
std::vector<Moments> moments_of(const Matrix& values, std::span<const std::uint32_t> rows,
                                std::size_t columns) {
  // Sums are of the distance from the first row, so that a large mean costs no digits.
  std::vector<double> start(columns), unknown(columns), sums(columns), squares(columns);
  const auto add = [&](std::size_t j, float value) {
    const double distance = value - start[j];
    const bool known = !std::isnan(distance);
    const double x = known ? distance : 0;
    unknown[j] += known ? 0 : 1;
    sums[j] += x;
    squares[j] += x * x;
  };
  if (values.is_sparse()) {
    for (const std::uint32_t row : rows) values.for_each_held(row, add);
  } else {
    std::ranges::transform(values.row(rows.front()).first(columns), start.begin(),
                           [](float value) { return std::isnan(value) ? 0 : value; });
    for (const std::uint32_t row : rows) {
      const float* held = values.row(row).data();
      for (std::size_t j = 0; j < columns; ++j) add(j, held[j]);
    }
  }
  std::vector<Moments> moments(columns);
  for (std::size_t j = 0; j < columns; ++j) {
    const double count = std::max(1.0, static_cast<double>(rows.size()) - unknown[j]);
    const double shift = sums[j] / count;
    moments[j] = {start[j] + shift, squares[j] / count - shift * shift};
  }
  return moments;
}

}  // namespace

Texts Encoding::sense_names(const Table& table) {
  Texts names;
  for (const Column& column : table.features) {
    if (!column.is_text()) names.push_back(column.name);
    for (const std::string& category : column.categories) names.push_back(column.name + "=" + category);
  }
  names.emplace_back("constant");
  return names;
}

Encoding::Encoding(const Table& table, std::span<const std::uint32_t> training, bool standardise, bool fills)
    : table_(table),
      scales_(standardise),
      fills_(fills),
      numbers_(std::ranges::find_if(table.features, &Column::is_text) - table.features.begin()) {
  const std::vector<Moments> moments =
      standardise || fills ? moments_of(table.values, training, numbers_) : std::vector<Moments>(numbers_);
  for (std::size_t j = 0; j < numbers_; ++j) {
    const auto [mean, variance] = moments[j];
    const double origin = table.features[j].type.origin;
    scales_ = scales_ || origin != 0;
    centre_.push_back(static_cast<float>(standardise ? mean : 0 - origin));
    scale_.push_back(!standardise ? 1 : variance > 1e-60 ? static_cast<float>(1 / std::sqrt(variance)) : 0);
    filler_.push_back(standardise ? 0 : static_cast<float>(mean + origin));
    zeros_.push_back((0 - centre_[j]) * scale_[j]);
  }
}

/// `convert` takes a value, and a function that picks that column's entry from an array.
template <class Convert>
[[gnu::noinline]] void Encoding::encode_numbers(const float* row, float* senses, Convert convert) const {
  constexpr std::size_t width = lane_count<Pack>;
  const std::size_t numbers = numbers_;
  if (numbers < width) {
    for (std::size_t j = 0; j < numbers; ++j)
      senses[j] = convert(row[j], [j](const float* all) { return all[j]; });
    return;
  }
  const auto pack_at = [&](std::size_t j) __attribute__((always_inline)) {
    convert(Pack::load(row + j), [j](const float* all) { return Pack::load(all + j); }).store(senses + j);
  };
  // The overlapping pack goes first, so that each of a learner's loads finds one whole store.
  pack_at(numbers - width);
  std::size_t j = 0;
  for (; j + 4 * width <= numbers; j += 4 * width) {
    for (std::size_t k = 0; k < 4; ++k) pack_at(j + k * width);
  }
  for (; j + width <= numbers; j += width) pack_at(j);
}

[[gnu::noinline]] void Encoding::encode_categories(std::span<const float> row, float* senses) const {
  for (std::size_t j = numbers_; j < row.size(); ++j) {
    for (std::size_t category = 0; category < table_.features[j].categories.size(); ++category)
      *senses++ = indicator(row[j] == static_cast<float>(category));
  }
}

void Encoding::encode(const Matrix& values, std::size_t row, std::span<float> senses) const {
  senses.back() = 1;
  if (!values.is_sparse()) return encode_dense(values.row(row), senses);
  std::ranges::copy(zeros_, senses.begin());
  values.for_each_held(row, [&](std::size_t j, float x) {
    senses[j] = std::isnan(x) ? filler_[j] : (x - centre_[j]) * scale_[j];
  });
}

void Encoding::encode_dense(std::span<const float> row, std::span<float> senses) const {
  if (numbers_ < row.size()) encode_categories(row, &senses[numbers_]);
  const auto scaled = [centre = centre_.data(), scale = scale_.data()](auto x, auto of) {
    return (x - of(centre)) * of(scale);
  };
  if (fills_) {
    encode_numbers(row.data(), senses.data(), [scaled, filler = filler_.data()](auto x, auto of) {
      return select(x == x, scaled(x, of), of(filler));  // NOLINT(misc-redundant-expression): false for NaN
    });
  } else if (scales_) {
    encode_numbers(row.data(), senses.data(), scaled);
  } else {
    encode_numbers(row.data(), senses.data(), [](auto x, auto /*of*/) { return x; });
  }
}

}  // namespace metahill::table
