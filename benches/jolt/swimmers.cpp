// Swims a school in Jolt Physics, on one thread, for compare.py.
//
// Each swimmer is a CharacterVirtual with an inner body, so that they collide with each other. In every tick it asks for
// the surface and the floor, and takes Quake III's step toward the next corner of a square. A rock is in its way.
//
// Standard input:  TICKS WAVES SWIMMERS
//                  wavelength amplitude heading phase    for each wave
//                  position(x y z)                       for each swimmer
// Standard output: the median milliseconds of a tick.
#include "common.h"

#include <Jolt/Physics/Character/CharacterVirtual.h>
#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/RayCast.h>

// The same level as `school` in compare.py.
constexpr float kSide = 12, kBed = -6, kSpeed = 3.5f, kAcceleration = 4, kFriction = 2, kArrived = 1;
static const Vec3 kCorners[] = {{0, 0, kSide}, {kSide, 0, kSide}, {kSide, 0, 0}, {0, 0, 0}};

struct Swimmer {
  Ref<CharacterVirtual> body;
  Vec3 start;
  Shift shift;
  int corner = 0;
};

static void AddSolid(PhysicsSystem &world, Vec3 center, Vec3 size, float degrees) {
  Quat rotation = Quat::sRotation(Vec3::sAxisY(), DegreesToRadians(degrees));
  BodyCreationSettings solid(new BoxShape(size / 2), center, rotation, EMotionType::Static, 0);
  world.GetBodyInterface().CreateAndAddBody(solid, EActivation::DontActivate);
}

int main() {
  RegisterDefaultAllocator();
  Factory::sInstance = new Factory;
  RegisterTypes();

  int ticks, wave_count, count;
  std::cin >> ticks >> wave_count >> count;
  Sea sea(wave_count);
  SingleLayer layers;
  ObjectVsBroadPhaseLayerFilter broad_filter;
  ObjectLayerPairFilter pair_filter;
  TempAllocatorImpl scratch(64u << 20);
  JobSystemSingleThreaded jobs(cMaxPhysicsJobs);
  PhysicsSystem world;
  world.Init(2 * count + 1, 0, 16 * count, 8 * count, layers, broad_filter, pair_filter);
  AddSolid(world, Vec3(0, kBed - 0.5f, 0), Vec3(2000, 1, 2000), 0);

  CharacterVirtualSettings settings;
  settings.mShape = settings.mInnerBodyShape = new CapsuleShape(0.6f, 0.3f);
  std::vector<Swimmer> swimmers(count);
  for (Swimmer &swimmer : swimmers) {
    float x, y, z;
    std::cin >> x >> y >> z;
    swimmer.start = Vec3(x, y + 0.9f, z);
    swimmer.body = new CharacterVirtual(&settings, swimmer.start, Quat::sIdentity(), &world);
    AddSolid(world, Vec3(x + 0.5f, y, z + 4), Vec3(1, 4, 5), -20);
  }
  world.OptimizeBroadPhase();

  std::vector<double> tick_ms;
  double sensed = 0;
  for (int tick = 0; tick < ticks; tick++) {
    Clock::time_point start = Clock::now();
    sea.SetTime(tick / 60.0);
    for (Swimmer &swimmer : swimmers) {
      Vec3 at = swimmer.body->GetPosition(), surface = at;
      RayCastResult floor;
      world.GetNarrowPhaseQuery().CastRay({at, Vec3(0, -100, 0)}, floor, {}, {}, IgnoreSingleBodyFilter(swimmer.body->GetInnerBodyID()));
      Vec3 normal = sea.Project(surface, swimmer.shift);
      sensed += surface.GetY() + normal.GetY() + floor.mFraction;

      Vec3 way = swimmer.start + kCorners[swimmer.corner % 4] - at, wish = way.Normalized();
      swimmer.corner += way.Length() < kArrived;
      Vec3 velocity = swimmer.body->GetLinearVelocity() * (1 - kFriction * kDt);
      velocity += wish * Clamp(kSpeed - velocity.Dot(wish), 0.0f, kAcceleration * kSpeed * kDt);
      swimmer.body->SetLinearVelocity(velocity);
      swimmer.body->Update(kDt, Vec3::sZero(), {}, {}, {}, {}, scratch);
    }
    if (world.Update(kDt, 1, &scratch, &jobs) != EPhysicsUpdateError::None) return 1;
    tick_ms.push_back(MillisecondsSince(start));
  }
  for (const Swimmer &swimmer : swimmers) {
    if (swimmer.corner == 0 || !std::isfinite(sensed)) {
      std::cerr << "A swimmer did not get past its rock\n";
      return 1;
    }
  }
  std::cout << Median(tick_ms) << '\n';
}
