#include "metahill/support/notation.hpp"

#include <algorithm>
#include <cmath>

#include <fast_float/fast_float.h>

#include "metahill/support/numbers.hpp"
#include "metahill/support/text.hpp"

namespace metahill {
namespace {

using Marks = std::initializer_list<std::string_view>;

bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }

/// Removes the mark that `text` starts with, and returns it.
std::string_view take_prefix(std::string_view& text, Marks marks) {
  if (text.empty() || is_digit(text.front())) return {};
  const auto* found = std::ranges::find_if(marks, [&](auto mark) { return text.starts_with(mark); });
  if (found == marks.end()) return {};
  text.remove_prefix(found->size());
  return *found;
}

std::string_view take_suffix(std::string_view& text, Marks marks) {
  if (text.empty() || is_digit(text.back())) return {};
  const auto* found = std::ranges::find_if(marks, [&](auto mark) { return text.ends_with(mark); });
  if (found == marks.end()) return {};
  text.remove_suffix(found->size());
  return *found;
}

/// Removes a sign of currency or percent from either end, with the space beside it, and returns it.
std::string_view take_unit(std::string_view& text) {
  const Marks units{"US$", "R$", "$", "€", "£", "¥", "₹", "₩", "₽", "%"};
  const Marks spaces{" ", "\u00A0", "\u202F"};
  if (const std::string_view unit = take_prefix(text, units); !unit.empty()) {
    take_prefix(text, spaces);
    return unit;
  }
  const std::string_view unit = take_suffix(text, units);
  if (!unit.empty()) take_suffix(text, spaces);
  return unit;
}

/// "12,345.6" as "12345.6". Text that is not in groups of three comes back as it is.
std::string without_groups(std::string_view number, char decimal) {
  const std::size_t head = leading_digits(number);
  std::string_view rest = number.substr(head);
  if (head == 0 || head > 3 || number.front() == '0' || rest.starts_with(decimal)) return std::string(number);
  std::string result(number.substr(0, head));
  while (!take_prefix(rest, {decimal == '.' ? "," : ".", " ", "'", "\u2019", "\u00A0", "\u202F"}).empty()) {
    if (leading_digits(rest) != 3) return std::string(number);
    result += rest.substr(0, 3);
    rest.remove_prefix(3);
  }
  return result += rest;
}

}  // namespace

std::optional<Amount> read_amount(std::string_view cell, char decimal, bool grouped) {
  // Full-width digits and signs, as East Asian keyboards type them, all start with these two bytes.
  const std::string narrow = cell.find("\xEF\xBC") == std::string_view::npos ? "" : folded(cell);
  if (!narrow.empty()) cell = narrow;
  const Marks signs{"+", "-", "\u2212"};
  const bool bracketed = cell.size() > 2 && cell.starts_with('(') && cell.ends_with(')');
  if (bracketed) cell = cell.substr(1, cell.size() - 2);
  std::string_view sign = bracketed ? "-" : take_prefix(cell, signs);
  Amount amount{.unit = take_unit(cell)};
  if (sign.empty()) sign = take_prefix(cell, signs);
  if (bracketed && amount.unit.empty()) return std::nullopt;  // only accounts write a loss as ($5)

  const std::string plain = grouped ? without_groups(cell, decimal) : std::string(cell);
  const char* const last = plain.data() + plain.size();
  const auto [end, error] =
      fast_float::from_chars_advanced(plain.data(), last, amount.value,
                                      fast_float::parse_options(fast_float::chars_format::general, decimal));
  if (error == std::errc::invalid_argument || end != last || std::signbit(amount.value)) return std::nullopt;
  if (!sign.empty() && sign != "+") amount.value = -amount.value;
  if (amount.unit == "%") amount.value /= 100;
  return amount;
}

bool is_amount(std::string_view cell) { return read_amount(cell, '.') || read_amount(cell, ','); }

bool Notation::is_spelt_missing(std::string_view cell) const {
  return cell.empty() ||
         std::ranges::any_of(missing, [&](const std::string& word) { return same_but_for_case(word, cell); });
}

bool Notation::is_missing(std::string_view cell) const {
  return is_spelt_missing(cell) || std::ranges::any_of(missing, [&](const std::string& word) {
           const std::optional<double> number = parse_number(word);
           const std::optional<Amount> amount = number ? read(cell) : std::nullopt;
           return amount && amount->unit.empty() && amount->value == number;
         });
}

}  // namespace metahill
