// Floats bodies on Gerstner waves in Jolt Physics, on one thread, for compare.py.
//
// Each body gets one surface plane, as in Jolt's own samples, from a four-lane query that starts from
// the last tick's answer, as swimlab's does.
//
// Standard input:  TICKS WAVES BODIES WITH_POSES(0 or 1)
//                  wavelength amplitude heading phase                       for each wave
//                  shape size(x y z) position(x y z) pitch density          for each body
// Standard output: one JSON object, with the median times, the first body's height and speed after each tick, and
// every body's three axes and position after each tenth tick, if asked for.
#include "common.h"

#include <Jolt/Physics/Collision/Shape/CylinderShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>

#include <map>
#include <sstream>
#include <string>
#include <tuple>

constexpr float kLinearDrag = 0.5f, kAngularDrag = 0.01f;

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

static void WritePoses(const std::vector<Floater> &floaters, std::ostream &out) {
  out << "[";
  for (const Floater &floater : floaters) {
    Mat44 pose = floater.body->GetWorldTransform();
    out << (&floater == &floaters[0] ? "[" : ", [");
    for (int column = 0; column < 4; column++) out << (column ? ", [" : "[") << pose.GetColumn3(column) << "]";
    out << "]";
  }
  out << "]";
}

int main() {
  RegisterDefaultAllocator();
  Factory::sInstance = new Factory;
  RegisterTypes();

  int ticks, wave_count, body_count;
  bool with_poses;
  std::cin >> ticks >> wave_count >> body_count >> with_poses;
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
  std::ostringstream poses;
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
    if (with_poses && tick % 10 == 9) WritePoses(floaters, poses << (tick == 9 ? "" : ", "));
  }
  std::cout << "], \"poses\": [" << poses.str() << "], \"water_ms\": " << Median(water_ms) << ", \"tick_ms\": " << Median(tick_ms) << "}\n";
}
