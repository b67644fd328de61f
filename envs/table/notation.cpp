#include "envs/table/notation.hpp"

#include <algorithm>

namespace metahill::table {
namespace {

constexpr std::string_view digits = "0123456789";

bool remove_any_prefix(std::string_view& text, std::initializer_list<std::string_view> prefixes) {
  const auto* found = std::ranges::find_if(prefixes, [&](auto prefix) { return text.starts_with(prefix); });
  if (found != prefixes.end()) text.remove_prefix(found->size());
  return found != prefixes.end();
}

std::size_t leading_digits(std::string_view text) {
  return std::min(text.size(), text.find_first_not_of(digits));
}

/// "12,345.6" as "12345.6". Text that is not in groups of three comes back as it is.
std::string without_groups(std::string_view number, char decimal) {
  const std::size_t head = leading_digits(number);
  std::string result(number.substr(0, head));
  std::string_view rest = number.substr(head);
  if (head == 0 || head > 3 || number.front() == '0') return std::string(number);
  while (remove_any_prefix(rest, {decimal == '.' ? "," : ".", " ", "'", "\u00A0", "\u202F"})) {
    if (leading_digits(rest) != 3) return std::string(number);
    result += rest.substr(0, 3);
    rest.remove_prefix(3);
  }
  return result += rest;
}

std::optional<float> read_number(std::string_view cell, char decimal, bool grouped) {
  const bool negative = remove_any_prefix(cell, {"-", "\u2212"});
  if (!negative) remove_any_prefix(cell, {"+"});
  const std::string plain = grouped ? without_groups(cell, decimal) : std::string(cell);
  const char* const last = plain.data() + plain.size();
  float value = 0;
  const auto [end, error] = fast_float::from_chars_advanced(
      plain.data(), last, value, fast_float::parse_options(fast_float::chars_format::general, decimal));
  if (error == std::errc::invalid_argument || end != last || std::isnan(value) || std::signbit(value)) {
    return std::nullopt;
  }
  return negative ? -value : value;
}

}  // namespace

std::optional<float> Notation::read(std::string_view cell) const {
  return read_number(cell, decimal, grouped);
}

bool Notation::is_missing(std::string_view cell) const {
  return cell.empty() || std::ranges::find(missing, cell) != missing.end();
}

CellKind Notation::kind(std::string_view cell) const {
  if (is_missing(cell)) return CellKind::missing;
  return read(cell) ? CellKind::number : CellKind::text;
}

CellKind Notation::kind_with_either_mark(std::string_view cell) const {
  if (is_missing(cell)) return CellKind::missing;
  return read_number(cell, '.', true) || read_number(cell, ',', true) ? CellKind::number : CellKind::text;
}

void DecimalEvidence::add(std::string_view cell) {
  const std::size_t mark = cell.find_first_of(".,");
  if (mark == std::string_view::npos) return;
  const bool with_point = read_number(cell, '.', true).has_value();
  const bool with_comma = read_number(cell, ',', true).has_value();
  if (with_point && with_comma) {
    (cell[mark] == '.' ? doubtful_point_ : doubtful_comma_) = cell;
  } else {
    points_ += static_cast<std::size_t>(with_point);
    commas_ += static_cast<std::size_t>(with_comma);
  }
}

std::optional<char> DecimalEvidence::mark() const {
  if (points_ + commas_ == 0) return std::nullopt;
  return commas_ > points_ ? ',' : '.';
}

bool resembles_number(std::string_view text) {
  while (remove_any_prefix(text, {"-", "+", "(", " ", "$", "€", "£", "¥", "₹", "~", "."})) {
  }
  if (leading_digits(text) == 0) return false;
  while (!text.empty() &&
         (leading_digits(text) > 0 || remove_any_prefix(text, {".", ",", "'", " ", "\u00A0"}))) {
    text.remove_prefix(leading_digits(text));
  }
  return text.find_first_of(digits) == std::string_view::npos;
}

}  // namespace metahill::table
