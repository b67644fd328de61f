#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <string_view>

#include <fast_float/fast_float.h>

#include "envs/table/table.hpp"

// Reading a large file is mostly this. Signs and lengths come at random, so it avoids branching on them.
namespace metahill::table {

/// One to eight characters as the bytes of a word, the first of them lowest.
[[nodiscard]] inline std::uint64_t word_of(std::string_view text) {
  static_assert(std::endian::native == std::endian::little);
  const auto placed = [&](std::size_t at, std::size_t bytes) {
    std::uint64_t part = 0;
    std::memcpy(&part, text.data() + at, bytes);
    return part << 8 * at;
  };
  const std::size_t size = text.size();
  return size >= 4 ? placed(0, 4) | placed(size - 4, 4)
                   : placed(0, 1) | placed(size / 2, 1) | placed(size - 1, 1);
}

/// Reads one to eight characters at once, if they are digits with at most one decimal mark. The result is
/// rounded once, as fast_float's is: beside a mark are at most seven digits, which a float holds exactly.
[[nodiscard]] inline bool read_short(std::string_view text, char decimal, float& value) {
  constexpr std::uint64_t each_byte = 0x0101010101010101;
  static constexpr std::array<float, 9> divisor_by_mark{1e7, 1e6, 1e5, 1e4, 1e3, 1e2, 1e1, 1, 1};
  // Each byte is now a digit's value, with zeros in front to make eight.
  std::uint64_t digits = (word_of(text) ^ '0' * each_byte) << 8 * (8 - text.size());
  // A 1 in each byte that is above 9.
  const std::uint64_t mark = (digits | (digits + (0x80 - 10) * each_byte)) >> 7 & each_byte;
  if ((mark & (mark - 1)) != 0 || (digits & 0xFF * mark) != (decimal ^ '0') * mark) return false;
  const std::uint64_t whole_part = mark - static_cast<int>(mark != 0);
  digits = (digits & whole_part) << 8 | (digits & ~whole_part & ~(0xFF * mark));
  // Neighbours join into numbers of two digits, then four, then eight.
  digits = (10 * digits + (digits >> 8)) & 0x00FF00FF00FF00FF;
  digits = (100 * digits + (digits >> 16)) & 0x0000FFFF0000FFFF;
  digits = 10'000 * digits + (digits >> 32);
  value = static_cast<float>(static_cast<std::int32_t>(digits)) / divisor_by_mark[std::countr_zero(mark) / 8];
  return text.size() > 1 || mark == 0;
}

/// Any number that has no sign and is within the limit, or else NaN.
[[nodiscard, gnu::noinline]] inline float read_long(std::string_view text, char decimal) {
  const fast_float::parse_options options(fast_float::chars_format::general, decimal);
  const char* const last = text.data() + text.size();
  float value = 0;
  const auto [end, error] = fast_float::from_chars_advanced(text.data(), last, value, options);
  const bool is_number = error == std::errc{} && end == last && !text.starts_with('-');
  return is_number && value <= limits::magnitude ? value : NAN;
}

/// Reads a bare number that is within the limit.
[[nodiscard]] inline bool read_plain(std::string_view cell, char decimal, float& value) {
  if (cell.empty()) return false;
  static constexpr std::array<float, 2> signs{1, -1};
  const auto negative = static_cast<std::size_t>(cell.front() == '-');
  cell.remove_prefix(negative);
  if (cell.empty()) return false;
  // Without its first zero, 0.0123456 is short too.
  const bool is_short = cell.size() - static_cast<std::size_t>(cell.front() == '0') <= 8;
  const std::string_view last_eight(cell.end() - std::min<std::size_t>(cell.size(), 8), cell.end());
  if (!is_short || !read_short(last_eight, decimal, value)) value = read_long(cell, decimal);
  value *= signs[negative];
  return !std::isnan(value);
}

}  // namespace metahill::table
