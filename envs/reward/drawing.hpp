#pragma once

#include <span>

#include "metahill/api/channels.hpp"

// A `push` is the last force or torque, from -1 to 1.
namespace metahill {

struct GridMap;
struct Scene;

void draw_cart_pole(float position, float angle, float push, float pole_length, float track, Scene& scene);
void draw_mountain_car(float position, float push, SenseRange road, float flag, Scene& scene);
void draw_acrobot(float shoulder, float elbow, float push, Scene& scene);
void draw_pendulum(float angle, float push, Scene& scene);

void draw_grid_walk(const GridMap& map, int place, Scene& scene);
/// `choices` holds the learner's action in each place.
void draw_grid_policy(const GridMap& map, std::span<const float> choices, Scene& scene);

/// `pulled` is below 0 before the pull.
void draw_bandit(std::span<const float> means, float noise, int pulled, float paid, Scene& scene);

}  // namespace metahill
