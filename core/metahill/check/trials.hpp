#pragma once

#include "metahill/study/pairing.hpp"

/// The checker's experiments. Each returns what is wrong, or nothing.
namespace metahill::trials {

std::string runs(const Pairing& pairing);
std::string actions_in_range(const Pairing& pairing);
std::string percepts_sound(const Pairing& pairing);
std::string repeatable(const Pairing& pairing);
std::string isolated(const Pairing& pairing);
std::string copy_independent(const Pairing& pairing);
std::string frozen_stays(const Pairing& pairing);
std::string saves_and_loads(const Pairing& pairing);
std::string leaves_bookmarks(const Pairing& pairing);
std::string resumes(const Pairing& pairing);
std::string beats(const Pairing& pairing, const Pairing& baseline);

}  // namespace metahill::trials
