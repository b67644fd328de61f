#pragma once

#include <string>
#include <vector>

#include "metahill/study/yaml.hpp"

namespace metahill {

/// Collects all that is wrong with a file, so that one message lists it.
class Mistakes {
 public:
  explicit Mistakes(std::string file) : file_(std::move(file)) {}

  void add(const Node& where, const std::string& cause_and_fix);
  /// Counts a repeated one again, so it tells whether a step added any.
  [[nodiscard]] std::size_t count() const { return count_; }
  /// Throws InputError if there is any.
  void raise() const;

  /// For what does not stop the study, but that its author would want to know.
  void warn(const Node& where, const std::string& text) { warnings_.push_back(placed(where, text)); }
  [[nodiscard]] const std::vector<std::string>& warnings() const { return warnings_; }

 private:
  [[nodiscard]] std::string placed(const Node& where, const std::string& text) const;

  std::string file_;
  std::vector<std::pair<int, std::string>> messages_;
  std::vector<std::string> warnings_;
  std::size_t count_ = 0;
};

}  // namespace metahill
