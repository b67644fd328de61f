// Weka's attribute-relation format, dense or sparse.
#include <algorithm>
#include <charconv>

#include <boost/locale/encoding_utf.hpp>
#include <fmt/format.h>

#include "envs/table/dates.hpp"
#include "envs/table/source.hpp"
#include "metahill/support/errors.hpp"
#include "metahill/support/numbers.hpp"
#include "metahill/support/text.hpp"

namespace metahill::table {
namespace {

/// Takes values off a line. They are parted by commas or spaces, and may be in quotes of either kind.
class ArffLine {
 public:
  ArffLine(std::string_view text, const LineReader& lines) : rest_(trimmed(text)), lines_(lines) {}

  [[nodiscard]] bool ended() const { return rest_.empty() || rest_.starts_with('%'); }

  bool take(char mark) {
    if (!rest_.starts_with(mark)) return false;
    rest_ = trimmed(rest_.substr(1));
    return true;
  }

  /// An unquoted ? is a missing value, and comes back empty.
  std::string value() {
    if (ended()) lines_.refuse("the line ends too soon");
    const bool quoted = rest_.front() == '\'' || rest_.front() == '"';
    std::string text = quoted ? take_quoted() : take_bare();
    rest_ = trimmed(rest_);
    take(',');
    return !quoted && text == "?" ? "" : text;
  }

  /// A row may end in a weight such as {0.5}.
  [[nodiscard]] bool at_weight() const { return rest_.starts_with('{'); }

 private:
  std::string take_bare() {
    const std::string_view text = rest_.substr(0, rest_.find_first_of(", \t{}%"));
    if (text.empty() && rest_.front() != ',') lines_.refuse("a brace is out of place");
    rest_.remove_prefix(text.size());
    return std::string(text);
  }

  std::string take_quoted() {
    const char quote = rest_.front();
    std::string text;
    rest_.remove_prefix(1);
    while (!rest_.starts_with(quote)) {
      if (rest_.size() < 2) lines_.refuse("a quote is opened and never closed");
      const char letter = rest_.front();
      rest_.remove_prefix(1);
      text += letter == '\\' ? take_escaped() : std::string(1, letter);
    }
    rest_.remove_prefix(1);
    return text;
  }

  /// As Weka reads it, with Java's StreamTokenizer: octal up to \377 is a character, and \u is only a u.
  std::string take_escaped() {
    constexpr std::string_view escapes = "abfnrtv", escaped = "\a\b\f\n\r\t\v";
    const std::string_view octal = rest_.substr(0, rest_.front() <= '3' ? 3 : 2);
    unsigned code = 0;
    const auto length =
        std::from_chars(octal.data(), octal.data() + octal.size(), code, 8).ptr - octal.data();
    rest_.remove_prefix(std::max<std::size_t>(length, 1));
    if (length > 0) return boost::locale::conv::utf_to_utf<char>(std::u32string(1, code));
    const std::size_t special = escapes.find(octal.front());
    return {special == std::string_view::npos ? octal.front() : escaped[special]};
  }

  std::string_view rest_;
  const LineReader& lines_;
};

class Arff final : public Source {
 public:
  Arff(LineReader& file, const ReadOptions& options) : Source(file) {
    format = "arff";
    notation.missing = options.missing;
    lines.restart(options.skip);
    while (true) {
      std::optional<ArffLine> line = next_line();
      if (!line) lines.refuse("an ARFF file needs a line '@data' above its rows", 0);
      const std::string keyword = folded(line->value());
      if (keyword == "@data") break;
      if (keyword == "@attribute") {
        declare(*line);
      } else if (keyword != "@relation") {
        lines.refuse(fmt::format("expected @attribute or @data, but found {}", excerpt(keyword)));
      }
    }
    if (columns.empty()) lines.refuse("there is no @attribute above @data");
    lines_above_rows_ = lines.number();
    if (options.label.empty()) find_label();
  }

  void restart() override { lines.restart(lines_above_rows_); }

  Cells next() override {
    std::optional<ArffLine> line = next_line();
    if (!line) return {};
    values_.clear();
    if (line->take('{')) read_sparse(*line);
    while (!line->ended() && !line->at_weight()) values_.push_back(line->value());
    if (line->take('{')) read_weight(*line);
    if (values_.size() != columns.size()) {
      lines.refuse(fmt::format("the row has {} values, but {} attributes are declared", values_.size(),
                               columns.size()));
    }
    cells_.assign(values_.begin(), values_.end());
    return cells_;
  }

 private:
  std::optional<ArffLine> next_line() {
    while (const std::optional<std::string_view> text = lines.next()) {
      if (const ArffLine line(*text, lines); !line.ended()) return line;
    }
    return std::nullopt;
  }

  void declare(ArffLine& line) {
    if (columns.size() == limits::columns) {
      lines.refuse(fmt::format("the table has more than the limit of {} columns", limits::columns));
    }
    Column& column =
        columns.emplace_back(Column{normalised(line.value()), columns.size(), {ColumnType::Kind::text}});
    require_unicode(lines, column.name);
    if (line.take('{')) {
      while (!line.take('}')) column.categories.push_back(line.value());
      return;
    }
    const std::string type = folded(line.value());
    if (type == "numeric" || type == "real" || type == "integer") {
      column.type = {ColumnType::Kind::number};
    } else if (type == "date") {
      const bool has_pattern = !line.ended() && !line.at_weight();
      column.type = {.kind = ColumnType::Kind::date,
                     .pattern = has_pattern ? from_java_pattern(line.value()) : "%Y-%m-%d"};
    } else if (type != "string") {
      lines.refuse(
          fmt::format("attribute {} has the type {}; those read are numeric, real, integer, string, "
                      "date and a list in braces",
                      excerpt(column.name), excerpt(type)));
    }
  }

  /// Weka takes the last attribute. One called "class" stands in only if the last has no list of values.
  void find_label() {
    label = columns.size() - 1;
    const auto named = std::ranges::find_if(columns, [](const Column& column) {
      return same_but_for_case(column.name, "class") && !column.categories.empty();
    });
    if (named == columns.end() || named->position == label) return;
    if (columns.back().categories.empty()) label = named->position;
    notes.push_back(fmt::format("the label is {}, and not {}; 'label' chooses another",
                                excerpt(columns[*label].name),
                                excerpt(label == named->position ? columns.back().name : named->name)));
  }

  void read_weight(ArffLine& line) {
    const std::optional<double> weight = parse_number(line.value());
    if (!weight || !line.take('}') || !line.ended())
      lines.refuse("a row's weight is one number in braces, at its end");
    if (*weight == 1 || weighted_) return;
    weighted_ = true;
    notes.emplace_back("the rows' weights are not used, so each row counts once");
  }

  /// What a sparse row leaves out is zero, or an attribute's first category.
  void read_sparse(ArffLine& line) {
    for (const Column& column : columns) {
      values_.push_back(column.categories.empty() ? "0" : column.categories.front());
    }
    while (!line.take('}')) {
      const std::string text = line.value();
      std::size_t index = columns.size();
      const char* const end = std::from_chars(text.data(), text.data() + text.size(), index).ptr;
      if (end != text.data() + text.size() || index >= columns.size()) {
        lines.refuse(
            fmt::format("{} is not an attribute's index, 0 to {}", excerpt(text), columns.size() - 1));
      }
      values_[index] = line.value();
    }
    line.take(',');
  }

  std::size_t lines_above_rows_ = 0;
  bool weighted_ = false;
  std::vector<std::string> values_;
  std::vector<std::string_view> cells_;
};

}  // namespace

std::unique_ptr<Source> open_arff(LineReader& lines, const ReadOptions& options) {
  return std::make_unique<Arff>(lines, options);
}

bool opens_arff(std::string_view line) {
  const std::string word = folded(line.substr(0, line.find_first_of(" \t")));
  return word == "@relation" || word == "@attribute";
}

}  // namespace metahill::table
