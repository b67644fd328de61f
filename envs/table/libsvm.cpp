// LIBSVM and SVMlight: a class, then index:value for each feature that is not zero.
#include <algorithm>
#include <charconv>

#include <fmt/format.h>

#include "envs/table/source.hpp"
#include "metahill/support/errors.hpp"
#include "metahill/support/text.hpp"

namespace metahill::table {
namespace {

std::string_view without_comment(std::string_view line) { return trimmed(line.substr(0, line.find('#'))); }

std::string_view take_word(std::string_view& rest) {
  const std::string_view word(
      rest.begin(), std::ranges::find_if(rest, [](char each) { return each == ' ' || each == '\t'; }));
  rest = trimmed(rest.substr(word.size()));
  return word;
}

struct IndexedValue {
  std::size_t index = 0;
  std::string_view value;
};

std::optional<IndexedValue> parse_indexed(std::string_view word) {
  IndexedValue entry;
  const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), entry.index);
  const std::string_view rest = word.substr(end - word.data());
  if (error != std::errc{} || rest.size() < 2 || rest.front() != ':') return std::nullopt;
  entry.value = rest.substr(1);
  return entry;
}

/// The label is the last column, so that a feature's number is its index.
class Libsvm final : public Source {
 public:
  Libsvm(LineReader& file, const ReadOptions& options, const Table* training)
      : Source(file), skipped_(options.skip) {
    format = "libsvm";
    notation.missing = options.missing;
    notation.missing.emplace_back("?");
    Sparse& counts = sparse.emplace();
    std::size_t highest = 0;
    const auto include = [&](const IndexedValue& entry) {
      lowest_ = std::min(lowest_, entry.index);
      highest = std::max(highest, entry.index);
      ++counts.values;
    };
    lines.restart(skipped_);
    while (!read_row(include).empty()) ++counts.rows;
    if (training != nullptr && training->format == format) {
      for (const Column& feature : training->features) include({std::stoul(feature.name)});
    }
    for (std::size_t index = lowest_; index <= highest; ++index) {
      columns.push_back({std::to_string(index), columns.size(), {ColumnType::Kind::number}});
    }
    label = columns.size();
    columns.push_back({"label", columns.size()});
    cells_.assign(columns.size(), "0");
  }

  void restart() override { lines.restart(skipped_); }

  Cells next() override {
    std::vector<std::uint32_t>& mentioned = sparse.value().mentioned;
    for (const std::uint32_t column : mentioned) cells_[column] = "0";
    mentioned.clear();
    cells_.back() = read_row([&](const IndexedValue& entry) {
      cells_.at(entry.index - lowest_) = entry.value;
      mentioned.push_back(entry.index - lowest_);
    });
    return cells_.back().empty() ? Cells() : cells_;
  }

 private:
  /// Visits the next row's values and returns its class, which is empty at the end of the file.
  template <class Visit>
  std::string_view read_row(const Visit& visit) {
    std::string_view rest;
    while (rest.empty()) {
      const std::optional<std::string_view> line = lines.next();
      if (!line) return {};
      rest = without_comment(*line);
    }
    const std::string_view name = take_word(rest);
    if (name.find_first_of(":,") != std::string_view::npos) {
      lines.refuse(fmt::format("a LIBSVM row starts with its one class, not {}", excerpt(name)));
    }
    for (std::size_t least = 0; !rest.empty();) {
      const std::string_view word = take_word(rest);
      if (word.starts_with("qid:")) continue;
      const std::optional<IndexedValue> entry = parse_indexed(word);
      if (!entry) lines.refuse(fmt::format("{} is not of the form index:value", excerpt(word)));
      if (entry->index < least)
        lines.refuse(fmt::format("indices must rise, but {} does not", excerpt(word)));
      if (entry->index > limits::columns) {
        lines.refuse(fmt::format("{} is past the limit of {} columns", excerpt(word), limits::columns));
      }
      least = entry->index + 1;
      visit(*entry);
    }
    return name;
  }

  std::size_t skipped_;
  std::size_t lowest_ = 1;  // some writers count from 0
  std::vector<std::string_view> cells_;
};

}  // namespace

std::unique_ptr<Source> open_libsvm(LineReader& lines, const ReadOptions& options, const Table* training) {
  return std::make_unique<Libsvm>(lines, options, training);
}

bool opens_libsvm(std::string_view line) {
  line = without_comment(line);
  const Notation notation;
  if (!notation.read(take_word(line))) return false;
  const std::string_view word = take_word(line);
  const std::optional<IndexedValue> first = parse_indexed(word);
  const std::string_view second = take_word(line);
  return word.starts_with("qid:") ||
         (first && notation.read(first->value) && (second.empty() || parse_indexed(second)));
}

}  // namespace metahill::table
