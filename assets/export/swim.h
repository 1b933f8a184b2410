@HEADER
//
// Call Swimmer::step once each fixed tick, before moving the character. It decides when swimming starts and
// stops, and works out the velocity. It leaves to the engine: finding the water, collisions, walking, falling
// (the arc of a water jump or a breach too), ladders, and finding a ledge to mantle onto.
//
// Here Y is up, and a heading of 0 is +Z and 90 is +X, on the left. Angles are in degrees.
//   Unreal: Vec3(X, Z, Y), heading = 90 - Yaw, pitch = Pitch from -90 to 90.
//   Unity:  Vec3(x, y, z), heading = yaw, pitch = -eulerAngles.x from -90 to 90, and negate move_right.

#pragma once
#include <cmath>

namespace swimlab {

enum class Steering { View, Level, Body };
enum class BodyFacing { States, View };
enum class Thrust { Capped, Constant };
enum class DiveBy { Aim, Button };
enum class WhenEmpty { Respawn, Rise, Nothing };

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
    bool dash = false;
    bool has_headroom = true;                 // Whether a capsule of full height would fit here.
    bool under_roof = false;                  // There the player can still steer when out of breath.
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
    double pitch = 0, bank = 0;  // The body's, up and to the right, for animation.
    bool swimming = false, mantling = false;
    bool water_jumped = false, breached = false, dashed = false;  // In this tick.

    // Returns whether the character swims in this tick. If not, the engine moves it, from `velocity`.
    bool step(Vec3 feet, bool on_ground, const Input& input, const Water& water, double dt) {
        const Tuning& t = tuning;
        const bool jump_pressed = input.jump && !jump_held;
        crouch_pressed = input.crouch && !crouch_held;
        dash_pressed = input.dash && !dash_held;
        jump_held = input.jump;
        crouch_held = input.crouch;
        dash_held = input.dash;
        water_jumped = breached = dashed = false;
        wet = water.surface - feet.y;

        breathe();
        choose_state(on_ground, water);
        jump_out(jump_pressed, dt);
        if (!swimming) leave_water();
        const bool lies = swimming && t.swim_height < 1 && wet > t.height;
        if (lies || input.has_headroom) lying = lies;
        if (mantling) climb(feet, dt);
        else if (swimming) swim(input, water, dt);
        age_dash(dt);
        refill_stamina(input, dt);
        if (t.body_facing == BodyFacing::View) facing = wrap(input.heading);
        last_dt = dt;
        return swimming;
    }

    // Call this when `move` has run into a wall, and there is room to stand at `ledge` on top of it and on the way
    // there. Returns whether a mantle starts. Its `move` is for the engine to make without collisions.
    bool try_mantle(Vec3 feet, Vec3 wall_normal, Vec3 ledge, const Water& water) {
        const Tuning& t = tuning;
        const bool pushes = -level_wish.unit().dot(wall_normal.level().unit()) >= 0.5;
        const bool in_reach = t.mantle_height > 0 && ledge.y <= water.surface + t.mantle_height + 1e-3 * size();
        if (!swimming || mantling || breached || dives || wet > stature() || !pushes || !in_reach) return false;
        mantle_from = feet;
        mantle_to = ledge;
        mantle_progress = 0;
        mantling = true;
        return true;
    }

    // How tall the capsule should be, from the feet. It is lower while diving.
    double stature() const { return lying ? std::fmax(tuning.height * tuning.swim_height, std::fmin(2 * tuning.radius, tuning.height)) : tuning.height; }
    // What is left, from 0 to 1.
    double stamina() const { return 1 - stamina_used; }
    double breath() const { return 1 - breath_used; }
    // The engine should put the character back, with a new Swimmer.
    bool drowned() const { return breath_used >= 1 && tuning.breath_when_empty == WhenEmpty::Respawn; }
    // From 0 to 1 through each stroke, for animation.
    double stroke() const { return stroke_phase; }

private:
    bool jump_held = false, crouch_held = false, dash_held = false, water_jumping = false, breaching = false;
    bool lying = false, afloat = false, ducking = false, winded = false, gasping = false;
    double buffer_left = 0, stroke_phase = 0, idle_time = 0, turn_speed = 0, last_dt = 0;
    double stamina_used = 0, stamina_wait = 0, breath_used = 0, mantle_progress = 0;
    double dash_age = 1e30, dash_left = 0, dash_links = 0;
    Vec3 mantle_from, mantle_to;

    // What the phases of one tick hand on.
    bool crouch_pressed = false, dash_pressed = false;
    bool has_line = false, at_surface = false, dives = false, stays_up = false, idle = false;
    double wet = 0, above_line = 0, top_speed = 0, acceleration = 0, friction = 0;
    Vec3 wish, level_wish, wished;

    static double clamp(double value, double low, double high) { return std::fmin(std::fmax(value, low), high); }
    static double approach(double from, double to, double most) { return clamp(to, from - most, from + most); }
    static double radians(double degrees) { return degrees * 0.017453292519943295; }
    static double wrap(double degrees) { return std::remainder(degrees, 360.0); }
    static double smooth(double x) { return x <= 0 ? 0 : x >= 1 ? 1 : x * x * (3 - 2 * x); }
    static double heading_of(Vec3 v) { return std::atan2(v.x, v.z) / radians(1); }
    static double pitch_of(Vec3 v) { return std::atan2(v.y, v.level().length()) / radians(1); }
    static Vec3 up(double y) { return Vec3(0, y, 0); }
    static Vec3 ahead(double heading) { return Vec3(std::sin(radians(heading)), 0, std::cos(radians(heading))); }
    static Vec3 toward(double heading, double tilt) { return ahead(heading) * std::cos(radians(tilt)) + up(std::sin(radians(tilt))); }
    static Vec3 along(Vec3 normal, Vec3 v) { return v.level() + up(-normal.level().dot(v) / normal.y); }
    static double closing(Vec3 normal, Vec3 v) { return v.dot(normal) / normal.y; }
    double size() const { return tuning.height / @USUAL_HEIGHT; }
    double immersion() const { return clamp(wet / tuning.height, 0, 1); }
    bool has_input() const { return wish.length() > 1e-6; }

    void choose_state(bool on_ground, const Water& water) {
        const Tuning& t = tuning;
        const bool was_swimming = swimming;
        if (!swimming) pitch = breaching ? pitch_of(velocity) : 0;
        if (velocity.y <= 0 || on_ground) water_jumping = false;
        const bool deep_enough = immersion() + 1e-9 >= (swimming ? t.leave_depth : t.swim_depth) &&
            water.depth + 1e-9 >= (swimming ? t.leave_fluid_height : t.enter_fluid_height) * t.height;
        const bool near_enough = swimming || t.height / 2 - wet <= t.activation_distance + 1e-9;
        swimming = mantling || (!water_jumping && deep_enough && near_enough);
        if (swimming && !was_swimming) velocity.y *= t.entry_speed_kept;
        if (swimming || on_ground) breaching = false;
    }

    void jump_out(bool pressed, double dt) {
        const Tuning& t = tuning;
        if (!swimming || mantling || gasping) return;
        if (wet - t.height <= t.water_jump_depth * t.height + 1e-9 * t.metre && (pressed || buffer_left > 0)) {
            velocity.y = t.water_jump_speed;
            water_jumped = true;
            water_jumping = velocity.y > 0;
            swimming = !water_jumping;
            buffer_left = 0;
        } else {
            buffer_left = pressed ? t.jump_buffer : buffer_left - dt;
        }
    }

    void leave_water() {
        buffer_left = stroke_phase = idle_time = turn_speed = bank = 0;
        afloat = ducking = false;
        if (!breaching) pitch = 0;
    }

    void swim(const Input& input, const Water& water, double dt) {
        const Tuning& t = tuning;
        const bool head_out = wet <= stature();
        const Steering steering = head_out && t.has_surface_steering ? t.surface_steering : t.steering;
        const double turn_rate = head_out && t.has_surface_turn_rate ? t.surface_turn_rate : t.turn_rate;
        const double max_speed = head_out && t.has_surface_max_speed ? t.surface_max_speed : t.max_speed;
        acceleration = head_out && t.has_surface_acceleration ? t.surface_acceleration : t.acceleration;
        friction = head_out && t.has_surface_friction ? t.surface_friction : t.friction;
        const Vec3 before = velocity, relative = velocity - water.velocity;
        const Vec3 pushed = (water.stream + up(t.buoyancy * t.gravity * (water.density - 1))) * (immersion() * dt);

        find_float_line(water, relative);
        const bool ducks = duck_dive(relative);
        steer(input, steering, turn_rate, dt);
        choose_level(input, dt);
        tilt_body(steering, dt);
        begin_dash(dt);
        const bool sprints = !gasping && input.sprint && (!has_input() || pay_for_sprint(dt));
        top_speed = max_speed * t.speed_scale * input.speed_scale * (sprints ? t.sprint_scale : 1) * (head_out ? t.surface_speed_scale : 1);
        aim(water, dt);

        // Through the water, and along the surface. The float line chooses between the two.
        Vec3 loose = propel(relative, water, dt);
        if (ducks) loose.y = std::fmin(loose.y, -t.dive_speed);
        velocity = loose + water.velocity + pushed;
        const Vec3 gliding = stays_up ? propel(along(water.normal, relative), water, dt) + water.velocity + pushed : velocity;
        if (breach(water, dt)) return;
        double settling = 0;
        if (t.bob_frequency > 0) bob(before, gliding, pushed, water.surface_rise, dt);
        else settling = hold_line(before, gliding, pushed, water.surface_rise, dt);
        move = velocity * dt + up(settling);
    }

    void find_float_line(const Water& water, Vec3 relative) {
        const Tuning& t = tuning;
        has_line = water.normal.y >= @LEAST_UPWARD_NORMAL;
        above_line = std::fmax(t.float_depth, t.leave_depth + @FLOAT_MARGIN) * t.height - wet;
        const double reach = afloat && t.bob_frequency > 0 ? @SPRING_REACH * t.height : @LINE_TOLERANCE * size();
        // One that is about to breach must not be caught just short of the line.
        const bool rushing = !afloat && t.breach_speed > 0 && closing(water.normal, relative) >= t.breach_speed - 1e-9;
        at_surface = has_line && above_line > (rushing ? 0 : -reach);
    }

    // Returns whether one starts.
    bool duck_dive(Vec3 relative) {
        const Tuning& t = tuning;
        const bool starts = crouch_pressed && t.dive_speed > 0 && at_surface && !gasping;
        const bool shallow = has_line && above_line > -@DUCK_DEPTH * t.height;
        ducking = starts || (ducking && shallow && -relative.y > @DUCK_SPENT * t.dive_speed);
        if (starts) pitch = std::fmax(@DUCK_PITCH, -t.pitch_limit);
        return starts;
    }

    // The wish, no longer than 1, and the one for the surface, which ignores pitch.
    void steer(const Input& input, Steering steering, double turn_rate, double dt) {
        const Vec3 forward = toward(input.heading, steering == Steering::Level ? 0 : input.pitch) * input.move_forward;
        const Vec3 right = ahead(input.heading - 90) * input.move_right;
        level_wish = gasping && !input.under_roof ? Vec3() : (ahead(input.heading) * input.move_forward + right).cut_to(1);
        wish = gasping ? (level_wish + up(1)).unit() : (forward + right + up((input.jump ? 1 : 0) - (input.crouch ? 1 : 0))).cut_to(1);
        turn_body(turn_rate, dt);
        if (steering == Steering::Body) {
            wish = ahead(facing) * wish.level().length() + up(wish.y);
            level_wish = ahead(facing) * level_wish.length();
        }
    }

    void turn_body(double rate, double dt) {
        const double left = level_wish.length() > 1e-6 ? wrap(heading_of(level_wish) - facing) : 0;
        const double change = tuning.turn_acceleration * dt;
        double turn = clamp(left, -rate * dt, rate * dt);
        if (change > 0) {
            // The speed from which it can just come to rest on the wished heading.
            const double ticks = std::floor(std::sqrt(0.25 + 2 * std::fabs(left) / (change * dt)) - 0.5);
            const double wanted = std::fmin(std::fabs(left) / (dt * (ticks + 1)) + change * ticks / 2, rate);
            turn_speed = approach(turn_speed, left < 0 ? -wanted : wanted, change);
            turn = turn_speed * dt;
        }
        facing = wrap(facing + turn);
        bank = rate > 0 ? tuning.bank * clamp(-turn / (rate * dt), -1, 1) : 0;
    }

    // Decides whether it dives, stays up, or is left to sink or rise.
    void choose_level(const Input& input, double dt) {
        const Tuning& t = tuning;
        const bool by_button = t.dive_by == DiveBy::Button;
        const bool aims_down = wish.y < -wish.length() * std::sin(radians(t.dive_angle)) - 1e-9;
        dives = ducking || (by_button && at_surface ? input.crouch && !input.jump && !gasping : aims_down);
        idle = !has_input() && idle_time >= t.idle_delay - 1e-9;
        idle_time = has_input() ? 0 : std::fmin(idle_time + dt, t.idle_delay);
        const bool floats = t.tread_water || by_button || t.rise_speed > 0 || t.bob_frequency > 0;
        afloat = stays_up = at_surface && !dives && (floats || !idle);
    }

    void tilt_body(Steering steering, double dt) {
        const Tuning& t = tuning;
        const double aimed = has_input() ? pitch_of(wish) : pitch;
        const double wanted = ducking ? std::fmin(aimed, @DUCK_PITCH) : stays_up ? 0 : aimed;
        pitch = approach(pitch, clamp(wanted, -t.pitch_limit, t.pitch_limit), t.pitch_rate > 0 ? t.pitch_rate * dt : 180);
        if (steering == Steering::Body) wish = toward(facing, pitch) * wish.length();
    }

    // Gives the wish its speed: along the surface, through the water, or sinking or rising.
    void aim(const Water& water, double dt) {
        const Tuning& t = tuning;
        stroke_phase = has_input() && t.stroke_rate > 0 ? stroke_phase + t.stroke_rate * dt : 0;
        stroke_phase -= std::floor(stroke_phase);
        const double full_speed = top_speed * (1 - t.stroke_depth * (1 - std::cos(radians(360 * stroke_phase))) / 2);
        if (stays_up) wished = along(water.normal, level_wish).unit() * (level_wish.length() * full_speed);
        else if (gasping) wished = (level_wish + up(1)).unit() * top_speed;
        else if (!idle) wished = (wish.level() + up(wish.y * t.vertical_speed_scale)) * full_speed;
        else wished = up(t.rise_speed > 0 ? t.rise_speed : -t.sink_speed);
    }

    // Drag, thrust toward the wished velocity and the speed limit, or else a dash. All are relative to the water.
    Vec3 propel(Vec3 relative, const Water& water, double dt) const {
        const Tuning& t = tuning;
        const Vec3 way = wished.unit();
        const double speed = wished.length();
        if (dash_left > 1e-9) {
            const Vec3 flat = along(water.normal, way.level().length() > 0 ? way : ahead(facing)).unit();
            const Vec3 direction = stays_up ? flat : has_input() && speed > 0 ? way : toward(facing, pitch);
            return direction * (t.dash_speed * (1 + t.dash_chain_bonus * dash_links));
        }
        Vec3 slowed = relative * std::fmax(1 - (friction + (has_input() ? 0 : t.braking)) * water.friction * dt, 0.0);
        slowed = slowed * (1 / (1 + t.quadratic_drag * slowed.length() * dt));
        if (has_input() && speed > 0) slowed = slowed + (way * slowed.length() - slowed) * std::fmin(t.turn_friction * dt, 1.0);
        const double most = acceleration * speed * dt;
        if (t.thrust == Thrust::Constant && has_input()) return (slowed + way * most).cut_to(std::fmax(speed, slowed.length()));
        const Vec3 driven = slowed + way * clamp(speed - slowed.dot(way), 0, most);
        return t.limit_speed ? driven.cut_to(std::fmax(std::fmax(top_speed, speed), slowed.length())) : driven;
    }

    // Returns whether one starts. The tick is split at the float line, so that the leap is as high at any tick rate.
    bool breach(const Water& water, double dt) {
        const Tuning& t = tuning;
        if (!has_line || t.breach_speed <= 0 || at_surface) return false;
        const double rising = closing(water.normal, velocity - water.velocity);
        if (rising < t.breach_speed - 1e-9 || dt * rising + above_line <= 0) return false;
        const double flight = dt + above_line / rising;
        move = velocity * (dt - flight) + (velocity * t.breach_scale - up(t.gravity * flight / 2)) * flight;
        velocity = velocity * t.breach_scale - up(t.gravity * flight);
        breached = water_jumping = breaching = velocity.y > 0;
        return true;
    }

    // The float line as a spring.
    void bob(Vec3 before, Vec3 gliding, Vec3 pushed, double rise, double dt) {
        if (!stays_up) return;
        const double rate = radians(360 * tuning.bob_frequency);
        const double pulled = before.y - rise + pushed.y - rate * rate * above_line * dt;
        velocity = gliding.level() + up(rise + pulled / (1 + 2 * tuning.bob_damping * rate * dt));
    }

    // Swimming upward stops at the float line, where the body rides the surface unless it is plunging.
    // Returns how far the line moves the body, apart from its velocity.
    double hold_line(Vec3 before, Vec3 gliding, Vec3 pushed, double rise, double dt) {
        if (!has_line || above_line <= -@LINE_REACH * size() - velocity.length() * dt) return 0;
        velocity.y = std::fmin(velocity.y, rise + std::fmax(-above_line, 0.0) / dt);
        const bool dragged_under = -pushed.y > acceleration * top_speed * dt;
        if (!stays_up || before.y <= rise - @PLUNGE_SPEED * size() || dragged_under) return 0;
        velocity = gliding.level() + up(rise);
        return -above_line * (above_line > 0 ? std::fmin(@SETTLE_RATE * dt, 1.0) : 1);
    }

    // Up first, and then over the edge.
    void climb(Vec3 feet, double dt) {
        const Vec3 way = mantle_to - mantle_from;
        mantle_progress = std::fmin(mantle_progress + dt / tuning.mantle_time + 1e-9, 1.0);
        const double over = smooth(1 - (1 - mantle_progress) / @MANTLE_CROSSING);
        move = mantle_from + way.level() * over + up(way.y * smooth(mantle_progress / @MANTLE_RISING)) - feet;
        facing = wrap(facing + approach(0, wrap(heading_of(way) - facing), tuning.walk_turn_rate * dt));
        mantling = mantle_progress < 1;
        velocity = mantling ? move * (1 / dt) : Vec3();
        pitch = 0;
    }

    void begin_dash(double dt) {
        const Tuning& t = tuning;
        if (!dash_pressed || !t.dash_enabled || gasping || dash_age < t.dash_cooldown - 1e-9) return;
        if (t.stamina_enabled && t.dash_cost > 0) {
            if (stamina() + 1e-9 < t.dash_cost) return;
            spend(t.dash_cost, dt);
        }
        const bool chains = t.dash_chain_window > 0 && dash_age <= t.dash_cooldown + t.dash_chain_window + 1e-9;
        dash_links = chains ? std::fmin(dash_links + 1, t.dash_chain_limit) : 0;
        dash_age = 0;
        dash_left = std::fmax(t.dash_duration, 2e-9);
        dashed = true;
    }

    void age_dash(double dt) {
        dash_age += dt;
        dash_left = swimming && !gasping && tuning.dash_enabled ? dash_left - dt : 0;
    }

    void spend(double share, double dt) {
        stamina_used += share;
        if (stamina_used > 1 - 1e-9) stamina_used = 1;
        winded = winded || stamina_used >= 1;
        // This tick is no part of the delay.
        stamina_wait = tuning.stamina_refill_delay + dt;
    }

    bool pay_for_sprint(double dt) {
        if (!tuning.stamina_enabled) return true;
        winded = winded || stamina_used >= 1;
        if (winded) return false;
        spend(dt / tuning.stamina_seconds, dt);
        return true;
    }

    void refill_stamina(const Input& input, double dt) {
        const Tuning& t = tuning;
        winded = winded && input.sprint;
        if (stamina_wait <= 1e-9) stamina_used = t.stamina_refill_seconds > dt ? std::fmax(stamina_used - dt / t.stamina_refill_seconds, 0.0) : 0;
        stamina_wait = clamp(stamina_wait - dt, 0, t.stamina_refill_delay);
    }

    // For the tick before, since only now is it known where that left the eye.
    void breathe() {
        const Tuning& t = tuning;
        if (last_dt <= 0) return;
        const bool under = t.breath_enabled && wet >= stature() * t.eye_height;
        const double used = breath_used + (under ? last_dt / t.breath_seconds : -last_dt / t.breath_refill_seconds);
        breath_used = used > 1 - 1e-9 ? 1 : std::fmax(used, 0.0);
        const bool surfaced = !under && (afloat || !swimming || used < 1 - @GULP);
        gasping = t.breath_when_empty == WhenEmpty::Rise && (breath_used >= 1 || gasping) && !surfaced;
    }
};

}  // namespace swimlab
