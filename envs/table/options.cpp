#include "envs/table/options.hpp"

#include "metahill/support/notation.hpp"

namespace metahill::table {

std::vector<Parameter> reading_parameters() {
  return {
      Parameter::text("label", "",
                      "the class's column, by name or number from 1; needed unless the format declares "
                      "it or one column is text"),
      Parameter::texts("ignore", {}, "columns to leave out"),
      Parameter::texts("keep", {}, "columns that are features, though they look like identifiers"),
      Parameter::texts("categorical", {}, "columns of categories, though they look like numbers or dates"),
      Parameter::texts("missing", {}, "the words for a missing value, in place of the usual ones"),
      Parameter::text("groups", "auto",
                      "the column whose equal values stay on one side of a split, or `none`; `auto` takes "
                      "each identifier that repeats"),
      Parameter::choice("header", {"auto", "true", "false"}, "whether the first row names the columns"),
      Parameter::choice("separator", {"auto", ",", ";", "|", "tab", "space"}, "between values"),
      Parameter::choice("decimal", {"auto", ".", ","}, "the decimal mark"),
      Parameter::choice("dates", {"auto", "day-first", "month-first", "year-first"},
                        "how to read a date such as 01/02/03"),
      Parameter::integer("skip", 0, "lines above the table").within(0, 1e6),
      Parameter::text("encoding", "UTF-8", "as iconv names it, such as windows-1252 or UTF-16"),
      Parameter::choice(
          "spellings", {"refuse", "merge", "distinct"},
          "for values that differ only in case, width or a final full stop, or as 1.1 and 1.10 do")};
}

ReadOptions read_options(const Parameters& parameters) {
  ReadOptions options{parameters.text("label"), parameters.texts("ignore"), parameters.texts("keep"),
                      parameters.texts("categorical"), parameters.texts("missing")};
  if (const Texts& words = options.missing;
      words.size() == 1 && words[0].find(',') != std::string::npos && !is_amount(words[0]))
    throw ParameterError("missing", "write several words as a list, such as [NA, -999]");
  const std::string& separator = parameters.text("separator");
  const std::string& spellings = parameters.text("spellings");
  if (parameters.text("header") != "auto") options.header = parameters.text("header") == "true";
  if (separator != "auto")
    options.separator = separator == "tab" ? '\t' : separator == "space" ? ' ' : separator[0];
  if (parameters.text("decimal") != "auto") options.decimal = parameters.text("decimal")[0];
  options.skip = parameters.integer("skip");
  options.encoding = parameters.text("encoding");
  options.spellings = spellings == "merge"      ? Spellings::merge
                      : spellings == "distinct" ? Spellings::distinct
                                                : Spellings::refuse;
  const std::string& dates = parameters.text("dates");
  options.dates = dates == "day-first"     ? DateOrder::day_first
                  : dates == "month-first" ? DateOrder::month_first
                  : dates == "year-first"  ? DateOrder::year_first
                                           : DateOrder::any;
  if (parameters.text("groups") != "auto") options.groups = parameters.text("groups");
  return options;
}

}  // namespace metahill::table
