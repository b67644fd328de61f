#include "metahill/report/episode.hpp"

#include <utility>

#include <fmt/format.h>

#include "metahill/api/cache.hpp"
#include "metahill/export/export.hpp"
#include "metahill/report/film.hpp"
#include "metahill/report/page.hpp"
#include "metahill/report/svg.hpp"
#include "metahill/results/store.hpp"

namespace metahill {
namespace {

Pairing pairing_for(const Results& results, const Cell& cell) {
  reload_plugins(results.plan().plugins);
  const auto cache = std::make_shared<Cache>();
  cache->keep_in(cache_folder(results.folder(), results.plan()));
  return Pairing(cell.job, cache);
}

/// A Film or a Still, once it has seen that episode.
template <class Viewer>
Viewer having_seen(Viewer viewer, const Pairing& pairing, const Run& run, int episode) {
  replay(pairing, run, episode, [&](const Moment& moment) {
    if (moment.episode == episode) viewer.look(moment);
  });
  return viewer;
}

InputError draws_nothing(const Job& job) {
  return InputError(fmt::format("{} draws nothing; ask for --format csv", job.environment.type));
}

}  // namespace

EpisodeView::EpisodeView(const Results& results, int cell, int seed, const std::string& episode)
    : results_(results),
      cell_(results.plan().cells[cell]),
      run_(results.run(cell_, seed)),
      pairing_(pairing_for(results, cell_)) {
  const std::optional<int> wanted = parse_episode(episode == "all" ? "last" : episode);
  if (!wanted)
    throw InputError(
        fmt::format("--episode: '{}' will not do; give a number from 1, last, longest or all", episode));
  last_ = episode_in(run_, *wanted);
  first_ = episode == "all" ? 1 : last_;
}

void EpisodeView::require_single() const {
  if (first_ != last_) throw InputError("a picture shows one episode; `all` goes with csv and pdn");
}

std::string EpisodeView::html() const {
  constexpr int most_steps_shown = 2000;
  require_single();
  const std::string name = results_.plan().name_of(cell_);
  const std::string which = fmt::format("{} {} of {}", cell_.job.episode_noun, last_, episodes_begun(run_));
  std::array films{having_seen(Film("", most_steps_shown), pairing_, run_, last_)};
  if (films[0].blank()) throw draws_nothing(cell_.job);
  if (run_.status != Status::ok) films[0].explain_cut(std::string(name_of(run_.status)));
  Page page{.title = name, .facts = {results_.plan().title, fmt::format("seed {}", run_.seed), which}};
  if (run_.status != Status::ok)
    page.blocks.push_back(
        block::text("warning", fmt::format("This run {}: {}", name_of(run_.status), run_.message)));
  page.blocks.push_back(player_of("Replay", fmt::format("{} seed {} {}", name, run_.seed, which), films));
  return page.html();
}

std::string EpisodeView::svg(const std::vector<int>& steps) const {
  require_single();
  const Scene scene = having_seen(Still(steps), pairing_, run_, last_).scene();
  if (scene.panels.empty()) throw draws_nothing(cell_.job);
  return to_svg(scene);
}

std::string EpisodeView::transcript() const {
  std::string text;
  replay(pairing_, run_, last_, [&](const Moment& moment) {
    if (moment.episode >= first_ && moment.last_step) text += moment.transcript();
  });
  if (text.empty())
    throw InputError(fmt::format("{} has no notation for its episodes", cell_.job.environment.type));
  return text;
}

void EpisodeView::write_steps(TableWriter& out) const {
  replay(pairing_, run_, last_, [](const Moment&) {});  // a mismatch is found before anything is written
  Texts weight_names;
  std::vector<std::size_t> weights;
  std::size_t at = 0;
  for (const FieldLayout& field : results_.layout(cell_.job)) {
    for (std::size_t i = 0; field.learned && i < field.size; ++i) {
      std::string& name = weight_names.emplace_back(field.name);
      for (const std::string& label : labels_at(field, i)) name += label.empty() ? "" : "[" + label + "]";
      weights.push_back(at + i);
    }
    at += field.size;
  }
  bool begun = false;
  replay(pairing_, run_, last_, [&](const Moment& moment) {
    if (moment.episode < first_ || moment.step == 0) return;
    Texts columns{"episode", "step"};
    std::vector<TableWriter::Item> row{std::int64_t{moment.episode}, std::int64_t{moment.step}};
    for (const auto& [name, value] : moment.signals()) {
      columns.push_back(name);
      row.emplace_back(value);
    }
    if (!std::exchange(begun, true)) {
      columns.insert(columns.end(), weight_names.begin(), weight_names.end());
      out.begin(columns);
    }
    const std::vector<float> state = moment.state();
    for (const std::size_t index : weights) row.emplace_back(state.at(index));
    out.row(row);
  });
  out.end();
}

}  // namespace metahill
