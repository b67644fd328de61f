#pragma once

#include "metahill/api/parameters.hpp"

/// The study format's own keys, declared as components' are: checks, schema and reference come from here.
namespace metahill::grammar {

using Keys = std::vector<Parameter>;

/// With a kind of world after it, it names the presets that go with states saved under earlier defaults.
constexpr const char* saved_presets = "saved ";

const Keys& study();
const Keys& tuning();
const Keys& evaluation();
const Keys& plugin();
const Keys& environment();  ///< beside its parameters
const Keys& learner();      ///< likewise
const Keys& imported();     ///< the parameters of `type: imported`
const Keys& length();       ///< of a run: at the top or in an environment, and open to sweeps
const Keys& range();
const Keys& quantity();
const Keys& expectation();  ///< beside its quantity
const Keys& picture();

[[nodiscard]] Keys joined(Keys first, const Keys& second);

}  // namespace metahill::grammar
