#include "metahill/api/registry.hpp"
#include "metahill/report/svg.hpp"
#include "metahill/runner/world_array.hpp"
#include "metahill/study/load.hpp"
#include "python/bindings/bindings.hpp"

namespace metahill::python {

void bind_worlds(nb::module_& module) {
  using Restart = WorldArray::Restart;
  nb::enum_<Restart>(module, "Restart")
      .value("next_step", Restart::next_step)
      .value("same_step", Restart::same_step)
      .value("never", Restart::never);

  const auto rows = [](std::vector<float> WorldArray::*array) {
    return [array](WorldArray& worlds) {
      const std::size_t count = worlds.rewards.size();
      return view_of((worlds.*array).data(), {count, (worlds.*array).size() / count}, nb::find(worlds));
    };
  };
  const auto flags = [](std::vector<std::uint8_t> WorldArray::*array) {
    return [array](WorldArray& worlds) {
      return view_of(reinterpret_cast<bool*>((worlds.*array).data()), {worlds.rewards.size()},
                     nb::find(worlds));
    };
  };
  nb::class_<WorldArray>(module, "WorldArray")
      .def_static("make",
                  [](const std::string& type, const Texts& assignments, int count, Restart restart,
                     int layout) -> std::shared_ptr<WorldArray> {
                    return WorldArray::make(parse_component(environment_type(type).about.name, assignments),
                                            count, restart, layout);
                  })
      .def("reset", &WorldArray::reset, nb::arg("seed").none())
      .def("step", &WorldArray::step)
      .def("step_one",
           [](WorldArray& worlds) {
             worlds.step();
             return nb::make_tuple(worlds.rewards[0], worlds.terminated[0] != 0, worlds.truncated[0] != 0);
           })
      .def("svg",
           [](WorldArray& worlds) {
             Scene scene = worlds.scene();
             // A frame has no words, so that it is the same on a machine with other fonts.
             for (Panel& panel : scene.panels)
               panel = {.low = panel.low, .high = panel.high, .shapes = panel.shapes};
             return to_svg(scene);
           })
      .def_prop_ro("offer", [](const WorldArray& worlds) { return &worlds.world.offer; })
      .def_ro("ranges", &WorldArray::ranges)
      .def_prop_ro("actions", rows(&WorldArray::actions))
      .def_prop_ro("observations", rows(&WorldArray::observations))
      .def_prop_ro("last_observations", rows(&WorldArray::last_observations))
      .def_prop_ro("rewards", rows(&WorldArray::rewards))
      .def_prop_ro("terminated", flags(&WorldArray::terminated))
      .def_prop_ro("truncated", flags(&WorldArray::truncated));
  module.def("default_max_steps",
             [](const std::string& type) { return environment_type(type).factory->about.max_steps; });
}

}  // namespace metahill::python
