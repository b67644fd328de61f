#include "metahill/runner/array_learner.hpp"
#include "python/bindings/bindings.hpp"

namespace metahill::python {
namespace {

/// Calls a Driver of metahill/_driver.py.
class DrivenLearner final : public ArrayLearner {
 public:
  explicit DrivenLearner(const nb::object& driver)
      : driver_(driver), act_(driver.attr("act")), learn_(driver.attr("learn")) {}

  void act() override {
    in_python([&] { (*act_)(); });
  }
  void learn() override {
    in_python([&] { (*learn_)(); });
  }

  State save(int row) override {
    using Values = nb::ndarray<const float, nb::c_contig>;
    return in_python([&] {
      const nb::object saved = driver_->attr("save")(row);
      const auto bytes = nb::cast<nb::bytes>(saved[1]);
      State state{.bytes = {bytes.c_str(), bytes.size()}};
      for (const auto& [name, values] : nb::cast<std::vector<std::pair<std::string, Values>>>(saved[0])) {
        state.weights.push_back({name,
                                 {values.shape_ptr(), values.shape_ptr() + values.ndim()},
                                 {values.data(), values.data() + values.size()}});
      }
      return state;
    });
  }
  void load(int row, const std::string& bytes) override {
    in_python([&] { driver_->attr("load")(row, nb::bytes(bytes.data(), bytes.size())); });
  }

 private:
  Held driver_, act_, learn_;
};

Channels channels_from(nb::handle listed) {
  Channels all;
  for (const nb::handle channel : listed) all = all | Channels{nb::cast<Channel>(channel)};
  return all;
}

/// Stands for a LearnerType of metahill/_driver.py.
class PythonLearners final : public ArrayFactory {
 public:
  explicit PythonLearners(nb::handle type)
      : ArrayFactory({.name = attribute<std::string>(type, "name"),
                      .summary = attribute<std::string>(type, "summary"),
                      .parameters = parameters_from(type.attr("parameters")),
                      .actions = attribute<std::vector<ActionKind>>(type, "actions"),
                      .tuned_on = attribute<Texts>(type, "tuned_on"),
                      .searches_by_learning = attribute<bool>(type, "searches_by_learning")},
                     attribute<Texts>(type, "logs"), attribute<int>(type, "most_runs")),
        type_(nb::borrow(type)),
        code_(attribute<std::string>(type, "digest")),
        needed_(channels_from(type.attr("needs"))),
        used_(channels_from(type.attr("uses"))) {}

  [[nodiscard]] std::string code() const override { return code_; }
  [[nodiscard]] Isolation isolation() const override { return Isolation::process; }

  [[nodiscard]] Needs needs(const Parameters& /*parameters*/, const Offer& offer) const override {
    if ((needed_ - offer.channels).empty()) in_python([&] { type_->attr("require")(offer); });
    return {.channels = needed_ | (used_ & offer.channels), .series = series};
  }

  [[nodiscard]] std::unique_ptr<ArrayLearner> make_for_arrays(const LearnerSetup& setup,
                                                              std::shared_ptr<Arrays> arrays) const override {
    return in_python([&] {
      return std::make_unique<DrivenLearner>(
          type_->attr("make")(as_dict(setup.parameters), setup.offer, setup.frozen, std::move(arrays)));
    });
  }

 private:
  Held type_;
  std::string code_;
  Channels needed_, used_;
};

nb::object rows_of(Array& array, const Arrays& arrays) {
  return view_of(array.values.data(), {static_cast<std::size_t>(arrays.rows), array.width}, nb::find(arrays));
}

void bind_arrays(nb::module_& module) {
  const auto one = [](Array Arrays::*array) {
    return [array](Arrays& arrays) { return rows_of(arrays.*array, arrays); };
  };
  const auto told = [](std::vector<Array> Arrays::*parts) {
    return [parts](Arrays& arrays) {
      nb::dict all;
      for (Array& part : arrays.*parts) {
        if (part.width > 0) all[part.name.c_str()] = rows_of(part, arrays);
      }
      return all;
    };
  };
  const auto draw = [](Arrays::Draw kind) {
    return [kind](Arrays& arrays, const nb::ndarray<float, nb::c_contig>& values,
                  const nb::ndarray<const bool, nb::c_contig>& where) {
      if (where.is_valid() && std::cmp_not_equal(where.size(), arrays.rows))
        throw std::invalid_argument("`where` needs one value for each run");
      arrays.draw(kind, {values.data(), values.size()}, {where.data(), where.is_valid() ? where.size() : 0});
    };
  };
  nb::class_<Arrays>(module, "Arrays")
      .def_ro("rows", &Arrays::rows)
      .def_prop_ro("percept", told(&Arrays::percept))
      .def_prop_ro("next", told(&Arrays::next))
      .def_prop_ro("feedback", told(&Arrays::feedback))
      .def_prop_ro("first", one(&Arrays::first))
      .def_prop_ro("action", one(&Arrays::action))
      .def_prop_ro("log_sum", one(&Arrays::log_sum))
      .def_prop_ro("log_count", one(&Arrays::log_count))
      .def("__init__", [](Arrays* streams_only, int rows) { new (streams_only) Arrays({}, 0, rows); })
      .def("seed", [](const Arrays& arrays) { return arrays.seeds.front(); })
      .def("uniform", draw(Arrays::Draw::uniform), nb::arg("values").noconvert(), nb::arg("where").none())
      .def("normal", draw(Arrays::Draw::normal), nb::arg("values").noconvert(), nb::arg("where").none());
}

}  // namespace

std::shared_ptr<const LearnerFactory> learner_factory(nb::handle declared) {
  return std::make_shared<PythonLearners>(declared);
}

void bind_learners(nb::module_& module) {
  nb::enum_<Channel>(module, "Channel")
      .value("senses", Channel::senses)
      .value("cue", Channel::cue)
      .value("body", Channel::body)
      .value("success", Channel::success)
      .value("payoff", Channel::payoff)
      .value("teacher", Channel::teacher)
      .value("successors", Channel::successors)
      .value("reward", Channel::reward);
  nb::enum_<ActionKind>(module, "ActionKind")
      .value("none", ActionKind::none)
      .value("vector", ActionKind::vector)
      .value("motors", ActionKind::motors)
      .value("pattern", ActionKind::pattern)
      .value("label", ActionKind::label)
      .value("move", ActionKind::move)
      .value("choice", ActionKind::choice);
  module.attr("running") = code(Outcome::running);
  module.attr("timeout") = code(Outcome::timeout);
  nb::class_<SenseRange>(module, "SenseRange")
      .def_ro("low", &SenseRange::low)
      .def_ro("high", &SenseRange::high);
  nb::class_<Offer>(module, "Offer")
      .def_ro("senses", &Offer::senses)
      .def_ro("sense_ranges", &Offer::sense_ranges)
      .def_ro("states", &Offer::states)
      .def_ro("goals", &Offer::goals)
      .def_ro("cue_size", &Offer::cue_size)
      .def_ro("hands", &Offer::hands)
      .def_ro("terms", &Offer::terms)
      .def_ro("moves", &Offer::moves)
      .def_prop_ro("pose_size", [](const Offer& offer) { return offer.body.low.size(); })
      .def_prop_ro("configuration_size", [](const Offer& offer) { return offer.body.configuration.size(); })
      .def_prop_ro("action_kind", [](const Offer& offer) { return offer.action.kind; })
      .def_prop_ro("action_names", [](const Offer& offer) { return offer.action.names; })
      .def_prop_ro("limit", [](const Offer& offer) { return offer.action.limit; });
  bind_arrays(module);
}

}  // namespace metahill::python
