// Weka's attribute-relation format, dense or sparse.
#include <algorithm>
#include <charconv>

#include <fmt/format.h>

#include "envs/table/source.hpp"
#include "envs/table/text.hpp"
#include "metahill/support/errors.hpp"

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

  std::string value() {
    if (ended()) lines_.refuse("the line ends too soon");
    std::string text;
    std::size_t end = 1;
    if (const char quote = rest_.front(); quote == '\'' || quote == '"') {
      for (; end < rest_.size() && rest_[end] != quote; ++end) {
        if (rest_[end] == '\\' && end + 1 < rest_.size()) ++end;
        text += rest_[end];
      }
      if (end++ == rest_.size()) lines_.refuse("a quote is opened and never closed");
    } else {
      end = std::min(rest_.size(), rest_.find_first_of(", \t{}"));
      if (end == 0 && rest_.front() != ',')
        lines_.refuse("a brace is out of place, or gives the row a weight");
      text = rest_.substr(0, end);
    }
    rest_ = trimmed(rest_.substr(end));
    take(',');
    return text;
  }

 private:
  std::string_view rest_;
  const LineReader& lines_;
};

class Arff final : public Source {
 public:
  Arff(LineReader& lines, const ReadOptions& options) : lines_(lines) {
    format = "arff";
    notation.missing = options.missing;
    notation.missing.emplace_back("?");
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
    find_label();
  }

  void restart() override { lines_.restart(lines_above_rows_); }

  Cells next() override {
    std::optional<ArffLine> line = next_line();
    if (!line) return {};
    values_.clear();
    if (line->take('{')) read_sparse(*line);
    while (!line->ended()) values_.push_back(line->value());
    if (values_.size() != columns.size()) {
      lines_.refuse(fmt::format("the row has {} values, but {} attributes are declared", values_.size(),
                                columns.size()));
    }
    cells_.assign(values_.begin(), values_.end());
    return cells_;
  }

 private:
  std::optional<ArffLine> next_line() {
    while (const std::optional<std::string_view> text = lines_.next()) {
      if (const ArffLine line(*text, lines_); !line.ended()) return line;
    }
    return std::nullopt;
  }

  void declare(ArffLine& line) {
    if (columns.size() == limits::columns) {
      lines_.refuse(fmt::format("the table has more than the limit of {} columns", limits::columns));
    }
    Declaration& column = columns.emplace_back(Declaration{normalised(line.value()), CellKind::text});
    require_unicode(lines_, column.name);
    if (line.take('{')) {
      while (!line.take('}')) column.categories.push_back(line.value());
      return;
    }
    const std::string type = folded(line.value());
    if (type == "numeric" || type == "real" || type == "integer") {
      column.kind = CellKind::number;
    } else if (type != "string" && type != "date") {
      lines_.refuse(
          fmt::format("attribute {} has the type {}; those read are numeric, real, integer, string, "
                      "date and a list in braces",
                      excerpt(column.name), excerpt(type)));
    }
  }

  /// The format has no mark for the label, only Weka's custom.
  void find_label() {
    const auto named =
        std::ranges::find(columns, "class", [](const auto& each) { return folded(each.name); });
    const std::size_t position = named == columns.end() ? columns.size() - 1 : named - columns.begin();
    if (!columns[position].categories.empty()) label = position;
  }

  /// What a sparse row leaves out is zero, or an attribute's first category.
  void read_sparse(ArffLine& line) {
    for (const Declaration& column : columns) {
      values_.push_back(column.categories.empty() ? "0" : column.categories.front());
    }
    while (!line.take('}')) {
      const std::string text = line.value();
      std::size_t index = columns.size();
      const char* const end = std::from_chars(text.data(), text.data() + text.size(), index).ptr;
      if (end != text.data() + text.size() || index >= columns.size()) {
        lines_.refuse(
            fmt::format("{} is not an attribute's index, 0 to {}", excerpt(text), columns.size() - 1));
      }
      values_[index] = line.value();
    }
  }

  LineReader& lines_;
  std::size_t lines_above_rows_ = 0;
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
