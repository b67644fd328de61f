#pragma once

#include <span>
#include <string>
#include <string_view>

#include "metahill/support/line_reader.hpp"

namespace metahill {

/// Refuses the file unless `text`, which is from it, is well-formed UTF-8 with no NUL in it.
void require_unicode(const LineReader& lines, std::string_view text);

/// Without the spaces and tabs at either end.
[[nodiscard]] std::string_view trimmed(std::string_view text);

[[nodiscard]] std::size_t leading_digits(std::string_view text);

/// Only the case of ASCII letters is ignored.
[[nodiscard]] bool same_but_for_case(std::string_view one, std::string_view other);

/// With accents composed, no-break spaces made plain and no space at either end, so that what looks the same
/// is the same.
[[nodiscard]] std::string normalised(std::string_view text);

/// Normalised, and also rid of case, character width and a final full stop.
[[nodiscard]] std::string folded(std::string_view text);

/// For a message: the first few, each as `excerpt` gives it.
[[nodiscard]] std::string listed(std::span<const std::string> texts);

}  // namespace metahill
