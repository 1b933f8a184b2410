// The least engine: open water, a fall, and perhaps a ledge 2 m ahead. It reads the input of each tick, and prints
// the swimmer in metres.
#include "swim.h"

#include <cstdio>

using namespace swimlab;

// swimlab's default Fall.
static Vec3 fall(Swimmer& swimmer, const Input& in, double dt) {
    const Tuning& t = swimmer.tuning;
    const double degree = std::acos(-1.0) / 180, sin = std::sin(in.heading * degree), cos = std::cos(in.heading * degree);
    const Vec3 before = swimmer.velocity;
    const Vec3 wish = (Vec3(sin, 0, cos) * in.move_forward + Vec3(-cos, 0, sin) * in.move_right).cut_to(1);
    const double most = std::fmax(5 * t.metre * t.speed_scale * wish.length(), before.level().length());
    const Vec3 level = (before.level() + wish * (14 * t.metre * dt)).cut_to(most);
    swimmer.velocity = level + Vec3(0, before.y - t.gravity * dt, 0);
    const double turn = std::remainder(std::atan2(wish.x, wish.z) / degree - swimmer.facing, 360.0);
    if (wish.length() > 0) swimmer.facing += std::fmin(std::fmax(turn, -720 * dt), 720 * dt);
    return (level + Vec3(0, before.y - t.gravity * dt / 2, 0)) * dt;
}

int main() {
    Swimmer swimmer;
    const Tuning& t = swimmer.tuning;
    const double dt = 1 / t.tick_rate, wall = 2 * t.metre;
    Water water;
    Vec3 feet;
    double ledge;
    if (std::scanf("%lf %lf %lf %lf %lf", &feet.y, &water.velocity.x, &water.density, &water.friction, &ledge) != 5) return 1;
    feet = feet * t.metre;
    water.velocity = water.velocity * t.metre;
    water.surface = 0;

    Input in;
    int jump, crouch, sprint, dash;
    while (std::scanf("%lf %lf %lf %lf %d %d %d %d", &in.move_right, &in.move_forward, &in.heading, &in.pitch, &jump,
                      &crouch, &sprint, &dash) == 8) {
        in.jump = jump, in.crouch = crouch, in.sprint = sprint, in.dash = dash;
        const bool on_ground = ledge > 0 && feet.z > wall && !swimmer.mantling;
        if (swimmer.step(feet, on_ground, in, water, dt)) feet = feet + swimmer.move;
        else if (!on_ground) feet = feet + fall(swimmer, in, dt);
        if (ledge > 0 && feet.y < 0 && feet.z > wall - t.radius && !swimmer.mantling) {
            feet.z = wall - t.radius;
            swimmer.try_mantle(feet, Vec3(0, 0, -1), Vec3(feet.x, ledge * t.metre, wall + t.radius), water);
        }
        std::printf("{\"position\": [%.9f, %.9f, %.9f], ", feet.x / t.metre, feet.y / t.metre, feet.z / t.metre);
        std::printf("\"facing\": %f, \"pitch\": %f, \"bank\": %f, ", swimmer.facing, swimmer.pitch, swimmer.bank);
        std::printf("\"stamina\": %f, \"breath\": %f}\n", swimmer.stamina(), swimmer.breath());
    }
}
