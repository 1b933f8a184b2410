@HEADER
//
// Call Swimmer::step once each fixed tick, before moving the character. It decides when swimming starts and
// stops, and works out the velocity. It leaves to the engine: finding the water, collisions, walking, falling
// (the arc of a water jump too), ladders and mantling.
//
// Here Y is up, and a heading of 0 is +Z and 90 is +X, on the left. Angles are in degrees.
//   Unreal: Vec3(X, Z, Y), heading = 90 - Yaw, pitch = Pitch from -90 to 90.
//   Unity:  Vec3(x, y, z), heading = yaw, pitch = -eulerAngles.x from -90 to 90, and negate move_right.

#pragma once
#include <cmath>

namespace swimlab {

enum class Steering { View, Level, Body };
enum class BodyFacing { States, View };

struct Tuning {
@TUNING
};

struct Vec3 {
    double x, y, z;
    Vec3(double x_ = 0, double y_ = 0, double z_ = 0) : x(x_), y(y_), z(z_) {}
    Vec3 operator+(Vec3 b) const { return Vec3(x + b.x, y + b.y, z + b.z); }
    Vec3 operator-(Vec3 b) const { return Vec3(x - b.x, y - b.y, z - b.z); }
    Vec3 operator*(double s) const { return Vec3(x * s, y * s, z * s); }
    double dot(Vec3 b) const { return x * b.x + y * b.y + z * b.z; }
    double length() const { return std::sqrt(dot(*this)); }
    Vec3 level() const { return Vec3(x, 0, z); }
    Vec3 unit() const { return length() > 0 ? *this * (1 / length()) : Vec3(); }
    Vec3 cut_to(double most) const { return length() > most ? unit() * most : *this; }
};

struct Input {
    double move_right = 0, move_forward = 0;  // Each from -1 to 1.
    double heading = 0, pitch = 0;            // Of the view.
    bool jump = false, crouch = false, sprint = false;
    double speed_scale = 1;                   // For power-ups and the like.
};

// The water at the character.
struct Water {
    double surface = -1e30;   // Its height. Leave this as it is where there is no water.
    double depth = 1e30;      // From the surface to the floor.
    double surface_rise = 0;  // How fast the surface rises under the moving swimmer.
    Vec3 normal = Vec3(0, 1, 0);
    Vec3 velocity;            // The current and the waves, at the middle of the wet part of the body.
    Vec3 stream;              // The acceleration that jets give a body that is all under water.
    double density = 1, friction = 1;  // Relative to fresh water.
};

class Swimmer {
public:
    Tuning tuning;
    Vec3 velocity;      // Write the character's before each step, and read it back afterwards.
    Vec3 move;          // How far to move the character in this tick, while swimming.
    double facing = 0;  // The body's heading.
    bool swimming = false;

    // Returns whether the character swims in this tick. If not, the engine moves it, from `velocity`.
    bool step(Vec3 feet, bool on_ground, const Input& input, const Water& water, double dt) {
        const Tuning& t = tuning;
        const double wet = water.surface - feet.y, immersion = clamp(wet / t.height, 0, 1);
        const bool pressed = input.jump && !jump_held, was_swimming = swimming;
        jump_held = input.jump;

        if (velocity.y <= 0 || on_ground) water_jumping = false;
        swimming = !water_jumping && immersion + 1e-9 >= (swimming ? t.leave_depth : t.swim_depth) &&
                   water.depth + 1e-9 >= (swimming ? t.leave_fluid_height : t.enter_fluid_height) * t.height &&
                   (swimming || t.height / 2 - wet <= t.activation_distance + 1e-9);
        if (swimming && !was_swimming) velocity.y *= t.entry_speed_kept;

        if (swimming && wet - t.height <= t.water_jump_depth * t.height + 1e-9 * t.metre && (pressed || buffer_left > 0)) {
            velocity.y = t.water_jump_speed;
            water_jumping = velocity.y > 0;
            swimming = !water_jumping;
            buffer_left = 0;
        } else {
            buffer_left = pressed ? t.jump_buffer : buffer_left - dt;
        }

        if (swimming) swim(wet, immersion, input, water, dt);
        else buffer_left = stroke_phase = 0;
        if (t.body_facing == BodyFacing::View) facing = wrap(input.heading);
        return swimming;
    }

    // From 0 to 1 through each stroke, for animation.
    double stroke() const { return stroke_phase; }

private:
    bool jump_held = false, water_jumping = false;
    double buffer_left = 0, stroke_phase = 0;

    static double clamp(double value, double low, double high) { return std::fmin(std::fmax(value, low), high); }
    static double radians(double degrees) { return degrees * 0.017453292519943295; }
    static double wrap(double degrees) { return std::remainder(degrees, 360.0); }
    static Vec3 ahead(double heading) { return Vec3(std::sin(radians(heading)), 0, std::cos(radians(heading))); }
    static Vec3 along(Vec3 normal, Vec3 v) { return Vec3(v.x, -normal.level().dot(v) / normal.y, v.z); }

    void swim(double wet, double immersion, const Input& input, const Water& water, double dt) {
        const Tuning& t = tuning;

        // The wish, no longer than 1, and the one for the surface, which ignores pitch.
        const double pitch = t.steering == Steering::Level ? 0 : radians(input.pitch);
        const Vec3 forward = ahead(input.heading) * input.move_forward;
        const Vec3 right = ahead(input.heading - 90) * input.move_right;
        const Vec3 up(0, std::sin(pitch) * input.move_forward + (input.jump ? 1 : 0) - (input.crouch ? 1 : 0), 0);
        Vec3 wish = (forward * std::cos(pitch) + right + up).cut_to(1), level_wish = (forward + right).cut_to(1);
        if (level_wish.length() > 1e-6) {
            const double turn = wrap(std::atan2(level_wish.x, level_wish.z) / radians(1) - facing);
            facing = wrap(facing + clamp(turn, -t.turn_rate * dt, t.turn_rate * dt));
        }
        if (t.steering == Steering::Body) {
            wish = ahead(facing) * wish.level().length() + Vec3(0, wish.y, 0);
            level_wish = ahead(facing) * level_wish.length();
        }
        const bool has_input = wish.length() > 1e-6;

        const double top_speed = t.max_speed * t.speed_scale * input.speed_scale *
                                 (input.sprint ? t.sprint_scale : 1) * (wet <= t.height ? t.surface_speed_scale : 1);
        stroke_phase = has_input ? std::fmod(stroke_phase + t.stroke_rate * dt, 1.0) : 0;
        const double full_speed = top_speed * (1 - t.stroke_depth * (1 - std::cos(radians(360 * stroke_phase))) / 2);

        // At the float line, input that does not dive runs along the surface.
        const double size = t.height / @USUAL_HEIGHT;
        const bool has_line = water.normal.y >= @LEAST_UPWARD_NORMAL;
        const double above_line = std::fmax(t.float_depth, t.leave_depth + @FLOAT_MARGIN) * t.height - wet;
        const bool dives = wish.y < -wish.length() * std::sin(radians(t.dive_angle)) - 1e-9;
        const bool stays_up = has_line && above_line > -@LINE_TOLERANCE * size && (has_input ? !dives : t.tread_water);
        const Vec3 wished = stays_up    ? along(water.normal, level_wish).unit() * (level_wish.length() * full_speed)
                            : has_input ? Vec3(wish.x, wish.y * t.vertical_speed_scale, wish.z) * full_speed
                                        : Vec3(0, -t.sink_speed, 0);

        const Vec3 lift(0, t.buoyancy * t.gravity * (water.density - 1), 0);
        const Vec3 carried = water.velocity + (water.stream + lift) * (immersion * dt);
        const Vec3 before = velocity, relative = before - water.velocity;
        velocity = thrust(relative, wished, top_speed, water, dt) + carried;

        // Swimming upward stops at the float line, where the body rides the surface unless it is plunging.
        double settling = 0;
        if (has_line && above_line > -@LINE_REACH * size - velocity.length() * dt) {
            velocity.y = std::fmin(velocity.y, water.surface_rise + std::fmax(-above_line, 0.0) / dt);
            const bool dragged_under = water.velocity.y - carried.y > t.acceleration * top_speed * dt;
            if (stays_up && before.y > water.surface_rise - @PLUNGE_SPEED * size && !dragged_under) {
                velocity = thrust(along(water.normal, relative), wished, top_speed, water, dt) + carried;
                velocity.y = water.surface_rise;
                settling = -above_line * (above_line > 0 ? std::fmin(@SETTLE_RATE * dt, 1.0) : 1);
            }
        }
        move = velocity * dt + Vec3(0, settling, 0);
    }

    // Friction, thrust toward the wished velocity and the speed limit, all relative to the water.
    Vec3 thrust(Vec3 relative, Vec3 wished, double top_speed, const Water& water, double dt) const {
        const Vec3 slowed = relative * std::fmax(1 - tuning.friction * water.friction * dt, 0.0), way = wished.unit();
        const double speed = wished.length();
        const Vec3 driven = slowed + way * clamp(speed - slowed.dot(way), 0, tuning.acceleration * speed * dt);
        return tuning.limit_speed ? driven.cut_to(std::fmax(std::fmax(top_speed, speed), slowed.length())) : driven;
    }
};

}  // namespace swimlab
