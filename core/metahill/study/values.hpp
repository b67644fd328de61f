#pragma once

#include <filesystem>
#include <optional>

#include "metahill/api/parameters.hpp"
#include "metahill/study/mistakes.hpp"

namespace metahill {

/// "a number from 0 to 1", "one of: body, network", ...
[[nodiscard]] std::string allowed_values(const Parameter& parameter);

/// Reads nodes as their declared types. What will not do is added to the mistakes, and reading goes on.
struct ValueReader {
  Mistakes& mistakes;
  std::filesystem::path folder;  ///< paths are relative to it

  [[nodiscard]] std::optional<Value> value(const Node& node, const Parameter& parameter) const;

  /// The values that a map gives for the declared keys. Any key but those and `others` is a mistake, as is a
  /// required one that is missing.
  Parameters section(const Node& map, const std::vector<Parameter>& declared, const Texts& others = {}) const;

  void unknown_key(const Node& node, const Texts& known) const;
  /// False, with a mistake, if it is not a map.
  bool is_map(const Node& node, std::string_view example) const;
};

/// The value of the command-line option --NAME. Throws InputError.
[[nodiscard]] Value option_value(const std::string& text, const Parameter& parameter);

[[nodiscard]] Texts names_of(const std::vector<Parameter>& parameters);
[[nodiscard]] const Parameter* find_parameter(const std::vector<Parameter>& parameters,
                                              std::string_view name);

}  // namespace metahill
