#include "envs/table/column_reader.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "envs/table/column_type.hpp"
#include "envs/table/dates.hpp"
#include "envs/table/plain_number.hpp"
#include "metahill/support/errors.hpp"
#include "metahill/support/numbers.hpp"
#include "metahill/support/text.hpp"

namespace metahill::table {
namespace {

bool can_read_plainly(const ColumnType& type, const Notation& notation) {
  const auto is_number = [&](const std::string& word) {  // as -999 is in some files
    float value = 0;
    return parse_number(word) || read_plain(word, notation.decimal, value);
  };
  return type.kind == ColumnType::Kind::number && type.origin == 0 && type.unit != "%" &&
         std::ranges::none_of(notation.missing, is_number);
}

}  // namespace

ColumnReader::ColumnReader(Column column, const Source& source, const ReadOptions& options)
    : plain_(can_read_plainly(column.type, source.notation)),
      source_(source),
      options_(options),
      column_(std::move(column)),
      vocabulary_(source.columns[position()].categories.empty() ? options.spellings : Spellings::distinct,
                  source.notation.decimal) {
  for (const std::string& category : column_.categories) vocabulary_.add(category, 0);
}

Column ColumnReader::column() const {
  Column column = column_;
  column.categories = vocabulary_.names();
  return column;
}

void ColumnReader::check_spellings() const {
  if (const auto& twins = vocabulary_.twins()) {
    source_.lines.refuse(
        fmt::format("{} has both {} and {}. Fix one, or set 'spellings' to merge or distinct",
                    excerpt(column_.name), excerpt(twins->first), excerpt(twins->second)),
        twins->line);
  }
}

float ColumnReader::read(std::string_view cell) {
  float value = 0;
  return plain_ && read_plain(cell, source_.notation.decimal, value) ? value : read_any(cell);
}

[[gnu::flatten, gnu::noinline]] void ColumnReader::read_row(std::span<ColumnReader> readers, Cells cells,
                                                            float* values) {
  for (ColumnReader& reader : readers) *values++ = reader.read(cells[reader.position()]);
}

[[gnu::noinline]] float ColumnReader::read_any(std::string_view cell) {
  if (const std::optional<int> known = vocabulary_.find(cell)) return static_cast<float>(*known);
  if (source_.notation.is_spelt_missing(cell)) return NAN;
  require_unicode(source_.lines, cell);
  const std::string text = normalised(cell);
  const bool is_code =
      column_.is_text() && text.starts_with('0') && leading_digits(text) > 1;  // 099 is not 99
  if (is_code ? source_.notation.is_spelt_missing(text) : source_.notation.is_missing(text)) return NAN;
  if (column_.type.kind == ColumnType::Kind::unknown) {  // it was empty in the first rows
    column_.type = infer_type(column_, {&text, 1}, source_, options_);
    plain_ = can_read_plainly(column_.type, source_.notation);
  }
  if (column_.is_text()) return read_category(cell);
  if (column_.type.kind == ColumnType::Kind::number)
    return static_cast<float>(read_number(text) - column_.type.origin);
  const std::optional<double> seconds = read_date(text, column_.type.pattern);
  if (!seconds) refuse_stray(text);
  return static_cast<float>(*seconds - column_.type.origin);
}

float ColumnReader::read_category(std::string_view cell) {
  const std::vector<std::string>& declared = source_.columns[position()].categories;
  if (!declared.empty() && std::ranges::find(declared, cell) == declared.end()) {
    source_.lines.refuse(fmt::format("{} is not among the values declared for {}: {}", excerpt(cell),
                                     excerpt(column_.name), listed(declared)));
  }
  return static_cast<float>(vocabulary_.add(cell, source_.lines.number()));
}

double ColumnReader::read_number(const std::string& text) const {
  const std::optional<Amount> amount = source_.notation.read(text);
  if (!amount) refuse_stray(text);
  // A bare 12 is twelve dollars among dollars, but among percents it may be 12% or 1200%.
  const std::string& unit = column_.type.unit;
  if (amount->unit != unit && std::abs(amount->value) > 0 && (!amount->unit.empty() || unit == "%")) {
    source_.lines.refuse(fmt::format("{} holds {}, but also {}; write all its values in one way",
                                     excerpt(column_.name),
                                     unit.empty() ? "bare numbers" : "values in " + unit, excerpt(text)));
  }
  if (std::abs(amount->value) > limits::magnitude) {
    source_.lines.refuse(fmt::format("{} in {} is past the limit of {}. Fix it, or list it in 'missing'",
                                     excerpt(text), excerpt(column_.name), limits::magnitude));
  }
  return std::isnan(amount->value) ? NAN : amount->value;
}

void ColumnReader::refuse_stray(const std::string& text) const {
  const bool dates = column_.type.kind == ColumnType::Kind::date;
  // Accounts write a loss as (5) or 5-, but papers write a standard error and an open range so.
  const bool may_be_negative = text.ends_with('-') || text.ends_with(')');
  source_.lines.refuse(fmt::format(
      "{} holds {}, but {} is not one{}. Fix it, or list it in 'missing' or the column in 'categorical' or "
      "'ignore'",
      excerpt(column_.name), dates ? "dates or times" : "numbers", excerpt(text),
      dates             ? " of the same form"
      : may_be_negative ? " (a negative one starts with a minus)"
      : is_amount(text) ? " with this file's decimal mark (which 'decimal' sets)"
                        : ""));
}

}  // namespace metahill::table
