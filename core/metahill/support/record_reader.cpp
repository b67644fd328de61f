#include "metahill/support/record_reader.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include "metahill/support/text.hpp"

namespace metahill {
namespace {

bool holds(std::string_view line, char wanted) { return line.find(wanted) != std::string_view::npos; }

/// A bit for each of 64 bytes, set where it is `wanted`. The first loop becomes a few vector comparisons.
std::uint64_t places_of(char wanted, const char* bytes) {
  static_assert(std::endian::native == std::endian::little);
  std::array<std::uint8_t, 64> equal{};
  for (std::size_t at = 0; at < equal.size(); ++at) equal[at] = static_cast<int>(bytes[at] == wanted);
  std::uint64_t places = 0;
  // The product gathers the lowest bits of a word's bytes in its top byte.
  for (const std::uint64_t word : std::bit_cast<std::array<std::uint64_t, 8>>(equal))
    places = places >> 8 | (word * 0x0102040810204080 & 0xFF00000000000000);
  return places;
}

}  // namespace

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

// Most lines have no quotes, and can be cut 64 bytes at a time.
void RecordReader::cut_plain(std::string_view line) {
  const char separator = separator_;
  cells_.clear();
  const char* begin = line.data();
  const auto cut_at = [&](const char* end) {
    cells_.emplace_back(begin, end);
    begin = end + 1;
  };
  std::size_t at = 0;
  for (; at + 64 <= line.size(); at += 64) {
    for (std::uint64_t places = places_of(separator, &line[at]); places != 0; places &= places - 1)
      cut_at(&line[at + std::countr_zero(places)]);
  }
  for (; at < line.size(); ++at) {
    if (line[at] == separator) cut_at(&line[at]);
  }
  cut_at(line.data() + line.size());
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
