// Floats bodies on Gerstner waves in Jolt Physics, on one thread, for compare.py.
//
// Each body gets one surface plane, as in Jolt's own samples, from a four-lane query that starts from
// the last tick's answer, as swimlab's does.
//
// Standard input:  TICKS WAVES BODIES
//                  wavelength amplitude heading phase                       for each wave
//                  shape size(x y z) position(x y z) pitch density          for each body
// Standard output: one JSON object, with the median times and the first body's height and speed after each tick.
#include <Jolt/Jolt.h>

#include <Jolt/Core/Factory.h>
#include <Jolt/Core/JobSystemSingleThreaded.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/CylinderShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/RegisterTypes.h>

#include <algorithm>
#include <chrono>
#include <iostream>
#include <map>
#include <string>
#include <tuple>
#include <vector>

using namespace JPH;
using Clock = std::chrono::steady_clock;

constexpr float kDt = 1.0f / 60;
constexpr float kLinearDrag = 0.5f, kAngularDrag = 0.01f;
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

struct Floater {
  Body *body;
  float buoyancy;
  Shift shift;
};

static Ref<Shape> MakeShape(const std::string &name, Vec3 half) {
  if (name == "sphere") return new SphereShape(half.GetX());
  if (name == "cylinder") return new CylinderShape(half.GetY(), half.GetX());
  if (name == "capsule") return new CapsuleShape(half.GetY() - half.GetX(), half.GetX());
  return new BoxShape(half);
}

static std::vector<Floater> ReadFloaters(int count, BodyInterface &bodies) {
  std::map<std::tuple<std::string, float, float, float>, Ref<Shape>> shapes;
  std::vector<Floater> floaters;
  while (count--) {
    std::string name;
    float width, height, length, x, y, z, pitch, density;
    std::cin >> name >> width >> height >> length >> x >> y >> z >> pitch >> density;
    Ref<Shape> &shape = shapes[{name, width, height, length}];
    if (!shape) shape = MakeShape(name, Vec3(width, height, length) / 2);
    BodyCreationSettings settings(shape, Vec3(x, y, z), Quat::sRotation(Vec3::sAxisX(), DegreesToRadians(pitch)), EMotionType::Dynamic, 0);
    settings.mAllowSleeping = false;
    settings.mOverrideMassProperties = EOverrideMassProperties::CalculateInertia;
    settings.mMassPropertiesOverride.mMass = 1000 * density * shape->GetVolume();
    floaters.push_back({bodies.CreateBody(settings), 1 / density, {}});
    bodies.AddBody(floaters.back().body->GetID(), EActivation::Activate);
  }
  return floaters;
}

static double MillisecondsSince(Clock::time_point start) { return std::chrono::duration<double, std::milli>(Clock::now() - start).count(); }

static double Median(std::vector<double> times) {
  std::nth_element(times.begin(), times.begin() + times.size() / 2, times.end());
  return times[times.size() / 2];
}

int main() {
  RegisterDefaultAllocator();
  Factory::sInstance = new Factory;
  RegisterTypes();

  int ticks, wave_count, body_count;
  std::cin >> ticks >> wave_count >> body_count;
  Sea sea(wave_count);
  SingleLayer layers;
  ObjectVsBroadPhaseLayerFilter broad_filter;
  ObjectLayerPairFilter pair_filter;
  PhysicsSystem world;
  uint room = std::max(body_count, 1024);
  world.Init(room, 0, 8 * room, 8 * room, layers, broad_filter, pair_filter);
  std::vector<Floater> floaters = ReadFloaters(body_count, world.GetBodyInterface());
  world.OptimizeBroadPhase();

  TempAllocatorImpl scratch(256u << 20);
  JobSystemSingleThreaded jobs(cMaxPhysicsJobs);
  std::vector<double> water_ms, tick_ms;
  std::cout << "{\"path\": [";
  for (int tick = 0; tick < ticks; tick++) {
    Clock::time_point start = Clock::now();
    sea.SetTime(tick / 60.0);
    for (auto &[body, buoyancy, shift] : floaters) {
      Vec3 surface = body->GetCenterOfMassPosition();
      Vec3 normal = sea.Project(surface, shift);
      body->ApplyBuoyancyImpulse(surface, normal, buoyancy, kLinearDrag, kAngularDrag, Vec3::sZero(), world.GetGravity(), kDt);
    }
    water_ms.push_back(MillisecondsSince(start));
    if (world.Update(kDt, 1, &scratch, &jobs) != EPhysicsUpdateError::None) {
      std::cerr << "Jolt ran out of room for contacts\n";
      return 1;
    }
    tick_ms.push_back(MillisecondsSince(start));
    const Body &first = *floaters[0].body;
    std::cout << (tick ? ", [" : "[") << first.GetPosition().GetY() << ", " << first.GetLinearVelocity().Length() << "]";
  }
  std::cout << "], \"water_ms\": " << Median(water_ms) << ", \"tick_ms\": " << Median(tick_ms) << "}\n";
}
