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
  std::string key;  ///< in the nearest map
  int line = 0;     ///< from 1; 0 for a value from `--set`
  std::string text;
  std::vector<Node> items;  ///< of a list or a map

  [[nodiscard]] const Node* find(std::string_view wanted) const;
  /// A list's items; anything else counts as a list of one.
  [[nodiscard]] std::vector<const Node*> one_or_many() const;
  /// For messages: 'text', "a list", "a map" or "nothing".
  [[nodiscard]] std::string shown() const;
};

/// Collects all that is wrong with a file, so that one message lists it.
class Mistakes {
 public:
  explicit Mistakes(std::string file) : file_(std::move(file)) {}

  void add(const Node& where, const std::string& cause_and_mend);
  /// Counts a repeated one again, so it tells whether a step added any.
  [[nodiscard]] std::size_t count() const { return count_; }
  /// Throws InputError if there is any.
  void raise() const;

 private:
  std::string file_;
  std::vector<std::pair<int, std::string>> messages_;
  std::size_t count_ = 0;
};

/// Reads one document within the limits. A repeated key is added to the mistakes; bad syntax raises them.
[[nodiscard]] Node parse_yaml(std::string text, Mistakes& mistakes);

}  // namespace metahill
