#include "metahill/support/record_reader.hpp"

#include <algorithm>

namespace metahill {
namespace {

bool holds(std::string_view line, char wanted) { return line.find(wanted) != std::string_view::npos; }

}  // namespace

std::string_view trimmed(std::string_view text) {
  const auto is_space = [](char letter) { return letter == ' ' || letter == '\t'; };
  while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
  return text;
}

bool RecordReader::next() {
  const bool found = try_next();
  if (!fault_.empty()) lines_.refuse(fault_, first_line_);
  return found;
}

bool RecordReader::try_next() {
  fault_ = {};
  while (std::optional<std::string_view> line = lines_.next()) {
    first_line_ = lines_.number();
    if (separator_ == ' ') {
      respaced_ = trimmed(*line);
      std::ranges::replace(respaced_, '\t', ' ');
      line = respaced_;
    }
    if (holds(*line, '"')) {
      cut_quoted(*line);
    } else {
      cut_plain(*line);
    }
    if (!fault_.empty() || !std::ranges::all_of(cells_, &std::string_view::empty)) return true;
  }
  return false;
}

// Most lines have no quotes, and can be cut without a branch on each byte.
void RecordReader::cut_plain(std::string_view line) {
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

void RecordReader::cut_quoted(std::string_view rest) {
  const std::string_view padding = separator_ == '\t' ? " " : " \t";
  cells_.clear();
  unquoted_.clear();
  ends_.clear();
  for (bool more = true; more;) {
    rest.remove_prefix(std::min(rest.size(), rest.find_first_not_of(padding)));
    const bool quoted = rest.starts_with('"');
    if (quoted && !take_quoted(rest)) {
      fault_ = "a quote is opened and never closed";
      return;
    }
    const std::string_view bare = rest.substr(0, rest.find(separator_));
    if (quoted && !trimmed(bare).empty()) {
      fault_ = "text follows a closing quote; within quotes, write a quote twice";
      return;
    }
    unquoted_ += bare;
    ends_.push_back(unquoted_.size());
    more = bare.size() < rest.size();
    rest.remove_prefix(bare.size() + (more ? 1 : 0));
  }
  std::size_t begin = 0;
  for (const std::size_t end : ends_) {
    cells_.push_back(trimmed(std::string_view(unquoted_).substr(begin, end - begin)));
    begin = end;
  }
}

/// Moves the text in quotes at the start of `rest` to `unquoted_`, reading on into later lines if it must.
/// Returns whether the quote was closed.
bool RecordReader::take_quoted(std::string_view& rest) {
  rest.remove_prefix(1);
  while (unquoted_.size() <= LineReader::longest_line) {
    const std::size_t quote = rest.find('"');
    unquoted_ += rest.substr(0, quote);
    if (quote == std::string_view::npos) {
      const std::optional<std::string_view> line = lines_.next();
      if (!line) return false;
      unquoted_ += '\n';
      rest = *line;
      continue;
    }
    rest.remove_prefix(quote + 1);
    if (!rest.starts_with('"')) return true;
    unquoted_ += '"';
    rest.remove_prefix(1);
  }
  return false;
}

}  // namespace metahill
