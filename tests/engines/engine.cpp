// The least engine: water with waves or a steep fall, and perhaps a roof, or a ledge 2 m ahead. It reads the place and
// the changes of the input, and prints the swimmer and its camera in metres.
#include "swim.h"

#include <cstdio>

using namespace swimlab;

// swimlab's default Fall.
static Vec3 fall(Swimmer& swimmer, double dt) {
    const Tuning& t = swimmer.tuning;
    const double degree = std::acos(-1.0) / 180;
    const Vec3 before = swimmer.velocity;
    const Vec3 wish = swimmer.wish();
    const double most = std::fmax(swimmer.air_speed(5 * t.metre) * t.speed_scale * wish.length(), before.level().length());
    const Vec3 level = (before.level() + wish * (14 * t.metre * dt)).cut_to(most);
    swimmer.velocity = level + Vec3(0, before.y - t.gravity * dt, 0);
    const double turn = std::remainder(std::atan2(wish.x, wish.z) / degree - swimmer.facing, 360.0);
    if (wish.length() > 0) swimmer.facing += std::fmin(std::fmax(turn, -720 * dt), 720 * dt);
    return (level + Vec3(0, before.y - t.gravity * dt / 2, 0)) * dt;
}

static double next_number() {
    double number;
    return std::scanf("%lf", &number) == 1 ? number : -1;
}

struct Level : SwimScenery, SwimSolids {
    SwimWaves waves;
    double time = 0, ledge = 0, roof = 0, fall = 0, wall = 2 * Tuning().metre;

    double surface_at(Vec3 point) override { return waves.at(point, time).surface - fall * point.z; }
    Vec3 still_normal(Vec3) override { return Vec3(0, 1, fall).unit(); }
    double cast_ball(Vec3 from, Vec3 to, double radius) override {
        return roof < 0 && to.y > roof - radius ? std::fmax(roof - radius - from.y, 0.0) / (to.y - from.y) : 1;
    }
    kernel::Contact cast_ray(Vec3 from, Vec3 to) override {
        kernel::Contact hit;
        if (roof < 0 && to.y > roof) hit.point = from.lerp(to, (roof - from.y) / (to.y - from.y)), hit.normal = Vec3::down();
        return hit;
    }
    bool push_out(Vec3& center, Vec3 axis, double length, double radius) override {
        if (roof < 0) center.y = std::fmin(center.y, roof - std::fabs(axis.y) * (length / 2 - radius) - radius);
        return true;
    }
};

int main() {
    Swimmer swimmer;
    SwimCamera camera;
    Level level;
    swimmer.solids = &level;
    const Tuning& t = swimmer.tuning;
    const double dt = 1 / t.tick_rate;
    Vec3 feet(0, next_number() * t.metre, 0);
    const Vec3 flow(next_number() * t.metre, 0, 0);
    const double density = next_number(), friction = next_number(), depth = next_number() * t.metre;
    for (double* height : {&level.ledge, &level.roof}) *height = next_number() * t.metre;
    level.fall = next_number();
    for (int waves = int(next_number()); waves > 0; waves--) {
        const double length = next_number(), amplitude = next_number(), direction = next_number();
        level.waves.add(length * t.metre, amplitude * t.metre, direction, next_number());
    }

    Input in;
    double change_at = next_number();
    for (int tick = 0;; tick++) {
        if (change_at <= tick * dt + 1e-9) {
            for (double* axis : {&in.move_right, &in.move_forward, &in.heading, &in.pitch}) *axis = next_number();
            for (bool* button : {&in.jump, &in.crouch, &in.sprint, &in.dash, &in.stroke}) *button = next_number() > 0;
            in.roll = next_number();
            if ((change_at = next_number()) < 0) return 0;
        }
        const double surface = level.surface_at(feet);
        Water water = level.waves.at(feet.with_y((feet.y + std::fmin(surface, feet.y + t.height)) / 2), level.time);
        water.surface = surface;
        water.velocity += flow;
        water.density = density, water.friction = friction, water.depth = depth;
        water.still_normal = level.still_normal(feet);
        level.time += dt;
        water.surface_rise = (level.surface_at(feet + swimmer.velocity * dt) - surface) / dt;
        in.under_roof = level.roof < 0 && feet.y + swimmer.stature() + 0.1 * t.metre > level.roof;

        const bool on_ground = level.ledge > 0 && feet.z > level.wall && !swimmer.mantling;
        camera.limit_view(swimmer, in);
        if (swimmer.step(feet, on_ground, in, water, dt)) feet += swimmer.move;
        else if (!on_ground) feet += fall(swimmer, dt);
        feet += swimmer.shift;
        if (level.ledge > 0 && feet.y < 0 && feet.z > level.wall - t.radius && !swimmer.mantling) {
            feet.z = level.wall - t.radius;
            swimmer.try_mantle(feet, Vec3(0, 0, -1), Vec3(feet.x, level.ledge, level.wall + t.radius), water);
        }
        Vec3 center = swimmer.center(feet);
        level.push_out(center, swimmer.axis(), swimmer.stature(), t.radius);
        if (center != swimmer.center(feet)) {
            feet += center - swimmer.center(feet);
            swimmer.velocity.y = 0;
        }
        camera.swing_view(swimmer, in, dt);
        const kernel::Shot shot = camera.aim(swimmer, feet, in, level, dt);

        const Vec3 place = feet / t.metre, eye = shot.position / t.metre;
        std::printf("{\"position\": [%.9f, %.9f, %.9f], ", place.x, place.y, place.z);
        std::printf("\"camera\": {\"position\": [%f, %f, %f], \"field_of_view\": %f}, ", eye.x, eye.y, eye.z, shot.field_of_view);
        std::printf("\"facing\": %f, \"pitch\": %f, \"bank\": %f, ", swimmer.facing, swimmer.pitch, swimmer.bank);
        std::printf("\"axis\": [%f, %f, %f], ", swimmer.axis().x, swimmer.axis().y, swimmer.axis().z);
        std::printf("\"stamina\": %f, \"breath\": %f}\n", swimmer.stamina(), swimmer.breath());
    }
}
