#include <fmt/format.h>

#include "envs/table/source.hpp"
#include "metahill/support/errors.hpp"
#include "metahill/support/text.hpp"

namespace metahill::table {

Numbers read_numbers(const std::filesystem::path& file, const ReadOptions& options) {
  constexpr std::size_t most_values = 10'000'000;
  LineReader lines(file, options.encoding);
  const std::unique_ptr<Source> source = open_delimited(lines, options);
  Numbers numbers;
  for (const Column& column : source->columns) numbers.names.push_back(column.name);
  source->settle_decimal_mark(source->columns);
  source->restart();
  for (Cells cells = source->next(); !cells.empty(); cells = source->next()) {
    for (const std::string_view cell : cells) {
      require_unicode(lines, cell);
      const double value = source->notation.read(normalised(cell)).value_or(Amount{NAN}).value;
      if (!(std::abs(value) <= limits::magnitude))
        lines.refuse(fmt::format("{} is not a number; fix it, or remove its column", excerpt(cell)));
      numbers.values.push_back(static_cast<float>(value));
    }
    if (numbers.values.size() > most_values)
      lines.refuse(fmt::format("it passes the limit of {} values here", most_values));
  }
  return numbers;
}

}  // namespace metahill::table
