// The five-limb arm. A posture is theta - pi/2; a configuration is (x, y) of each joint, tip first.
#pragma once

#include <numbers>
#include <string>

#include <Eigen/Dense>

constexpr float pi = std::numbers::pi_v<float>;
constexpr float swing = 86 * pi / 180;  // theta stays within pi/2 +- swing

#ifdef EIGEN_VERSION_STRING
inline const std::string eigen_peer = "c++ eigen " EIGEN_VERSION_STRING;
#else
inline const std::string eigen_peer = "c++ eigen 3." + std::to_string(EIGEN_MAJOR_VERSION);
#endif

// Kinematics as two small products around one sine. Vectors are padded to 16 with zeros.
class Arm {
 public:
  Arm() {
    for (int limb = 0; limb < 5; ++limb) {
      for (int axis = 0; axis < 2; ++axis) {
        const int row = 2 * limb + axis;
        phase_(row) = pi / 2 * static_cast<float>(limb + 2 - axis);  // cos(a) = sin(a + pi/2)
        for (int i = 0; i <= limb; ++i) heading_(row, i) = i == 0 ? 1 : -1;
        for (int joint = limb; joint < 5; ++joint) sum_(8 - 2 * joint + axis, row) = 1;
      }
    }
  }

  Eigen::Vector<float, 16> configuration(const Eigen::Vector<float, 5>& posture) const {
    const Eigen::Vector<float, 16> limbs = (heading_.lazyProduct(posture) + phase_).array().sin();
    return sum_.lazyProduct(limbs.head<10>());
  }

 private:
  Eigen::Matrix<float, 16, 5> heading_ = Eigen::Matrix<float, 16, 5>::Zero();
  Eigen::Vector<float, 16> phase_ = Eigen::Vector<float, 16>::Zero();
  Eigen::Matrix<float, 16, 10> sum_ = Eigen::Matrix<float, 16, 10>::Zero();
};
