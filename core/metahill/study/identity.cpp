#include "metahill/study/identity.hpp"

#include <fmt/format.h>

#include "metahill/api/cache.hpp"
#include "metahill/api/registry.hpp"
#include "metahill/simd/cpu_level.hpp"
#include "metahill/study/pairing.hpp"
#include "metahill/support/digest.hpp"
#include "metahill/support/source_hashes.hpp"
#include "metahill/support/version.hpp"

namespace metahill {
namespace {

std::string settings_of(const Component& component, const std::vector<Parameter>& declared, Cache& cache) {
  std::string settings = component.type;
  const auto append = [&](const std::string& text) { settings += fmt::format(" {}:{}", text.size(), text); };
  for (const Parameter& parameter : declared) {
    const Value& value = component.parameters.at(parameter.name);
    append(parameter.name);
    append(parameter.type == Parameter::Type::file ? cache.content_of(to_text(value)) : to_text(value));
    // ["a, b"] and ["a", "b"] are spelled alike.
    if (const Texts* words = std::get_if<Texts>(&value)) std::ranges::for_each(*words, append);
  }
  return settings;
}

}  // namespace

void identify(Job& job, Cache& cache) {
  const EnvironmentType& environment = environment_type(job.environment.type);
  const auto& forms = learner_type(job.learner.type).forms;
  const LearnerFactory& learner =
      **std::ranges::find(forms, job.form, [](const auto& form) { return form->about.form; });
  job.code = digest(
      fmt::format("{} {} {}{} {}", built::core_hash, loaded_level().has_fma, environment.factory->code(),
                  environment.describe(job.environment.parameters, cache).code, learner.code()));
  const Evaluation& tests = job.evaluation;
  job.key =
      digest(fmt::format("{}\n{}\n{}\n{} {} {} {} {} {} {} {} {} {}", job.code,
                         settings_of(job.environment, environment.about.parameters, cache),
                         settings_of(job.learner, learner.about.parameters, cache), job.episodes, job.steps,
                         job.study_seed, job.tuning, job.learns, tests.every, tests.every_steps,
                         tests.episodes, tests.learns.value_or(false), cache.content_of(job.start_from)));
}

bool has_other_code(const Job& stored, const std::shared_ptr<Cache>& cache) {
  Job now = Pairing(stored, cache).job;
  identify(now, *cache);
  if (now.code == stored.code && now.key != stored.key)
    throw InputError("a data file has changed since the study ran; run it again");
  return now.code != stored.code;
}

std::string this_build() {
  const CpuLevel level = loaded_level();
  return fmt::format("metahill " METAHILL_VERSION ", {}, {}{}, core {:.8}", built::compiler, level.name,
                     level.has_fma ? "" : " without FMA (other CPUs round differently)", built::core_hash);
}

}  // namespace metahill
