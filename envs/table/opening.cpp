#include "envs/table/opening.hpp"

#include <map>

#include <fmt/format.h>

#include "metahill/support/row_reader.hpp"
#include "metahill/support/text.hpp"

namespace metahill::table {
namespace {

Opening read_opening(LineReader& lines, std::size_t skipped, char separator) {
  constexpr std::size_t most_records = 200;
  constexpr std::size_t most_cells = 200'000;
  Opening opening{separator};
  lines.restart(skipped);
  RecordReader records(lines, separator);
  std::map<std::size_t, std::size_t> sizes;
  std::size_t cells = 0;
  std::size_t remarks = 0;
  while (opening.records.size() < most_records && (cells < most_cells || opening.records.size() < 5) &&
         records.try_next()) {
    if (records.cells().size() > limits::columns) {
      if (separator == ' ') break;
      lines.refuse(fmt::format("the table has more than the limit of {} columns", limits::columns));
    }
    for (const std::string_view cell : records.cells()) require_unicode(lines, cell);
    opening.records.push_back({records.first_line(), {records.cells().begin(), records.cells().end()}});
    if (records.cells().empty()) opening.records.back().cells = {"\""};  // its quotes are wrong
    cells += records.cells().size();
    if (is_remark(opening.records.back().cells.front())) {
      ++remarks;
    } else if (records.cells().size() > 1) {
      ++sizes[records.cells().size()];
    }
  }
  std::size_t usual_count = 0;
  for (const auto& [size, count] : sizes) {
    if (count >= usual_count) std::tie(opening.usual_size, usual_count) = std::pair(size, count);
  }
  if (usual_count == 0) return opening;
  std::size_t numbers = 0;
  for (const Record& record : opening.records) {
    if (record.cells.size() != opening.usual_size) continue;
    numbers += std::ranges::count_if(record.cells, is_amount);
  }
  opening.regularity = static_cast<double>(usual_count) / (opening.records.size() - remarks);
  opening.legibility = static_cast<double>(numbers) / (usual_count * opening.usual_size);
  return opening;
}

/// Whether the separator already parts numbers throughout, so that spaces beside it, as in "1, 2", are only
/// padding.
bool padded(const Opening& opening) { return opening.regularity > 0.5 && opening.legibility >= 0.4; }

}  // namespace

// In "5,1;3,5" both marks give regular rows, but only the semicolon leaves numbers.
Opening best_opening(LineReader& lines, const ReadOptions& options) {
  std::size_t skipped = options.skip;
  std::string candidates = "\t;|,";
  lines.restart(skipped);
  std::string first(lines.next().value_or(""));
  std::erase(first, '"');
  if (first.starts_with("sep=") && first.size() == 5) {  // Excel's way to name the separator
    candidates = first.back();
    ++skipped;
  }
  if (options.separator) candidates = *options.separator;

  const auto merit = [](const Opening& opening) { return opening.regularity * (1 + opening.legibility); };
  Opening best = read_opening(lines, skipped, candidates.front());
  const auto consider = [&](char separator) {
    Opening other = read_opening(lines, skipped, separator);
    if (merit(other) > merit(best)) best = std::move(other);
  };
  std::ranges::for_each(candidates.substr(1), consider);
  if (candidates.size() > 1 && best.regularity < 1 && !padded(best)) consider(' ');

  if (best.records.empty()) lines.refuse("the file is empty", 0);
  if (best.usual_size == 0) {
    lines.refuse("found one column only, and a table needs a label and a feature; set 'separator'", 0);
  }
  return best;
}

}  // namespace metahill::table
