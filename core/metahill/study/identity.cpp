#include "metahill/study/identity.hpp"

#include <fmt/format.h>

#include "metahill/api/cache.hpp"
#include "metahill/api/registry.hpp"
#include "metahill/support/digest.hpp"

namespace metahill {
namespace {

std::string content_of(const std::string& path, Cache& cache) {
  if (path.empty()) return "";
  return *cache.prepare<std::string>("digest of " + path, [&] { return digest_file(path); });
}

template <class Type>
std::string code_of(const Type& type, Cache& cache) {
  if (!type.plugin.empty()) return type.plugin;
  for (const built::Source& source : built::components) {
    if (type.source.ends_with(source.path)) return std::string(source.hash);
  }
  return content_of("/proc/self/exe", cache);  // the program itself registered it
}

std::string settings_of(const Component& component, const std::vector<Parameter>& declared, Cache& cache) {
  std::string settings = component.type;
  const auto append = [&](const std::string& text) { settings += fmt::format(" {}:{}", text.size(), text); };
  for (const Parameter& parameter : declared) {
    const Value& value = component.parameters.at(parameter.name);
    append(parameter.name);
    append(parameter.type == Parameter::Type::file ? content_of(to_text(value), cache) : to_text(value));
    // ["a, b"] and ["a", "b"] are spelled alike.
    if (const Texts* words = std::get_if<Texts>(&value)) std::ranges::for_each(*words, append);
  }
  return settings;
}

}  // namespace

void identify(Job& job, Cache& cache) {
  const EnvironmentType& environment = environment_type(job.environment.type);
  const LearnerType& learner = learner_type(job.learner.type);
  job.code = digest(fmt::format("{} " METAHILL_CPU_LEVEL " {} {}", built::core_hash,
                                code_of(environment, cache), code_of(learner, cache)));
  job.key =
      digest(fmt::format("{}\n{}\n{}\n{} {} {} {} {} {} {} {}", job.code,
                         settings_of(job.environment, environment.about.parameters, cache),
                         settings_of(job.learner, learner.about.parameters, cache), job.episodes,
                         job.study_seed, job.tuning, job.learns, job.evaluation.every,
                         job.evaluation.episodes, job.evaluation.learns, content_of(job.start_from, cache)));
}

std::string this_build() {
  return fmt::format("metahill " METAHILL_VERSION ", {}, " METAHILL_CPU_LEVEL ", core {:.8}", built::compiler,
                     built::core_hash);
}

}  // namespace metahill
