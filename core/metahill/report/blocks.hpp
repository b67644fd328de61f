#pragma once

#include "metahill/stats/samples.hpp"
#include "metahill/study/json_forms.hpp"

// The blocks that pages are made of. web/model.ts states their forms, and web/page lays them out.
namespace metahill::block {

using Blocks = std::vector<Json>;

/// `kind` is lead, paragraph, aside, warning or code.
[[nodiscard]] Json text(const char* kind, const std::string& words);
/// Sets them side by side.
[[nodiscard]] Json grid(const Blocks& blocks);
/// Closed until the reader opens it.
[[nodiscard]] Json fold(const std::string& title, const Blocks& blocks);
[[nodiscard]] Json section(const std::string& id, const std::string& title, const Blocks& blocks,
                           const Blocks& sections = {});

/// Shows one option at a time. With a single option it is just that option's blocks.
[[nodiscard]] Blocks choice(const std::string& title,
                            const std::vector<std::pair<std::string, Blocks>>& options);

/// A chart with no data yet. `name` is for a saved file.
[[nodiscard]] Json chart(const char* kind, const std::string& title, const std::string& name,
                         const std::string& x_title, const std::string& y_title);
/// Adds a point to a series of a chart of lines.
void add_point(Json& series, double x, const Estimate& y);

/// A table with no rows yet, of which the first `shown` will be in sight.
[[nodiscard]] Json table(const std::string& title, const Texts& columns, std::size_t shown = 12);
/// What stands in one column of one row. `tone` is good, warn, bad, best or quiet.
[[nodiscard]] Json entry(const std::string& words, const std::string& tone = "");
/// An entry that sorts by `value`.
[[nodiscard]] Json number(const std::string& words, double value);
[[nodiscard]] Json number(const Estimate& estimate);

/// Five significant digits are enough to draw, and keep the page small. Null unless it is finite.
[[nodiscard]] Json drawn(double value);
[[nodiscard]] Json drawn(std::span<const double> values);

void append(Blocks& blocks, const Blocks& more);

}  // namespace metahill::block
