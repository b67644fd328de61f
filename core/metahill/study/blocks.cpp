#include "metahill/study/blocks.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "metahill/api/registry.hpp"
#include "metahill/study/grammar.hpp"
#include "metahill/study/imported.hpp"
#include "metahill/study/limits.hpp"

namespace metahill {
namespace {

struct BlockReader {
  const ValueReader& reader;
  const Node& study;
  const Parameters& tuning;
  bool learners;
  bool tunes_all_of_any = any_tunes_all();

  [[nodiscard]] std::vector<Block> all() const {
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
      read_keys(block, !learners                 ? environment_type(block.type).about.parameters
                       : is_imported(block.type) ? grammar::imported()
                                                 : learner_type(block.type).about.parameters);
    } catch (const InputError& error) {
      reader.mistakes.add(*type, error.what());
    }
    return block;
  }

  void read_keys(Block& block, const std::vector<Parameter>& declared) const {
    const Node& node = *block.node;
    // A plug-in may have a parameter that is named like one of these keys, and then keeps it.
    grammar::Keys keys = learners ? grammar::learner() : grammar::environment();
    grammar::Keys lengths = grammar::length();
    std::erase_if(keys, [&](const Parameter& key) {
      return key.name == "tune" && find_parameter(declared, "tune") != nullptr;
    });
    std::erase_if(lengths, [&](const Parameter& key) {
      return key.name == "steps" && find_parameter(declared, "steps") != nullptr;
    });
    if (node.kind == Node::Kind::map) {
      Texts others = names_of(learners ? declared : grammar::joined(declared, lengths));
      others.emplace_back(learners ? "per_environment" : "evaluation");
      block.keys = reader.section(node, keys, others);
    }
    if (learners && is_imported(block.type)) refuse_training_of_imported(block);
    settle_tuning(block);
    block.axes = axes_in(node, declared, block);
    if (!learners) add_length(block, lengths);
    check_zips(block.axes, reader.mistakes);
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

  void refuse_training_of_imported(const Block& block) const {
    const char* cause = "imported runs are finished, so this has no meaning for them; remove it";
    for (const char* key : {"learns", "start_from", "tune"}) {
      if (block.keys.values.contains(key)) reader.mistakes.add(block.place_of(key), cause);
    }
  }

  /// Its grid would be too large, so the study then has a budget, and all its tuned learners the same one.
  [[nodiscard]] bool any_tunes_all() const {
    const auto asks = [](const Node* node) {
      return node != nullptr && node->find("tune") != nullptr && node->find("tune")->text == "all";
    };
    const Node* list = study.find("learners");
    return asks(study.find("tuning")) || (list != nullptr && std::ranges::any_of(list->one_or_many(), asks));
  }

  void settle_tuning(Block& block) const {
    constexpr int usual_budget = 30;
    constexpr int fine_points = 65;
    const Parameters keys = with_defaults(tuning, grammar::tuning());
    block.tunes_all =
        learners && (block.keys.values.contains("tune") ? block.keys : keys).text("tune") == "all";
    block.budget = keys.integer("budget") == 0 && tunes_all_of_any ? usual_budget : keys.integer("budget");
    block.resolution.points = keys.integer("points");
    if (block.budget > 0 && !tuning.values.contains("points"))
      block.resolution.fine = std::max(fine_points, 2 * block.budget + 1);
  }

  void add_length(Block& block, const grammar::Keys& lengths) const {
    std::vector<Axis> given = axes_in(*block.node, lengths, block);
    if (given.empty()) given = axes_in(study, grammar::length(), block);
    if (given.size() > 1)
      reader.mistakes.add(*given.back().node, "give a budget of `steps` or of `episodes`, not both");
    if (given.empty()) return;
    block.axes.emplace_back(std::move(given.front())).is_length = true;
  }

  void read_per_environment(Block& block, const Node& special, const std::vector<Parameter>& declared) const {
    if (!reader.is_map(special, "{trunk: {gain: 1}}")) return;
    for (const Node& values : special.items) {
      if (!reader.is_map(values, "{gain: 1}")) continue;
      reader.section(values, {}, names_of(declared));
      block.per_environment[values.key] = axes_in(values, declared, block);
    }
  }

  [[nodiscard]] std::vector<Axis> axes_in(const Node& map, const std::vector<Parameter>& declared,
                                          const Block& block) const {
    std::vector<Axis> axes;
    for (const Node& item : map.items) {
      if (const Parameter* parameter = find_parameter(declared, item.key))
        axes.push_back(read_axis(item, *parameter, block.resolution, reader));
    }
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
      std::erase_if(all, [&](const Axis& general) { return general.parameter == axis.parameter; });
      all.push_back(axis);
    }
  }
  return all;
}

Entry Block::entry(std::vector<Setting> swept) const {
  const std::string suffix = swept.empty() ? "" : "[" + label_of(swept) + "]";
  return {name + suffix, title + suffix, name, type, std::move(swept)};
}

std::vector<Block> read_environments(const Node& study, const Parameters& tuning, const ValueReader& reader) {
  return BlockReader{reader, study, tuning, false}.all();
}

std::vector<Block> read_learners(const Node& study, const Parameters& tuning, const ValueReader& reader) {
  return BlockReader{reader, study, tuning, true}.all();
}

}  // namespace metahill
