#include "metahill/study/values.hpp"

#include <algorithm>
#include <cmath>

#include <boost/algorithm/string/case_conv.hpp>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "metahill/study/json_forms.hpp"
#include "metahill/support/numbers.hpp"

namespace metahill {
namespace {

using Type = Parameter::Type;

std::optional<double> number_in(const Node& node, const Parameter& parameter) {
  const std::optional<double> number = parse_number(node.text);
  if (!number || *number < parameter.range.low || *number > parameter.range.high) return std::nullopt;
  if (parameter.type == Type::integer && *number != std::floor(*number)) return std::nullopt;
  return *number + 0.0;  // -0 and 0 are one setting
}

std::optional<bool> flag_in(const Node& node) {
  const std::string word = boost::to_lower_copy(node.text);
  if (word == "true" || word == "yes" || word == "on") return true;
  if (word == "false" || word == "no" || word == "off") return false;
  return std::nullopt;
}

std::optional<std::string> text_in(const Node& node) {
  const auto control = [](unsigned char c) { return c < ' ' && c != '\n' && c != '\t' && c != '\r'; };
  const bool is_text = node.kind == Node::Kind::scalar || !node.text.empty();
  if (!is_text || std::ranges::any_of(node.text, control)) return std::nullopt;
  return node.text;
}

/// Where true and false are among the choices, they may be spelled as for a flag.
std::optional<std::string> choice_in(const Node& node, const Parameter& parameter) {
  if (std::ranges::count(parameter.choices, node.text) > 0) return text_in(node);
  const std::optional<bool> flag = flag_in(node);
  if (flag && std::ranges::count(parameter.choices, to_text(*flag)) > 0) return to_text(*flag);
  return std::nullopt;
}

/// Reads each item; on failure `culprit` is the one that will not do.
template <class Item, class Read>
std::optional<std::vector<Item>> each_of(const Node& list, const Node*& culprit, Read read) {
  std::vector<Item> items;
  for (const Node* node : list.one_or_many()) {
    culprit = node;
    std::optional<Item> item = read(*node);
    if (!item) return std::nullopt;
    items.push_back(std::move(*item));
  }
  return items;
}

/// No type is declared, so it has the one that it looks like. JSON has no infinity, so that is wrapped.
Json scalar_json(const Node& node) {
  if (node.quoted) return node.text;
  const std::string word = boost::to_lower_copy(node.text);
  if (word == "true" || word == "false") return word == "true";
  if (word == ".inf" || word == "inf" || word == "infinity") return {{"(float)", "inf"}};
  if (word == "-.inf" || word == "-inf" || word == "-infinity") return {{"(float)", "-inf"}};
  if (Json exact = Json::parse(word, nullptr, false); exact.is_number_integer()) return exact;
  const std::optional<double> number = parse_number(word);
  if (!number) return node.text;
  return word.find_first_of(".e") == std::string::npos ? plain_json(*number) : Json(*number);
}

Json json_of(const Node& node, const Node*& culprit) {
  Json json = node.kind == Node::Kind::map    ? Json::object()
              : node.kind == Node::Kind::list ? Json::array()
                                              : Json();
  for (const Node& item : node.items) {
    if (node.kind == Node::Kind::map && item.key == "sweep") culprit = &node;
    (node.kind == Node::Kind::map ? json[item.key] : json.emplace_back()) = json_of(item, culprit);
  }
  return node.kind == Node::Kind::scalar ? scalar_json(node) : json;
}

/// A resolved study holds it as text.
std::optional<std::string> map_in(const Node& node, const Node*& culprit) {
  const Json json =
      node.kind == Node::Kind::scalar ? Json::parse(node.text, nullptr, false) : json_of(node, culprit);
  return json.is_object() && culprit == &node ? std::optional(dumped(json)) : std::nullopt;
}

std::optional<Value> typed(const Node& node, const Parameter& parameter, const Node*& culprit) {
  const auto number = [&](const Node& item) { return number_in(item, parameter); };
  const auto numbers = [&](const Node& row) {
    return row.kind == Node::Kind::list ? each_of<double>(row, culprit, number) : std::nullopt;
  };
  switch (parameter.type) {
    case Type::flag:
      return flag_in(node);
    case Type::integer:
    case Type::real:
      return number(node);
    case Type::choice:
      return choice_in(node, parameter);
    case Type::text:
    case Type::file:
      return text_in(node);
    case Type::reals:
      return each_of<double>(node, culprit, number);
    case Type::texts:
      return each_of<std::string>(node, culprit, text_in);
    case Type::rows:
      return each_of<Reals>(node, culprit, numbers);
    case Type::map:
      return map_in(node, culprit);
  }
  return std::nullopt;
}

std::string hint_for(const Node& node, const Parameter& parameter) {
  const bool number = parameter.type == Type::real || parameter.type == Type::integer;
  if (number && node.text.find(',') != std::string::npos)
    return " (write numbers with a point, and no commas)";
  if (number && node.kind == Node::Kind::list)
    return " (to try each of a component's values, write {sweep: [...]})";
  if (parameter.type == Type::map && node.find("sweep") != nullptr)
    return " (to try several, write {sweep: [{gravity: -9}, {gravity: -5}]})";
  if (node.kind == Node::Kind::empty && !parameter.is_required) {
    return parameter.type == Type::text ? " (the word null needs quotes), or leave the key out"
                                        : ", or leave the key out";
  }
  return "";
}

}  // namespace

std::string allowed_values(const Parameter& parameter) {
  const std::string range = fmt::format("from {} to {}", parameter.range.low, parameter.range.high);
  switch (parameter.type) {
    case Type::flag:
      return "true or false";
    case Type::integer:
      return "a whole number " + range;
    case Type::real:
      return "a number " + range;
    case Type::choice:
      return fmt::format("one of: {}", fmt::join(parameter.choices, ", "));
    case Type::text:
      return "text";
    case Type::file:
      return "a file's path";
    case Type::reals:
      return "a list of numbers " + range;
    case Type::texts:
      return "a list of words";
    case Type::rows:
      return "a list of lists of numbers " + range;
    case Type::map:
      return "a map, such as {gravity: -9}";
  }
  return "";
}

std::optional<Value> ValueReader::value(const Node& node, const Parameter& parameter) const {
  const Node* culprit = &node;
  std::optional<Value> read = typed(node, parameter, culprit);
  if (!read) {
    const std::string mend = parameter.type == Type::choice
                                 ? suggest(node.text, parameter.choices)
                                 : "give " + allowed_values(parameter) + hint_for(*culprit, parameter);
    mistakes.add({.key = parameter.name, .line = culprit->line},
                 fmt::format("{} will not do; {}", culprit->shown(), mend));
    return std::nullopt;
  }
  if (parameter.type != Type::file || node.text.empty()) return read;
  const std::filesystem::path path = absolute(folder / node.text).lexically_normal();
  std::error_code ignored;
  if (is_regular_file(path, ignored)) return path.string();
  mistakes.add(node, fmt::format("{} is not a file; paths are relative to the study, so it was sought at {}",
                                 node.shown(), path.string()));
  return std::nullopt;
}

Parameters ValueReader::section(const Node& map, const std::vector<Parameter>& declared,
                                const Texts& others) const {
  Parameters given;
  Texts known = names_of(declared);
  known.insert(known.end(), others.begin(), others.end());
  if (!is_map(map, known.empty() ? "{}" : "{" + known.front() + ": ...}")) return given;
  for (const Node& item : map.items) {
    if (const Parameter* parameter = find_parameter(declared, item.key)) {
      if (auto read = value(item, *parameter)) given.values[item.key] = std::move(*read);
    } else if (std::ranges::count(others, item.key) == 0) {
      unknown_key(item, known);
    }
  }
  for (const Parameter& parameter : declared) {
    if (!parameter.is_required || map.find(parameter.name) != nullptr) continue;
    mistakes.add(map, fmt::format("`{}` is missing: {}", parameter.name, parameter.meaning));
  }
  return given;
}

void ValueReader::unknown_key(const Node& node, const Texts& known) const {
  std::string mend = suggest(node.key, known);
  if (node.kind == Node::Kind::empty && parse_number(node.key))
    mend = "write decimals with a point, not a comma";
  if (node.key.find(':') != std::string::npos) mend = "put a space after the colon";
  if (node.key.find("\u00A0") != std::string::npos) mend = "it holds a no-break space; use a plain one";
  mistakes.add(node, "unknown key; " + mend);
}

bool ValueReader::is_map(const Node& node, std::string_view example) const {
  if (node.kind != Node::Kind::map) {
    mistakes.add(node, fmt::format("{} will not do; give a map, such as {}", node.shown(), example));
  }
  return node.kind == Node::Kind::map;
}

Value option_value(const std::string& text, const Parameter& parameter) {
  const Node node{.kind = Node::Kind::scalar, .text = text};
  const Node* culprit = nullptr;
  if (std::optional<Value> value = typed(node, parameter, culprit)) return *value;
  throw InputError(
      fmt::format("--{}: {} will not do; give {}", parameter.name, node.shown(), allowed_values(parameter)));
}

Texts names_of(const std::vector<Parameter>& parameters) {
  Texts names;
  for (const Parameter& parameter : parameters) names.push_back(parameter.name);
  return names;
}

const Parameter* find_parameter(const std::vector<Parameter>& parameters, std::string_view name) {
  const auto found = std::ranges::find(parameters, name, &Parameter::name);
  return found == parameters.end() ? nullptr : &*found;
}

}  // namespace metahill
