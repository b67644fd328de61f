#include "envs/checkers/pdn_scanner.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include <boost/algorithm/string/predicate.hpp>

namespace metahill::checkers {
namespace {

using TextPair = std::pair<std::string_view, std::string_view>;
using TokenKind = PdnToken::Kind;

constexpr std::string_view decimal = "0123456789";
constexpr std::string_view blanks = " \t";
constexpr std::string_view word_ends = " \t\n\f\v\x1a,;{}()[]$";
constexpr std::size_t longest_tag = 4096;

/// The first place from `at` on that holds none of `set`.
std::size_t past(std::string_view text, std::string_view set, std::size_t at = 0) {
  return std::min(text.find_first_not_of(set, at), text.size());
}

bool has_at(std::string_view text, std::size_t at, std::string_view set) {
  return at < text.size() && set.find(text[at]) != std::string_view::npos;
}

/// Where the value starts in `[Name "value"]`, or 0 if the text does not start like that.
std::size_t tag_value_start(std::string_view text) {
  if (!text.starts_with('[')) return 0;
  const std::size_t name = past(text, blanks, 1);
  const std::size_t name_end = std::min(text.find_first_of(" \t\n\"[]", name), text.size());
  const std::size_t quote = past(text, blanks, name_end);
  return name_end > name && has_at(text, quote, "\"") ? quote + 1 : 0;
}

/// Where the value ends. Files leave quotes and backslashes unescaped, so it is at a quote before "]", and
/// at an escaped one only if there is no other.
std::size_t tag_value_end(std::string_view line, std::size_t start) {
  std::size_t escaped_end = std::string_view::npos;
  bool escaped = false;
  for (std::size_t at = start; at < line.size() && line[at] != '\n'; ++at) {
    if (line[at] == '"' && has_at(line, past(line, blanks, at + 1), "]")) {
      if (!escaped) return at;
      escaped_end = at;
    }
    escaped = !escaped && line[at] == '\\';
  }
  return escaped_end;
}

bool starts_setup(std::string_view text) {
  return text.starts_with('/') && boost::istarts_with(text.substr(past(text, blanks, 1), 3), "FEN");
}

/// The length of the move such as "11-15", "9x18x25" or "1- 6" that starts the text, or 0.
std::size_t move_length(std::string_view text) {
  std::size_t length = 0;
  for (std::size_t at = past(text, decimal); at > 0; length = at) {
    const std::size_t joint = past(text, blanks, at);
    const std::size_t number = past(text, blanks, joint + 1);
    if (!has_at(text, joint, "-xX:") || !has_at(text, number, decimal)) break;
    at = past(text, decimal, number);
  }
  return length;
}

}  // namespace

std::optional<std::string_view> standard_result(std::string_view text) {
  constexpr std::array<TextPair, 14> spellings{{{"1-0", "1-0"},
                                                {"2-0", "1-0"},
                                                {"1:0", "1-0"},
                                                {"0-1", "0-1"},
                                                {"0-2", "0-1"},
                                                {"0:1", "0-1"},
                                                {"1/2-1/2", "1/2-1/2"},
                                                {"1/2:1/2", "1/2-1/2"},
                                                {"1/2", "1/2-1/2"},
                                                {"0.5-0.5", "1/2-1/2"},
                                                {"1-1", "1/2-1/2"},
                                                {"=", "1/2-1/2"},
                                                {"0-0", "*"},
                                                {"*", "*"}}};
  const auto* found = std::ranges::find(spellings, text, &TextPair::first);
  return found == spellings.end() ? std::nullopt : std::optional(found->second);
}

PdnToken PdnScanner::next() {
  bool after_blank_line = false;
  for (;;) {
    after_blank_line = skip_space() || after_blank_line;
    const int line = line_;
    PdnToken token;
    if (rest_.empty()) {
      token = {TokenKind::end};
    } else if (has_at(rest_, 0, "{(")) {
      const bool brace = rest_[0] == '{';
      if (skip_aside()) continue;
      token = {TokenKind::unclosed, brace ? "a '{' is never closed" : "a '(' is never closed"};
    } else if (has_at(rest_, 0, ";%")) {
      skip_line();
      continue;
    } else if (has_at(rest_, 0, "$!?.")) {
      take(rest_[0] == '$' ? past(rest_, decimal, 1) : 1);
      continue;
    } else if (starts_setup(rest_)) {
      token = scan_setup();
    } else {
      token = rest_[0] == '[' ? scan_tag() : scan_word();
    }
    token.line = line;
    token.after_blank_line = after_blank_line;
    return token;
  }
}

std::string_view PdnScanner::take(std::size_t length) {
  const std::string_view taken = rest_.substr(0, length);
  line_ += static_cast<int>(std::ranges::count(taken, '\n'));
  rest_.remove_prefix(taken.size());
  return taken;
}

/// Returns whether there was a blank line.
bool PdnScanner::skip_space() { return std::ranges::count(take(past(rest_, " \t\n\f\v\x1a,")), '\n') > 1; }

/// Skips a comment, or parentheses with all that they hold. If one is left open it stops at the next game's
/// tags and returns false.
bool PdnScanner::skip_aside() {
  int depth = 0;
  bool in_comment = false;
  std::size_t at = 0;
  for (; at < rest_.size(); ++at) {
    const char c = rest_[at];
    if (c == '\n' && tag_value_start(rest_.substr(at + 1)) > 0) break;
    if (c == '{' || c == '}') in_comment = c == '{';
    if (!in_comment) depth += static_cast<int>(c == '(') - static_cast<int>(c == ')');
    if (!in_comment && depth == 0) {
      take(at + 1);
      return true;
    }
  }
  take(rest_.find_last_not_of(" \t\n", at) + 1);
  return false;
}

PdnToken PdnScanner::scan_tag() {
  const std::string_view window = rest_.substr(0, longest_tag);
  const std::size_t start = tag_value_start(window);
  const std::size_t end = start > 0 ? tag_value_end(window, start) : std::string_view::npos;
  if (end == std::string_view::npos) {
    skip_line();
    return {TokenKind::bad_tag, "a tag must read [Name \"value\"], on one line of at most 4096 bytes"};
  }
  take(window.find(']', end) + 1);
  const std::size_t name = past(window, blanks, 1);
  return {TokenKind::tag, window.substr(name, window.find_first_of(" \t\"", name) - name),
          window.substr(start, end - start)};
}

PdnToken PdnScanner::scan_setup() {
  const std::string_view window = rest_.substr(0, longest_tag);
  const std::size_t end = window.find('/', 1);
  const std::string_view command = window.substr(0, end);
  if (end == std::string_view::npos || std::ranges::count(command, '"') != 2) {
    skip_line();
    return {TokenKind::unclosed, "a set-up must read /FEN \"position\"/"};
  }
  take(end + 1);
  const std::size_t start = command.find('"') + 1;
  return {TokenKind::setup, command.substr(start, command.rfind('"') - start)};
}

PdnToken PdnScanner::scan_word() {
  if (has_at(rest_, 0, "BWbw") && has_at(rest_, 1, ":")) {
    return {TokenKind::position, take(rest_.find_first_of("\n{(;*"))};
  }
  const auto word_end = [&](std::size_t at) {
    return std::min(rest_.find_first_of(word_ends, at), rest_.size());
  };
  const std::size_t number = past(rest_, decimal);
  if (number > 0 && has_at(rest_, number, ".") && !rest_.starts_with("0.5"))
    return {TokenKind::move_number, take(number)};

  const std::string_view word = rest_.substr(0, word_end(1));
  if (standard_result(word.substr(0, word.find_last_not_of('.') + 1))) {
    take(word.size());
    return {TokenKind::result, word.substr(0, word.find_last_not_of('.') + 1)};
  }
  if (const std::size_t length = move_length(rest_); length > 0) {
    const std::size_t marks_end = past(rest_, "!?*.", length);
    if (marks_end == word_end(length)) return {TokenKind::move, take(marks_end).substr(0, length)};
  }
  return {TokenKind::unknown, take(word.size())};
}

}  // namespace metahill::checkers
