#include "metahill/report/page.hpp"

#include <boost/algorithm/string/replace.hpp>
#include <fmt/format.h>

#include "metahill/report/svg.hpp"
#include "metahill/support/files.hpp"
#include "metahill/support/installation.hpp"

namespace metahill {

std::filesystem::path report_assets() { return share_folder() / "report"; }

std::string Page::html() const {
  const auto asset = [](const char* name) { return read_file(report_assets() / name); };
  // With no "<" in it, no text can end the script element that holds it.
  const auto embedded = [](const Json& data) {
    return boost::replace_all_copy(dumped(data), "<", "\\u003c");
  };
  const Json page{{"title", title},       {"about", about},   {"facts", facts},
                  {"learners", learners}, {"blocks", blocks}, {"sections", sections}};
  return fmt::format(R"(<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data: blob:; font-src data:">
<link rel="icon" href="data:,"><title>{}</title><style>{}</style></head>
<body><noscript>This page needs JavaScript. <code>metahill export</code> gives its numbers as tables.</noscript>
<div id="root"></div>
<script type="application/json" id="page">{}</script>
<script type="application/json" id="licences">{}</script>
<script>{}</script>
</body></html>
)",
                     escaped(title), asset("page.css"), embedded(page), embedded(asset("licences.txt")),
                     asset("page.js"));
}

}  // namespace metahill
