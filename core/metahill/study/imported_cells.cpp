#include "metahill/study/imported_cells.hpp"

#include <fmt/format.h>

namespace metahill {

Texts ImportedCells::paths_in(const Variant& variant) const {
  if (!variant.tuned.empty())
    throw InputError("imported runs are finished, so they cannot be tuned; use `sweep`");
  if (!variant.given.values.contains("file")) return {};
  Texts paths;
  for (const std::string& name : variant.given.texts("file")) {
    const std::filesystem::path path = absolute(reader_.folder / name).lexically_normal();
    std::error_code ignored;
    if (name.empty() || !(is_regular_file(path, ignored) || is_directory(path, ignored))) {
      throw InputError(fmt::format("there is no {}; paths are relative to the study, so it was sought at {}",
                                   excerpt(name), path.string()));
    }
    if (std::ranges::count(paths, path.string()) > 0)
      throw InputError(excerpt(name) + " is listed twice; keep one");
    paths.push_back(path.string());
  }
  return paths;
}

void ImportedCells::fill(Cell& cell, const Block& block, const Variant& variant, const Venue& venue) try {
  const Texts paths = paths_in(variant);
  Job wanted = venue.job;
  wanted.learner = {block.type, {{{"file", paths}}}};
  Use& use = uses_[cell.learner];
  use.block = &block;
  for (const std::string& name : logged_environments(wanted, *plan_.cache)) {
    if (!name.empty()) {
      use.environments.insert(name);
    } else if (!use.monitor_files.insert(paths).second) {
      throw InputError(
          "monitor files do not name one of the study's environments; say which it is, with `only: NAME`");
    }
  }
  const std::string& environment = plan_.environments[cell.environment].name;
  cell.applicable = !logged_runs(wanted, environment, *plan_.cache).empty();
  if (cell.applicable) cell.job = imported_job(std::move(wanted), *venue.world, environment, *plan_.cache);
  use.has_runs = use.has_runs || cell.applicable;
} catch (const InputError& error) {
  throw ParameterError("file", error.what());
}

void ImportedCells::check_all_are_used() const {
  Texts known;
  for (const Entry& entry : plan_.environments) known.push_back(entry.name);
  for (const auto& [learner, use] : uses_) {
    const Node place = use.block->place_of("file");
    const auto unknown = std::ranges::find_if(
        use.environments, [&](const std::string& name) { return std::ranges::count(known, name) == 0; });
    if (unknown != use.environments.end()) {
      const std::string text = fmt::format("it has rows for {}, which is no environment of the study; {}",
                                           excerpt(*unknown), suggest(*unknown, known));
      use.has_runs ? reader_.mistakes.warn(place, text) : reader_.mistakes.add(place, text);
    } else if (!use.has_runs) {
      reader_.mistakes.add(place, use.environments.empty()
                                      ? "give the file that holds the other tool's episodes"
                                      : "it has no rows for the environments that `only` names");
    }
  }
}

}  // namespace metahill
