#include "envs/table/encoding.hpp"

#include <algorithm>

#include "metahill/simd/lanes.hpp"

namespace metahill::table {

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
      standardises_(standardise),
      fills_(fills),
      numbers_(std::ranges::find_if(table.features, &Column::is_text) - table.features.begin()) {
  const std::size_t numbers = numbers_;
  // Sums are of the distance from the first training row, so that a large mean costs no digits.
  std::vector<double> origin(numbers), counts(numbers), sums(numbers), squares(numbers);
  std::ranges::transform(table.values.row(training.front()).first(numbers), origin.begin(),
                         [](float value) { return std::isnan(value) ? 0 : value; });
  if (!standardise && !fills) training = {};  // there is nothing to fit
  for (const std::uint32_t row : training) {
    const float* values = table.values.row(row).data();
    for (std::size_t j = 0; j < numbers; ++j) {
      const double shifted = values[j] - origin[j];
      const bool known = !std::isnan(shifted);
      const double x = known ? shifted : 0;
      counts[j] += known ? 1 : 0;
      sums[j] += x;
      squares[j] += x * x;
    }
  }
  for (std::size_t j = 0; j < numbers; ++j) {
    const double shift = counts[j] > 0 ? sums[j] / counts[j] : 0;
    const double variance = counts[j] > 0 ? squares[j] / counts[j] - shift * shift : 0;
    const auto mean = static_cast<float>(origin[j] + shift);
    centre_.push_back(standardise ? mean : 0);
    scale_.push_back(!standardise ? 1 : variance > 1e-60 ? static_cast<float>(1 / std::sqrt(variance)) : 0);
    filler_.push_back(standardise ? 0 : mean);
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

void Encoding::encode(std::span<const float> row, std::span<float> senses) const {
  senses.back() = 1;
  if (numbers_ < row.size()) encode_categories(row, &senses[numbers_]);
  const auto scaled = [centre = centre_.data(), scale = scale_.data()](auto x, auto of) {
    return (x - of(centre)) * of(scale);
  };
  if (fills_) {
    encode_numbers(row.data(), senses.data(), [scaled, filler = filler_.data()](auto x, auto of) {
      return select(x == x, scaled(x, of), of(filler));  // NOLINT(misc-redundant-expression): false for NaN
    });
  } else if (standardises_) {
    encode_numbers(row.data(), senses.data(), scaled);
  } else {
    encode_numbers(row.data(), senses.data(), [](auto x, auto /*of*/) { return x; });
  }
}

}  // namespace metahill::table
