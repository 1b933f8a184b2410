// The least engine: open water and a fall. It reads the input of each tick, and prints the feet in metres.
#include "swim.h"

#include <cstdio>

int main() {
    using namespace swimlab;
    Swimmer swimmer;
    const Tuning& t = swimmer.tuning;
    const double dt = 1 / t.tick_rate, degree = std::acos(-1.0) / 180;
    Water water;
    Vec3 feet;
    if (std::scanf("%lf %lf %lf %lf", &feet.y, &water.velocity.x, &water.density, &water.friction) != 4) return 1;
    feet = feet * t.metre;
    water.velocity = water.velocity * t.metre;
    water.surface = 0;

    Input in;
    int jump, crouch, sprint;
    while (std::scanf("%lf %lf %lf %lf %d %d %d", &in.move_right, &in.move_forward, &in.heading, &in.pitch, &jump,
                      &crouch, &sprint) == 7) {
        in.jump = jump, in.crouch = crouch, in.sprint = sprint;
        if (swimmer.step(feet, false, in, water, dt)) {
            feet = feet + swimmer.move;
        } else {
            // swimlab's default Fall, for input that is straight ahead or nothing.
            const Vec3 before = swimmer.velocity, ahead(std::sin(in.heading * degree), 0, std::cos(in.heading * degree));
            const double most = std::fmax(5 * t.metre * t.speed_scale * in.move_forward, before.level().length());
            const Vec3 level = (before.level() + ahead * (in.move_forward * 14 * t.metre * dt)).cut_to(most);
            swimmer.velocity = level + Vec3(0, before.y - t.gravity * dt, 0);
            feet = feet + (level + Vec3(0, before.y - t.gravity * dt / 2, 0)) * dt;
            const double turn = std::remainder(in.heading - swimmer.facing, 360.0);
            swimmer.facing += in.move_forward * std::fmin(std::fmax(turn, -720 * dt), 720 * dt);
        }
        std::printf("[%.9f, %.9f, %.9f]\n", feet.x / t.metre, feet.y / t.metre, feet.z / t.metre);
    }
}
