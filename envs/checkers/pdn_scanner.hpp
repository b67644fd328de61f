#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace metahill::checkers {

struct PdnToken {
  enum class Kind { tag, position, setup, move_number, move, result, unknown, bad_tag, unclosed, end };

  Kind kind = Kind::end;
  /// A tag's name, the position in a `setup` command, the cause for `bad_tag` and `unclosed`, and otherwise
  /// the token itself.
  std::string_view text;
  /// A tag's value, with its escapes left in.
  std::string_view value;
  int line = 0;
  bool after_blank_line = false;
};

/// "1-0", "0-1", "1/2-1/2" or "*", for any of the ways in which a result is written.
[[nodiscard]] std::optional<std::string_view> standard_result(std::string_view text);

/// Splits PDN into tokens. It drops comments, variations and marks such as "!?" and "$3".
class PdnScanner {
 public:
  explicit PdnScanner(std::string_view text) : rest_(text) {}

  PdnToken next();
  void skip_line() { take(rest_.find('\n')); }

 private:
  std::string_view take(std::size_t length);
  bool skip_space();
  bool skip_aside();
  PdnToken scan_tag();
  PdnToken scan_setup();
  PdnToken scan_word();

  std::string_view rest_;
  int line_ = 1;
};

}  // namespace metahill::checkers
