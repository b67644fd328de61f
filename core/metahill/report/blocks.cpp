#include "metahill/report/blocks.hpp"

#include <fmt/format.h>

#include "metahill/export/latex.hpp"
#include "metahill/support/numbers.hpp"

namespace metahill::block {

Json text(const char* kind, const std::string& words) { return {{"kind", kind}, {"text", words}}; }

Json grid(const Blocks& blocks) { return {{"kind", "grid"}, {"blocks", blocks}}; }

Json fold(const std::string& title, const Blocks& blocks) {
  return {{"kind", "fold"}, {"title", title}, {"blocks", blocks}};
}

Json section(const std::string& id, const std::string& title, const Blocks& blocks, const Blocks& sections) {
  return {{"id", id}, {"title", title}, {"blocks", blocks}, {"sections", sections}};
}

Blocks choice(const std::string& title, const std::vector<std::pair<std::string, Blocks>>& options) {
  if (options.size() < 2) return options.empty() ? Blocks() : options[0].second;
  Json made{{"kind", "choice"}, {"title", title}};
  for (const auto& [label, blocks] : options)
    made["options"].push_back({{"label", label}, {"blocks", blocks}});
  return Blocks(1, made);
}

Json chart(const char* kind, const std::string& title, const std::string& name, const std::string& x_title,
           const std::string& y_title) {
  return {{"kind", kind},
          {"title", title},
          {"name", name},
          {"x", {{"title", x_title}}},
          {"y", {{"title", y_title}}},
          {"notes", Json::array()}};
}

void add_point(Json& series, double x, const Estimate& y) {
  series["x"].push_back(plain_json(x));
  series["y"].push_back(drawn(y.value));
  series["low"].push_back(drawn(y.low));
  series["high"].push_back(drawn(y.high));
}

Json table(const std::string& title, const Texts& columns, std::size_t shown) {
  Json made{{"kind", "table"},
            {"title", title},
            {"rows", Json::array()},
            {"shown", shown},
            {"notes", Json::array()}};
  for (const std::string& column : columns) made["columns"].push_back(entry(column));
  return made;
}

Json entry(const std::string& words, const std::string& tone) {
  Json made{{"text", words}};
  if (const std::string latex = latex_text(words); latex != words) made["latex"] = latex;
  if (!tone.empty()) made["tone"] = tone;
  return made;
}

Json number(const std::string& words, double value) {
  Json made = entry(words);
  made["value"] = value;
  return made;
}

Json number(const Estimate& estimate) { return number(rounded(estimate), estimate.value); }

Json drawn(double value) {
  const std::optional<double> shortened =
      std::isfinite(value) ? parse_number(fmt::format("{:.5g}", value)) : std::nullopt;
  return shortened ? plain_json(*shortened) : Json();
}

Json drawn(std::span<const double> values) {
  Json list = Json::array();
  for (const double value : values) list.push_back(drawn(value));
  return list;
}

void append(Blocks& blocks, const Blocks& more) { blocks.insert(blocks.end(), more.begin(), more.end()); }

}  // namespace metahill::block
