#include "metahill/envs/table/encoding.hpp"

#include <algorithm>

#include "metahill/api/lanes.hpp"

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
    : table_(table) {
  const std::size_t numbers = std::ranges::find_if(table.features, &Column::is_text) - table.features.begin();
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

void Encoding::encode(std::span<const float> row, std::span<float> senses) const {
  constexpr std::size_t width = lane_count<Pack>;
  const std::size_t numbers = centre_.size();
  const auto scaled = [](auto x, auto middle, auto factor, auto fill) {
    return select(x == x, (x - middle) * factor, fill);  // NOLINT(misc-redundant-expression): false for NaN
  };
  if (numbers < width) {
    for (std::size_t j = 0; j < numbers; ++j) senses[j] = scaled(row[j], centre_[j], scale_[j], filler_[j]);
  } else {
    const auto scale_pack = [&, centre = centre_.data(), scale = scale_.data(),
                             filler = filler_.data() ](std::size_t j) __attribute__((always_inline)) {
      scaled(Pack::load(&row[j]), Pack::load(centre + j), Pack::load(scale + j), Pack::load(filler + j))
          .store(&senses[j]);
    };
    // The overlapping pack goes first, so that each of a learner's loads finds one whole store.
    if (numbers % width != 0) scale_pack(numbers - width);
    for (std::size_t j = 0; j + width <= numbers; j += width) scale_pack(j);
  }
  std::size_t at = numbers;
  for (std::size_t j = numbers; j < row.size(); ++j) {
    for (std::size_t category = 0; category < table_.features[j].categories.size(); ++category)
      senses[at++] = indicator(row[j] == static_cast<float>(category));
  }
  senses[at] = 1;
}

}  // namespace metahill::table
