#include "metahill/study/plugins.hpp"

#include <algorithm>

#define BOOST_DLL_USE_STD_FS
#include <boost/dll/library_info.hpp>
#include <boost/dll/shared_library.hpp>
#include <fmt/format.h>

#include "metahill/api/abi.hpp"
#include "metahill/api/host.hpp"
#include "metahill/simd/cpu_level.hpp"
#include "metahill/support/crashes.hpp"
#include "metahill/support/digest.hpp"
#include "metahill/support/files.hpp"

namespace metahill {
namespace {

constexpr std::size_t most_plugin_mib = 256;

bool is_plain_name(const std::string& name) {
  const auto plain = [](unsigned char c) {
    return std::isalnum(c) != 0 || c == '-' || c == '_' || c >= 0x80;
  };
  return !name.empty() && std::ranges::all_of(name, plain);
}

std::string library_bytes(const std::filesystem::path& path) {
  if (!exists(path)) throw InputError("there is no such file; build it first, or mend the path");
  if (!is_regular_file(path))
    throw InputError("it is not a file; name the library, such as build/libNAME.so");
  std::string bytes = read_file(path, most_plugin_mib);
  try {
    boost::dll::library_info(path).sections();  // loading a truncated library would crash
  } catch (const std::exception&) {
    throw InputError("it is not a whole shared library for this kind of machine; build it again");
  }
  return bytes;
}

/// The text after each `prefix` in a library's file. A plug-in has a stamp for each of its source files.
std::vector<std::string_view> stamps_in(std::string_view bytes, std::string_view prefix) {
  std::vector<std::string_view> stamps;
  for (std::size_t at = bytes.find(prefix); at != std::string_view::npos; at = bytes.find(prefix, at + 1)) {
    const std::string_view rest = bytes.substr(at + prefix.size(), 100);
    stamps.push_back(rest.substr(0, rest.find('\0')));
  }
  return stamps;
}

/// Reads the stamps from the file, so that none of a mismatched library's code is run.
void require_same_abi(std::string_view bytes) {
  const std::vector<std::string_view> interfaces = stamps_in(bytes, METAHILL_ABI_PREFIX);
  if (interfaces.empty()) throw InputError("it is not a metahill plug-in: it has no METAHILL_REGISTER");
  for (const std::string_view abi : interfaces) {
    if (abi == METAHILL_ABI) continue;
    throw InputError(fmt::format("it was built for metahill {}, and this is metahill " METAHILL_ABI
                                 "; build it again against this one",
                                 abi));
  }
  for (const std::string_view level : stamps_in(bytes, METAHILL_LEVEL_PREFIX)) {
    if (cpu_can_run(level)) continue;
    throw InputError(fmt::format(
        "it was built for a CPU of level {}, which this one is not; build it again on this machine", level));
  }
}

struct OpenLibrary {
  boost::dll::shared_library library;
  Factories factories;
};

OpenLibrary& open_once(const Plugin& plugin) {
  // Never closed: the registry points into them until the process ends.
  static auto& by_hash = *new std::map<std::string, OpenLibrary>;
  if (const auto found = by_hash.find(plugin.hash); found != by_hash.end()) return found->second;
  OpenLibrary opened;
  try {
    opened.factories = intercept_factories(
        plugin.hash, [&] { opened.library.load(plugin.path, boost::dll::load_mode::rtld_now); });
  } catch (const std::exception& error) {
    throw InputError(fmt::format("it does not load: {}", error.what()));
  }
  if (opened.factories.learners.empty() && opened.factories.environments.empty()) {
    throw InputError(
        "it registers nothing new: it lacks METAHILL_REGISTER, or an older build of it is loaded");
  }
  return by_hash[plugin.hash] = std::move(opened);
}

template <class Kind>
void add_all(const std::vector<std::shared_ptr<const Kind>>& factories, const std::string& prefix) {
  for (const std::shared_ptr<const Kind>& factory : factories) {
    if (!is_plain_name(factory->about.name)) {
      throw InputError(
          fmt::format("the name '{}' will not do; use letters, digits, - and _", factory->about.name));
    }
    try {
      add_type(factory, false, prefix.empty() ? "" : prefix + "/");
    } catch (const InputError& error) {
      throw InputError(fmt::format(
          "{}; rename it, or give the plug-in a prefix of its own in the study: {{path: ..., as: PREFIX}}",
          error.what()));
    }
  }
}

std::vector<Plugin> all_loaded;

bool is_python(const std::filesystem::path& path) {
  return path.extension() == ".py" || path.extension() == ".pickle";
}

const Host::Script& script_at(const std::filesystem::path& path) {
  Host& interpreter = host_for("it");
  if (!is_regular_file(path)) throw InputError("there is no such file");
  return interpreter.load(canonical(path));
}

}  // namespace

Plugin load_plugin(const std::filesystem::path& path, const std::string& prefix) try {
  if (!prefix.empty() && !is_plain_name(prefix)) {
    throw InputError(fmt::format("the prefix '{}' will not do; use letters, digits, - and _", prefix));
  }
  explain_crashes(fmt::format("the plug-in {} crashed while it loaded", path.string()));
  const Host::Script* script = is_python(path) ? &script_at(path) : nullptr;
  const std::string bytes = script != nullptr ? "" : library_bytes(path);
  Plugin plugin{canonical(path).string(), prefix, script != nullptr ? script->hash : digest(bytes)};
  if (script == nullptr) require_same_abi(bytes);
  const Factories& factories = script != nullptr ? script->factories : open_once(plugin).factories;
  explain_crashes(
      fmt::format("metahill crashed outside a run, most likely in a plug-in's `needs`, `describe`, "
                  "constructor or `draw`; the last one loaded is {}",
                  path.string()));
  const auto is_it = [&](const Plugin& other) { return other.hash == plugin.hash && other.prefix == prefix; };
  if (std::ranges::any_of(all_loaded, is_it)) return plugin;
  add_all(factories.environments, prefix);
  add_all(factories.learners, prefix);
  return all_loaded.emplace_back(std::move(plugin));
} catch (const std::runtime_error& error) {
  throw InputError(fmt::format("plug-in {}: {}", path.string(), error.what()));
}

std::vector<Plugin> load_plugins(const std::vector<std::string>& paths) {
  std::vector<Plugin> plugins;
  plugins.reserve(paths.size());
  for (const std::string& path : paths) plugins.push_back(load_plugin(path));
  return plugins;
}

const std::vector<Plugin>& loaded_plugins() { return all_loaded; }

void reload_plugins(const std::vector<Plugin>& plugins) {
  for (const Plugin& plugin : plugins) load_plugin(plugin.path, plugin.prefix);
}

}  // namespace metahill
