#include "metahill/report/page.hpp"

#include <boost/algorithm/string/replace.hpp>

#include "metahill/support/files.hpp"
#include "metahill/support/installation.hpp"

namespace metahill {

std::filesystem::path report_assets() { return share_folder() / "report"; }

void Page::add_figure(Json figure) {
  const std::string kind = figure.at("kind");
  has_charts_ = has_charts_ || (kind != "player" && kind != "drawing");
  add(R"(<figure class="{}" data-figure="{}"><figcaption>{}</figcaption></figure>)", kind, figures_.size(),
      figure.value("caption", ""));
  figures_.push_back(std::move(figure));
}

std::string Page::html(const std::string& title) const {
  std::string scripts;
  if (has_charts_)
    scripts =
        "<template id=\"licences\">" + escaped(read_file(report_assets() / "licences.txt")) + "</template>\n";
  for (const std::string_view name : {"vega.min.js", "vega-lite.min.js", "charts.js", "page.js"}) {
    if (!has_charts_ && name != "page.js") continue;
    const std::string code = read_file(report_assets() / name);
    scripts.append("<script>").append(code, 0, code.rfind("//# sourceMappingURL")).append("</script>\n");
  }
  return fmt::format(R"(<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src 'unsafe-inline' 'unsafe-eval'; style-src 'unsafe-inline'; img-src data: blob:">
<link rel="icon" href="data:,"><title>{}</title><style>{}</style></head>
<body><main>{}</main>
<script type="application/json" id="figures">{}</script>
{}</body></html>
)",
                     escaped(title), read_file(report_assets() / "page.css"), body_,
                     boost::replace_all_copy(dumped(figures_), "<", "\\u003c"), scripts);
}

}  // namespace metahill
