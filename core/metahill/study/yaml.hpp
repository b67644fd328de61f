#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace metahill {

/// A YAML value with its aliases and merges resolved. A scalar stays text until its declared type is known,
/// so that `no` can be a name and `010` is ten.
struct Node {
  enum class Kind { empty, scalar, list, map };

  Kind kind = Kind::empty;
  std::string key;          ///< in the nearest map
  int line = 0;             ///< from 1; 0 for a value from `--set`
  std::string text;         ///< of a scalar, or of a map from `--set` that could be meant as text
  std::vector<Node> items;  ///< of a list or a map
  bool quoted = false;      ///< so it is text, even where no type is declared

  [[nodiscard]] const Node* find(std::string_view wanted) const;
  /// A list's items; anything else counts as a list of one.
  [[nodiscard]] std::vector<const Node*> one_or_many() const;
  /// For messages: 'text', "a list", "a map" or "nothing".
  [[nodiscard]] std::string shown() const;
};

class Mistakes;

/// Reads one document within the limits. A repeated key is added to the mistakes; bad syntax raises them.
[[nodiscard]] Node parse_yaml(std::string text, Mistakes& mistakes);

}  // namespace metahill
