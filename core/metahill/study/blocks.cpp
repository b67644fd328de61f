#include "metahill/study/blocks.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "metahill/api/registry.hpp"
#include "metahill/study/grammar.hpp"
#include "metahill/study/limits.hpp"

namespace metahill {
namespace {

struct BlockReader {
  const ValueReader& reader;
  int automatic_points;
  bool learners;

  [[nodiscard]] std::vector<Block> all(const Node& study) const {
    const char* key = learners ? "learners" : "environments";
    const Node* list = study.find(key);
    if (list == nullptr || list->kind == Node::Kind::empty || list->one_or_many().empty()) {
      reader.mistakes.add({.key = key, .line = (list != nullptr ? *list : study).line},
                          "there is none; give a list of at least one (`metahill list` shows them)");
      return {};
    }
    std::vector<Block> blocks;
    std::map<std::string, int> lines;
    for (const Node* node : list->one_or_many()) {
      const std::size_t before = reader.mistakes.count();
      Block& block = blocks.emplace_back(one(*node));
      if (const auto [first, is_new] = lines.emplace(block.name, node->line);
          !is_new && !block.name.empty()) {
        reader.mistakes.add(*node, fmt::format("the name '{}' is taken by line {}; give this one a `name`",
                                               block.name, first->second));
      }
      block.sound = reader.mistakes.count() == before;
    }
    return blocks;
  }

  [[nodiscard]] Block one(const Node& node) const {
    Block block{.node = &node};
    const Node* type = node.kind == Node::Kind::scalar ? &node : node.find("type");
    if (type == nullptr) {
      const bool keyed_by_type =
          node.kind == Node::Kind::map && node.items.size() == 1 && node.find("name") == nullptr;
      reader.mistakes.add(node, fmt::format("`type` is missing; write a bare name, or {{type: {}, ...}}",
                                            keyed_by_type ? node.items[0].key : "NAME"));
      return block;
    }
    block.type = type->text;
    block.name = node.find("name") != nullptr ? node.find("name")->text : block.type;
    block.title = node.find("title") != nullptr ? node.find("title")->text : block.name;
    try {
      read_keys(block, learners ? learner_type(block.type).about.parameters
                                : environment_type(block.type).about.parameters);
    } catch (const InputError& error) {
      reader.mistakes.add(*type, error.what());
    }
    return block;
  }

  void read_keys(Block& block, const std::vector<Parameter>& declared) const {
    const Node& node = *block.node;
    if (node.kind == Node::Kind::map) {
      Texts others = names_of(declared);
      others.emplace_back(learners ? "per_environment" : "evaluation");
      block.keys = reader.section(node, learners ? grammar::learner() : grammar::environment(), others);
      block.axes = axes_in(node, declared);
    }
    if (block.name.empty() || std::max(block.name.size(), block.title.size()) > limits::name_bytes) {
      reader.mistakes.add(block.place_of("name"),
                          fmt::format("a name or title has 1 to {} bytes", limits::name_bytes));
    }
    for (const Parameter& parameter : declared) {
      if (!parameter.is_required || node.find(parameter.name) != nullptr) continue;
      reader.mistakes.add(block.place_of(parameter.name),
                          fmt::format("{} needs it: {}", block.type, parameter.meaning));
    }
    for (const Axis& axis : block.axes) {
      if (learners || axis.kind != Axis::Kind::tune) continue;
      reader.mistakes.add(*axis.node,
                          "an environment cannot be tuned, or each learner would meet another; use `sweep`");
    }
    if (const Node* special = node.find("per_environment")) read_per_environment(block, *special, declared);
  }

  void read_per_environment(Block& block, const Node& special, const std::vector<Parameter>& declared) const {
    if (!reader.is_map(special, "{trunk: {gain: 1}}")) return;
    for (const Node& values : special.items) {
      if (!reader.is_map(values, "{gain: 1}")) continue;
      reader.section(values, {}, names_of(declared));
      for (const Axis& axis : block.per_environment[values.key] = axes_in(values, declared)) {
        const Node* general = block.node->find(axis.node->key);
        if (axis.kind != Axis::Kind::sweep && (general == nullptr || general->find("sweep") == nullptr))
          continue;
        reader.mistakes.add(*axis.node,
                            "a sweep names the learners, so it cannot differ by environment; list the "
                            "learner again, with a `name` and `only`");
      }
    }
  }

  [[nodiscard]] std::vector<Axis> axes_in(const Node& map, const std::vector<Parameter>& declared) const {
    std::vector<Axis> axes;
    for (const Node& item : map.items) {
      if (const Parameter* parameter = find_parameter(declared, item.key)) {
        axes.push_back(read_axis(item, *parameter, automatic_points, reader));
      }
    }
    check_zips(axes, reader.mistakes);
    return axes;
  }
};

}  // namespace

Node Block::place_of(const std::string& key) const {
  const Node* given = node->find(key);
  return {.key = key, .line = (given != nullptr ? given : node)->line};
}

std::vector<Axis> Block::axes_on(const Entry& environment) const {
  std::vector<Axis> all = axes;
  for (const std::string& called : {environment.family, environment.name}) {
    const auto special = per_environment.find(called);
    if (special == per_environment.end()) continue;
    for (const Axis& axis : special->second) {
      std::erase_if(all, [&](const Axis& general) { return general.node->key == axis.node->key; });
      all.push_back(axis);
    }
  }
  return all;
}

Entry Block::entry(std::vector<Setting> swept) const {
  const std::string suffix = swept.empty() ? "" : "[" + label_of(swept) + "]";
  return {name + suffix, title + suffix, name, type, std::move(swept)};
}

std::vector<Block> read_environments(const Node& study, int automatic_points, const ValueReader& reader) {
  return BlockReader{reader, automatic_points, false}.all(study);
}

std::vector<Block> read_learners(const Node& study, int automatic_points, const ValueReader& reader) {
  return BlockReader{reader, automatic_points, true}.all(study);
}

}  // namespace metahill
