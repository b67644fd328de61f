#include "metahill/check/partners.hpp"

#include "metahill/study/load.hpp"
#include "metahill/support/installation.hpp"

namespace metahill {

std::optional<Pairing> pairing_if_fit(const Job& job, const std::shared_ptr<Cache>& cache) try {
  return Pairing(job, cache);
} catch (const InputError&) {
  return std::nullopt;
}

std::optional<Component> example_of(const std::string& environment) {
  if (std::ranges::none_of(environment_type(environment).about.parameters, &Parameter::is_required))
    return Component{environment};
  const std::filesystem::path study = share_folder() / "studies" / (environment + ".yaml");
  if (!exists(study)) return std::nullopt;
  return load_study(study).cells.front().job.environment;
}

std::optional<Pairing> baseline_for(Job job, const std::shared_ptr<Cache>& cache) {
  for (const auto& [name, type] : learner_types()) {
    if (!type.about.acts_by_chance) continue;
    job.learner = {name};
    job.start_from.clear();
    if (std::optional<Pairing> baseline = pairing_if_fit(job, cache)) return baseline;
  }
  return std::nullopt;
}

}  // namespace metahill
