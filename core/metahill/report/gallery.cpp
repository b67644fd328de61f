#include "metahill/report/gallery.hpp"

#include <charconv>
#include <locale>
#include <set>

#include <boost/algorithm/string/replace.hpp>
#include <fmt/format.h>

#include "metahill/api/cache.hpp"
#include "metahill/report/charts.hpp"
#include "metahill/report/film.hpp"
#include "metahill/report/page.hpp"
#include "metahill/report/pictures.hpp"
#include "metahill/report/sweep.hpp"
#include "metahill/report/tables.hpp"
#include "metahill/support/files.hpp"

namespace metahill {
namespace {

using block::Blocks;

struct Tally {
  int hold = 0, missed = 0, fail = 0, fitted = 0, unsourced = 0;

  void add(const Verdict& verdict) {
    ++(verdict.holds ? hold : verdict.fails() ? fail : missed);
    fitted += verdict.holds && verdict.expectation->basis == Expectation::Basis::fitted ? 1 : 0;
    unsourced += verdict.holds && verdict.expectation->source.empty() ? 1 : 0;
  }
  [[nodiscard]] int all() const { return hold + missed + fail; }
  [[nodiscard]] Json entry() const {
    return block::entry(fmt::format("{} of {} hold", hold, all()), fail > 0     ? "bad"
                                                                   : missed > 0 ? "warn"
                                                                                : "good");
  }
};

/// N, of a title that starts "Figure N". Others come after all those.
int figure_number(const Json& figure) {
  constexpr std::string_view word = "Figure ";
  const std::string title = figure.value("title", "");
  int number = std::numeric_limits<int>::max();
  if (title.starts_with(word))
    std::from_chars(title.data() + word.size(), title.data() + title.size(), number);
  return number;
}

/// A study's title need not repeat the source under which it stands.
std::string under(const GallerySource& source, std::string title) {
  if (!title.starts_with(source.title + ", ") && !title.starts_with(source.title + ": ")) return title;
  title.erase(0, source.title.size() + 2);
  title[0] = std::toupper(title[0], std::locale::classic());
  return title;
}

/// The curves that the study's claims are about or, if there is none, its learning curve.
Blocks claimed_curves(const Cast& cast, std::span<const int> cells) {
  std::set<std::string> claimed;
  for (const Expectation& claim : cast.plan.expectations) {
    const Job& job = cast.plan.cells[claim.quantity.cell].job;
    claimed.insert(claim.quantity.metric);
    if (const Metric* metric = job.metric(claim.quantity.metric)) claimed.insert(metric->series);
  }

  Blocks charts;
  const std::vector<CurveChart> curves = curve_charts(cast, cells);
  for (const CurveChart& curve : curves) {
    if (!curve.constant && claimed.contains(curve.name)) charts.push_back(curve.chart);
  }
  if (charts.empty() && !curves.empty() && !curves[0].constant) charts.push_back(curves[0].chart);
  return charts;
}

/// Each sweep or, where there is none, the claimed curves or else the runs.
Blocks charts_of(const Cast& cast) {
  const Plan& plan = cast.plan;
  Blocks charts;
  std::set<std::string> swept;
  for (std::size_t e = 0; e < plan.environments.size(); ++e) {
    const Entry& environment = plan.environments[e];
    if (!environment.swept.empty()) {
      if (swept.insert(environment.family).second)
        block::append(charts, sweep_charts(cast, environment_sweep(cast, environment.family)));
      continue;
    }
    const std::vector<int> cells = cast.ranked(e);
    if (cells.empty()) continue;
    const Job& job = plan.cells[cells[0]].job;
    Blocks own;
    for (const Sweep& sweep : learner_sweeps(cast, cells)) block::append(own, sweep_charts(cast, sweep));
    if (own.empty() && job.episodes > 2) own = claimed_curves(cast, cells);
    if (own.empty()) own.push_back(distribution_chart(cast, cells, job.headline));
    for (Json& chart : own) {
      if (plan.environments.size() > 1)
        chart["title"] = fmt::format("{}: {}", environment.title, chart["title"].get<std::string>());
    }
    block::append(charts, own);
  }
  return charts;
}

/// The study's pictures or, if it asks for none, what its best learner knows.
Blocks pictures_of(const Cast& cast, const std::shared_ptr<Cache>& cache) {
  Pictures pictures(cast, cache);
  if (!cast.plan.pictures.empty()) return pictures.requested();
  const std::vector<int> ranked = cast.ranked(0);
  if (ranked.empty()) return {};
  const auto claimed = std::ranges::find(
      ranked, cast.plan.expectations.empty() ? -1 : cast.plan.expectations[0].quantity.cell);
  return pictures.of_cells(std::array{claimed != ranked.end() ? *claimed : ranked[0]})[0].knowledge;
}

class Gallery {
 public:
  explicit Gallery(std::filesystem::path results) : results_(std::move(results)) {}

  void add(const GallerySource& source) {
    Blocks sections;
    for (const GallerySource::Study& study : source.studies) sections.push_back(section_of(source, study));
    if (sections.empty()) return;
    studies_ += sections.size();
    sections_.push_back(block::section(
        fmt::format("source-{}", sections_.size() + 1), source.title,
        Blocks(source.about.empty() ? 0 : 1, block::text("paragraph", source.about)), sections));
  }

  [[nodiscard]] Page page() const {
    Page page{
        "Published claims, run again",
        "Each claim is tested on runs that were made for this page. A source's figure is marked \"fitted\" "
        "if our "
        "values were chosen to meet it, so that meeting it shows little, and \"independent\" if they were "
        "not.",
        {fmt::format("{} studies", studies_), fmt::format("{} claims", published_.all() + ours_.all())}};
    Json items = Json::array();
    const auto count = [&](int number, const std::string& words, const char* tone) {
      items.push_back({{"count", number}, {"text", words}, {"tone", number > 0 ? tone : "quiet"}});
    };
    if (published_.all() > 0) {
      count(published_.hold,
            fmt::format("of {} published claims hold: {} fitted, and {} with a bound of ours",
                        published_.all(), published_.fitted, published_.unsourced),
            "good");
      count(published_.missed, "not reproduced, for known reasons", "warn");
    }
    count(published_.fail + ours_.fail, "failed unexpectedly", "bad");
    if (ours_.all() > 0) count(ours_.hold, fmt::format("of our own {} claims hold", ours_.all()), "quiet");
    page.blocks.push_back({{"kind", "tally"}, {"items", items}});
    if (!misses_["rows"].empty())
      page.sections.push_back(block::section("misses", "What does not hold", Blocks(1, misses_)));
    page.sections.push_back(block::section("studies", "The studies", Blocks(1, contents_)));
    block::append(page.sections, sections_);
    return page;
  }

 private:
  Json section_of(const GallerySource& source, const GallerySource::Study& study) {
    const Results results(results_ / study.name);
    const Analysis analysis(results);
    const Cast cast(analysis);
    const Plan& plan = analysis.plan;
    const std::string id = boost::replace_all_copy(study.name, "/", "-");
    const std::vector<Verdict> verdicts = judge(analysis);
    const std::string title = under(source, plan.title);
    record(source, title, id, verdicts);

    Blocks figures = charts_of(cast);
    if (!study.curve.empty() && !figures.empty())
      figures[0]["title"] = fmt::format("{}. {}", study.curve, figures[0]["title"].get<std::string>());
    block::append(figures, pictures_of(cast, cache_));
    for (const auto& [name, scene] : study.drawings)
      figures.push_back(player_of(name, fmt::format("{} {}", id, name), std::array{Film("", scene)}));
    std::ranges::stable_sort(figures, {}, figure_number);

    Blocks blocks;
    if (!plan.about.empty()) blocks.push_back(block::text("paragraph", plan.about));
    if (!verdicts.empty()) blocks.push_back(claims_table(verdicts));
    blocks.push_back(block::grid(figures));
    blocks.push_back(block::text("aside", "To run it again: metahill reproduce " + study.name));
    return block::section(id, title, blocks);
  }

  void record(const GallerySource& source, const std::string& title, const std::string& id,
              std::span<const Verdict> verdicts) {
    const auto link = [&](const std::string& words, const std::string& detail) {
      Json made = block::entry(words);
      made.update({{"link", id}, {"detail", detail}});
      return made;
    };
    Tally own;
    for (const Verdict& verdict : verdicts) {
      own.add(verdict);
      (source.ours ? ours_ : published_).add(verdict);
      if (verdict.holds) continue;
      Json measured = block::number(verdict.figure(), verdict.measured.value);
      const Expectation& claim = *verdict.expectation;
      measured["detail"] = claim.source.empty() ? verdict.test : "the source: " + claim.source;
      misses_["rows"].push_back(
          Json::array({verdict_entry(verdict), link(verdict.claim, source.title), measured,
                       block::entry(claim.reason.empty() ? "Not known." : claim.reason)}));
    }
    contents_["rows"].push_back(
        Json::array({block::entry(source.title, "quiet"), link(title, ""), own.entry()}));
    for (Json* table : {&misses_, &contents_}) (*table)["shown"] = (*table)["rows"].size();
  }

  std::filesystem::path results_;
  std::shared_ptr<Cache> cache_ = std::make_shared<Cache>();
  Tally published_, ours_;
  std::size_t studies_ = 0;
  Json misses_ = block::table("Misses, and their reasons", {"Verdict", "Claim", "Measured", "Reason"});
  Json contents_ = block::table("By source, in its own order", {"Source", "Study", "Claims"});
  Blocks sections_;
};

}  // namespace

std::vector<GallerySource> gallery_contents(const std::filesystem::path& papers) {
  std::set<std::string> unlisted;
  for (const auto& file : std::filesystem::recursive_directory_iterator(papers)) {
    if (file.path().extension() == ".yaml")
      unlisted.insert(file.path().lexically_relative(papers).replace_extension());
  }
  std::vector<GallerySource> sources;
  for (const Json& listed : Json::parse(read_file(papers / "contents.json"))) {
    GallerySource& source = sources.emplace_back(
        GallerySource{listed.at("source"), listed.at("about"), listed.value("ours", false)});
    for (const Json& study : listed.at("studies")) {
      if (unlisted.erase(study.at("study")) > 0)
        source.studies.push_back({study.at("study"), study.value("curve", "")});
    }
  }
  for (const std::string& name : unlisted) {
    const std::string folder = name.substr(0, name.find('/'));
    auto source = std::ranges::find_if(sources, [&](const GallerySource& one) {
      return !one.studies.empty() && one.studies[0].name.starts_with(folder + '/');
    });
    if (source == sources.end())
      source = sources.insert(std::ranges::find(sources, true, &GallerySource::ours), {folder});
    source->studies.push_back({name});
  }
  return sources;
}

std::filesystem::path write_gallery(const std::vector<GallerySource>& sources,
                                    const std::filesystem::path& results) {
  Gallery gallery(results);
  for (const GallerySource& source : sources) gallery.add(source);
  std::filesystem::path path = results / "gallery.html";
  write_file(path, gallery.page().html());
  return path;
}

}  // namespace metahill
