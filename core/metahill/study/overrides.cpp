#include "metahill/study/overrides.hpp"

#include <algorithm>

#include <boost/algorithm/string/trim.hpp>
#include <fmt/format.h>

#include "metahill/study/grammar.hpp"
#include "metahill/study/limits.hpp"
#include "metahill/study/values.hpp"
#include "metahill/support/errors.hpp"

namespace metahill {
namespace {

std::string called(const Node& block) {
  for (const char* key : {"name", "type"}) {
    if (const Node* name = block.find(key)) return name->text;
  }
  return block.text;
}

bool holds_blocks(const Node& node) { return node.key == "environments" || node.key == "learners"; }

/// The block of that name, written as a map; null if there is none.
Node* find_block(Node& list, const std::string& name, std::vector<std::string>& others) {
  if (list.kind != Node::Kind::list) list = {Node::Kind::list, list.key, list.line, "", {list}};
  for (Node& block : list.items) {
    if (others.emplace_back(called(block)) != name) continue;
    if (block.kind == Node::Kind::scalar) {
      block = {
          Node::Kind::map, block.key, block.line, "", {{Node::Kind::scalar, "type", block.line, block.text}}};
    }
    return &block;
  }
  return nullptr;
}

Node& child(Node& map, const std::string& key) {
  if (map.kind != Node::Kind::map) map = {Node::Kind::map, map.key};
  const auto found = std::ranges::find(map.items, key, &Node::key);
  return found != map.items.end() ? *found : map.items.emplace_back(Node{.key = key});
}

/// The words of KEY, and the VALUE after them.
struct Assignment {
  /// A word ends at a dot or an equals sign, unless that is part of a name in the study or of a sweep's
  /// suffix.
  Assignment(std::string_view text, const Node& study) {
    Texts names;
    for (const Node& list : study.items) {
      if (!holds_blocks(list)) continue;
      for (const Node* block : list.one_or_many()) names.push_back(called(*block));
    }
    for (bool last = false; !last;) {
      std::size_t end = 0;
      for (const std::string& name : names) {
        const char* ends = path.empty() ? ".[" : ".[=";
        if (text.starts_with(name) && text.find_first_of(ends, name.size()) == name.size())
          end = std::max(end, name.size());
      }
      if (end > 0 && text[end] == '[') end = text.find(']', end);
      end = text.find_first_of(".=", end);
      if (end == std::string_view::npos)
        throw InputError("write KEY=VALUE, such as seeds=10 or alvis.gain=0.5");
      if (path.size() == limits::nesting) throw InputError("the key has too many parts");
      path.emplace_back(text.substr(0, end));
      last = text[end] == '=';
      text.remove_prefix(end + 1);
    }
    value = boost::trim_copy(std::string(text));
  }

  /// Unquoted text stays as it was typed: on a command line, # starts no comment.
  [[nodiscard]] Node value_as_node() const {
    Node text{.kind = Node::Kind::scalar, .text = value};
    const grammar::Keys keys = grammar::joined(grammar::study(), grammar::learner());
    const Parameter* key = find_parameter(keys, path.back());
    const bool quoted = value.starts_with('"') || value.starts_with('\'');
    const bool bracketed = value.starts_with('[') || value.starts_with('{');
    const bool structured = bracketed || value.starts_with("- ") || value.find(": ") != std::string::npos;
    if (!quoted && !value.empty() && (!structured || (key != nullptr && key->type == Parameter::Type::text)))
      return text;
    try {
      Mistakes mistakes("its value");
      Node node = parse_yaml(value, mistakes);
      mistakes.raise();
      if (!bracketed && node.kind == Node::Kind::map)
        node.text = value;  // `Q1: agree` may be a column's name
      return node;
    } catch (const InputError&) {
      if (bracketed) throw;
      return text;
    }
  }

  Texts path;
  std::string value;
};

/// Where a path's first word leads. Before a dot, a block's name will do.
Node& first_step(Node& study, const std::vector<std::string>& path) {
  std::vector<std::string> names{"environments", "learners", "tuning", "evaluation"};
  if (path.size() == 1 || std::ranges::count(names, path[0]) > 0) return child(study, path[0]);
  Node* found = nullptr;
  for (Node& list : study.items) {
    Node* block = holds_blocks(list) ? find_block(list, path[0], names) : nullptr;
    if (block != nullptr && found != nullptr)
      throw InputError("that is ambiguous; start with learners. or environments.");
    if (block != nullptr) found = block;
  }
  if (found == nullptr)
    throw InputError(fmt::format("the study has no '{}'; {}", path[0], suggest(path[0], names)));
  return *found;
}

void mark_as_set(Node& node, const std::string& key) {
  node.line = 0;
  if (node.key.empty()) node.key = key;
  for (Node& item : node.items) mark_as_set(item, node.key);
}

}  // namespace

void apply_override(Node& study, const std::string& assignment, Mistakes& mistakes) try {
  const Assignment given(assignment, study);
  const Texts& path = given.path;
  Node value = given.value_as_node();
  mark_as_set(value, path.back());

  Node* at = &first_step(study, path);
  for (std::size_t i = 1; i < path.size(); ++i) {
    std::vector<std::string> names;
    const bool by_name = i == 1 && (path[0] == "environments" || path[0] == "learners");
    at = by_name ? find_block(*at, path[i], names) : &child(*at, path[i]);
    if (at == nullptr)
      throw InputError(fmt::format("the study has no '{}'; {}", path[i], suggest(path[i], names)));
  }
  *at = std::move(value);
} catch (const InputError& error) {
  mistakes.add({.key = assignment}, error.what());
}

}  // namespace metahill
