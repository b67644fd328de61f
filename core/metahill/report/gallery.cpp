#include "metahill/report/gallery.hpp"

#include "metahill/report/sections.hpp"
#include "metahill/support/files.hpp"

namespace metahill {
namespace {

class GalleryEntry final : Sections {
 public:
  using Sections::Sections;

  void write(const std::vector<Json>& drawings) {
    page.add("<h2 id=\"study-{}\">{}</h2><p class=\"about\">{}</p>", plan.name, plan.title, plan.about);
    claims();
    std::vector<Json> figures = charts.environment_sweeps();
    for (std::size_t e = 0; e < found.size(); ++e) {
      if (!plan.environments[e].swept.empty() || plan.any_job_on(e) == nullptr) continue;
      std::vector<Json> own = charts.learner_sweeps(e);
      if (own.empty() && plan.any_job_on(e)->episodes > 2) own = charts.curves(found[e].ranked);
      for (Json& chart : own)
        chart["caption"] = plan.environments[e].title + ". " + chart["caption"].get<std::string>();
      figures.insert(figures.end(), own.begin(), own.end());
    }
    std::ranges::copy(requested_pictures(), std::back_inserter(figures));
    std::ranges::copy(drawings, std::back_inserter(figures));
    add_figures(figures);
    if (plan.pictures.empty()) portraits(false, 2);
  }
};

}  // namespace

void write_gallery(const std::vector<std::filesystem::path>& folders,
                   const std::multimap<std::filesystem::path, Drawing>& drawings,
                   const std::filesystem::path& path) {
  Page page;
  page.add(
      "<header><h1>Published claims, run again</h1><p class=\"about\">A figure marked <b>fitted</b> was used "
      "in choosing our values, so "
      "meeting it shows little. One marked <b>independent</b> was not. Every picture is drawn from a stored "
      "run.</p></header>");
  for (const std::filesystem::path& folder : folders) {
    const Results results(folder);
    const Analysis analysis(results);
    std::vector<Json> extra;
    for (const auto& [after, drawing] : drawings) {
      if (after == folder)
        extra.push_back({{"kind", "drawing"}, {"caption", drawing.caption}, {"svg", drawing.svg}});
    }
    GalleryEntry(page, analysis, nullptr).write(extra);
  }
  write_file(path, page.html("Published claims"));
}

}  // namespace metahill
