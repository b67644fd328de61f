#pragma once

#include <optional>
#include <string_view>

namespace metahill {

/// The finite decimal number that `text` spells, whole, in any locale: "1e-3", "+.5" and "010" (ten) do.
[[nodiscard]] std::optional<double> parse_number(std::string_view text);

}  // namespace metahill
