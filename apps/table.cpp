#include <algorithm>

#include <fmt/format.h>

#include "apps/command.hpp"
#include "envs/table/options.hpp"
#include "metahill/study/json_forms.hpp"
#include "metahill/study/values.hpp"

namespace metahill::cli {
namespace {

std::string kind_in_words(const table::ColumnType& type) {
  using Kind = table::ColumnType::Kind;
  if (type.kind == Kind::text) return "categories";
  if (type.kind == Kind::date) return type.pattern.empty() ? "times of day" : "dates as " + type.pattern;
  return type.unit.empty() ? "numbers" : "numbers in " + type.unit;
}

class ShowTable final : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.required("file", file_, "CSV, TSV, ARFF or LIBSVM");
    for (const Parameter& parameter : keys_)
      arguments.optional("--" + parameter.name, given_[parameter.name], parameter.meaning);
  }

  int run() override {
    const auto has_comma = [](const auto& option) { return option.second.find(',') != std::string::npos; };
    const Texts names =
        std::ranges::any_of(given_, has_comma) ? table::column_names(file_, options()) : Texts();
    const table::Table read = table::read_table(file_, options(names));
    Json classes = Json::object();
    const std::vector<std::size_t> counts = read.class_counts();
    for (std::size_t i = 0; i < counts.size(); ++i) classes[read.label.categories[i]] = counts[i];
    Texts columns;
    Json read_as = Json::object();
    for (const table::Column& column : read.features) {
      columns.push_back(column.name);
      read_as[kind_in_words(column.type)].push_back(column.name);
    }
    fmt::print("{}\n", dumped({{"rows", read.rows()},
                               {"features", read.features.size()},
                               {"classes", classes},
                               {"rows_with_missing", read.rows_with_missing()},
                               {"label", read.label.name},
                               {"columns", columns},
                               {"read_as", read_as},
                               {"notes", read.notes}},
                              2));
    return exit_done;
  }

 private:
  /// Lists are split at commas, except within the name of one of the `columns`.
  [[nodiscard]] table::ReadOptions options(const Texts& columns = {}) const {
    Parameters values;
    for (const Parameter& key : keys_) {
      const std::string& text = given_.at(key.name);
      if (text.empty()) continue;
      values.values[key.name] =
          key.type == Parameter::Type::texts ? split_list(text, columns) : option_value(text, key);
    }
    return table::read_options(with_defaults(values, keys_));
  }

  std::string file_;
  std::vector<Parameter> keys_ = table::reading_parameters();
  std::map<std::string, std::string> given_;
};

const Registered<ShowTable> table_command("table", "Show how a table is read, as JSON");

}  // namespace
}  // namespace metahill::cli
