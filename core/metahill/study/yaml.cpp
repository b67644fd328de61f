#include "metahill/study/yaml.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <sstream>
#include <utility>

#include <boost/algorithm/string/classification.hpp>
#include <boost/algorithm/string/replace.hpp>
#include <boost/algorithm/string/split.hpp>
#include <boost/locale/encoding_utf.hpp>
#include <fmt/format.h>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/yaml.h>

#include "metahill/study/limits.hpp"
#include "metahill/study/mistakes.hpp"
#include "metahill/support/errors.hpp"

namespace metahill {
namespace {

/// yaml-cpp refuses a question mark inside brackets, as in {title: why?}, so it is shown this non-character.
constexpr const char* question_mark = "\uFDD0";

/// yaml-cpp's own tree takes repeated keys, lacks merges, and expands aliases without bound.
class TreeBuilder final : public YAML::EventHandler {
 public:
  TreeBuilder(const std::string& text, Mistakes& mistakes) : mistakes_(mistakes) {
    boost::split(lines_, text, boost::is_any_of("\n"));
  }

  Node root;

  void OnDocumentStart(const YAML::Mark& /*mark*/) override {}
  void OnDocumentEnd() override {}
  void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    place(begun(Node::Kind::empty, mark), anchor);
  }
  void OnScalar(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                const std::string& value) override {
    if (tag == "!") require_closed_quote(mark);
    if (boost::locale::conv::utf_to_utf<char>(value) != value) {
      throw YAML::ParserException(mark, "this text is not UTF-8; save the file as UTF-8");
    }
    Node node = begun(Node::Kind::scalar, mark, tag);
    node.text = boost::replace_all_copy(value, question_mark, "?");
    node.quoted = tag == "!" || tag.ends_with(":str");
    place(std::move(node), anchor);
  }
  void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    const auto found = anchored_.find(anchor);
    if (found == anchored_.end())
      throw YAML::ParserException(mark, "this alias stands inside its own anchor");
    charge(found->second, open_.size(), mark);
    place(found->second, YAML::NullAnchor);
  }
  void OnSequenceStart(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                       YAML::EmitterStyle::value style) override {
    open_.push_back({begun(Node::Kind::list, mark, tag), anchor, indent_of(mark, style)});
  }
  void OnMapStart(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                  YAML::EmitterStyle::value style) override {
    open_.push_back({begun(Node::Kind::map, mark, tag), anchor, indent_of(mark, style)});
  }
  void OnSequenceEnd() override { close(); }
  void OnMapEnd() override {
    pair_up(open_.back().node);
    close();
  }

 private:
  struct Collection {
    Node node;
    YAML::anchor_t anchor;
    int indent;
  };

  /// The column of its keys or dashes; -1 in brackets, where indentation means nothing.
  [[nodiscard]] int indent_of(const YAML::Mark& mark, YAML::EmitterStyle::value style) const {
    if (style == YAML::EmitterStyle::Flow) return -1;
    const auto line = static_cast<std::size_t>(mark.line);
    // After an anchor, the mark is on that rather than on the first key.
    return line < lines_.size()
               ? std::min(mark.column, static_cast<int>(lines_[line].find_first_not_of(" -")))
               : -1;
  }

  Node begun(Node::Kind kind, const YAML::Mark& mark, const std::string& tag = "") {
    constexpr std::string_view standard = "tag:yaml.org,2002:";
    constexpr std::array harmless{"", "?", "!", "str", "int", "float", "bool", "seq", "map", "python/tuple"};
    const std::string name = tag.starts_with(standard) ? tag.substr(standard.size()) : tag;
    if (std::ranges::count(harmless, name) == 0) {
      throw YAML::ParserException(
          mark,
          fmt::format("a study knows no tag {}; write the value in place, or quote text that starts with !",
                      excerpt(name == tag ? tag : "!!" + name)));
    }
    Node node{.kind = kind, .line = mark.line + 1};
    charge(node, open_.size(), last_mark_ = mark);
    return node;
  }

  void charge(const Node& node, std::size_t depth, const YAML::Mark& mark) {
    if (depth > limits::nesting) {
      throw YAML::ParserException(mark, fmt::format("it nests deeper than the limit of {}", limits::nesting));
    }
    bytes_ += node.text.size() + node.key.size();
    if (++values_ > limits::yaml_values || bytes_ > limits::yaml_text_bytes) {
      throw YAML::ParserException(
          mark, fmt::format("with its aliases expanded it is past the limit of {} values or {} MiB",
                            limits::yaml_values, limits::yaml_text_bytes >> 20U));
    }
    for (const Node& item : node.items) charge(item, depth + 1, mark);
  }

  void close() {
    Collection whole = std::move(open_.back());
    open_.pop_back();
    place(std::move(whole.node), whole.anchor);
  }

  void place(Node node, YAML::anchor_t anchor) {
    if (anchor != YAML::NullAnchor) {
      charge(node, open_.size(), last_mark_);
      anchored_[anchor] = node;
    }
    if (open_.empty()) {
      root = std::move(node);
    } else {
      open_.back().node.items.push_back(std::move(node));
    }
  }

  void name_items(Node& node, const std::string& key) {
    bytes_ += key.size();
    if (bytes_ > limits::yaml_text_bytes) charge(node, 0, last_mark_);
    node.key = key;
    if (node.kind != Node::Kind::list) return;
    for (Node& item : node.items) name_items(item, key);
  }

  /// Turns key, value, key, value into named values; then `<<` adds those that are not there yet.
  void pair_up(Node& map) {
    std::vector<Node> flat = std::exchange(map.items, {});
    std::map<std::string, int> lines;
    std::vector<Node> merged;
    for (std::size_t i = 0; i + 1 < flat.size(); i += 2) {
      Node& value = flat[i + 1];
      name_items(value, flat[i].text);
      value.line = flat[i].line;
      if (flat[i].kind != Node::Kind::scalar) {
        mistakes_.add(value, fmt::format("a key must be a word, not {}", flat[i].shown()));
      } else if (value.key == "<<") {
        merged.push_back(std::move(value));
      } else if (const auto [first, is_new] = lines.emplace(value.key, value.line); !is_new) {
        mistakes_.add(value, fmt::format("this key is repeated from line {}; keep one", first->second));
      } else {
        map.items.push_back(std::move(value));
      }
    }
    for (const Node& sources : merged) {
      for (const Node* source : sources.one_or_many()) {
        if (source->kind != Node::Kind::map)
          mistakes_.add(sources, "only a map can be merged, as <<: *anchor");
        std::ranges::copy_if(source->items, std::back_inserter(map.items),
                             [&](const Node& item) { return lines.emplace(item.key, item.line).second; });
      }
    }
  }

  /// yaml-cpp lets an unclosed quote swallow the keys after it. Wrapped text is indented further than they
  /// are.
  void require_closed_quote(const YAML::Mark& mark) const {
    auto line = static_cast<std::size_t>(mark.line);
    auto at = static_cast<std::size_t>(mark.column);
    if (line >= lines_.size() || at >= lines_[line].size()) return;
    const char quote = lines_[line][at++];
    if (quote != '"' && quote != '\'') return;
    for (; line < lines_.size(); ++line, at = 0) {
      const std::string& words = lines_[line];
      const bool is_key = at == 0 && words.find(": ") != std::string::npos && !open_.empty() &&
                          static_cast<int>(words.find_first_not_of(' ')) <= open_.back().indent;
      if (is_key) break;
      for (; at < words.size(); ++at) {
        const bool escape = quote == '"' ? words[at] == '\\' : words.compare(at, 2, "''") == 0;
        if (!escape && words[at] == quote) return;
        if (escape) ++at;
      }
    }
    throw YAML::ParserException(
        mark, "this quote is not closed; close it, and indent any further lines of its text");
  }

  Mistakes& mistakes_;
  std::vector<std::string> lines_;
  std::vector<Collection> open_;
  std::map<YAML::anchor_t, Node> anchored_;
  YAML::Mark last_mark_;
  std::size_t values_ = 0, bytes_ = 0;
};

/// Slips that are hard to see in an editor, and that the parser's messages do not name: the first of each.
std::string hidden_causes(const std::string& text) {
  std::map<std::string_view, int> first_lines;
  std::istringstream lines(text);
  int number = 1;
  for (std::string line; std::getline(lines, line); ++number) {
    line.erase(0, line.find_first_not_of(' '));
    const auto note = [&](bool holds, std::string_view cause) {
      if (holds) first_lines.emplace(cause, number);
    };
    note(line.starts_with("```"), "is a Markdown fence; remove it");
    note(line.starts_with('\t'), "is indented with a tab; use spaces");
    note(line.starts_with("\u00A0"), "is indented with a no-break space; use plain ones");
    note(line.find(":\u00A0") != std::string::npos, "has a no-break space after the colon; use a plain one");
  }
  std::string causes;
  for (const auto& [cause, line] : first_lines) causes += fmt::format(". Line {} {}", line, cause);
  return causes;
}

/// The same document, in a form that yaml-cpp reads as the standard says, with columns that count from the
/// text.
std::string prepared(std::string text) {
  if (text.find('\0') != std::string::npos) return text;  // UTF-16, which yaml-cpp decodes itself
  if (text.starts_with("\uFEFF")) text.erase(0, 3);
  if (text.find('\n') == std::string::npos) std::ranges::replace(text, '\r', '\n');
  std::string result;
  bool within_line = false;  // at its start, a question mark begins a key
  for (const char letter : text) {
    result += letter == '?' && within_line ? std::string_view(question_mark) : std::string_view(&letter, 1);
    within_line = letter != '\n' && (within_line || (letter != ' ' && letter != '-'));
  }
  return result;
}

}  // namespace

const Node* Node::find(std::string_view wanted) const {
  const auto found = std::ranges::find(items, wanted, &Node::key);
  return kind == Kind::map && found != items.end() ? &*found : nullptr;
}

std::vector<const Node*> Node::one_or_many() const {
  if (kind != Kind::list) return {this};
  std::vector<const Node*> all;
  all.reserve(items.size());
  for (const Node& item : items) all.push_back(&item);
  return all;
}

std::string Node::shown() const {
  if (kind == Kind::scalar) return excerpt(text);
  return kind == Kind::empty ? "nothing" : kind == Kind::list ? "a list" : "a map";
}

Node parse_yaml(std::string text, Mistakes& mistakes) {
  text = prepared(std::move(text));
  std::istringstream stream(text);
  TreeBuilder builder(text, mistakes);
  Node document;
  try {
    YAML::Parser parser(stream);
    // Counted, since yaml-cpp finds documents without end in a stray comma.
    for (int count = 0; count < 4 && parser.HandleNextDocument(builder); ++count) {
      if (builder.root.kind == Node::Kind::empty) continue;
      if (document.kind != Node::Kind::empty) {
        mistakes.add(builder.root, "a second document starts here; a file holds one study");
        break;
      }
      document = std::move(builder.root);
    }
  } catch (const YAML::Exception& error) {
    mistakes.add({.line = std::max(1, error.mark.line + 1)},
                 "cannot read the YAML: " + error.msg + hidden_causes(text));
    mistakes.raise();
  }
  return document;
}

}  // namespace metahill
