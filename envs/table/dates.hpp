#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "envs/table/table.hpp"

// A pattern says how the day is written, as strptime takes it: "%d/%m/%Y". The empty one is for a time alone.
namespace metahill::table {

/// The patterns that people write, as far as they fit `order`.
[[nodiscard]] std::vector<std::string> date_patterns(DateOrder order);

/// The pattern for one of Java's, such as an ARFF file declares: "yyyy-MM-dd'T'HH:mm:ss".
[[nodiscard]] std::string from_java_pattern(std::string_view java);

/// Seconds since 1970 began in UTC or, for a time alone, since midnight. The day may be followed by a time, a
/// fraction of a second and a zone.
[[nodiscard]] std::optional<double> read_date(std::string_view text, const std::string& pattern);

}  // namespace metahill::table
