#include "metahill/export/table_writer.hpp"

#include <array>
#include <charconv>
#include <cmath>
#include <system_error>

#include <boost/algorithm/string/replace.hpp>

#include "metahill/export/latex.hpp"
#include "metahill/study/json_forms.hpp"

namespace metahill {
namespace {

/// An apostrophe keeps a spreadsheet from reading text as a formula.
std::string csv_text(std::string_view text) {
  const std::size_t start = std::min(text.size(), text.find_first_not_of(' '));
  const bool formula = text.substr(start, 1).find_first_of("=+-@\t\r\n") == 0;
  std::string safe = std::string(formula ? "'" : "").append(text);
  if (safe.find_first_of(",;\t\"\r\n") == std::string::npos) return safe;
  return '"' + boost::replace_all_copy(safe, "\"", "\"\"") + '"';
}

void put_text(std::string& to, std::string_view text, TableFormat format) {
  const bool plain = std::ranges::all_of(text, [](char c) { return c >= 'a' && c <= 'z'; });
  if (plain && format == TableFormat::json) {
    to.append(1, '"').append(text).append(1, '"');
  } else if (plain) {
    to += text;
  } else {
    to += format == TableFormat::csv    ? csv_text(text)
          : format == TableFormat::json ? dumped(std::string(text))
                                        : latex_text(text);
  }
}

void put_missing(std::string& to, TableFormat format) {
  to += format == TableFormat::json ? "null" : format == TableFormat::csv ? "" : "-";
}

template <class Number>
void put_number(std::string& to, Number number, TableFormat format) {
  if constexpr (std::is_floating_point_v<Number>) {
    if (!std::isfinite(number)) return put_missing(to, format);
    if (format == TableFormat::latex) {
      to += rounded(number, 4);
      return;
    }
  }
  std::array<char, 32> digits;
  to.append(digits.data(), std::to_chars(digits.begin(), digits.end(), number).ptr - digits.data());
}

void put_item(std::string& to, const TableSink::Item& item, TableFormat format) {
  std::visit(
      [&]<class Type>(Type value) {
        if constexpr (std::is_same_v<Type, std::monostate>) {
          put_missing(to, format);
        } else if constexpr (std::is_same_v<Type, bool>) {
          to += value ? "true" : "false";
        } else if constexpr (std::is_arithmetic_v<Type>) {
          put_number(to, value, format);
        } else {
          put_text(to, value, format);
        }
      },
      item);
}

}  // namespace

void TableWriter::begin(const std::vector<std::string>& columns) {
  if (format_ == TableFormat::latex)
    buffer_ = "\\begin{tabular}{" + std::string(columns.size(), 'l') + "}\n\\hline\n";
  for (const std::string& name : columns) {
    const bool first = before_.empty();
    if (format_ == TableFormat::json) {
      before_.push_back((first ? "{" : ", ") + dumped(name) + ": ");
    } else {
      before_.emplace_back(first ? "" : format_ == TableFormat::csv ? "," : " & ");
      buffer_ += before_.back();
      put_text(buffer_, name, format_);
    }
  }
  buffer_ += format_ == TableFormat::csv ? "\n" : format_ == TableFormat::json ? "[" : " \\\\\n\\hline\n";
}

void TableWriter::put(std::string& to, std::size_t column, std::span<const Item> items) const {
  for (const Item& item : items) {
    to += before_[column++];
    put_item(to, item, format_);
  }
}

void TableWriter::repeat(std::span<const Item> first, std::span<const Item> last) {
  first_.clear();
  last_.clear();
  put(first_, 0, first);
  put(last_, before_.size() - last.size(), last);
  first_columns_ = first.size();
}

void TableWriter::row(std::span<const Item> items) {
  if (format_ == TableFormat::json) buffer_ += first_row_ ? "\n" : ",\n";
  first_row_ = false;
  buffer_ += first_;
  put(buffer_, first_columns_, items);
  buffer_ += last_;
  if (format_ == TableFormat::latex) buffer_ += " \\\\";
  buffer_ += format_ == TableFormat::json ? '}' : '\n';
  if (buffer_.size() >= 1U << 16U) flush();
}

void TableWriter::end() {
  buffer_ += format_ == TableFormat::csv    ? ""
             : format_ == TableFormat::json ? "\n]\n"
                                            : "\\hline\n\\end{tabular}\n";
  flush();
}

void TableWriter::flush() {
  if (out_ == nullptr) return;
  if (std::fwrite(buffer_.data(), 1, buffer_.size(), out_) != buffer_.size()) {
    throw std::system_error(errno, std::generic_category(), "cannot write the table");
  }
  buffer_.clear();
}

}  // namespace metahill
