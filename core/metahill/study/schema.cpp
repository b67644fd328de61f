#include "metahill/api/registry.hpp"
#include "metahill/study/grammar.hpp"
#include "metahill/study/json_forms.hpp"
#include "metahill/study/reference.hpp"

namespace metahill {
namespace {

Json array_of(const Json& item) { return {{"type", "array"}, {"items", item}}; }
Json any_of(const std::vector<Json>& choices) { return {{"anyOf", choices}}; }
Json one_or_many(const Json& item) { return any_of({item, array_of(item)}); }
Json defined(const std::string& name) { return {{"$ref", "#/definitions/" + name}}; }

/// An editor types `true` and `3` by their looks.
Json spellings_of(const Texts& choices) {
  Json all = choices;
  for (const std::string& choice : choices) {
    const Json typed = Json::parse(choice, nullptr, false);
    if (typed.is_boolean() || typed.is_number()) all.push_back(typed);
  }
  return all;
}

Json value_schema(const Parameter& parameter) {
  using Type = Parameter::Type;
  Json number{{"type", parameter.type == Type::integer ? "integer" : "number"},
              {"minimum", plain_json(parameter.range.low)},
              {"maximum", plain_json(parameter.range.high)}};
  Json word{{"type", Texts{"string", "number", "boolean"}}};  // an editor types `1` and `no` by their looks
  switch (parameter.type) {
    case Type::flag:
      return {{"type", "boolean"}};
    case Type::integer:
    case Type::real:
      return number;
    case Type::choice:
      return {{"enum", spellings_of(parameter.choices)}};
    case Type::reals:
      return one_or_many(number);
    case Type::texts:
      return one_or_many(word);
    case Type::rows:
      return array_of(array_of(number));
    case Type::map:
      return {{"type", Texts{"object", "string"}}};
    default:
      return word;
  }
}

Json axis_schema(const Parameter& parameter) {
  const Json values = any_of({array_of(value_schema(parameter)), defined("range"), {{"const", "auto"}}});
  const Json varied{{"type", "object"},
                    {"additionalProperties", false},
                    {"properties", {{"sweep", values}, {"tune", values}, {"zip", Json::object()}}}};
  return any_of({value_schema(parameter), varied});
}

Json object_schema(const grammar::Keys& keys, const std::vector<Parameter>& parameters = {}) {
  Json object{{"type", "object"}, {"additionalProperties", false}, {"properties", Json::object()}};
  const auto add = [&](const Parameter& key, Json schema) {
    schema["description"] = key.meaning;
    // Where 0 stands for "not given", it is no value to suggest.
    const double* number = std::get_if<double>(&key.fallback);
    const bool unset =
        key.is_required || to_text(key.fallback).empty() || (number != nullptr && *number < key.range.low);
    if (!unset) schema["default"] = plain_json(key.fallback);
    object["properties"][key.name] = std::move(schema);
    if (key.is_required) object["required"].push_back(key.name);
  };
  for (const Parameter& key : keys) add(key, value_schema(key));
  for (const Parameter& parameter : parameters) add(parameter, axis_schema(parameter));
  return object;
}

/// With `imported`, which is no learner, but is listed among them.
std::map<std::string, LearnerType> learners_in_studies() {
  std::map<std::string, LearnerType> types = learner_types();
  types.emplace("imported",
                LearnerType{{"imported", "Runs that another tool has played", grammar::imported()}});
  return types;
}

template <class Types, class Extend>
Json blocks_schema(const Types& types, const grammar::Keys& keys, Extend extend) {
  Texts names;
  Json cases = Json::array();
  for (const auto& [name, type] : types) {
    names.push_back(name);
    Json block = object_schema(keys, type.about.parameters);
    block["description"] = type.about.summary;
    extend(block["properties"], type.about.parameters);
    cases.push_back({{"if", {{"properties", {{"type", {{"const", name}}}}}}}, {"then", block}});
  }
  const Json bare{{"enum", names}};
  return one_or_many(any_of({bare,
                             {{"type", "object"},
                              {"required", Texts{"type"}},
                              {"properties", {{"type", bare}}},
                              {"allOf", cases}}}));
}

}  // namespace

std::string schema_json() {
  Json claim = object_schema(grammar::joined(grammar::quantity(), grammar::expectation()));
  for (const char* side : {"relative_to", "below", "above"}) {
    claim["properties"][side] = any_of({{{"type", "string"}}, object_schema(grammar::quantity())});
  }
  Json schema{{"$schema", "http://json-schema.org/draft-07/schema#"}, {"title", "A metahill study"}};
  schema.update(object_schema(grammar::study(), grammar::length()));
  schema["required"] = Texts{"environments", "learners"};
  schema["patternProperties"]["^x-"] = Json::object();
  schema["definitions"] = {{"range", object_schema(grammar::range())},
                           {"evaluation", object_schema(grammar::evaluation())}};
  Json& keys = schema["properties"];
  keys["environments"] =
      blocks_schema(environment_types(), grammar::environment(), [](Json& block, const auto&) {
        block.update(object_schema({}, grammar::length())["properties"]);
        block["evaluation"] = defined("evaluation");
      });
  keys["learners"] =
      blocks_schema(learners_in_studies(), grammar::learner(), [](Json& block, const auto& parameters) {
        block["per_environment"] = {{"type", "object"},
                                    {"additionalProperties", object_schema({}, parameters)}};
      });
  keys["tuning"] = object_schema(grammar::tuning());
  keys["evaluation"] = defined("evaluation");
  keys["expect"] = one_or_many(claim);
  keys["pictures"] = one_or_many(object_schema(grammar::picture()));
  keys["plugins"] = one_or_many(any_of({{{"type", "string"}}, object_schema(grammar::plugin())}));
  return dumped(schema, 1) + "\n";
}

}  // namespace metahill
