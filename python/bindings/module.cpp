#include "metahill/simd/cpu_level.hpp"
#include "metahill/support/version.hpp"
#include "python/bindings/bindings.hpp"

namespace metahill::python {
namespace {

nb::handle input_error;

Parameter parameter_from(nb::handle declared) {
  using Range = std::optional<std::pair<double, double>>;
  Parameter parameter{attribute<std::string>(declared, "name"), attribute<Parameter::Type>(declared, "type"),
                      attribute<Value>(declared, "default"), attribute<std::string>(declared, "meaning")};
  parameter.choices = attribute<Texts>(declared, "choices");
  if (const auto range = attribute<Range>(declared, "within"))
    parameter.range = {range->first, range->second};
  if (const auto range = attribute<Range>(declared, "tune"))
    parameter.worth_tuning = {range->first, range->second};
  return parameter;
}

}  // namespace

std::vector<Parameter> parameters_from(nb::handle declared) {
  std::vector<Parameter> all;
  for (const nb::handle one : declared) all.push_back(parameter_from(one));
  return all;
}

nb::dict as_dict(const Parameters& parameters) {
  nb::dict all;
  for (const auto& [name, value] : parameters.values) all[name.c_str()] = value;
  return all;
}

void rethrow_from_python(const nb::python_error& error) {
  if (error.matches(input_error)) throw InputError(nb::str(error.value()).c_str());
  throw std::runtime_error(
      nb::cast<std::string>(nb::module_::import_("metahill._plugins").attr("explain")(error.value())));
}

Held::~Held() {
  if (!nb::is_alive()) {
    object_.release();
    return;
  }
  const nb::gil_scoped_acquire gil;
  object_.reset();
}

}  // namespace metahill::python

NB_MODULE(_core, module) {  // NOLINT(performance-unnecessary-value-param)
  using namespace metahill;
  using namespace metahill::python;
  nb::set_leak_warnings(false);  // the registry keeps plug-ins until the process ends
  input_error = nb::exception<InputError>(module, "InputError", PyExc_ValueError);
  input_error.attr("__module__") = "metahill";
  input_error.attr("__doc__") = "A mistake in a study, a file or an argument. The message names the cause.";
  module.attr("version") = METAHILL_VERSION;
  module.attr("cpu_level") = loaded_level().name;

  nb::enum_<Parameter::Type>(module, "ParameterType")
      .value("flag", Parameter::Type::flag)
      .value("integer", Parameter::Type::integer)
      .value("real", Parameter::Type::real)
      .value("choice", Parameter::Type::choice)
      .value("text", Parameter::Type::text)
      .value("file", Parameter::Type::file);
  bind_command(module);
  bind_learners(module);
  bind_results(module);
  bind_worlds(module);
}
