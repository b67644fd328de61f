#pragma once

#include <filesystem>

#include "metahill/study/plan.hpp"

namespace metahill {

/// Reads a study, loads its plug-ins, and checks all that can be checked before anything runs. `overrides`
/// are KEY=VALUE, as for `--set`. Throws InputError, which lists every mistake with its line.
[[nodiscard]] Plan load_study(const std::filesystem::path& path,
                              const std::vector<std::string>& overrides = {});

/// A type with KEY=VALUE for any of its parameters, as commands take it. Throws InputError.
[[nodiscard]] Component parse_component(const std::string& type, const std::vector<std::string>& assignments);

/// As `load_study`, for text in memory; `path` names it in messages, and its folder anchors relative paths.
[[nodiscard]] Plan parse_study(const std::string& text, const std::filesystem::path& path = "study.yaml",
                               const std::vector<std::string>& overrides = {});

}  // namespace metahill
