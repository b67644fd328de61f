#pragma once

#include <filesystem>
#include <memory>
#include <span>

#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>
#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/function.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/shared_ptr.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/unique_ptr.h>
#include <nanobind/stl/variant.h>
#include <nanobind/stl/vector.h>

#include "metahill/api/factory.hpp"

// The extension is compiled once for every CPU level, so nothing here may hold a Pack.
namespace metahill::python {

namespace nb = nanobind;

void bind_command(nb::module_& module);
void bind_learners(nb::module_& module);
void bind_results(nb::module_& module);
void bind_worlds(nb::module_& module);

/// These take what metahill/_plugins.py found in a plug-in.
[[nodiscard]] std::shared_ptr<const LearnerFactory> learner_factory(nb::handle declared);
[[nodiscard]] std::shared_ptr<const EnvironmentFactory> environment_factory(nb::handle declared);

/// `source` is a Source of metahill/_gymnasium.py. These two need the GIL.
[[nodiscard]] World describe_gymnasium(nb::handle source);
[[nodiscard]] std::unique_ptr<BasicEnvironment<float>> make_gymnasium(nb::handle source, const World& world);

[[nodiscard]] std::vector<Parameter> parameters_from(nb::handle declared);
[[nodiscard]] nb::dict as_dict(const Parameters& parameters);

/// As InputError, or else as std::runtime_error with the traceback.
[[noreturn]] void rethrow_from_python(const nb::python_error& error);

/// The library runs without the GIL, and calls Python through this.
template <class Call>
auto in_python(Call call) {
  const nb::gil_scoped_acquire gil;
  try {
    return call();
  } catch (const nb::python_error& error) {
    rethrow_from_python(error);
  }
}

/// A reference that may be dropped without the GIL, and after the interpreter has gone.
class Held {
 public:
  explicit Held(nb::object object) : object_(std::move(object)) {}
  Held(const Held&) = delete;
  Held& operator=(const Held&) = delete;
  ~Held();

  nb::handle operator*() const { return object_; }
  const nb::handle* operator->() const { return &object_; }

 private:
  nb::object object_;
};

template <class T>
T attribute(nb::handle object, const char* name) {
  return nb::cast<T>(object.attr(name));
}

/// A NumPy array over memory that `owner` keeps.
template <class T>
nb::object view_of(T* values, std::initializer_list<std::size_t> shape, nb::handle owner) {
  return nb::ndarray<nb::numpy, T>(values, shape, owner).cast(nb::rv_policy::reference);
}

/// A NumPy array that takes the values over.
template <class T>
nb::object array_from(std::vector<T> values) {
  auto* kept = new std::vector<T>(std::move(values));
  const nb::capsule owner(kept, [](void* held) noexcept { delete static_cast<std::vector<T>*>(held); });
  return view_of(kept->data(), {kept->size()}, owner);
}

}  // namespace metahill::python
