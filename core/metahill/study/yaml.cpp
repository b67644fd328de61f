#include "metahill/study/yaml.hpp"

#include <algorithm>
#include <map>
#include <sstream>
#include <utility>

#include <boost/algorithm/string/classification.hpp>
#include <boost/algorithm/string/split.hpp>
#include <boost/locale/encoding_utf.hpp>
#include <fmt/format.h>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/yaml.h>

#include "metahill/study/limits.hpp"
#include "metahill/support/errors.hpp"

namespace metahill {
namespace {

constexpr std::size_t most_messages = 100;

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
    if (tag == "!") require_closed_quote(mark, value);
    if (boost::locale::conv::utf_to_utf<char>(value) != value) {
      throw YAML::ParserException(mark, "this text is not UTF-8; save the file as UTF-8");
    }
    Node node = begun(Node::Kind::scalar, mark);
    node.text = value;
    place(std::move(node), anchor);
  }
  void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    const auto found = anchored_.find(anchor);
    if (found == anchored_.end())
      throw YAML::ParserException(mark, "this alias stands inside its own anchor");
    charge(found->second, open_.size(), mark);
    place(found->second, YAML::NullAnchor);
  }
  void OnSequenceStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                       YAML::EmitterStyle::value /*style*/) override {
    open_.emplace_back(begun(Node::Kind::list, mark), anchor);
  }
  void OnMapStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                  YAML::EmitterStyle::value /*style*/) override {
    open_.emplace_back(begun(Node::Kind::map, mark), anchor);
  }
  void OnSequenceEnd() override { close(); }
  void OnMapEnd() override {
    pair_up(open_.back().first);
    close();
  }

 private:
  Node begun(Node::Kind kind, const YAML::Mark& mark) {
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
    auto [node, anchor] = std::move(open_.back());
    open_.pop_back();
    place(std::move(node), anchor);
  }

  void place(Node node, YAML::anchor_t anchor) {
    if (anchor != YAML::NullAnchor) {
      charge(node, open_.size(), last_mark_);
      anchored_[anchor] = node;
    }
    if (open_.empty()) {
      root = std::move(node);
    } else {
      open_.back().first.items.push_back(std::move(node));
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

  /// yaml-cpp lets an unclosed quote swallow the keys after it.
  void require_closed_quote(const YAML::Mark& mark, const std::string& value) const {
    const auto line = static_cast<std::size_t>(mark.line);
    const auto column = static_cast<std::size_t>(mark.column);
    if (line >= lines_.size() || column >= lines_[line].size()) return;
    const char quote = lines_[line][column];
    if ((quote != '"' && quote != '\'') || lines_[line].find(quote, column + 1) != std::string::npos) return;
    const bool ever_closed =
        std::any_of(lines_.begin() + mark.line + 1, lines_.end(),
                    [&](const auto& later) { return later.find(quote) != std::string::npos; });
    if (ever_closed && value.find(": ") == std::string::npos) return;
    throw YAML::ParserException(mark,
                                "this quote is not closed on its line; close it, or use >- for long text");
  }

  Mistakes& mistakes_;
  std::vector<std::string> lines_;
  std::vector<std::pair<Node, YAML::anchor_t>> open_;
  std::map<YAML::anchor_t, Node> anchored_;
  YAML::Mark last_mark_;
  std::size_t values_ = 0, bytes_ = 0;
};

/// The number of the first line for which `matches` holds, or 0.
template <class Matches>
int first_line(const std::string& text, Matches matches) {
  std::istringstream lines(text);
  int number = 1;
  for (std::string line; std::getline(lines, line); ++number) {
    if (matches(line)) return number;
  }
  return 0;
}

/// Causes that cannot be seen in an editor, and that the parser's messages do not name.
void point_out_hidden_causes(const std::string& text, Mistakes& mistakes) {
  const auto report = [&](int line, const char* cause) {
    if (line > 0) mistakes.add({.line = line}, cause);
  };
  report(first_line(text, [](std::string_view words) { return words.starts_with("```"); }),
         "this is a Markdown fence; remove it");
  report(first_line(text,
                    [](std::string_view words) { return words.find(":\u00A0") != std::string_view::npos; }),
         "a no-break space follows the colon; use a plain one");
  for (const auto& [blank, name] : {std::pair{"\t", "a tab"}, std::pair{"\u00A0", "a no-break space"}}) {
    const int line = first_line(text, [blank = blank](std::string_view words) {
      return words.substr(std::min(words.size(), words.find_first_not_of(' '))).starts_with(blank);
    });
    if (line > 0)
      mistakes.add({.line = line}, fmt::format("this line is indented with {}; use spaces", name));
  }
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

void Mistakes::add(const Node& where, const std::string& cause_and_mend) {
  ++count_;
  const std::string place = where.line > 0 ? fmt::format("{}:{}", file_, where.line) : "--set";
  std::pair message{where.line, fmt::format("{}: {:.80}{}{}", place, where.key, where.key.empty() ? "" : ": ",
                                            cause_and_mend)};
  if (messages_.size() < most_messages && std::ranges::count(messages_, message) == 0) {
    messages_.push_back(std::move(message));
  }
}

void Mistakes::raise() const {
  if (messages_.empty()) return;
  if (messages_.size() == 1) throw InputError(messages_.front().second);
  auto sorted = messages_;
  std::ranges::stable_sort(sorted, {}, &std::pair<int, std::string>::first);
  std::string all =
      fmt::format("{}{} mistakes", sorted.size(), sorted.size() == most_messages ? " or more" : "");
  for (const auto& message : sorted) all += "\n" + message.second;
  throw InputError(all);
}

Node parse_yaml(std::string text, Mistakes& mistakes) {
  if (text.find('\n') == std::string::npos)
    std::ranges::replace(text, '\r', '\n');  // YAML allows CR alone; yaml-cpp does not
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
    point_out_hidden_causes(text, mistakes);
    mistakes.add({.line = std::max(1, error.mark.line + 1)}, "cannot read the YAML: " + error.msg);
    mistakes.raise();
  }
  return document;
}

}  // namespace metahill
