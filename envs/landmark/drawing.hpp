#pragma once

#include "envs/landmark/survey.hpp"

namespace metahill {

/// `swapped`: the east and west landmarks have changed places.
void draw_walk(const Terrain& terrain, bool swapped, Point learner, Scene& scene);
void draw_survey(const Terrain& terrain, bool swapped, const Survey& survey, Scene& scene);

}  // namespace metahill
