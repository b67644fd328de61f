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
    const table::Table read = table_read();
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
  /// `--ignore "mass, g"` names two columns or, if the file has no such two, one.
  [[nodiscard]] table::Table table_read() const {
    Parameters values = parameters();
    try {
      return table::read_table(file_, table::read_options(values));
    } catch (const InputError&) {
      if (values.texts("ignore").size() < 2) throw;
      values.values["ignore"] = Texts{given_.at("ignore")};
      const std::exception_ptr first = std::current_exception();
      try {
        return table::read_table(file_, table::read_options(values));
      } catch (const InputError&) {
        std::rethrow_exception(first);
      }
    }
  }

  [[nodiscard]] Parameters parameters() const {
    Parameters values;
    for (const Parameter& key : keys_) {
      const std::string& text = given_.at(key.name);
      if (text.empty()) continue;
      values.values[key.name] =
          key.type == Parameter::Type::texts ? split_list(text) : option_value(text, key);
    }
    return with_defaults(values, keys_);
  }

  std::string file_;
  std::vector<Parameter> keys_ = table::reading_parameters();
  std::map<std::string, std::string> given_;
};

const Registered<ShowTable> table_command("table", "Show how a table is read, as JSON");

}  // namespace
}  // namespace metahill::cli
