#include <fmt/format.h>

#include "envs/table/roles.hpp"
#include "envs/table/text.hpp"
#include "metahill/support/errors.hpp"

namespace metahill::table {

Numbers read_numbers(const std::filesystem::path& file, const ReadOptions& options) {
  constexpr std::size_t most_values = 10'000'000;
  LineReader lines(file, options.encoding);
  const std::unique_ptr<Source> source = open_delimited(lines, options);
  const Notation notation = notation_of_numbers(*source, lines, options);
  Numbers numbers;
  for (const Declaration& column : source->columns) numbers.names.push_back(column.name);
  source->restart();
  for (Cells cells = source->next(); !cells.empty(); cells = source->next()) {
    for (const std::string_view cell : cells) {
      std::optional<float> value = notation.read(cell);
      if (!value) {
        require_unicode(lines, cell);
        value = notation.read(normalised(cell));
      }
      if (!value || !(std::abs(*value) <= limits::magnitude))
        lines.refuse(fmt::format("{} is not a number; mend it, or remove its column", excerpt(cell)));
      numbers.values.push_back(*value);
    }
    if (numbers.values.size() > most_values)
      lines.refuse(fmt::format("it passes the limit of {} values here", most_values));
  }
  if (numbers.values.empty()) lines.refuse("it holds no row", 0);
  return numbers;
}

}  // namespace metahill::table
