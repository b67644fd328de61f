#include "metahill/results/stored_paths.hpp"

#include <algorithm>

#include "metahill/study/json_forms.hpp"

namespace metahill {
namespace {

namespace fs = std::filesystem;

/// Visits each value that could be a path: a parameter's, or one under a key that holds nothing else.
template <class Visit>
void for_each_place(Json& json, Visit& visit) {
  for (auto item = json.begin(); json.is_structured() && item != json.end(); ++item) {
    const std::string key = json.is_object() ? item.key() : "";
    if (key == "values" && item->is_object()) {
      for (Json& value : *item) {
        visit(value);
        if (value.contains("items")) std::for_each(value["items"].begin(), value["items"].end(), visit);
      }
    } else if (key == "value" || key == "start_from" || key == "path" || key == "study_file") {
      visit(*item);
    } else {
      for_each_place(*item, visit);
    }
  }
}

template <class Visit>
std::string rewritten(const std::string& text, Visit visit) {
  Json json = Json::parse(text);
  for_each_place(json, visit);
  return dumped(json);
}

}  // namespace

std::string with_relative_paths(const std::string& json, const fs::path& folder) {
  return rewritten(json, [&](Json& value) {
    std::error_code unreadable;
    const fs::path path = value.is_string() ? value.get<std::string>() : "";
    if (path.is_absolute() && exists(path, unreadable))
      value = Json{{"file", path.lexically_relative(folder).string()}};
  });
}

std::string with_absolute_paths(const std::string& json, const fs::path& folder, const fs::path& first_home,
                                std::vector<fs::path>& files) {
  return rewritten(json, [&](Json& value) {
    if (!value.contains("file")) return;
    const auto from = [&](const fs::path& base) {
      return (base / value["file"].get<std::string>()).lexically_normal();
    };
    std::error_code unreadable;
    const fs::path path = !exists(from(folder), unreadable) && exists(from(first_home), unreadable)
                              ? from(first_home)
                              : from(folder);
    if (std::ranges::count(files, path) == 0) files.push_back(path);
    value = path.string();
  });
}

}  // namespace metahill
