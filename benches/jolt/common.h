// What both Jolt programs share: the waves, which Jolt lacks, and the clock.
#pragma once
#include <Jolt/Jolt.h>

#include <Jolt/Core/Factory.h>
#include <Jolt/Core/JobSystemSingleThreaded.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/RegisterTypes.h>

#include <algorithm>
#include <chrono>
#include <iostream>
#include <vector>

using namespace JPH;
using Clock = std::chrono::steady_clock;

constexpr float kDt = 1.0f / 60;
constexpr double kGravity = 9.81, kTurn = 6.283185307179586;

// The offset from a place to the rest position of the water that is there.
struct Shift {
  float x = 0, z = 0;
};

class Sea {
 public:
  explicit Sea(int count) : groups_((count + 3) / 4) {
    for (int index = 0; index < count; index++) {
      double wavelength, amplitude, heading, phase;
      std::cin >> wavelength >> amplitude >> heading >> phase;
      double wavenumber = kTurn / wavelength, east = std::sin(heading / 360 * kTurn), north = std::cos(heading / 360 * kTurn);
      Group &group = groups_[index / 4];
      int lane = index % 4;
      group.per_x[lane] = wavenumber * east;
      group.per_z[lane] = wavenumber * north;
      group.reach_x[lane] = amplitude * east;
      group.reach_y[lane] = amplitude;
      group.reach_z[lane] = amplitude * north;
      group.frequency[lane] = std::sqrt(kGravity * wavenumber);
      group.start[lane] = phase / 360 * kTurn;
    }
  }

  void SetTime(double time) {
    for (Group &group : groups_)
      for (int lane = 0; lane < 4; lane++) group.now[lane] = std::fmod(group.start[lane] - group.frequency[lane] * time, kTurn);
  }

  // Moves `point` up or down to the surface, and returns the normal there. It takes one step of Newton's method.
  Vec3 Project(Vec3 &point, Shift &shift) const {
    float rest_x = point.GetX() + shift.x, rest_z = point.GetZ() + shift.z;
    Vec4 sin, cos, height = Vec4::sZero(), back_x = height, back_z = height;
    Vec4 fall_x = height, fall_z = height, xx = height, xz = height, zz = height;
    for (const Group &group : groups_) {
      group.Angle(rest_x, rest_z).SinCos(sin, cos);
      back_x += group.reach_x * sin;
      back_z += group.reach_z * sin;
      height += group.reach_y * cos;
      fall_x += group.reach_y * group.per_x * sin;
      fall_z += group.reach_y * group.per_z * sin;
      xx += group.reach_x * group.per_x * cos;
      xz += group.reach_x * group.per_z * cos;
      zz += group.reach_z * group.per_z * cos;
    }
    float along_x = 1 - Total(xx), across = -Total(xz), along_z = 1 - Total(zz), area = along_x * along_z - across * across;
    float miss_x = Total(back_x) - shift.x, miss_z = Total(back_z) - shift.z, slope_x = -Total(fall_x), slope_z = -Total(fall_z);
    float step_x = (along_z * miss_x - across * miss_z) / area, step_z = (along_x * miss_z - across * miss_x) / area;
    shift = {shift.x + step_x, shift.z + step_z};
    point.SetY(Total(height) + slope_x * step_x + slope_z * step_z);
    return Vec3(across, slope_z, along_z).Cross(Vec3(along_x, slope_x, across)).Normalized();
  }

 private:
  struct Group {
    Vec4 per_x = Vec4::sZero(), per_z = per_x, reach_x = per_x, reach_y = per_x, reach_z = per_x, now = per_x;
    double frequency[4] = {}, start[4] = {};
    Vec4 Angle(float x, float z) const { return per_x * x + per_z * z + now; }
  };

  static float Total(Vec4 lanes) { return lanes.GetX() + lanes.GetY() + lanes.GetZ() + lanes.GetW(); }

  std::vector<Group> groups_;
};

struct SingleLayer : BroadPhaseLayerInterface {
  uint GetNumBroadPhaseLayers() const override { return 1; }
  BroadPhaseLayer GetBroadPhaseLayer(ObjectLayer) const override { return BroadPhaseLayer(0); }
};

static double MillisecondsSince(Clock::time_point start) { return std::chrono::duration<double, std::milli>(Clock::now() - start).count(); }

static double Median(std::vector<double> times) {
  std::nth_element(times.begin(), times.begin() + times.size() / 2, times.end());
  return times[times.size() / 2];
}
