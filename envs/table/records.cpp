#include "envs/table/records.hpp"

#include <algorithm>

#include "envs/table/table.hpp"
#include "envs/table/text.hpp"

namespace metahill::table {
namespace {

bool holds(std::string_view line, char wanted) { return line.find(wanted) != std::string_view::npos; }

}  // namespace

Records::Records(Lines& lines, char separator) : lines_(lines), separator_(separator) { reset_parser(); }

Records::~Records() { csv_free(&parser_); }

bool Records::next() {
  while (std::optional<std::string_view> line = lines_.next()) {
    first_line_ = lines_.number();
    fault_ = {};
    if (separator_ == ' ') {
      respaced_ = *line;
      std::ranges::replace(respaced_, '\t', ' ');
      line = respaced_;
    }
    if (holds(*line, '"')) {
      cut_quoted(*line);
    } else {
      cut_plain(*line);
    }
    if (!std::ranges::all_of(cells_, &std::string_view::empty)) return true;
  }
  return false;
}

// A line without quotes needs no state machine, and is cut several times as fast without one.
void Records::cut_plain(std::string_view line) {
  if (ends_.size() <= line.size()) ends_.resize(line.size() + 1);
  std::uint32_t* const ends = ends_.data();
  const char separator = separator_;
  std::size_t count = 0;
#pragma GCC unroll 8
  for (std::size_t at = 0; at < line.size(); ++at) {
    ends[count] = at;
    count += static_cast<std::size_t>(line[at] == separator);
  }
  ends[count++] = line.size();

  cells_.resize(count);
  for (std::size_t cell = 0, begin = 0; cell < count; begin = ends[cell++] + 1) {
    cells_[cell] = {line.data() + begin, ends[cell] - begin};
  }
  if (separator == ' ') {
    std::erase(cells_, "");
  } else if (holds(line, ' ') || (separator != '\t' && holds(line, '\t'))) {
    std::ranges::transform(cells_, cells_.begin(), trimmed);
  }
}

void Records::cut_quoted(std::string_view line) {
  const auto end_cell = [](void* text, std::size_t size, void* context) {
    auto& self = *static_cast<Records*>(context);
    if (text == nullptr && self.separator_ == ' ') return;
    self.unquoted_ += std::string_view(static_cast<const char*>(text), size);
    self.ends_.push_back(self.unquoted_.size());
  };
  const auto end_record = [](int, void* context) { static_cast<Records*>(context)->record_ended_ = true; };
  const auto parse = [&](std::string_view text) {
    return csv_parse(&parser_, text.data(), text.size(), end_cell, end_record, this) == text.size();
  };

  unquoted_.clear();
  ends_.clear();
  record_ended_ = false;
  for (std::size_t bytes = line.size(); !record_ended_; bytes += line.size() + 1) {
    if (!parse(line) || !parse("\n")) {
      fault_ = "a quote is out of place; a cell that holds one must be in quotes, with its own quote doubled";
    } else if (!record_ended_) {
      const std::optional<std::string_view> more = lines_.next();
      if (!more || bytes > limits::line_bytes) fault_ = "a quote is opened and never closed";
      line = more.value_or("");
    }
    if (!fault_.empty()) {
      reset_parser();
      cells_.assign(1, "\"");
      return;
    }
  }
  cells_.clear();
  std::size_t begin = 0;
  for (const std::size_t end : ends_) {
    cells_.push_back(trimmed(std::string_view(unquoted_).substr(begin, end - begin)));
    begin = end;
  }
}

void Records::reset_parser() {
  csv_free(&parser_);
  csv_init(&parser_, CSV_STRICT | CSV_EMPTY_IS_NULL);
  csv_set_delim(&parser_, separator_);
  csv_set_blk_size(&parser_, std::size_t{64} << 10);
}

}  // namespace metahill::table
