#include "metahill/report/episode.hpp"

#include <utility>

#include "metahill/export/export.hpp"
#include "metahill/report/film.hpp"
#include "metahill/report/page.hpp"

namespace metahill {
namespace {

const Job& with_plugins(const Results& results, const Cell& cell) {
  reload_plugins(results.plan().plugins);
  return cell.job;
}

Film filled(Film film, const Pairing& pairing, const Run& run) {
  replay(pairing, run, film.episode(), [&](const Moment& moment) { film.look(moment); });
  if (film.blank())
    throw InputError(fmt::format("{} draws nothing; ask for --format csv", pairing.job.environment.type));
  return film;
}

}  // namespace

EpisodeView::EpisodeView(const Results& results, int cell, int seed, const std::string& episode)
    : results_(results),
      cell_(results.plan().cells[cell]),
      run_(results.run(cell_, seed)),
      pairing_(with_plugins(results, cell_)) {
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
  constexpr int most_frames = 600;
  require_single();
  const std::string title = results_.plan().name_of(cell_);
  Page page;
  page.add("<h1>{}</h1>", title);
  page.add_figure({{"kind", "player"},
                   {"caption", fmt::format("Seed {}, {} {}", run_.seed, cell_.job.episode_noun, last_)},
                   {"film", filled({run_, last_, most_frames}, pairing_, run_).player()}});
  return page.html(title);
}

std::string EpisodeView::svg(const std::vector<int>& steps) const {
  require_single();
  return filled({run_, last_, steps}, pairing_, run_).svg();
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
