// The rules themselves, generated from the Rust that swimlab runs. They work in metres.
namespace kernel {

// Headings, pitches and easing. Y is up, angles are in degrees, and a heading of 0 is +Z and 90 is +X.
struct SwimMath {
    // Keeps rounding from deciding which tick a time falls in, or which side of a threshold a share is on.
    static constexpr double kEpsilon = 1e-9;
    // The same for a value that has been part of a vector. It is larger where vectors have single precision.
    static constexpr double kVectorEpsilon = 1e-9;

    // The horizontal direction `(x, z)` of a heading.
    static Vec2 heading_vector(double heading) {
        double sine = std::sin(radians(heading));
        double cosine = std::cos(radians(heading));
        return Vec2(sine, cosine);
    }

    static double heading_of(Vec2 direction) {
        return degrees(std::atan2(direction.x, direction.y));
    }

    // How far `direction` points up.
    static double pitch_of(Vec3 direction) {
        // Adding zero turns -0 into 0, which reads better in a trace.
        return degrees(std::atan2(direction.y, horizontal(direction).length())) + 0.0;
    }

    // The direction of `look`, which is a heading and a pitch.
    static Vec3 look_vector(Vec2 look) {
        double up = std::sin(radians(look.y));
        double along = std::cos(radians(look.y));
        return at_height(heading_vector(look.x) * along, up);
    }

    // The level direction to the right of a `heading`.
    static Vec3 right_of(double heading) {
        return at_height(heading_vector(heading).perp(), 0.0);
    }

    // The same angle, from -180 to 180.
    static double wrap_degrees(double angle) {
        if (std::fabs(angle) <= 180.0) return angle;
        return modulo(angle + 180.0, 360.0) - 180.0;
    }

    // `heading`, turned toward the horizontal direction `wish` by at most `max_degrees`. With no wish it stays.
    static double turn_toward(double heading, Vec2 wish, double max_degrees) {
        if (wish.length_squared() <= 1e-12) return heading;
        double turn = wrap_degrees(heading_of(wish) - heading);
        return wrap_degrees(heading + clamp(turn, -max_degrees, max_degrees));
    }

    // The `(x, z)` of a point or vector.
    static Vec2 horizontal(Vec3 vector) {
        return Vec2(vector.x, vector.z);
    }

    // The point at height `y` over `(x, z)`.
    static Vec3 at_height(Vec2 place, double y) {
        return Vec3(place.x, y, place.y);
    }

    // `from`, moved toward `to` by no more than `max_change`.
    static double approach(double from, double to, double max_change) {
        return clamp(to, from - max_change, from + max_change);
    }

    // The share of its way that something with this time `lag` covers in `seconds`.
    static double eased_share(double seconds, double lag) {
        return lag > 0.0 ? 1.0 - std::exp(-seconds / lag) : 1.0;
    }

    // Rises smoothly from 0 to 1 as `share` does, and is flat outside.
    static double smoothstep(double share) {
        double t = clamp(share, 0.0, 1.0);
        return t * t * (3.0 - 2.0 * t);
    }

    // The angle between two unit vectors.
    static double angle_between(Vec3 from, Vec3 to) {
        return degrees(std::atan2((to - from * from.dot(to)).length(), from.dot(to)));
    }

    // A horizontal unit vector at right angles to `direction`.
    static Vec3 horizontal_side(Vec3 direction) {
        return at_height(horizontal(direction).unit_or(Vec2(0, 1)).perp(), 0.0);
    }

    // The way that the unit vector `from` moves as it turns toward `to`. Opposite vectors turn sideways.
    static Vec3 side_toward(Vec3 from, Vec3 to) {
        Vec3 side = to - from * from.dot(to);
        return side.length_squared() > 1e-8 ? side.unit() : horizontal_side(from);
    }

    // `vector`, turned anticlockwise. The `rotation` is the unit axis times the angle in degrees.
    static Vec3 rotate(Vec3 vector, Vec3 rotation) {
        Vec3 axis = rotation.unit();
        double sine = std::sin(radians(rotation.length()));
        double cosine = std::cos(radians(rotation.length()));
        return vector * cosine + axis.cross(vector) * sine + axis * (axis.dot(vector) * (1.0 - cosine));
    }

    // The unit vector `from`, turned toward the unit vector `to` by at most `max_degrees`.
    static Vec3 rotate_toward(Vec3 from, Vec3 to, double max_degrees) {
        // Vectors that are all but the same have no side to turn toward.
        if (angle_between(from, to) <= std::fmax(max_degrees, 0.01)) return to;
        double sine = std::sin(radians(max_degrees));
        double cosine = std::cos(radians(max_degrees));
        return (from * cosine + side_toward(from, to) * sine).unit();
    }
};

// Slows a motion of the collider while that keeps reversing.
struct ShakeDamper {
    // This many reversals are forgotten each second, so a shake that is faster than 3 Hz dies away.
    static constexpr double kRecoveryRate = 6.0;
    // No more reversals than this are counted, so that the motion recovers within a second.
    static constexpr double kMaxReversals = 5.0;

    // The direction in which it last moved.
    Vec3 direction = Vec3();
    // How many times it has lately reversed. Each after the first slows it by a factor of e.
    double reversals = 0.0;

    // Returns the share of its full speed at which the motion may make the `wanted` change.
    double update(Vec3 wanted, double dt) {
        reversals = std::fmax(reversals - kRecoveryRate * dt, 0.0);
        if (wanted.length_squared() > 1e-8) {
            if (wanted.dot(direction) < 0.0) reversals = std::fmin(reversals + 1.0, kMaxReversals);
            direction = wanted.unit();
        }
        return reversals > 1.0 ? std::exp(1.0 - reversals) : 1.0;
    }
};

// How the body lies and turns.
struct BodyPose {
    // Its capsule is lowered to crouch.
    bool crouching = false;
    // Its capsule is lowered to Swim Height.
    bool lying = false;
    // How much longer its capsule stays lowered, after a dive.
    double dive_hold = 0.0;
    // How much taller its capsule still is than those two make it, since it changes height smoothly.
    double extra_height = 0.0;
    // The direction of its capsule, from the feet to the head.
    Vec3 axis = Vec3::up();
    // How far its capsule is raised, to lie along the surface.
    double lift = 0.0;
    // It lies in water that is too shallow to swim in, and has no room to stand up.
    bool is_stranded = false;
    // How much longer it crawls, after it has jammed while standing up.
    double crawl_time = 0.0;
    // How much longer it keeps its axis, after it has wriggled out of a wedge.
    double wriggle_time = 0.0;
    // What keeps its capsule from turning to and fro.
    ShakeDamper turn_damper;
    // What keeps its capsule from rising and sinking by turns.
    ShakeDamper lift_damper;
    // How far the body points up.
    double pitch = 0.0;
    // How far a flyer has rolled to its right.
    double roll = 0.0;
    // How far the body leans to its right.
    double bank = 0.0;
    // How fast it is turning to its left, with Turn Acceleration. A flyer turns about its own axis.
    double turn_speed = 0.0;

    // The way that a body with this `facing` points.
    Vec3 forward(double facing) const {
        return SwimMath::look_vector(Vec2(facing, pitch));
    }

    // The way that the back of a swimmer with this `facing` points. It ignores the bank.
    Vec3 up(double facing) const {
        double sine = std::sin(radians(roll));
        double cosine = std::cos(radians(roll));
        return SwimMath::look_vector(Vec2(facing, pitch + 90.0)) * cosine + SwimMath::right_of(facing) * sine;
    }
};

// The engine's one look at the water around the character in each tick.
struct WaterReading {
    // The wet share of the line from the feet to standing height.
    double immersion{};
    // The height of the surface over the highest wet point, or under the feet.
    double surface{};
    bool has_surface = false;
    Vec3 normal;
    // The water's depth, from the surface to the floor.
    double depth{};
    // The current and the waves, at the middle of the wet part.
    Vec3 velocity;
    // The push of jets, in newtons for each submerged cubic metre.
    Vec3 stream_force;
    // The fluid's density and friction, relative to fresh water.
    double density{};
    double friction{};
    bool is_waterfall{};
};

// The character as the engine has it. The engine fills this in for each call, and takes back what has changed.
struct Body {
    // The default height. The lengths and speeds that no tunable sets are for a character this tall.
    static constexpr double kUsualHeight = 1.8;
    // This is far above any game's speeds. It bounds the work of a tick, whatever the tuning.
    static constexpr double kMaxSpeed = 1000.0;
    // A body that rests on a solid moves by less than this, in metres, which must not take its head in and out of the
    // water.
    static constexpr double kRestJitter = 1e-6;

    // Where its feet would be if it stood. A lying capsule has turned about its centre, and left them behind.
    Vec3 feet;
    Vec3 velocity;
    // The body's heading.
    double facing{};
    SwimState state{};
    // Its height when it stands.
    double height{};
    // The length of its capsule now.
    double stature{};
    double radius{};
    // The direction of its capsule, from the feet to the head.
    Vec3 axis;
    // How far its capsule is raised, to lie along the surface.
    double lift{};
    // The eye's height, as a share of the stature.
    double eye_height{};
    WaterReading water;

    // How many times the usual height it is.
    double size() const {
        return height / kUsualHeight;
    }

    // The centre of its capsule.
    Vec3 center() const {
        return feet + Vec3::up() * (stature / 2.0 + lift);
    }

    // From the centre of its capsule to the centre of the cap at its head.
    Vec3 half_axis() const {
        return axis * (stature / 2.0 - radius);
    }

    // How far its capsule reaches below its centre when it lies along `direction`.
    double reach_below(Vec3 direction) const {
        return std::fabs(direction.y) * (stature / 2.0 - radius) + radius;
    }

    // How far the eye is from the centre, along the axis.
    double eye_offset() const {
        return stature * (eye_height - 0.5);
    }

    Vec3 eye() const {
        return center() + axis * eye_offset();
    }

    // Whether the surface is more than `level` above the feet.
    bool is_covered_to(double level) const {
        if (!water.has_surface) return false;
        double surface = water.surface;
        return surface > feet.y + level + kRestJitter;
    }

    bool is_diving() const {
        return state == SwimState::Swim && is_covered_to(stature);
    }

    // `wanted`, held to a speed that a tick can afford.
    static Vec3 limit_velocity(Vec3 wanted) {
        return wanted.is_finite() ? wanted.cut_to(kMaxSpeed) : Vec3();
    }
};

// A place where the character meets the world. Its normal is zero if there is no such place.
struct Contact {
    Vec3 point;
    Vec3 normal;
};

// What the swim asks of the engine that runs it.
struct Host {
    virtual ~Host() {}

    virtual bool is_under_water(Vec3 point) = 0;

    // The height of the surface over `place` that is within `reach` of the height `surface`, or else infinity.
    virtual double surface_near(Vec2 place, double surface, double reach) = 0;

    // The normal of the surface at `point` without its waves. For a volume of fluid it is straight up.
    virtual Vec3 still_normal(Vec3 point) = 0;

    // Whether the capsule would fit if it were this much higher.
    virtual bool has_room_above(double rise) = 0;

    // Whether the capsule can grow to this height where it is.
    virtual bool can_grow(double height) = 0;

    // Whether the character could stand at its full height with its feet at `feet`.
    virtual bool has_room_to_stand(Vec3 feet) = 0;

    // The nearest place to `feet`, within half a radius, where the capsule is clear once it has turned about its centre
    // to this `axis`. It is infinite if there is none.
    virtual Vec3 nearest_room(Vec3 feet, Vec3 axis) = 0;

    // The first solid on the line from `from` to `to`.
    virtual Contact cast_ray(Vec3 from, Vec3 to) = 0;

    // The first ground within `reach` under `point`, if that can be stood on.
    virtual Contact ground_below(Vec3 point, double reach) = 0;

    // Tells the game that a move has done something.
    virtual void tell(const char* name) = 0;

    // Tells the game that a move has done something, and at what speed.
    virtual void tell_speed(const char* name, double speed) = 0;
};

// Which buttons are down.
struct Buttons {
    // Jumps, and swims up.
    bool jump{};
    // Crouches, and swims down.
    bool crouch{};
    // Moves faster.
    bool sprint{};
    // Dashes, in the water.
    bool dash{};
    // Swims ahead, with flying steering.
    bool stroke{};
    // A spare button for scripts.
    bool action{};

    // Takes on the buttons that are held `now`, and returns those of them that have just gone down.
    Buttons update(const Buttons& now) {
        Buttons pressed;
        pressed.jump = now.jump && !jump;
        pressed.crouch = now.crouch && !crouch;
        pressed.sprint = now.sprint && !sprint;
        pressed.dash = now.dash && !dash;
        pressed.stroke = now.stroke && !stroke;
        pressed.action = now.action && !action;
        jump = now.jump;
        crouch = now.crouch;
        sprint = now.sprint;
        dash = now.dash;
        stroke = now.stroke;
        action = now.action;
        return pressed;
    }
};

// The values of the tuning that the rules read, in metres.
struct BreachSettings {
    double speed{};
    double scale{};
};

// The values of the tuning that the rules read, in metres.
struct WaterJumpSettings {
    double speed{};
    double depth{};
    double buffer{};
};

// The length of one tick, and what the player does in it.
struct Tick {
    // The tick's length, in seconds.
    double dt{};
    double gravity{};
    // Multiplies the top speeds in this tick, for power-ups and the like.
    double speed_scale{};
    // Right and forward, each from -1 to 1.
    Vec2 movement;
    // The view's heading and pitch.
    Vec2 look;
    // From -1 to 1. It rolls a flyer to its right.
    double roll{};
    Buttons held;
    // The buttons that have gone down in this tick.
    Buttons pressed;
    // A side-on character's stick, from -1 for down to 1 for up. `controls::interpret` sets this and the next two.
    double rise{};
    // A flyer's stick, which turns its head right and down.
    Vec2 steer;
    // `look` is the way that the body points, and not the player's view.
    bool ignores_view{};

    // The movement in the world's `(x, z)`, ignoring pitch and no longer than 1.
    Vec2 horizontal_wish() const {
        return wish_along(look.x);
    }

    // The same, for a view that has this `heading`.
    Vec2 wish_along(double heading) const {
        Vec2 forward = SwimMath::heading_vector(heading);
        return (forward * movement.y + forward.perp() * movement.x).cut_to(1.0);
    }
};

// Jumping out of the water.
struct WaterJump {
    // The event of a water jump's start.
    static constexpr const char* kWaterJumped = "water_jump";
    // A jump needs room to lift the collider this many heights, besides what it takes to break the surface.
    static constexpr double kClearance = 0.03;

    // It is on the rise of a water jump or a breach, and cannot swim until that ends.
    bool is_rising = false;
    // It has not landed since a water jump or a breach.
    bool is_airborne = false;
    // How much longer a Jump pressed too deep still counts.
    double buffer_left = 0.0;

    // Returns whether a jump starts, for a swimmer the top of whose head is at the height `head`.
    bool begin(const WaterJumpSettings& settings, Body& body, double head, const Tick& tick, Host& host) {
        double head_depth = (body.water.has_surface ? body.water.surface : HUGE_VAL) - head;
        bool is_shallow = head_depth <= settings.depth * body.height + SwimMath::kVectorEpsilon;
        if (is_shallow && (tick.pressed.jump || buffer_left > 0.0) && !is_roofed_in(body, host)) {
            take_off();
            buffer_left = 0.0;
            body.velocity.y = settings.speed;
            host.tell(kWaterJumped);
            return true;
        }
        buffer_left = tick.pressed.jump ? settings.buffer : std::fmax(buffer_left - tick.dt, 0.0);
        return false;
    }

    // Whether a roof keeps the whole collider under water. A jump there would only break off the swim.
    static bool is_roofed_in(const Body& body, Host& host) {
        double depth = (body.water.has_surface ? body.water.surface : 0.0) - body.center().y
                - body.reach_below(body.axis);
        return depth > 0.0 && !host.has_room_above(std::fmin(depth, body.radius) + kClearance * body.height);
    }

    // Ends the rise at its top, or on the ground. The engine calls it before it chooses the state.
    void update(const Body& body, bool is_on_ground) {
        if (body.velocity.y <= 0.0 || is_on_ground) is_rising = false;
    }

    void take_off() {
        is_rising = true;
        is_airborne = true;
    }

    void land() {
        is_airborne = false;
    }

    void leave_water() {
        buffer_left = 0.0;
    }
};

// The values that can differ between the surface and under water, for one of the two.
struct Handling {
    double max_speed{};
    double acceleration{};
    double friction{};
    double turn_rate{};
    Steering steering{};
};

// What the swimmer finds, wishes and does in one tick. Each phase fills in its part.
struct SwimPlan {
    Handling handling;
    // The character keeps to the plane of X and Y.
    bool is_side_on{};
    // The top of the head is above the surface.
    bool is_head_out{};
    // The height of the surface, and its normal.
    double surface{};
    Vec3 normal;
    // How far the body is above its float line. A surface that is too steep has none.
    double above_line{};
    bool has_above_line = false;
    // The body is near enough to the float line for that to catch it, whether or not the swimmer means to dive.
    bool is_on_float_line{};
    // The change in velocity that streams and the fluid's lift give in this tick.
    Vec3 pushed;
    // The way that the player wants to go, no longer than 1.
    Vec3 wish;
    // The wish for the surface, which ignores pitch.
    Vec2 horizontal_wish;
    // The swimmer means to go down, away from the surface.
    bool dives{};
    // The swimmer is on the float line and means to stay there.
    bool stays_up{};
    // The swimmer has had no input for Idle Delay.
    bool is_idle{};
    double top_speed{};
    Vec3 wished_velocity;
    // The velocity relative to the water. The last phases add the water's own velocity to it.
    Vec3 velocity;
    // The velocity that the swimmer would have along the surface. It replaces `velocity` if the float line holds.
    Vec3 gliding;
    // Where the feet are before the engine moves the body.
    Vec3 start;
    // How far the engine should move the body.
    Vec3 displacement;
    // How far the engine should then move it up onto the float line, without changing its velocity.
    double settling{};
    // The swimmer means to go nowhere sideways, so the engine should not let it slide on ground that can be stood on.
    bool grips_ground{};
    // The displacement is the start of a breach.
    bool leaps{};

    bool has_input() const {
        return wish.length_squared() > 1e-12;
    }

    // How much of full input moves the swimmer. Pushing up against the float line moves it nowhere.
    double effort() const {
        double length = stays_up ? horizontal_wish.length() : wish.length();
        return std::fmin(length, 1.0);
    }

    // How fast this velocity through the water closes on the surface.
    double closing_speed(Vec3 relative) const {
        return relative.dot(normal) / normal.y;
    }

    // The vector with this horizontal part that lies in the surface.
    Vec3 along_surface(Vec2 horizontal_part) const {
        // Subtracting from zero keeps -0 out of the trace.
        return SwimMath::at_height(horizontal_part, 0.0 - SwimMath::horizontal(normal).dot(horizontal_part) / normal.y);
    }
};

// Leaping out of the water on the speed of a rise.
struct Breach {
    // The event of a breach's start.
    static constexpr const char* kBreached = "breach";

    // It is in the air after a breach.
    bool is_in_flight = false;

    // Whether a body that closes on the surface at `closing_speed` will leap.
    static bool is_fast_enough(const BreachSettings& settings, double closing_speed) {
        return settings.speed > 0.0 && closing_speed >= settings.speed - SwimMath::kVectorEpsilon;
    }

    // Plans a leap if the body reaches the float line fast enough in this tick. The tick is split at the line, so that
    // the leap is as high at any tick rate.
    static void leap(const BreachSettings& settings, SwimPlan& plan, Body& body, const Tick& tick) {
        if (!plan.has_above_line) return;
        double above = plan.above_line;
        double closing_speed = plan.closing_speed(plan.velocity - body.water.velocity);
        if (plan.is_on_float_line || !is_fast_enough(settings, closing_speed)) return;
        double flight = tick.dt + above / closing_speed;
        if (flight <= 0.0) return;
        Vec3 fall = Vec3::down() * (tick.gravity * flight);
        Vec3 rise = Body::limit_velocity(plan.velocity) * (tick.dt - flight);
        body.velocity = Body::limit_velocity(plan.velocity * settings.scale + fall);
        plan.displacement = rise + (body.velocity - fall / 2.0) * flight;
        plan.leaps = true;
    }

    // Starts the flight once the engine has made the leap, unless a roof has stopped it.
    void confirm(WaterJump& water_jump, const Body& body, Host& host) {
        if (body.velocity.y > 0.0) {
            is_in_flight = true;
            water_jump.take_off();
            host.tell(kBreached);
        }
    }

    void land() {
        is_in_flight = false;
    }
};

// The values of the tuning that the rules read, in metres.
struct BreathSettings {
    bool enabled{};
    double seconds{};
    double refill_seconds{};
    WhenEmpty when_empty{};
};

// The meter that staying under water uses up.
struct Breath {
    // The event of the last breath running out.
    static constexpr const char* kOutOfBreath = "out_of_breath";
    // In a pocket of air too low to float in, this much breath ends a forced rise.
    static constexpr double kGulp = 0.1;
    // On the float line the rise ends sooner, with breath for this many seconds.
    static constexpr double kSipSeconds = 0.3;

    // The fraction of its breath that is gone.
    double used = 0.0;
    // It is out of breath, and being taken up.
    bool is_gasping = false;

    // What is left, from 0 to 1.
    double left() const {
        return 1.0 - used;
    }

    void refill() {
        used = 0.0;
        is_gasping = false;
    }

    // Whether the engine must put the character back at the start.
    bool has_drowned(const BreathSettings& settings) const {
        return settings.enabled && left() == 0.0 && settings.when_empty == WhenEmpty::Respawn;
    }

    // Whether the swimmer is being taken up. Crouch or the stick pushed down overrides that, or a lintel could shut the
    // diver in.
    bool forces_rise(const Tick& tick) const {
        return is_gasping && !tick.held.crouch && tick.rise >= 0.0;
    }

    // Drains the meter while the eye is under water, and refills it while it is not.
    void update(const BreathSettings& settings, const Body& body, bool is_afloat, double dt, Host& host) {
        if (!settings.enabled) {
            refill();
            return;
        }
        bool is_under = host.is_under_water(body.eye());
        double change = is_under ? dt / settings.seconds : -dt / settings.refill_seconds;
        double next = used + change;
        bool is_empty = next > 1.0 - SwimMath::kEpsilon;
        if (is_empty && used < 1.0) host.tell(kOutOfBreath);
        used = is_empty ? 1.0 : std::fmax(next, 0.0);
        // A swimmer who is let go with no breath at all would dive and run out again several times a second.
        bool has_sipped = is_afloat && left() * settings.seconds >= kSipSeconds;
        bool has_air = !is_under && (has_sipped || body.state != SwimState::Swim || next < 1.0 - kGulp);
        is_gasping = settings.when_empty == WhenEmpty::Rise && (is_empty || is_gasping) && !has_air;
    }
};

// The values of the tuning that the rules read, in metres.
struct DashSettings {
    bool enabled{};
    double speed{};
    double duration{};
    double cooldown{};
    double cost{};
    double chain_window{};
    double chain_bonus{};
    int chain_limit{};
};

// One dash.
struct Burst {
    // The time since it started.
    double age = 0.0;
    // How much longer it holds its speed.
    double time_left = 0.0;
    // How many links of a chain count toward it.
    int links = 0;
    // The way that it is going, through the water.
    Vec3 direction = Vec3();
};

// The values of the tuning that the rules read, in metres.
struct StaminaSettings {
    bool enabled{};
    double seconds{};
    double refill_delay{};
    double refill_seconds{};
};

// The meter that sprinting in water and dashing use up.
struct Stamina {
    // The fraction of its stamina that is gone.
    double used = 0.0;
    // How much longer until stamina refills.
    double wait = 0.0;
    // Stamina ran out, and Sprint has been held since.
    bool is_winded = false;
    // The seconds of sprinting that the glide since the last sprint has been worth.
    double owed = 0.0;
    // The fraction of the last sprint's extra speed that is left.
    double glide = 0.0;

    // What is left, from 0 to 1.
    double left() const {
        return 1.0 - used;
    }

    // Takes `cost` if there is that much, and returns whether there was.
    bool pay(const StaminaSettings& settings, double cost, double dt) {
        if (!settings.enabled || cost <= 0.0) return true;
        if (left() + SwimMath::kEpsilon < cost) return false;
        spend(settings, cost, dt);
        return true;
    }

    // Returns whether a swimmer who holds Sprint gets it in this tick.
    bool pay_for_sprint(const StaminaSettings& settings, double dt) {
        if (!settings.enabled) return true;
        if (is_winded || left() == 0.0) {
            is_winded = true;
            return false;
        }
        spend(settings, (dt + owed) / settings.seconds, dt);
        owed = 0.0;
        glide = 1.0;
        return true;
    }

    // Counts a tick in which the swimmer still has `extra_speed` left of the `sprint_gain`. A sprint that follows
    // before the refill pays for it, so that tapping Sprint gains no more than holding it.
    void coast(double extra_speed, double sprint_gain, double dt) {
        if (extra_speed <= 0.0 || sprint_gain <= 0.0) {
            glide = 0.0;
            return;
        }
        // A glide only fades, so speed that is gained later, such as from a jet, is not the sprint's.
        glide = std::fmin(glide, extra_speed / sprint_gain);
        owed += glide * dt;
    }

    void refill(const StaminaSettings& settings, const Tick& tick) {
        is_winded = is_winded && settings.enabled && tick.held.sprint;
        if (!settings.enabled) {
            used = 0.0;
            wait = 0.0;
            owed = 0.0;
            glide = 0.0;
        } else if (wait <= SwimMath::kEpsilon) {
            used = std::fmax(used - tick.dt / settings.refill_seconds, 0.0);
            owed = 0.0;
            glide = 0.0;
        }
        wait = clamp(wait - tick.dt, 0.0, settings.refill_delay);
    }

    void spend(const StaminaSettings& settings, double share, double dt) {
        used += share;
        if (used > 1.0 - SwimMath::kEpsilon) {
            used = 1.0;
            is_winded = true;
        }
        // This tick is no part of the delay.
        wait = settings.refill_delay + dt;
    }
};

// Keeps a side-on character's motion and collider in its plane, which is that of X and Y.
struct Plane {
    // The part of `vector` that lies in the plane.
    static Vec3 flatten(Vec3 vector) {
        return Vec3(vector.x, vector.y, 0.0);
    }

    // Drops the part of the body's motion, and of the water's, that would leave the plane.
    static void confine(Body& body) {
        body.velocity = flatten(body.velocity);
        body.water.velocity = flatten(body.water.velocity);
        body.water.stream_force = flatten(body.water.stream_force);
    }

    // The heading along the plane that is nearest to `facing`.
    static double nearest_heading(double facing) {
        return facing < 0.0 ? -90.0 : 90.0;
    }

    // The unit vector `direction`, with its Z turned into height. A body that turns round then passes through the
    // vertical.
    static Vec3 fold(Vec3 direction) {
        double height = std::sqrt(direction.y * direction.y + direction.z * direction.z);
        return Vec3(direction.x, direction.y < -0.01 ? -height : height, 0.0);
    }

    // What the unit vector `from` should turn toward on its way to `to`. Opposite vectors turn by way of the upper
    // side.
    static Vec3 waypoint(Vec3 from, Vec3 to) {
        if (from.dot(to) > -0.999) return to;
        return from.x < 0.0 ? Vec3(from.y, -from.x, 0.0) : Vec3(-from.y, from.x, 0.0);
    }
};

// A burst of speed in the water, with its cooldown and its timed chain.
struct Dash {
    // The event of a dash's start. It has the dash's speed.
    static constexpr const char* kDashed = "dash";
    // A dash bends toward the wish at this many degrees a second, so that it never reverses in one tick.
    static constexpr double kBendRate = 360.0;
    // A body that glides ahead at less than this many heights a second is at rest.
    static constexpr double kRestingSpeed = 0.4;

    // The last dash, for as long as it matters.
    Burst last;
    bool has_last = false;

    bool is_under_way() const {
        if (!has_last) return false;
        const Burst& burst = last;
        return burst.time_left > SwimMath::kEpsilon;
    }

    // How much of the cooldown has passed, from 0 to 1.
    double charge(const DashSettings& settings) const {
        if (!has_last) return 1.0;
        const Burst& burst = last;
        return burst.age < settings.cooldown - SwimMath::kEpsilon ? burst.age / settings.cooldown : 1.0;
    }

    // Whether a dash now would add to the chain.
    bool would_chain(const DashSettings& settings) const {
        if (!has_last) return false;
        const Burst& burst = last;
        bool is_in_window = burst.age <= settings.cooldown + settings.chain_window + SwimMath::kEpsilon;
        return settings.chain_window > 0.0 && is_in_window && charge(settings) >= 1.0;
    }

    // How many dashes in a row have been timed well.
    int links() const {
        if (!has_last) return 0;
        const Burst& burst = last;
        return burst.links;
    }

    // Returns whether a dash starts. The caller then aims it.
    bool begin(const DashSettings& settings, Stamina& stamina, const StaminaSettings& stamina_settings,
            const Tick& tick, Host& host) {
        if (!tick.pressed.dash || !settings.enabled || charge(settings) < 1.0) return false;
        if (!stamina.pay(stamina_settings, settings.cost, tick.dt)) return false;
        int chained = would_chain(settings) ? (std::min)(links() + 1, settings.chain_limit) : 0;
        // Even the shortest dash gives its speed.
        double time_left = std::fmax(settings.duration, 2.0 * SwimMath::kEpsilon);
        Burst new_burst;
        new_burst.age = 0.0;
        new_burst.time_left = time_left;
        new_burst.links = chained;
        new_burst.direction = Vec3();
        last = new_burst;
        has_last = true;
        host.tell_speed(kDashed, speed(settings));
        return true;
    }

    // Points a new dash along the wish. With no input it follows a glide, and from rest it goes where the view steers.
    void aim(const DashSettings& settings, const SwimPlan& plan, const Body& body, const BodyPose& pose,
            const Tick& tick) {
        bool is_faster = plan.velocity.length() > speed(settings);
        if (!has_last) return;
        Burst& burst = last;
        Vec3 ahead = pose.forward(body.facing);
        bool follows_body = plan.handling.steering == Steering::Body || plan.handling.steering == Steering::Fly;
        if (is_faster) {
            // It adds no speed to such a swimmer, so it gives no free turn either.
            burst.direction = plan.velocity.unit();
        } else if (plan.effort() > 1e-6) {
            burst.direction = Vec3();
        } else if (follows_body || plan.velocity.dot(ahead) > kRestingSpeed * body.height) {
            burst.direction = ahead;
        } else if (plan.handling.steering == Steering::Level) {
            burst.direction = SwimMath::look_vector(Vec2(tick.look.x, 0.0));
        } else {
            burst.direction = SwimMath::look_vector(tick.look);
        }
    }

    // With no input, the body follows the dash.
    void steer(SwimPlan& plan) const {
        if (!has_last) return;
        const Burst& burst = last;
        if (is_under_way() && !plan.has_input()) {
            plan.wish = burst.direction;
            plan.horizontal_wish = SwimMath::horizontal(burst.direction);
        }
    }

    // Bends the dash toward the wish, and keeps the swimmer at no less than the dash's speed.
    void hold_speed(const DashSettings& settings, SwimPlan& plan, const Body& body, double dt) {
        if (!is_under_way()) return;
        Vec3 driven = plan.stays_up ? plan.gliding : plan.velocity;
        double dash_speed = speed(settings);
        if (!has_last) return;
        Burst& burst = last;
        // A file may hold any vector for the direction.
        burst.direction = burst.direction.unit();
        // Only speed along the dash is kept. A wall in a current would otherwise add to it in every tick.
        double held = std::fmax(dash_speed, driven.dot(burst.direction));
        Vec3 wished = plan.has_input() ? plan.wished_velocity.unit() : Vec3();
        if (burst.direction == Vec3()) {
            burst.direction = wished == Vec3() ? SwimMath::look_vector(Vec2(body.facing, 0.0)) : wished;
        } else if (wished != Vec3() && plan.wish != burst.direction) {
            Vec3 toward = plan.is_side_on ? Plane::waypoint(burst.direction, wished) : wished;
            burst.direction = SwimMath::rotate_toward(burst.direction, toward, kBendRate * dt);
        }
        if (plan.stays_up) {
            Vec2 level = SwimMath::horizontal(burst.direction).unit_or(SwimMath::heading_vector(body.facing));
            burst.direction = plan.along_surface(level).unit();
        }
        if (plan.is_side_on) burst.direction = Plane::fold(burst.direction);
        plan.velocity = burst.direction * held;
        plan.gliding = plan.velocity;
    }

    // Runs the cooldown. A dash that cannot go on is cut short.
    void advance(const DashSettings& settings, bool can_go_on, double dt) {
        if (!has_last) return;
        Burst& burst = last;
        burst.age += dt;
        burst.time_left = can_go_on ? std::fmax(burst.time_left - dt, 0.0) : 0.0;
        bool is_over = burst.time_left == 0.0
                && burst.age > settings.cooldown + settings.chain_window + SwimMath::kEpsilon;
        if (is_over || !settings.enabled) has_last = false;
    }

    double speed(const DashSettings& settings) const {
        return settings.speed * (1.0 + settings.chain_bonus * double(links()));
    }
};

// The values of the tuning that the rules read, in metres.
struct DuckDiveSettings {
    double speed{};
};

// Leaving the surface head first, at a press of Crouch.
struct DuckDive {
    // How far the body points down as it goes under.
    static constexpr double kDivePitch = -70.0;
    // The dive ends this many heights under the float line.
    static constexpr double kEndDepth = 0.75;
    // It also ends on slowing to this share of Dive Speed.
    static constexpr double kEndSpeed = 0.25;

    // A duck dive is under way.
    bool is_under_way = false;

    // The pitch of the dive, for a body that pitches no further than `pitch_limit`.
    static double pitch(double pitch_limit) {
        return std::fmax(kDivePitch, -pitch_limit);
    }

    // Starts or ends a dive, and returns whether one has started.
    bool update(const DuckDiveSettings& settings, const SwimPlan& plan, const Body& body, const Tick& tick,
            bool is_gasping) {
        bool starts = tick.pressed.crouch && settings.speed > 0.0 && plan.is_on_float_line && !is_gasping;
        bool is_shallow = (plan.has_above_line ? plan.above_line : -HUGE_VAL) > -kEndDepth * body.height;
        bool has_speed = -plan.velocity.y > kEndSpeed * settings.speed;
        is_under_way = starts || (is_under_way && is_shallow && has_speed);
        return starts;
    }

    // Gives a dive that has just started its downward speed.
    static void kick(const DuckDiveSettings& settings, SwimPlan& plan) {
        plan.velocity.y = std::fmin(plan.velocity.y, -settings.speed);
    }

    void leave_water() {
        is_under_way = false;
    }
};

// The values of the tuning that the rules read, in metres.
struct MantleSettings {
    double height{};
    double time{};
};

// The way that one climb takes.
struct MantlePath {
    // The share of a climb, from its start, in which the body rises.
    static constexpr double kRising = 0.72;
    // The share of a climb, up to its end, in which the body goes over the edge.
    static constexpr double kCrossing = 0.4;

    // Where the feet left the water.
    Vec3 from = Vec3();
    // Where they will stand.
    Vec3 to = Vec3();
    // How much further than one radius past the edge the climb ends, as it does to clear a rim.
    double overshoot = 0.0;
    // How much of the climb is done.
    double progress = 0.0;

    // Where the feet are at this `share` of the climb: up first, and then over the edge.
    Vec3 place_at(double share) const {
        double crossed = SwimMath::smoothstep((share - (1.0 - kCrossing)) / kCrossing);
        Vec2 place = SwimMath::horizontal(from).lerp(SwimMath::horizontal(to), crossed);
        return SwimMath::at_height(place, lerp(from.y, to.y, SwimMath::smoothstep(share / kRising)));
    }

    // Whether a capsule of this `radius` has room all the way, and to stand at the end.
    bool has_room(double radius, Host& host) const {
        if (!host.has_room_to_stand(to)) return false;
        // The places are half a radius apart, where a smooth step is half as fast again as its mean.
        Vec3 way = to - from;
        double longest = std::fmax(std::fabs(way.y) / kRising, SwimMath::horizontal(way).length() / kCrossing);
        double places = std::ceil(3.0 * longest / radius);
        for (int index = 1; index < int(places); index++) {
            if (!host.nearest_room(place_at(double(index) / places), Vec3::up()).is_finite()) return false;
        }
        return true;
    }
};

// Climbing out of the water onto a ledge, without a jump.
struct Mantle {
    // A rim's top is looked for this far in from its wall, and is a rim if the ground behind it is this much lower.
    static constexpr double kRimInset = 0.02;
    static constexpr double kRimDrop = 0.05;

    // The climb out of the water that is under way.
    MantlePath climb;
    bool has_climb = false;

    bool is_under_way() const {
        return has_climb;
    }

    // Starts a climb if a swimmer at the surface has just pushed into a `wall` whose top is in reach.
    void begin(const MantleSettings& settings, const SwimPlan& plan, const Body& body, const Contact& wall,
            Host& host) {
        if (settings.height <= 0.0 || wall.normal == Vec3() || plan.dives || !plan.is_head_out) return;
        Vec2 across = SwimMath::horizontal(wall.normal);
        Vec2 onward = -(plan.is_side_on ? Vec2(across.x, 0.0) : across).unit();
        // A side-on swimmer may touch a slanting wall beside its plane, and climbs where the plane meets that wall.
        Vec2 edge = plan.is_side_on ? Vec2(wall.point.x, body.feet.z) : SwimMath::horizontal(wall.point);
        if (plan.horizontal_wish.unit().dot(onward) < 0.5) return;
        double highest = plan.surface + settings.height + 1e-3 * body.size();
        double reach = highest - std::fmin(wall.point.y, plan.surface) + 0.05 * body.size();
        if (begin_over_rim(body, SwimMath::at_height(edge, highest), onward, reach, host)) return;
        // Places along the edge are tried too, since on a stair the next step is often in the way.
        for (double aside : {0.0, 0.35, -0.35, 0.7, -0.7, 1.0, -1.0}) {
            Vec2 place = edge + (onward + onward.perp() * aside) * body.radius;
            Contact top = host.ground_below(SwimMath::at_height(place, highest), reach);
            if (top.normal != Vec3()) {
                // On a slope the capsule rests a little above the ground under its axis.
                Vec3 to = SwimMath::at_height(place, top.point.y + body.radius * (1.0 / top.normal.y - 1.0));
                MantlePath path;
                path.from = body.feet;
                path.to = to;
                path.overshoot = 0.0;
                path.progress = 0.0;
                if (path.has_room(body.radius, host)) {
                    climb = path;
                    has_climb = true;
                    return;
                }
            } else if (aside == 0.0) {
                // A wall that is too high is not searched along.
                return;
            }
            if (plan.is_side_on) return;
        }
    }

    // Starts a climb over a kerb or a boat's side, which ends in the air behind it. It looks down from `above` the
    // wall.
    bool begin_over_rim(const Body& body, Vec3 above, Vec2 onward, double reach, Host& host) {
        Vec3 inward = SwimMath::at_height(onward, 0.0);
        Contact behind = host.ground_below(above + inward * body.radius, reach);
        // The engine takes the last ground that was asked for as the one to ride on.
        Contact rim = host.ground_below(above + inward * (kRimInset * body.size()), reach);
        bool is_ledge = behind.normal != Vec3() && behind.point.y > rim.point.y - kRimDrop * body.size();
        if (rim.normal == Vec3() || is_ledge) return false;
        // Two radii clear the rim. With less room than that, the body ends on top of it.
        for (double radii : {2.0, 1.0}) {
            Vec3 to = (above + inward * (radii * body.radius)).with_y(rim.point.y);
            MantlePath path;
            path.from = body.feet;
            path.to = to;
            path.overshoot = (radii - 1.0) * body.radius;
            path.progress = 0.0;
            if (path.has_room(body.radius, host)) {
                climb = path;
                has_climb = true;
                return true;
            }
        }
        return false;
    }

    // Moves the body along the climb, and returns whether that took the tick. A climb whose way has closed is given up.
    // The ledge moves at `ledge_velocity`, and the body turns toward it at `turn_rate`.
    bool advance(const MantleSettings& settings, Body& body, Vec3 ledge_velocity, double turn_rate, double dt,
            Host& host) {
        if (!has_climb) return false;
        MantlePath& path = climb;
        path.progress = std::fmin(path.progress + dt / settings.time + SwimMath::kEpsilon, 1.0);
        Vec3 lift = Vec3::up() * body.lift;
        Vec3 feet = host.nearest_room(path.place_at(path.progress) + lift, body.axis) - lift;
        body.velocity = Body::limit_velocity(ledge_velocity);
        if (!feet.is_finite()) {
            has_climb = false;
            return false;
        }
        body.facing = SwimMath::turn_toward(body.facing, SwimMath::horizontal(path.to - path.from), turn_rate * dt);
        if (path.progress < 1.0) {
            body.velocity = Body::limit_velocity((feet - body.feet) / dt);
        } else {
            has_climb = false;
        }
        body.feet = feet;
        return true;
    }

    void leave_water() {
        has_climb = false;
    }
};

// The values of the tuning that the rules read, in metres.
struct MoveSettings {
    DashSettings dash;
    StaminaSettings stamina;
    BreathSettings breath;
};

// The state of every move.
struct Moves {
    // Jumping out of the water.
    WaterJump water_jump;
    // Leaping out on the speed of a rise.
    Breach breach;
    // Leaving the surface head first.
    DuckDive duck_dive;
    // Climbing out onto a ledge.
    Mantle mantle;
    // A burst of speed.
    Dash dash;
    // The meter that sprinting and dashing use up.
    Stamina stamina;
    // The meter that staying under water uses up.
    Breath breath;

    // Lets the moves that are under way steer a swimmer whom the player does not.
    void steer(SwimPlan& plan) const {
        dash.steer(plan);
    }

    // Starts the moves whose buttons a swimmer has pressed.
    void begin(const MoveSettings& settings, const SwimPlan& plan, const Body& body, const BodyPose& pose,
            const Tick& tick, Host& host) {
        if (!breath.is_gasping && dash.begin(settings.dash, stamina, settings.stamina, tick, host)) {
            dash.aim(settings.dash, plan, body, pose, tick);
        }
    }

    // Lets the moves that are under way replace what drag and thrust have made of the velocity.
    void override_motion(const MoveSettings& settings, SwimPlan& plan, const Body& body, double dt) {
        dash.hold_speed(settings.dash, plan, body, dt);
    }

    // Runs the moves' timers, which go on in every state.
    void advance_timers(const MoveSettings& settings, const Body& body, const Tick& tick) {
        dash.advance(settings.dash, body.state == SwimState::Swim && !breath.is_gasping, tick.dt);
        stamina.refill(settings.stamina, tick);
    }

    // Ends what cannot go on out of the water.
    void leave_water() {
        water_jump.leave_water();
        duck_dive.leave_water();
        mantle.leave_water();
    }
};

// What the swim keeps between ticks.
struct SwimMemory {
    // In the last tick the swimmer was on the float line, and meant to stay there.
    bool stayed_up = false;
    // The float line set the swimmer's height in the last tick, so rising water takes the swimmer with it.
    bool was_held_by_line = false;
    // The swimmer meant to go down in the last tick.
    bool dives = false;
    // How much of full input moved the swimmer in the last tick.
    double effort = 0.0;
    // In the last tick a solid held the swimmer where it was.
    bool is_blocked = false;
    // Where a solid last held the swimmer, until it has got clear of that place.
    Vec3 blocked_at;
    bool has_blocked_at = false;
    // How many times faster the swimmer would have gone sideways in the last tick, had the bed not turned it upward.
    double slope_gain = 1.0;
    // The upward speed that sliding up a wall gave the swimmer in the last tick.
    double wall_lift = 0.0;
    // How much longer a flyer keeps the attitude that it was steered to.
    double hold_time = 0.0;
    // How much of Idle Delay has passed.
    double idle_time = 0.0;
    // How far the swimmer is through a stroke.
    double stroke_phase = 0.0;
};

// What the character carries from tick to tick, besides its place and velocity.
struct CharacterMemory {
    // The buttons that were held in the last tick.
    Buttons held;
    // How the body lies and turns.
    BodyPose pose;
    // The swim's own state.
    SwimMemory swim;
    // The state of each move.
    Moves moves;
};

// The values of the tuning that the rules read, in metres.
struct WalkSettings {
    double turn_rate{};
    double crouch_height{};
};

// The values of the tuning that the rules read, in metres.
struct SensorSettings {
    double activation_distance{};
    double enter_fluid_height{};
    double leave_fluid_height{};
};

// The values of the tuning that the rules read, in metres.
struct SurfaceSettings {
    double max_speed{};
    bool has_max_speed = false;
    double acceleration{};
    bool has_acceleration = false;
    double friction{};
    bool has_friction = false;
    double turn_rate{};
    bool has_turn_rate = false;
    Steering steering{};
    bool has_steering = false;
};

// The values of the tuning that the rules read, in metres.
struct SwimSettings {
    // The float line lies at least this much immersion past Leave Depth, so that floating never ends a swim.
    static constexpr double kFloatMargin = 0.05;

    double swim_depth{};
    double leave_depth{};
    double max_speed{};
    double acceleration{};
    double friction{};
    double sink_speed{};
    double turn_rate{};
    Thrust thrust{};
    double braking{};
    double quadratic_drag{};
    double turn_friction{};
    bool limit_speed{};
    double sprint_scale{};
    double surface_speed_scale{};
    double vertical_speed_scale{};
    double stroke_rate{};
    double stroke_depth{};
    double float_depth{};
    bool tread_water{};
    double rise_speed{};
    double idle_delay{};
    double bob_frequency{};
    double bob_damping{};
    double buoyancy{};
    DiveBy dive_by{};
    double dive_angle{};
    DuckDiveSettings duck_dive;
    SwimCollider collider{};
    double swim_height{};
    double entry_speed_kept{};
    Steering steering{};
    double turn_acceleration{};
    double bank{};
    double pitch_rate{};
    double pitch_limit{};
    double roll_rate{};
    double level_rate{};
    BreachSettings breach;
    WaterJumpSettings water_jump;
    MantleSettings mantle;
    SurfaceSettings surface;

    // The immersion at the float line.
    double float_line() const {
        return std::fmax(float_depth, leave_depth + kFloatMargin);
    }

    // The values that hold with the head out of the water, or else under it.
    Handling handling(bool is_head_out) const {
        Handling chosen;
        chosen.max_speed = max_speed;
        chosen.acceleration = acceleration;
        chosen.friction = friction;
        chosen.turn_rate = turn_rate;
        chosen.steering = steering;
        if (is_head_out) {
            chosen.max_speed = surface.has_max_speed ? surface.max_speed : chosen.max_speed;
            chosen.acceleration = surface.has_acceleration ? surface.acceleration : chosen.acceleration;
            chosen.friction = surface.has_friction ? surface.friction : chosen.friction;
            chosen.turn_rate = surface.has_turn_rate ? surface.turn_rate : chosen.turn_rate;
            chosen.steering = surface.has_steering ? surface.steering : chosen.steering;
        }
        return chosen;
    }
};

// The values of the tuning that the rules read, in metres.
struct CharacterSettings {
    double height{};
    double radius{};
    BodyFacing body_facing{};
    SwimPlane plane{};
    double speed_scale{};
    SwimSettings swim;
    MoveSettings moves;
    WalkSettings walk;
    SensorSettings sensor;

    bool is_side_on() const {
        return plane == SwimPlane::Xy;
    }

    // Whether it has flying steering, at the surface or under it. In a plane, the stick always says where to go.
    bool can_fly() const {
        return !is_side_on() && (swim.steering == Steering::Fly || swim.handling(true).steering == Steering::Fly);
    }

    double capsule_radius() const {
        return std::fmin(radius, height / 2.0);
    }

    double capsule_height(bool crouching, bool lying) const {
        double crouched = crouching ? walk.crouch_height : 1.0;
        double lowered = lying ? swim.swim_height : 1.0;
        return std::fmax(height * std::fmin(crouched, lowered), 2.0 * capsule_radius());
    }

    // Takes every value from `tuning`.
    void read(const Tuning& tuning) {
        height = tuning.height / tuning.metre;
        radius = tuning.radius / tuning.metre;
        body_facing = tuning.body_facing;
        plane = tuning.plane;
        speed_scale = tuning.speed_scale;
        swim.swim_depth = tuning.swim_depth;
        swim.leave_depth = tuning.leave_depth;
        swim.max_speed = tuning.max_speed / tuning.metre;
        swim.acceleration = tuning.acceleration;
        swim.friction = tuning.friction;
        swim.sink_speed = tuning.sink_speed / tuning.metre;
        swim.turn_rate = tuning.turn_rate;
        swim.thrust = tuning.thrust;
        swim.braking = tuning.braking;
        swim.quadratic_drag = tuning.quadratic_drag * tuning.metre;
        swim.turn_friction = tuning.turn_friction;
        swim.limit_speed = tuning.limit_speed;
        swim.sprint_scale = tuning.sprint_scale;
        swim.surface_speed_scale = tuning.surface_speed_scale;
        swim.vertical_speed_scale = tuning.vertical_speed_scale;
        swim.stroke_rate = tuning.stroke_rate;
        swim.stroke_depth = tuning.stroke_depth;
        swim.float_depth = tuning.float_depth;
        swim.tread_water = tuning.tread_water;
        swim.rise_speed = tuning.rise_speed / tuning.metre;
        swim.idle_delay = tuning.idle_delay;
        swim.bob_frequency = tuning.bob_frequency;
        swim.bob_damping = tuning.bob_damping;
        swim.buoyancy = tuning.buoyancy;
        swim.dive_by = tuning.dive_by;
        swim.dive_angle = tuning.dive_angle;
        swim.duck_dive.speed = tuning.dive_speed / tuning.metre;
        swim.collider = tuning.collider;
        swim.swim_height = tuning.swim_height;
        swim.entry_speed_kept = tuning.entry_speed_kept;
        swim.steering = tuning.steering;
        swim.turn_acceleration = tuning.turn_acceleration;
        swim.bank = tuning.bank;
        swim.pitch_rate = tuning.pitch_rate;
        swim.pitch_limit = tuning.pitch_limit;
        swim.roll_rate = tuning.roll_rate;
        swim.level_rate = tuning.level_rate;
        swim.breach.speed = tuning.breach_speed / tuning.metre;
        swim.breach.scale = tuning.breach_scale;
        swim.water_jump.speed = tuning.water_jump_speed / tuning.metre;
        swim.water_jump.depth = tuning.water_jump_depth;
        swim.water_jump.buffer = tuning.jump_buffer;
        swim.mantle.height = tuning.mantle_height / tuning.metre;
        swim.mantle.time = tuning.mantle_time;
        swim.surface.has_max_speed = tuning.has_surface_max_speed;
        swim.surface.max_speed = tuning.surface_max_speed / tuning.metre;
        swim.surface.has_acceleration = tuning.has_surface_acceleration;
        swim.surface.acceleration = tuning.surface_acceleration;
        swim.surface.has_friction = tuning.has_surface_friction;
        swim.surface.friction = tuning.surface_friction;
        swim.surface.has_turn_rate = tuning.has_surface_turn_rate;
        swim.surface.turn_rate = tuning.surface_turn_rate;
        swim.surface.has_steering = tuning.has_surface_steering;
        swim.surface.steering = tuning.surface_steering;
        moves.dash.enabled = tuning.dash_enabled;
        moves.dash.speed = tuning.dash_speed / tuning.metre;
        moves.dash.duration = tuning.dash_duration;
        moves.dash.cooldown = tuning.dash_cooldown;
        moves.dash.cost = tuning.dash_cost;
        moves.dash.chain_window = tuning.dash_chain_window;
        moves.dash.chain_bonus = tuning.dash_chain_bonus;
        moves.dash.chain_limit = int(tuning.dash_chain_limit);
        moves.stamina.enabled = tuning.stamina_enabled;
        moves.stamina.seconds = tuning.stamina_seconds;
        moves.stamina.refill_delay = tuning.stamina_refill_delay;
        moves.stamina.refill_seconds = tuning.stamina_refill_seconds;
        moves.breath.enabled = tuning.breath_enabled;
        moves.breath.seconds = tuning.breath_seconds;
        moves.breath.refill_seconds = tuning.breath_refill_seconds;
        moves.breath.when_empty = tuning.breath_when_empty;
        walk.turn_rate = tuning.walk_turn_rate;
        walk.crouch_height = tuning.walk_crouch_height;
        sensor.activation_distance = tuning.activation_distance / tuning.metre;
        sensor.enter_fluid_height = tuning.enter_fluid_height;
        sensor.leave_fluid_height = tuning.leave_fluid_height;
    }
};

// Whether the water around the character can be swum in.
struct Sensor {
    // A surface steeper than 60 degrees has no float line. On a body of water it is a waterfall, and on a volume, such
    // as the side of a ball of water, it is swum out of.
    static constexpr double kMinUpwardNormal = 0.5;

    // The face of a steep wave is no waterfall, so the normal of the still surface decides.
    static bool is_waterfall(Vec3 still_normal) {
        return still_normal.y < kMinUpwardNormal;
    }

    // Whether a surface with this `normal`, waves included, is steep enough to ask if it is a waterfall.
    static bool may_be_waterfall(Vec3 normal) {
        return normal.y < 1.6 * kMinUpwardNormal;
    }

    // Whether a swim can go on, for a body that is swimming, and otherwise whether one can start.
    static bool can_swim(const Body& body, const CharacterMemory& memory, const CharacterSettings& settings) {
        if (memory.moves.water_jump.is_rising) return false;
        // A lying swimmer who has run aground swims on until it stands, or it would fall while its feet came down.
        bool is_getting_up = is_aground(body, settings) && body.axis != Vec3::up() && !memory.pose.is_stranded;
        if (memory.moves.mantle.is_under_way() || is_getting_up) return true;
        return find_hindrance(body, settings, body.state == SwimState::Swim) == Hindrance::Nothing;
    }

    // What keeps a swim from going on if it `is_under_way`, and otherwise from starting.
    static Hindrance find_hindrance(const Body& body, const CharacterSettings& settings, bool is_under_way) {
        if (body.water.is_waterfall) {
            return Hindrance::Waterfall;
        } else if (counted_immersion(body, settings, is_under_way)
                + SwimMath::kVectorEpsilon < needed_immersion(settings, is_under_way)) {
            return Hindrance::Immersion;
        } else if (body.water.depth + SwimMath::kVectorEpsilon < needed_depth(settings, is_under_way)) {
            return Hindrance::FluidHeight;
        } else if (!is_under_way && center_above_surface(body) > settings.sensor.activation_distance
                + SwimMath::kVectorEpsilon) {
            return Hindrance::TooHigh;
        } else {
            return Hindrance::Nothing;
        }
    }

    // The sensor's line is as tall as a standing body, so it can be dry above a diver who is wholly under water, as in
    // a flooded passage or under a boat. Where the water is deep enough, a swim therefore goes on by the capsule's wet
    // share.
    static double counted_immersion(const Body& body, const CharacterSettings& settings, bool is_under_way) {
        if (!is_under_way || body.water.depth < settings.swim.leave_depth * body.height) return body.water.immersion;
        double reach = body.reach_below(body.axis);
        // A back that grazes the air of a pocket does not end a dive.
        if (body.axis != Vec3::up() && body.is_covered_to(body.center().y + reach - body.radius - body.feet.y)) {
            return body.water.immersion * body.height / (2.0 * reach);
        }
        return body.water.immersion * (body.height / body.stature);
    }

    static double needed_immersion(const CharacterSettings& settings, bool is_under_way) {
        return is_under_way ? settings.swim.leave_depth : settings.swim.swim_depth;
    }

    // The least depth of water, from its surface to the floor.
    static double needed_depth(const CharacterSettings& settings, bool is_under_way) {
        double heights = is_under_way ? settings.sensor.leave_fluid_height : settings.sensor.enter_fluid_height;
        return heights * settings.height;
    }

    // How much deeper the water is than a swim needs to go on.
    static double spare_depth(const Body& body, const CharacterSettings& settings) {
        return body.water.depth - std::fmax(settings.swim.leave_depth * body.height, needed_depth(settings, true));
    }

    // Whether it swims in water that is too shallow for that.
    static bool is_aground(const Body& body, const CharacterSettings& settings) {
        return body.state == SwimState::Swim && body.water.immersion > 0.0 && spare_depth(body, settings) < 0.0;
    }

    static double center_above_surface(const Body& body) {
        return body.feet.y + body.height / 2.0 - (body.water.has_surface ? body.water.surface : -HUGE_VAL);
    }
};

// Frees a lying collider that is caught at both ends. Turning can take the body into a hollow that no straight move
// leaves, and the axis that it wants need not lead back out. So a wedged body turns whichever way lets it go where it
// is steered, as a rod does that is pushed through a gap.
struct Wriggle {
    // It wriggles at this many degrees a second.
    static constexpr double kTurnRate = 90.0;
    // It keeps its axis for this many seconds after a wriggle, or it would turn straight back into the hollow.
    static constexpr double kHoldSeconds = 0.4;
    // A turn must gain this share of the way that the body's ends move, so that it does not writhe against a dead end.
    static constexpr double kMinGain = 0.05;
    // An end is caught if the body cannot slide this many radii toward it.
    static constexpr double kPlay = 0.2;

    // Whether a body that has tried to turn from `old_axis` can neither do that nor slide along its length.
    static bool is_wedged(const Body& body, Vec3 old_axis, double dt, Host& host) {
        if (SwimMath::angle_between(old_axis, body.axis) > kTurnRate * dt / 2.0) return false;
        double distance = 2.0 * kPlay * body.radius;
        return gain(body, body.axis, body.axis * distance, host) < 0.5
                && gain(body, body.axis, body.axis * -distance, host) < 0.5;
    }

    // Makes the small turn that takes the body furthest along the unit vector `travel`, if any turn helps.
    static void turn(Body& body, BodyPose& pose, Vec3 travel, bool is_side_on, double dt, Host& host) {
        double angle = kTurnRate * dt;
        double length = std::fmin(radians(angle) * (body.stature / 2.0 - body.radius), kPlay * body.radius);
        Vec3 stride = is_side_on ? Plane::flatten(travel) * length : travel * length;
        Vec3 side = is_side_on ? Vec3(0.0, 0.0, 1.0) : SwimMath::horizontal_side(body.axis);
        Vec3 across = side.cross(body.axis);
        Vec3 best_axis = body.axis;
        double best_gain = std::fmax(gain(body, body.axis, stride, host), 0.0) + kMinGain;
        int ways = is_side_on ? 2 : 8;
        for (int way = 0; way < ways; way++) {
            double sine = std::sin(radians(360.0 * double(way) / double(ways)));
            double cosine = std::cos(radians(360.0 * double(way) / double(ways)));
            Vec3 toward = is_side_on ? across * cosine : across * cosine + side * sine;
            Vec3 turned = SwimMath::rotate_toward(body.axis, toward, angle);
            double turned_gain = gain(body, turned, stride, host);
            if (turned_gain > best_gain) {
                best_axis = turned;
                best_gain = turned_gain;
            }
        }
        if (best_axis == body.axis) return;
        Vec3 raised = Vec3::up() * body.lift;
        body.feet = host.nearest_room(body.feet + raised + stride, best_axis) - raised;
        body.axis = best_axis;
        pose.axis = best_axis;
        pose.wriggle_time = kHoldSeconds;
    }

    // The share of a `stride` that the collider makes if it lies along `axis`.
    static double gain(const Body& body, Vec3 axis, Vec3 stride, Host& host) {
        Vec3 start = body.feet + Vec3::up() * body.lift;
        Vec3 room = host.nearest_room(start + stride, axis);
        // A wedge could otherwise throw the body aside.
        if (!room.is_finite() || room.distance(start) > 2.0 * stride.length() || stride == Vec3()) return 0.0;
        return (room - start).dot(stride) / stride.length_squared();
    }
};

// Turns the `body` collider about its centre, so that it lies along a swimmer and stands up again afterwards. Each tick
// it chooses the axis that the body should have, and turns toward that as far as there is room.
struct BodyAxis {
    // The axis covers this share of its way each second, within these limits in degrees a second.
    static constexpr double kTurnGain = 20.0;
    static constexpr double kMinTurnRate = 90.0;
    static constexpr double kMaxTurnRate = 360.0;
    // A turn of less than 5 degrees, whose cosine this is, needs no look at how much room there is.
    static constexpr double kSmallTurn = 0.9962;
    // At the surface the head is raised by this many degrees, and the eye is this many heights above the water.
    static constexpr double kSurfacePitch = 14.0;
    static constexpr double kEyeClearance = 0.06;
    // The body has left the surface once the top of a standing head would be this many heights under it.
    static constexpr double kSurfaceDepth = 0.3;
    // The collider rises to the surface, and leaves it, at this many heights a second.
    static constexpr double kLiftSpeed = 1.1;
    // A roof presses the collider down by at most this many heights a second, so that no wedge makes the eye jump.
    static constexpr double kMaxDuckSpeed = 5.0;
    // A turn adds at most this many heights a second to the speed of a moving body.
    static constexpr double kMaxSqueezeSpeed = 0.8;
    // The body lies flat at this share of full input, or while it glides faster than this many heights a second.
    static constexpr double kFlatEffort = 0.3;
    static constexpr double kFlatSpeed = 0.7;
    // A glide slower than this many heights a second leaves the body upright.
    static constexpr double kUprightSpeed = kFlatSpeed / 3.0;
    // It stands up over the last of these heights of depth before the water is too shallow to swim in.
    static constexpr double kShallows = 0.2;
    // A body that can neither stand nor move at this many heights a second crawls for this long.
    static constexpr double kJammedSpeed = 0.1;
    static constexpr double kCrawlSeconds = 0.6;
    // It begins to turn this many seconds before it would run into something.
    static constexpr double kLookAhead = 0.25;
    // At rest it looks for obstacles this many of its lengths from its centre, which is just past its head.
    static constexpr double kRestingReach = 0.6;
    // A surface whose normal points further up or down than this is a floor or a roof, and any other is a wall.
    static constexpr double kFloorNormal = 0.7;
    // It meets a surface head-on when less than this share of its axis lies along that surface.
    static constexpr double kHeadOn = 0.4;

    // Turns and raises the collider for one tick. Turning may push the body's feet away from a solid.
    static void turn(Body& body, CharacterMemory& memory, const CharacterSettings& settings, const Tick& tick,
            Host& host) {
        memory.pose.is_stranded = Sensor::is_aground(body, settings);
        memory.pose.crawl_time = std::fmax(memory.pose.crawl_time - tick.dt, 0.0);
        memory.pose.wriggle_time = std::fmax(memory.pose.wriggle_time - tick.dt, 0.0);
        Vec3 old_axis = body.axis;
        if (memory.pose.wriggle_time == 0.0 || memory.moves.mantle.is_under_way()) {
            turn_toward_wanted(body, memory, settings, tick, host);
        }
        bool is_steered = tick.movement != Vec2() || memory.swim.effort > 0.0;
        bool is_held = memory.swim.is_blocked || body.velocity.length() < kJammedSpeed * body.height;
        if (!is_steered || !is_held || body.axis == Vec3::up() || memory.moves.mantle.is_under_way()) return;
        if (memory.pose.wriggle_time > 0.0 || Wriggle::is_wedged(body, old_axis, tick.dt, host)) {
            double pitch = body.state == SwimState::Swim ? memory.pose.pitch : 0.0;
            Vec3 travel = SwimMath::look_vector(Vec2(body.facing, pitch));
            Wriggle::turn(body, memory.pose, travel, settings.is_side_on(), tick.dt, host);
        }
    }

    // Turns toward the axis that the body should have, as far as there is room.
    static void turn_toward_wanted(Body& body, CharacterMemory& memory, const CharacterSettings& settings,
            const Tick& tick, Host& host) {
        double dt = tick.dt;
        bool is_aground = Sensor::is_aground(body, settings);
        Vec3 wanted = choose_axis(body, memory, settings, host);
        // A side-on body faces out of its plane while it turns round, and some choices follow its facing.
        if (settings.is_side_on() && wanted.z != 0.0) wanted = Plane::fold(wanted);
        double turn_share = memory.pose.turn_damper.update(wanted - body.axis * body.axis.dot(wanted), dt);
        // A body that is leaving the water must be on its feet in time.
        if (is_aground || memory.moves.mantle.is_under_way()) turn_share = 1.0;
        double angle = SwimMath::angle_between(body.axis, wanted);
        double rate = clamp(kTurnGain * angle, kMinTurnRate, kMaxTurnRate) * turn_share;
        double lift_left = surface_lift(body, body.axis, memory) - body.lift;
        double lift_speed = kLiftSpeed * body.height * memory.pose.lift_damper.update(Vec3::up() * lift_left, dt);
        bool is_at_surface = !is_aground && wanted != Vec3::up() && surface_share(body, memory) > 0.0;
        // A whole step may not fit where a part of it does.
        for (double share : {1.0, 0.4, 0.1}) {
            Vec3 axis = angle <= rate * dt * share
                    ? wanted : SwimMath::rotate_toward(body.axis, wanted, rate * dt * share);
            // The lift makes up for a turn at once, so that the eye does not dip as the body lies down, or hop as it
            // stands.
            double eye_rise = std::fmax(axis.y - body.axis.y, 0.0) * std::fabs(body.eye_offset());
            double eye_drop = std::fmax(body.axis.y - axis.y, 0.0) * std::fabs(body.eye_offset());
            double max_change = lift_speed * dt * share;
            double lift = clamp(surface_lift(body, axis, memory), body.lift - max_change - eye_rise,
                    body.lift + max_change + eye_drop);
            if (axis == body.axis && lift == body.lift) return;
            double rise = is_aground ? rise_off_bed(body, axis, lift) : 0.0;
            if (try_pose(body, axis, lift, rise, is_at_surface, dt, host)) {
                memory.pose.axis = body.axis;
                memory.pose.lift = body.lift;
                memory.pose.is_stranded = is_aground && wanted != Vec3::up();
                return;
            }
        }
        // A body that has jammed while it stood up may have its head behind a lintel, so it lies down to get out.
        if (wanted == Vec3::up() && tick.movement != Vec2() && body.velocity.length() < kJammedSpeed * body.height) {
            memory.pose.crawl_time = kCrawlSeconds;
        }
    }

    // How far the body must rise to keep its lower end at the height of the bed under its centre. On the edge of a
    // reef, standing up would otherwise swing the legs into the reef's side, and lever the body back off.
    static double rise_off_bed(const Body& body, Vec3 axis, double lift) {
        double bed = (body.water.has_surface ? body.water.surface : 0.0) - body.water.depth;
        double bottom = body.center().y - body.reach_below(body.axis);
        double sunk = body.reach_below(axis) - body.reach_below(body.axis) + body.lift - lift;
        return std::fmax(std::fmin(bed - (bottom - sunk), sunk), 0.0);
    }

    // Gives the collider this `axis` and `lift`, and a `rise`, if there is room nearby. Returns whether there was.
    static bool try_pose(Body& body, Vec3 axis, double lift, double rise, bool is_at_surface, double dt, Host& host) {
        Vec3 raised = body.feet + Vec3::up() * (lift + rise);
        Vec3 room = host.nearest_room(raised, axis);
        // A wedge could otherwise move the body much further than its ends have moved.
        double travel = axis.distance(body.axis) * body.stature / 2.0 + std::fabs(lift - body.lift);
        if (!room.is_finite() || room.distance(raised) > 2.0 * travel) return false;
        if (std::fmin(raised.y - room.y, lift) > kMaxDuckSpeed * body.height * dt) return false;
        // At a bend, a turn against both walls squeezes the body on ahead, which would be a lurch. A slower turn does
        // not.
        bool is_moving = SwimMath::horizontal(body.velocity).length() > kJammedSpeed * body.height;
        double squeeze = SwimMath::horizontal(room - raised).dot(SwimMath::horizontal(body.velocity).unit());
        if (is_moving && squeeze > kMaxSqueezeSpeed * body.height * dt) return false;
        // A roof takes away lift before it moves the feet, or the two would chase each other. A floor likewise keeps it
        // from losing lift, while the body still lies along the surface.
        double kept = is_at_surface ? std::fmax(body.lift - lift, 0.0) : 0.0;
        body.lift = std::fmax(lift + std::fmin(room.y - raised.y, kept), 0.0);
        body.axis = axis;
        if (room != raised || rise > 0.0) body.feet = room - Vec3::up() * body.lift;
        return true;
    }

    static Vec3 choose_axis(const Body& body, const CharacterMemory& memory, const CharacterSettings& settings,
            Host& host) {
        bool can_lie = settings.swim.collider == SwimCollider::Body;
        bool swims = can_lie && is_swimming(body, memory);
        Vec3 travel = swims ? memory.pose.forward(body.facing) : SwimMath::at_height(
                SwimMath::heading_vector(body.facing), 0.0);
        Vec3 wanted = Vec3::up();
        if (swims) {
            wanted = swimming_axis(body, travel, memory, settings);
        } else if (can_lie && memory.moves.breach.is_in_flight && body.velocity != Vec3()) {
            travel = body.velocity.unit();
            wanted = travel;
        }
        bool is_side_on = settings.is_side_on();
        if (is_side_on) {
            travel = Plane::fold(travel);
            wanted = Plane::fold(wanted);
        }
        if (memory.pose.crawl_time > 0.0 && wanted == Vec3::up() && body.axis != Vec3::up()) {
            return SwimMath::at_height(SwimMath::horizontal(body.axis).unit_or(SwimMath::heading_vector(body.facing)),
                    0.0);
        }
        if (wanted != Vec3::up()) {
            wanted = along_obstacle(body, travel, wanted, surface_share(body, memory), is_side_on, host);
        }
        if (body.axis.dot(wanted) > kSmallTurn) return wanted;
        // In a tunnel that is too tight for the wanted axis, the body keeps to the way that it is going.
        Vec3 center = body.center();
        if (!has_length_for_body(body, center, wanted, host)) {
            if (!has_length_for_body(body, center, travel, host)) return body.axis;
            wanted = travel;
        }
        Vec3 toward = is_side_on ? Plane::waypoint(body.axis, wanted) : waypoint(body, wanted);
        if (wanted.dot(body.axis) >= 0.0 || can_swing(body, SwimMath::side_toward(body.axis, toward), wanted, host)) {
            return toward;
        }
        // To turn round in a low slot it swings sideways. With no room for that either, it goes feet first.
        Vec3 side = SwimMath::horizontal_side(body.axis);
        if (!is_side_on && can_swing(body, side, wanted, host)) return side.dot(wanted) < 0.0 ? -side : side;
        return -wanted;
    }

    // What the body turns toward on its way to `wanted`. Between straight up and straight down it bends forward.
    static Vec3 waypoint(const Body& body, Vec3 wanted) {
        bool turns_over = body.axis.dot(wanted) < -kSmallTurn && std::fabs(wanted.y) > kSmallTurn;
        return turns_over ? SwimMath::at_height(SwimMath::heading_vector(body.facing), 0.0) : wanted;
    }

    // A mantle is part of the swim's state, but the body stands up for it.
    static bool is_swimming(const Body& body, const CharacterMemory& memory) {
        return body.state == SwimState::Swim && !memory.moves.mantle.is_under_way();
    }

    // The axis in open water: along the `travel` of a body that strokes or glides, and upright at rest or in the
    // shallows.
    static Vec3 swimming_axis(const Body& body, Vec3 travel, const CharacterMemory& memory,
            const CharacterSettings& settings) {
        double speed = (body.velocity - body.water.velocity).dot(travel) / body.height;
        double effort = std::fmax(memory.swim.effort / kFlatEffort,
                (speed - kUprightSpeed) / (kFlatSpeed - kUprightSpeed));
        // A flyer who is steered under water lies along its attitude, so that the player can see that.
        bool is_held = memory.swim.hold_time > 0.0 && !memory.swim.stayed_up;
        double flatness = SwimMath::smoothstep(std::fmax(effort, double(is_held))) * depth_share(body, settings);
        double share = surface_share(body, memory);
        double pitch = memory.pose.pitch;
        if (share > 0.0) {
            double raised = kSurfacePitch + SwimMath::pitch_of(Vec3(1.0, surface_slope(body), 0.0));
            pitch = lerp(pitch, std::fmax(pitch, raised), share);
        }
        if (flatness == 1.0 && share == 0.0 && pitch < 90.0) return travel;
        if (flatness == 0.0 || pitch >= 90.0) return Vec3::up();
        return SwimMath::look_vector(Vec2(body.facing, lerp(pitch, 90.0, 1.0 - flatness)));
    }

    // Lays the `wanted` axis along any floor, roof or wall that the body is about to `travel` into.
    static Vec3 along_obstacle(const Body& body, Vec3 travel, Vec3 wanted, double at_surface, bool is_side_on,
            Host& host) {
        double reach = kRestingReach * body.stature + kLookAhead * std::fmax(body.velocity.dot(travel), 0.0);
        // The rays ignore the lift. It follows the axis, so a ray that moved with it would hit and miss an edge by
        // turns.
        Vec3 middle = body.center() - Vec3::up() * body.lift;
        Vec3 normal = Vec3();
        if (at_surface > 0.0) {
            // A swimmer with its head out meets what floats, such as a boat or a pontoon.
            Vec3 chest = middle + Vec3::up() * (body.stature / 4.0 * at_surface);
            normal = host.cast_ray(chest, chest + travel * reach).normal;
        }
        if (normal == Vec3()) normal = host.cast_ray(middle, middle + travel * reach).normal;
        if (is_side_on) normal = Plane::flatten(normal).unit();
        if (wanted.dot(normal) >= 0.0) return wanted;
        Vec3 along = wanted - normal * wanted.dot(normal);
        // Head-on there is no way along the surface, so it stands against a wall and faces ahead on a floor.
        Vec3 resting = std::fabs(normal.y) < kFloorNormal
                ? Vec3::up() : SwimMath::at_height(SwimMath::heading_vector(body.facing), 0.0);
        Vec3 axis = along + (resting - normal * resting.dot(normal)) * std::fmax(kHeadOn - along.length(), 0.0);
        if (axis.length() < 0.01) return body.axis;
        return is_side_on ? Plane::fold(axis.unit()) : axis.unit();
    }

    // Whether there is room to turn round by way of `side`, both here and a little way along the `wanted` axis.
    static bool can_swing(const Body& body, Vec3 side, Vec3 wanted, Host& host) {
        return has_length_for_body(body, body.center(), side, host)
                && has_length_for_body(body, body.center() + wanted * (body.stature / 2.0), side, host);
    }

    // Whether the line through `center` along `direction` is clear for the collider's length.
    static bool has_length_for_body(const Body& body, Vec3 center, Vec3 direction, Host& host) {
        Contact ahead = host.cast_ray(center, center + direction * body.stature);
        if (ahead.normal == Vec3()) return true;
        return host.cast_ray(center, ahead.point - direction * body.stature).normal == Vec3();
    }

    // How far a collider along `axis` must be raised to bring its eye out of the water, where a standing eye would be.
    static double surface_lift(const Body& body, Vec3 axis, const CharacterMemory& memory) {
        double share = surface_share(body, memory);
        if (share == 0.0 || axis == Vec3::up()) return 0.0;
        double ahead = SwimMath::horizontal(axis).dot(SwimMath::heading_vector(body.facing)) * body.eye_offset();
        double clear = (body.water.has_surface ? body.water.surface : 0.0) + surface_slope(body) * ahead
                + kEyeClearance * body.height;
        double center = body.feet.y + body.stature / 2.0;
        double eye = center + std::fmax(axis.y, 0.0) * body.eye_offset();
        return std::fmax(std::fmin(clear, center + body.eye_offset()) - eye, 0.0) * share;
    }

    // How much the body lies along the surface: 1 for a swimmer with its head out, and 0 for a diver.
    static double surface_share(const Body& body, const CharacterMemory& memory) {
        if (!body.water.has_surface) return 0.0;
        double surface = body.water.surface;
        if (!is_swimming(body, memory) || memory.swim.dives || body.water.normal.y < Sensor::kMinUpwardNormal) {
            return 0.0;
        }
        return 1.0 - SwimMath::smoothstep((surface - body.feet.y - body.height) / (kSurfaceDepth * body.height));
    }

    // How far the surface rises for each metre ahead.
    static double surface_slope(const Body& body) {
        return -SwimMath::horizontal(body.water.normal).dot(SwimMath::heading_vector(body.facing))
                / std::fmax(body.water.normal.y, Sensor::kMinUpwardNormal);
    }

    // How flat the water's depth lets the body lie: 0 where a swim must end, and 1 in deeper water.
    static double depth_share(const Body& body, const CharacterSettings& settings) {
        return SwimMath::smoothstep(Sensor::spare_depth(body, settings) / (kShallows * body.height));
    }
};

// The values that the camera eases toward where it should be.
struct CameraArm {
    // The offset from the character's feet to the point that lags behind them.
    Vec3 trail = Vec3();
    // The height above the feet of the point that it looks through.
    double height = 0.0;
    // The part of its distance that walls leave it.
    double room = 1.0;
    // The part of its height over a diver that a roof leaves it.
    double headroom = 1.0;
    // How far it has passed to its values under water.
    double diving = 0.0;
    // How far it has crossed to the underside of the surface.
    double under_surface = 0.0;
    // How much of Speed Field Of View is added.
    double haste = 0.0;
};

// What the camera needs to fly to its place without a jump. Each point is measured from the character's feet.
struct CameraTravel {
    // Where the camera was.
    Vec3 position = Vec3();
    // Where it would have been with nothing in its way.
    Vec3 orbit = Vec3();
    // A point that it can see, on its way back to the character.
    Vec3 waypoint = Vec3();
    // The pitch that the player had given the view.
    double pitch = 0.0;
    // How far the view was tilted from that, to keep the character in the picture.
    double tilt = 0.0;
    // How long something has been between it and its place.
    double lost_time = 0.0;
};

// What the camera carries from one step to the next.
struct CameraMemory {
    // How much of Follow Delay has passed.
    double left_alone = 0.0;
    // How much longer a flyer who is upside down counts as looping.
    double loop_time = 0.0;
    // How far it has yet to settle. Left out, it starts settled.
    CameraArm rig;
    bool has_rig = false;
    // Where it was in its last step. Left out, it starts in its place.
    CameraTravel travel;
    bool has_travel = false;
};

// Says what the stick means: a way to go relative to the view, a turn of a flyer's body, or a way to go in the plane.
struct Controls {
    // Rewrites the `tick` for a side-on character or a flyer, so that every state can still read it as "forward, along
    // the view". The engine calls it once, after it has filled in the tick.
    static void interpret(Tick& tick, const Body& body, const CharacterMemory& memory,
            const CharacterSettings& settings, bool inverts_pitch) {
        Vec2 stick = tick.movement;
        tick.rise = 0.0;
        tick.steer = Vec2();
        bool flies = is_flying(body, memory, settings);
        tick.ignores_view = flies || settings.is_side_on();
        if (settings.is_side_on()) {
            tick.look = Vec2(Plane::nearest_heading(body.facing), 0.0);
            tick.movement = Vec2(0.0, tick.look.x > 0.0 ? stick.x : -stick.x);
            tick.rise = stick.y;
        } else if (flies) {
            tick.look = Vec2(body.facing, memory.pose.pitch);
            tick.movement = Vec2(0.0, double(tick.held.stroke || memory.moves.dash.is_under_way()));
            tick.steer = inverts_pitch ? Vec2(stick.x, -stick.y) : stick;
        } else if (tick.held.stroke && settings.can_fly()) {
            // Stroke goes on pushing ahead, so that a flyer who is pulling up does not stop dead at the surface or a
            // beach.
            tick.movement.y = 1.0;
        }
    }

    // Whether the stick turns the body now. It does so through a leap too, or pulling up would steer a flyer backward.
    static bool is_flying(const Body& body, const CharacterMemory& memory, const CharacterSettings& settings) {
        if (!settings.can_fly()) return false;
        if (body.state == SwimState::Swim) return settings.swim.handling(!body.is_diving()).steering == Steering::Fly;
        return memory.moves.water_jump.is_airborne && settings.swim.steering == Steering::Fly;
    }
};

// What the camera needs to know of the character that it follows.
struct Subject {
    // Where the character is drawn, which may be between two ticks.
    Vec3 feet;
    // How far it has moved since the camera's last step.
    Vec3 moved;
    Vec3 velocity;
    // The view's heading and pitch.
    Vec2 look;
    // The body's heading and pitch, how fast it turns to its left, and the way that its back points.
    double facing{};
    double pitch{};
    double turn_speed{};
    Vec3 up;
    // The stick turns its body, so the view must follow by itself.
    bool is_flying{};
    // Its height when it stands, and the height and the radius of its capsule now.
    double height{};
    double stature{};
    double radius{};
    // From its feet to its eye.
    Vec3 to_eye;
    // From its feet to the centre of the cap that holds the eye.
    Vec3 to_head_cap;
    // From its feet to the point in its capsule that the camera must be able to see.
    Vec3 to_head;
    // How far the capsule reaches above and below that point.
    double above_head{};
    double below_head{};
    bool is_airborne{};
    bool is_diving{};
    bool is_lying{};
    // It lies on dry ground, and will stand up as soon as it has room.
    bool is_crawling{};
    // How far past Max Speed it swims, from 0 at that speed to 1 at twice that speed.
    double haste{};
    // The height of the surface of the water that it is in.
    double surface{};
    bool has_surface = false;

    // The character where it is, for a camera that has kept up with it so far.
    static Subject of(const Body& body, const CharacterMemory& memory, const CharacterSettings& settings, Vec2 view) {
        bool is_swimming = body.state == SwimState::Swim || memory.moves.breach.is_in_flight;
        double speed = is_swimming ? body.velocity.distance(body.water.velocity) : 0.0;
        double max_speed = settings.swim.max_speed * settings.speed_scale;
        // This is the head of a standing body and the middle of a lying one, so a turn does not swing the camera.
        Vec3 watched = body.center() + body.half_axis() * body.axis.y;
        double half_height = std::fabs(body.half_axis().y) + body.radius;
        Subject new_subject;
        new_subject.feet = body.feet;
        new_subject.moved = Vec3();
        new_subject.velocity = body.velocity;
        new_subject.look = view;
        new_subject.facing = body.facing;
        new_subject.pitch = memory.pose.pitch;
        new_subject.turn_speed = memory.pose.turn_speed;
        new_subject.up = memory.pose.up(body.facing);
        new_subject.is_flying = Controls::is_flying(body, memory, settings);
        new_subject.height = body.height;
        new_subject.stature = body.stature;
        new_subject.radius = body.radius;
        new_subject.to_eye = body.eye() - body.feet;
        new_subject.to_head_cap = body.center() + body.half_axis() - body.feet;
        new_subject.to_head = watched - body.feet;
        new_subject.above_head = body.center().y + half_height - watched.y;
        new_subject.below_head = watched.y - body.center().y + half_height;
        new_subject.is_airborne = body.state == SwimState::Fall;
        new_subject.is_diving = body.is_diving();
        new_subject.is_lying = memory.pose.lying || body.axis != Vec3::up();
        new_subject.is_crawling = body.state == SwimState::Walk && body.axis.y < 0.9;
        new_subject.haste = max_speed > 0.0 ? clamp(speed / max_speed - 1.0, 0.0, 1.0) : 0.0;
        new_subject.surface = body.water.surface;
        new_subject.has_surface = body.water.has_surface;
        return new_subject;
    }

    // The point in its capsule that the camera must be able to see.
    Vec3 head() const {
        return feet + to_head;
    }
};

// Turns the view after a flyer. It leads a turn, and holds its heading through a loop. A view has no roll.
struct Chase {
    // The view catches up with the flyer's heading and pitch with this time constant.
    static constexpr double kLag = 0.25;
    // It aims at the heading that the flyer will have in this many seconds, but at most this many degrees ahead.
    static constexpr double kLeadSeconds = 0.35;
    static constexpr double kMaxLead = 60.0;
    // It swings at most this many degrees a second faster than the flyer turns, and pitches at most at the second rate.
    static constexpr double kMaxSwingRate = 150.0;
    static constexpr double kMaxPitchRate = 120.0;
    // It stays this far from the vertical, where a small swing would spin the picture.
    static constexpr double kMaxPitch = 65.0;
    // It looks this many degrees below the flyer's path, which shows the flyer's back and not only its feet.
    static constexpr double kDownwardTilt = 8.0;
    // A flyer who is upside down still counts as looping for this many seconds after it has stopped pitching.
    static constexpr double kLoopSeconds = 0.4;

    // The view's heading and pitch after a tick in which the player has held the `stick` this way.
    static Vec2 follow_flyer(CameraMemory& memory, const Subject& subject, Vec2 stick, double dt) {
        memory.loop_time = std::fabs(stick.y) > std::fabs(stick.x)
                ? kLoopSeconds : std::fmax(memory.loop_time - dt, 0.0);
        double eased = SwimMath::eased_share(dt, kLag);
        Vec2 look = subject.look;
        double lead = clamp(subject.turn_speed * subject.up.y * kLeadSeconds, -kMaxLead, kMaxLead);
        double behind = SwimMath::wrap_degrees(subject.facing - look.x);

        // A steep flyer's heading says little of where it is going, and on the back of a loop it will soon be as it
        // was.
        double level = std::cos(radians(subject.pitch));
        bool is_looping = memory.loop_time > 0.0 && subject.up.y < 0.0 && std::fabs(behind) > 90.0;
        double weight = is_looping ? 0.0 : level * level;
        double max_swing = (kMaxSwingRate + std::fabs(subject.turn_speed)) * dt;
        double swing = clamp((behind + lead) * eased * weight, -max_swing, max_swing);

        double tilt = (clamp(subject.pitch - kDownwardTilt, -kMaxPitch, kMaxPitch) - look.y) * eased;
        return Vec2(SwimMath::wrap_degrees(look.x + swing),
                look.y + clamp(tilt, -kMaxPitchRate * dt, kMaxPitchRate * dt));
    }
};

// What the camera asks of the engine that runs it.
struct CameraHost {
    virtual ~CameraHost() {}

    virtual bool is_under_water(Vec3 point) = 0;

    // The height of the surface of the water at or under `point`. It is minus infinity where there is none.
    virtual double surface_at(Vec3 point) = 0;

    // The share of the way from `from` to `to` that a ball of this `radius` goes before it meets something solid.
    virtual double cast_ball(Vec3 from, Vec3 to, double radius) = 0;

    // Whether `point` is inside something solid, as when a boat has run over the camera.
    virtual bool is_in_solid(Vec3 point) = 0;

    // Whether a river or a volume of fluid may lie between the two points. If not, the next two are not asked.
    virtual bool may_have_hanging_water(Vec3 from, Vec3 to) = 0;

    // Whether `point` would be under water if there were no waves.
    virtual bool is_under_still_water(Vec3 point) = 0;

    // The normal of the surface at `point` without its waves. For a volume of fluid it is straight up.
    virtual Vec3 still_normal(Vec3 point) = 0;
};

// How far back from the character the camera can go, and still see it. Each answer is a share of the camera's arm, from
// 0 at the character's head to 1 at the place that is wanted.
struct Clearance {
    // The camera keeps this far from the ground, which is more than the near plane reaches.
    static constexpr double kMargin = 0.2;
    // This bounds the search for falling water along a long arm.
    static constexpr double kMaxWaterSamples = 32.0;
    // A post or a bar up to this thick, in metres, may pass in front of the camera. For a small character it is less.
    static constexpr double kThin = 0.3;
    // Behind this many thin things, the next counts as a wall.
    static constexpr int kMaxThinThings = 3;
    // A thing's width is measured in this many lanes, which together are as wide as the widest thin thing.
    static constexpr int kLanes = 16;

    // How much of the way from `from` to `to` is clear of solids.
    static double of_solids(const Subject& subject, Vec3 from, Vec3 to, CameraHost& host) {
        return host.cast_ball(from, to, ball_radius(subject));
    }

    // The radius of the ball that is cast along the arm. It fits inside the capsule, so that it always starts clear.
    static double ball_radius(const Subject& subject) {
        return std::fmin(kMargin, 0.7 * subject.radius);
    }

    // How much of the way from `from` to `to` is clear of all but thin things, which must not make the camera jump.
    static double of_walls(const Subject& subject, Vec3 from, Vec3 to, CameraHost& host) {
        double length = from.distance(to);
        Vec3 ahead = (to - from).unit();
        // The ball is past a thin thing after this far.
        double width = kThin * std::fmin(subject.height / Body::kUsualHeight, 1.0) + 2.0 * ball_radius(subject);
        double start = 0.0;
        double clear = of_solids(subject, from, to, host);
        for (int pass_index = 0; pass_index < kMaxThinThings; pass_index++) {
            if (clear >= 1.0) return 1.0;
            // The way past ends at the camera, which is how a camera that would be in the thing is found.
            double past = std::fmin(clear + width / length, 1.0);
            Vec3 near = from.lerp(to, std::fmax(clear - width / length, start));
            Vec3 far = from.lerp(to, past);
            Vec3 side = SwimMath::horizontal_side(ahead);
            if (!is_thin(subject, near, far, side * width, host)
                    && !is_thin(subject, near, far, SwimMath::side_toward(ahead, Vec3::up()) * width, host)) {
                return clear;
            }
            start = past;
            clear = past + (1.0 - past) * of_solids(subject, far, to, host);
        }
        return clear;
    }

    // Whether what lies between `near` and `far` can be passed on both sides, along lines no further apart than
    // `across`.
    static bool is_thin(const Subject& subject, Vec3 near, Vec3 far, Vec3 across, CameraHost& host) {
        // Most walls are ruled out by a few casts.
        for (double side : {1.0, -1.0}) {
            if (of_solids(subject, near + across * side, far + across * side, host) < 1.0
                    && of_solids(subject, near + across * (0.7 * side), far + across * (0.7 * side), host) < 1.0
                    && of_solids(subject, near + across * (0.3 * side), far + across * (0.3 * side), host) < 1.0) {
                return false;
            }
        }
        // Measuring the whole width gives the same answer wherever the line crosses the thing.
        int blocked_lanes = 0;
        for (double side : {1.0, -1.0}) {
            Vec3 aside = Vec3();
            for (int lane = 1; lane <= kLanes; lane++) {
                aside = across * (side * double(lane) / double(kLanes));
                if (of_solids(subject, near + aside, far + aside, host) == 1.0) break;
                blocked_lanes += 1;
                if (blocked_lanes >= kLanes) return false;
            }
            // The nearest open lane is used, so that the next post of a row is not in the way.
            if (of_solids(subject, near, near + aside, host) < 1.0
                    || of_solids(subject, far + aside, far, host) < 1.0) {
                return false;
            }
        }
        return true;
    }

    // How much of its height over the `head` the camera can keep, to follow through a low tunnel rather than be pushed
    // in.
    static double of_roof(const Subject& subject, Vec3 head, Vec3 wanted, CameraHost& host) {
        if (of_walls(subject, head, wanted, host) == 1.0) return 1.0;
        Vec3 behind = wanted.with_y(head.y);
        double reach = of_solids(subject, head, behind, host);
        double least = 1.0;
        for (double along : {0.0, 0.5, 0.95}) {
            Vec3 place = head.lerp(behind, along * reach);
            double share = of_solids(subject, place, place.with_y(wanted.y), host);
            if (share < 1.0) least = std::fmin(0.95 * share, least);
        }
        return least;
    }

    // How much of the way from a dry `head` to `wanted` comes before a waterfall, or any sheet of water with air behind
    // it.
    static double of_falling_water(Vec3 head, Vec3 wanted, CameraHost& host) {
        if (!host.may_have_hanging_water(head, wanted) || host.is_under_still_water(head)) return 1.0;
        double length = head.distance(wanted);
        double count = clamp(std::ceil(length / kMargin), 1.0, kMaxWaterSamples);
        double wet = 0.0;
        for (int index = 1; index <= int(count); index++) {
            double share = double(index) / count;
            Vec3 point = head.lerp(wanted, share);
            bool is_wet = host.is_under_still_water(point);
            bool enters = is_wet && wet == 0.0;
            if (enters) wet = share;
            if ((enters && Sensor::is_waterfall(host.still_normal(point))) || (wet > 0.0 && !is_wet)) {
                return std::fmax(last_dry_share(head, wanted, wet - 1.0 / count, wet, host) - kMargin / length, 0.0);
            }
        }
        return 1.0;
    }

    // Finds the edge of the water between two shares of the way, by bisection.
    static double last_dry_share(Vec3 head, Vec3 wanted, double known_dry, double known_wet, CameraHost& host) {
        double dry = known_dry;
        double wet = known_wet;
        for (int pass_index = 0; pass_index < 8; pass_index++) {
            double middle = (dry + wet) / 2.0;
            if (host.is_under_still_water(head.lerp(wanted, middle))) {
                wet = middle;
            } else {
                dry = middle;
            }
        }
        return dry;
    }
};

// The values of the tuning that the rules read, in metres.
struct UnderWaterSettings {
    double distance{};
    bool has_distance = false;
    double lag{};
    bool has_lag = false;
    double field_of_view{};
    bool has_field_of_view = false;
    Vec2 offset;
    bool has_offset = false;
};

// The camera's values that can differ under water.
struct Profile {
    double distance{};
    double lag{};
    double field_of_view{};
    Vec2 offset;
};

// The values of the tuning that the rules read, in metres.
struct CameraSettings {
    // The side view looks along -Z, so +X is to the right.
    static constexpr double kSideHeading = 180.0;

    View view{};
    double field_of_view{};
    double distance{};
    double lag{};
    Vec2 offset;
    Vec2 pitch_limits;
    double follow_rate{};
    double follow_delay{};
    double speed_field_of_view{};
    WaterLine water_line{};
    double water_line_gap{};
    double blend_time{};
    UnderWaterSettings under_water;

    double allowed_pitch(double pitch) const {
        return clamp(pitch, pitch_limits.x, pitch_limits.y);
    }

    // The nearest that the view can point to this `look`.
    Vec2 allowed_look(Vec2 look) const {
        return view == View::Side ? Vec2(kSideHeading, 0.0) : Vec2(look.x, allowed_pitch(look.y));
    }

    // The values `share` of the way to those under water.
    Profile profile(double share) const {
        const UnderWaterSettings& under = under_water;
        Profile blended;
        blended.distance = distance;
        blended.lag = lag;
        blended.field_of_view = field_of_view;
        blended.offset = offset;
        if (under.has_distance) {
            double diving = under.distance;
            blended.distance = lerp(distance, diving, share);
        }
        if (under.has_lag) {
            double diving = under.lag;
            blended.lag = lerp(lag, diving, share);
        }
        if (under.has_field_of_view) {
            double diving = under.field_of_view;
            blended.field_of_view = lerp(field_of_view, diving, share);
        }
        blended.offset = offset.lerp(under.has_offset ? under.offset : offset, share);
        return blended;
    }

    // Takes every value from `tuning`.
    void read(const Tuning& tuning) {
        view = tuning.camera_view;
        field_of_view = tuning.camera_field_of_view;
        distance = tuning.camera_distance / tuning.metre;
        lag = tuning.camera_lag;
        offset = tuning.camera_offset / tuning.metre;
        pitch_limits = tuning.camera_pitch_limits;
        follow_rate = tuning.camera_follow_rate;
        follow_delay = tuning.camera_follow_delay;
        speed_field_of_view = tuning.camera_speed_field_of_view;
        water_line = tuning.camera_water_line;
        water_line_gap = tuning.camera_water_line_gap / tuning.metre;
        blend_time = tuning.camera_blend_time;
        under_water.has_distance = tuning.has_camera_under_water_distance;
        under_water.distance = tuning.camera_under_water_distance / tuning.metre;
        under_water.has_lag = tuning.has_camera_under_water_lag;
        under_water.lag = tuning.camera_under_water_lag;
        under_water.has_field_of_view = tuning.has_camera_under_water_field_of_view;
        under_water.field_of_view = tuning.camera_under_water_field_of_view;
        under_water.has_offset = tuning.has_camera_under_water_offset;
        under_water.offset = tuning.camera_under_water_offset / tuning.metre;
    }
};

// What the camera does to the view itself, and so to the way that the character is steered.
struct Follow {
    // The view's heading and pitch after a tick in which the player has held the stick at `movement`. The engine sets
    // the memory's `left_alone` to 0 whenever the player turns the view.
    static Vec2 turn_view(CameraMemory& memory, const CameraSettings& settings, const Subject& subject, Vec2 movement,
            double dt) {
        if (subject.is_flying) return settings.allowed_look(Chase::follow_flyer(memory, subject, movement, dt));
        double swing = swing_behind(memory, settings, subject.look.x, subject.facing, movement, dt);
        return swing == 0.0 ? subject.look : Vec2(SwimMath::wrap_degrees(subject.look.x + swing), subject.look.y);
    }

    // The degrees by which the view's `heading` swings toward the character's `facing` in a tick.
    static double swing_behind(CameraMemory& memory, const CameraSettings& settings, double heading, double facing,
            Vec2 movement, double dt) {
        if (settings.follow_rate == 0.0 || settings.view != View::ThirdPerson) {
            memory.left_alone = 0.0;
            return 0.0;
        }
        double max_turn = memory.left_alone >= settings.follow_delay - SwimMath::kEpsilon
                ? settings.follow_rate * dt : 0.0;
        memory.left_alone = std::fmin(memory.left_alone + dt, settings.follow_delay);
        // A player who pulls back swims at the camera. Swinging then would shake the view, or steer the swimmer in
        // circles.
        if (movement.y < -0.5 * movement.length()) return 0.0;
        return clamp(SwimMath::wrap_degrees(facing - heading), -max_turn, max_turn);
    }
};

// What the camera shows.
struct Shot {
    Vec3 position;
    // Its heading and pitch.
    Vec2 look;
    double field_of_view{};
    bool under_water{};
    // How solidly the character's figure is drawn, from 0 to 1.
    double opacity{};
    // Whatever is less than this far ahead is cut away. It is 0 in all but the side view.
    double cut_distance{};
};

// Predicts what will be in the camera's way, so that it can ease in beforehand and need not jump.
struct LookAhead {
    // The camera starts to come in this many seconds before the character's motion would put a wall in its way.
    static constexpr double kLookAheadTime = 0.5;
    // A predicted move that is shorter than this, in metres, counts as none.
    static constexpr double kMinShift = 0.2;
    // The camera is not told the world's gravity, and this is near enough to guess the course of a jump or a fall.
    static constexpr double kUsualGravity = 9.81;
    // The way ahead is tried at this many places, since a lintel or a ledge is in the way for only a part of it.
    static constexpr int kSamples = 5;
    // The prediction goes this share of the way to what the head would run into, so that the next ball starts clear.
    static constexpr double kStopShort = 0.9;
    // The camera comes within this many heights of a crawler who is leaving a tunnel, or the lintel would snatch it in.
    static constexpr double kMouthDistance = 0.3;
    // In a narrow tunnel the camera is one height away, and it comes within this many as a bend draws near.
    static constexpr double kBendDistance = 0.4;

    // How far the character is about to move.
    static Vec3 predicted_shift(const Subject& subject, CameraHost& host) {
        Vec3 way = subject.velocity * kLookAheadTime;
        if (subject.is_airborne && way.y > 0.0) {
            way.y = std::fmin(way.y, subject.velocity.y * subject.velocity.y / (2.0 * kUsualGravity));
        } else if (subject.is_airborne) {
            way.y -= kUsualGravity * kLookAheadTime * kLookAheadTime / 2.0;
        }
        if (way.length() < kMinShift) return Vec3();
        Vec3 head = subject.head();
        Vec3 shift = way * (kStopShort * Clearance::of_solids(subject, head, head + way, host));
        return shift.with_y(rise_that_fits(subject, shift, host));
    }

    // The upward part of the head's `shift`, shortened where a floor or a roof would stop the rest of the body first.
    static double rise_that_fits(const Subject& subject, Vec3 shift, CameraHost& host) {
        Vec3 head = subject.head();
        double direction = shift.y > 0.0 ? 1.0 : -1.0;
        double extent = shift.y > 0.0 ? subject.above_head : subject.below_head;
        double needed = extent - Clearance::ball_radius(subject);
        double share = Clearance::of_solids(subject, head + shift, head + shift + Vec3::up() * (direction * needed),
                host);
        return direction * std::fmax(std::fabs(shift.y) - needed * (1.0 - share), 0.0);
    }

    // The least of its height over the head that a roof will leave the camera, while the character moves by `shift`.
    static double headroom(const Subject& subject, Vec3 shift, Vec3 wanted, CameraHost& host) {
        double least = 1.0;
        int samples = sample_count(shift);
        for (int index = 1; index <= samples; index++) {
            Vec3 part = shift * (double(index) / double(samples));
            least = std::fmin(Clearance::of_roof(subject, subject.head() + part, wanted + part, host), least);
        }
        return least;
    }

    // The least of the way to `wanted` that will be clear, while the character moves by `shift`.
    static double room(const Subject& subject, Vec3 shift, Vec3 wanted, CameraHost& host) {
        Vec3 head = subject.head();
        double allowed = tunnel_room(subject, shift, wanted, host);
        if (subject.is_crawling && shift != Vec3() && will_stand_up_hidden(subject, shift, wanted, host)) {
            return std::fmin(kMouthDistance * subject.height / head.distance(wanted), allowed);
        }
        double least = allowed;
        int samples = sample_count(shift);
        for (int index = 1; index <= samples; index++) {
            Vec3 part = shift * (double(index) / double(samples));
            least = std::fmin(Clearance::of_walls(subject, head + part, wanted + part, host), least);
        }
        return least;
    }

    // The share of its arm that the camera keeps in a narrow tunnel. It stays close, since a bend would hide the
    // character.
    static double tunnel_room(const Subject& subject, Vec3 shift, Vec3 wanted, CameraHost& host) {
        double narrow = narrowness(subject, shift, wanted, host);
        if (narrow == 0.0) return 1.0;
        Vec3 head = subject.head();
        // A weaving swimmer heads for a wall, and a sloping tunnel blocks the level view. A bend does both.
        Vec3 way = subject.velocity * kLookAheadTime;
        Vec3 view = SwimMath::look_vector(Vec2(subject.look.x, 0.0)) * way.length();
        double open_way = Clearance::of_solids(subject, head, head + way, host);
        double straight = std::fmax(Clearance::of_solids(subject, head, head + view, host), open_way);
        // The easing lags, so it aims to be in by the time that the bend is half as far away.
        double heights = lerp(kBendDistance, 1.0, std::fmax(2.0 * straight - 1.0, 0.0));
        double close = std::fmin(heights * subject.height / head.distance(wanted), 1.0);
        return 1.0 - (1.0 - close) * narrow;
    }

    // This is 1 while a lying character is in a narrow tunnel, and rises from 0 as its `shift` takes it into one.
    static double narrowness(const Subject& subject, Vec3 shift, Vec3 wanted, CameraHost& host) {
        if (!subject.is_lying) return 0.0;
        Vec3 side = SwimMath::horizontal_side(wanted - subject.head()) * (subject.height / 2.0);
        for (int index = 0; index < sample_count(shift); index++) {
            double share = double(index) / double(kSamples);
            Vec3 place = subject.head() + shift * share;
            if (Clearance::of_walls(subject, place, place + side, host) < 1.0
                    && Clearance::of_walls(subject, place, place - side, host) < 1.0) {
                return 1.0 - share;
            }
        }
        return 0.0;
    }

    // Whether a crawler will have room to stand once it has gone on by `shift`, while a roof would hide it if it stood
    // now.
    static bool will_stand_up_hidden(const Subject& subject, Vec3 shift, Vec3 wanted, CameraHost& host) {
        Vec3 head = subject.head();
        Vec3 rise = Vec3::up() * (subject.stature - 2.0 * subject.radius);
        if (Clearance::of_solids(subject, head + shift, head + shift + rise, host) < 1.0) return false;
        return Clearance::of_solids(subject, head, head + rise, host) < 1.0
                || Clearance::of_walls(subject, head + rise, wanted, host) < 1.0;
    }

    // How many places to try along `shift`. At rest they would all be the same.
    static int sample_count(Vec3 shift) {
        return shift == Vec3() ? 1 : kSamples;
    }
};

// Keeps the camera a gap above or below the water's surface, when its `water_line` is `avoid`.
struct SurfaceGap {
    // Keeping off the surface may move the head this share of the field of view up or down the picture.
    static constexpr double kMaxShift = 0.25;
    // The view tilts down by at most this share of the field of view, or looking straight up would turn it over.
    static constexpr double kMaxDownwardTilt = 0.25;

    // `position`, raised or lowered to keep the gap on the side where the character's eye is.
    static Vec3 keep_off_surface(Vec3 position, const CameraArm& rig, const CameraSettings& settings,
            const Profile& profile, const Subject& subject, CameraHost& host) {
        if (settings.water_line == WaterLine::Free) return position;
        double surface = host.surface_at(position);
        // Over dry ground or a boat's hollow there is no surface, and dropping the gap there would make the camera
        // jump.
        if (!std::isfinite(surface)) surface = subject.has_surface ? subject.surface : surface;
        if (!std::isfinite(surface)) return position;
        // A surface higher than this is not the one that the character swims at. The character may be in a pocket of
        // air.
        double highest = subject.head().y + std::fmax(subject.height, profile.distance / 2.0);
        if (surface >= highest) surface = subject.has_surface ? subject.surface : surface;
        // The camera stays no higher than `highest`, so that a fast diver drags it under gradually.
        bool is_own_water = surface < highest || subject.has_surface;
        double above = is_own_water ? std::fmax(position.y,
                std::fmin(surface, highest) + settings.water_line_gap) : position.y;
        double under = std::fmin(position.y, surface - settings.water_line_gap);
        // `under_surface` goes from 0 to 1 as the eye goes under, and takes the camera from one side to the other.
        return position.with_y(lerp(above, under, SwimMath::smoothstep(rig.under_surface)));
    }

    // The degrees by which the view tilts up to keep the `head` in the picture, for a camera moved from its `orbit`.
    static double tilt(const CameraSettings& settings, Vec3 head, Vec3 orbit, Vec3 position, double field_of_view) {
        if (settings.water_line == WaterLine::Free) return 0.0;
        double shift = SwimMath::pitch_of(head - position) - SwimMath::pitch_of(head - orbit);
        double allowed = kMaxShift * field_of_view;
        return std::fmax(shift - clamp(shift, -allowed, allowed), -kMaxDownwardTilt * field_of_view);
    }
};

// Limits how fast the camera moves, so that it does not jump. The place that the camera should be in can change at
// once, as when a corner comes between it and the character. The camera then flies to the new place, round whatever is
// in the way. It cuts there only if it has no way out.
struct Travel {
    // At its top speed, the camera flies the whole length of its arm in this many seconds.
    static constexpr double kArmSeconds = 0.3;
    // A camera that is still out of sight of its place after this many seconds is put there, so that none is left
    // behind.
    static constexpr double kMaxLostSeconds = 1.0;
    // One that has no way at all waits for this many seconds, since what shuts it in is often a prop that is passing.
    static constexpr double kMaxWaitSeconds = 0.4;
    // The view tilts by at most this many degrees a second, or passing close by the head would snap it round.
    static constexpr double kMaxTiltRate = 90.0;
    // The flying camera's ball is this share of the arm's, since it often starts where the arm's ball touches a wall.
    static constexpr double kBallShare = 0.6;

    // Moves the camera toward its `goal` for `seconds`, and returns where it then is. `orbit` is the arm's free end.
    static Vec3 toward(CameraTravel& travel, Vec3 goal, Vec3 orbit, const Subject& subject, double seconds,
            CameraHost& host) {
        Vec3 head = subject.head();
        Vec3 old_feet = subject.feet - subject.moved;
        Vec3 from = old_feet + travel.position;
        // The camera may always go as far as the arm's end has swung, and as far as the character has moved.
        double arm = std::fmax(head.distance(orbit), subject.height);
        double share = std::fmin(std::fmax(head.distance(from), head.distance(goal)) / arm, 1.0);
        double swing = orbit.distance(old_feet + travel.orbit) * share;
        // Close to the character the same speed looks much faster, so the camera slows down within half of its arm.
        double speed = std::fmax(arm * std::fmin(2.0 * share, 1.0), subject.height) / kArmSeconds;
        double max_step = swing + subject.moved.length() + speed * seconds;

        Vec3 position = goal;
        Vec3 waypoint = head;
        if (from.distance(goal) > max_step && travel.lost_time < kMaxLostSeconds) {
            waypoint = old_feet + travel.waypoint;
            if (host.is_in_solid(from)) {
                position = way_out(subject, from, goal, max_step, host);
            } else {
                waypoint = next_waypoint(subject, from, waypoint, goal, host);
                if (waypoint == from) waypoint = long_way_round(subject, from, goal, host);
                if (waypoint != from || travel.lost_time < kMaxWaitSeconds) {
                    position = from + (waypoint - from).cut_to(max_step);
                }
                // A cast can miss a prop that the ball already touches, so a way that seems clear may lead into it.
                if (position != goal && host.is_in_solid(position)) {
                    position = way_out(subject, from, goal, max_step, host);
                }
            }
        }
        travel.lost_time = position == goal || waypoint == goal ? 0.0 : travel.lost_time + seconds;
        travel.position = position - subject.feet;
        travel.orbit = orbit - subject.feet;
        travel.waypoint = waypoint - subject.feet;
        return position;
    }

    // Turns the view toward its `wanted` tilt, and returns the tilt that it then has. The tilt may always change as
    // much as the player has changed the `pitch`, since it may be making up for that.
    static double tilt_toward(CameraTravel& travel, double wanted, double pitch, double seconds) {
        travel.tilt = SwimMath::approach(travel.tilt, wanted, kMaxTiltRate * seconds + std::fabs(pitch - travel.pitch));
        travel.pitch = pitch;
        return travel.tilt;
    }

    // An open place that is `max_step` from a camera which a prop has run over. With none, it is the `goal`.
    static Vec3 way_out(const Subject& subject, Vec3 from, Vec3 goal, double max_step, CameraHost& host) {
        Vec3 ahead = (goal - from).unit();
        Vec3 right = SwimMath::horizontal_side(ahead);
        Vec3 up = SwimMath::side_toward(ahead, Vec3::up());
        for (double forward : {1.0, 0.0}) {
            for (int quarter = 0; quarter < 4; quarter++) {
                double sine = std::sin(radians(90.0 * double(quarter)));
                double cosine = std::cos(radians(90.0 * double(quarter)));
                Vec3 place = from + (ahead * forward + up * cosine + right * sine).unit() * max_step;
                // A place with no way on from it could be behind a wall.
                if (!host.is_in_solid(place) && next_waypoint(subject, place, place, goal, host) != place) return place;
            }
        }
        return goal;
    }

    // A place in sight of `from` that has a way on to `goal`, for a camera in a nook. With none, it is `from` itself.
    static Vec3 long_way_round(const Subject& subject, Vec3 from, Vec3 goal, CameraHost& host) {
        Vec3 ahead = (goal - from).unit();
        Vec3 right = SwimMath::horizontal_side(ahead);
        Vec3 up = SwimMath::side_toward(ahead, Vec3::up());
        for (double heights : {0.5, 1.0, 2.0}) {
            for (int eighth = 0; eighth < 8; eighth++) {
                double sine = std::sin(radians(45.0 * double(eighth)));
                double cosine = std::cos(radians(45.0 * double(eighth)));
                Vec3 place = from + (up * cosine + right * sine) * (heights * subject.height);
                if (is_clear(subject, from, place, host) && next_waypoint(subject, place, place, goal, host) != place) {
                    return place;
                }
            }
        }
        return from;
    }

    // The point to fly straight at, on the way to `goal`. It is `from` itself if the camera is shut in.
    static Vec3 next_waypoint(const Subject& subject, Vec3 from, Vec3 last, Vec3 goal, CameraHost& host) {
        if (is_clear(subject, from, goal, host)) return goal;
        // The last waypoint starts as the place where the camera last saw the head, which leads round most corners.
        bool can_reach_last = from.distance(last) > 0.01 * subject.height && is_clear(subject, from, last, host);
        if (can_reach_last && is_clear(subject, last, goal, host)) return last;
        Vec3 ahead = (goal - from).unit();
        Vec3 right = SwimMath::horizontal_side(ahead);
        Vec3 up = SwimMath::side_toward(ahead, Vec3::up());
        for (double heights : {0.2, 0.5, 1.0, 2.0}) {
            for (int quarter = 0; quarter < 4; quarter++) {
                double sine = std::sin(radians(90.0 * double(quarter)));
                double cosine = std::cos(radians(90.0 * double(quarter)));
                for (double along : {0.0, 0.5, 1.0}) {
                    Vec3 aside = from.lerp(goal, along) + (up * cosine + right * sine) * (heights * subject.height);
                    if (is_clear(subject, from, aside, host) && is_clear(subject, aside, goal, host)) return aside;
                }
            }
        }
        if (can_reach_last) return last;
        return is_clear(subject, from, subject.head(), host) ? subject.head() : from;
    }

    static bool is_clear(const Subject& subject, Vec3 from, Vec3 to, CameraHost& host) {
        return host.cast_ball(from, to, kBallShare * Clearance::ball_radius(subject)) == 1.0;
    }
};

// Placing the camera: at the character's eye, behind it, or beside it.
struct Framing {
    // The seconds in which the view settles after a crouch, a dive, a wall or a change of speed.
    static constexpr double kEaseSeconds = 0.15;
    // For a wall that is only predicted, the arm shortens by at most this share of its length in each `EASE_SECONDS`.
    static constexpr double kMaxPullShare = 0.3;
    // A longer move in one step is taken for a teleport, in case the engine has not cleared the rig after one.
    static constexpr double kMaxTrailedMove = 10.0;
    // Speed never widens the view past this, where the picture would be all distortion.
    static constexpr double kMaxFieldOfView = 170.0;
    // The figure is gone at the first of these distances from its head, and whole at the second. Both are in heights.
    static constexpr double kFadedDistance = 0.3;
    static constexpr double kSolidDistance = 0.75;
    // The side view cuts the world this many of the character's radii in front of its plane.
    static constexpr double kCutRadii = 1.2;

    // Moves the camera on by `seconds`, and returns what it then shows. With no rig in its memory, it starts settled.
    static Shot aim(CameraMemory& memory, const CameraSettings& settings, const Subject& subject, double seconds,
            CameraHost& host) {
        CameraArm target = settled_rig(subject, host);
        if (!memory.has_rig || subject.moved.length() > kMaxTrailedMove) {
            // The trail loses this step's move again below, so that a fresh camera does not lag.
            CameraArm new_arm = settled_rig(subject, host);
            new_arm.trail = subject.moved;
            memory.rig = new_arm;
            memory.has_rig = true;
            memory.has_travel = false;
        }
        if (!memory.has_rig) return Shot();
        CameraArm& rig = memory.rig;
        double blend = settings.blend_time > 0.0 ? seconds / settings.blend_time : 1.0;
        rig.diving = SwimMath::approach(rig.diving, target.diving, blend);
        rig.under_surface = SwimMath::approach(rig.under_surface, target.under_surface, blend);
        Profile profile = settings.profile(SwimMath::smoothstep(rig.diving));
        rig.trail = (rig.trail - subject.moved) * (1.0 - SwimMath::eased_share(seconds, profile.lag));
        double eased = SwimMath::eased_share(seconds, kEaseSeconds);
        rig.height = lerp(rig.height, target.height, eased);
        rig.haste = clamp(lerp(rig.haste, target.haste, eased), 0.0, 1.0);

        Shot shot;
        double tilt = 0.0;
        if (settings.view == View::FirstPerson) {
            // The eye can be so near a roof that the near plane would reach through it.
            Vec3 cap = subject.feet + subject.to_head_cap;
            Vec3 eye = subject.feet + subject.to_eye;
            shot.position = cap.lerp(eye, Clearance::of_solids(subject, cap, eye, host));
            memory.has_travel = false;
        } else if (settings.view == View::Side) {
            Vec3 focus = subject.feet + rig.trail + Vec3(profile.offset.x, subject.height + profile.offset.y, 0.0);
            shot.position = focus + Vec3(0.0, 0.0, profile.distance);
            shot.cut_distance = std::fmax(shot.position.z - subject.feet.z - kCutRadii * subject.radius, 0.0);
            shot.opacity = 1.0;
            memory.has_travel = false;
        } else {
            Vec3 orbit = orbit_point(rig, profile, subject);
            shot.position = place_behind(orbit, rig, settings, profile, subject, eased, host);
            if (memory.has_travel) {
                CameraTravel& last = memory.travel;
                shot.position = Travel::toward(last, shot.position, orbit, subject, seconds, host);
                tilt = SurfaceGap::tilt(settings, subject.head(), orbit, shot.position, profile.field_of_view);
                tilt = Travel::tilt_toward(last, tilt, subject.look.y, seconds);
            } else {
                tilt = SurfaceGap::tilt(settings, subject.head(), orbit, shot.position, profile.field_of_view);
                CameraTravel new_travel;
                new_travel.position = shot.position - subject.feet;
                new_travel.orbit = orbit - subject.feet;
                new_travel.waypoint = subject.to_head;
                new_travel.pitch = subject.look.y;
                new_travel.tilt = tilt;
                new_travel.lost_time = 0.0;
                memory.travel = new_travel;
                memory.has_travel = true;
            }
            double heights_away = shot.position.distance(subject.head()) / subject.height;
            shot.opacity = SwimMath::smoothstep((heights_away - kFadedDistance) / (kSolidDistance - kFadedDistance));
        }
        shot.look = settings.view == View::Side
                ? settings.allowed_look(subject.look) : subject.look + Vec2(0, 1) * tilt;
        shot.field_of_view = std::fmin(profile.field_of_view + settings.speed_field_of_view * rig.haste,
                kMaxFieldOfView);
        shot.under_water = host.is_under_water(shot.position);
        return shot;
    }

    // What the rig is heading for.
    static CameraArm settled_rig(const Subject& subject, CameraHost& host) {
        // From behind, the view passes over the head, or along the back of a diver, who lies lower.
        double height = 1.12 * subject.stature;
        if (subject.is_diving && subject.is_lying) {
            height = 0.55 * subject.stature + 0.3 * subject.height;
        } else if (subject.is_diving) {
            height = 0.85 * subject.stature;
        }
        bool is_submerged = host.is_under_water(subject.feet + subject.to_eye);
        CameraArm new_arm;
        new_arm.height = height;
        new_arm.diving = double(subject.is_diving);
        new_arm.under_surface = double(is_submerged);
        new_arm.haste = subject.haste;
        return new_arm;
    }

    // Where a third-person camera would be with nothing in its way.
    static Vec3 orbit_point(const CameraArm& rig, const Profile& profile, const Subject& subject) {
        Vec2 aside = SwimMath::heading_vector(subject.look.x).perp() * profile.offset.x;
        Vec3 offset = SwimMath::at_height(aside, rig.height + profile.offset.y);
        return subject.feet + rig.trail + offset - SwimMath::look_vector(subject.look) * profile.distance;
    }

    // The nearest that the camera can be to its `orbit` point: off the surface, under any roof, and in sight of the
    // head.
    static Vec3 place_behind(Vec3 orbit, CameraArm& rig, const CameraSettings& settings, const Profile& profile,
            const Subject& subject, double eased, CameraHost& host) {
        Vec3 head = subject.head();
        Vec3 wanted = SurfaceGap::keep_off_surface(orbit, rig, settings, profile, subject, host);
        bool can_duck = subject.is_lying && wanted.y > head.y;
        double headroom = can_duck ? Clearance::of_roof(subject, head, wanted, host) : 1.0;
        if (eased > 0.0) {
            Vec3 shift = LookAhead::predicted_shift(subject, host);
            double predicted_headroom = can_duck ? LookAhead::headroom(subject, shift, wanted, host) : 1.0;
            rig.headroom = std::fmin(lerp(rig.headroom, predicted_headroom, eased), headroom);
            // A roof that the camera will duck under is no reason to come nearer.
            Vec3 predicted_place = ducked(wanted, std::fmin(rig.headroom, predicted_headroom), subject);
            double predicted_room = LookAhead::room(subject, shift, predicted_place, host);
            rig.room = ease_room(rig.room, predicted_room, ducked(wanted, rig.headroom, subject), subject, eased, host);
        }
        rig.headroom = std::fmin(rig.headroom, headroom);
        wanted = ducked(wanted, rig.headroom, subject);

        double clear = Clearance::of_walls(subject, head, wanted, host);
        rig.room = std::fmin(rig.room, clear * Clearance::of_falling_water(head, head.lerp(wanted, clear), host));
        if (rig.room >= 1.0) return wanted;
        // The nearer place needs its own gap from the surface, and may then have something else in its way.
        Vec3 nearer = SurfaceGap::keep_off_surface(head.lerp(orbit, rig.room), rig, settings, profile, subject, host);
        Vec3 under_roof = ducked(nearer, rig.headroom, subject);
        return head.lerp(under_roof, Clearance::of_walls(subject, head, under_roof, host));
    }

    // `place`, lowered toward the height of a lying character's head as far as a roof requires.
    static Vec3 ducked(Vec3 place, double headroom, const Subject& subject) {
        Vec3 head = subject.head();
        return subject.is_lying && place.y > head.y ? place.with_y(lerp(head.y, place.y, headroom)) : place;
    }

    // Eases the arm's `room` toward the `target` that it will soon have, so that it has mostly come in before a wall
    // arrives.
    static double ease_room(double room, double target, Vec3 wanted, const Subject& subject, double eased,
            CameraHost& host) {
        if (target <= room) return lerp(room, std::fmax(target, room - kMaxPullShare), eased);
        // On its way out it stops at thin things too, since it could only pass through them with a jump.
        double open = Clearance::of_solids(subject, subject.head().lerp(wanted, room), wanted, host);
        return std::fmin(lerp(room, target, eased), lerp(room, 1.0, open));
    }
};

// The body's posture: the length and the axis of its capsule, and its pitch out of the water.
struct Posture {
    // The capsule shrinks and grows by this many heights a second, so that the eye never jumps.
    static constexpr double kResizeSpeed = 3.0;
    // The capsule stays lowered for this many seconds after a dive. A dive that is only just steep enough can start and
    // end in every tick, which would shake the eye.
    static constexpr double kDiveHoldSeconds = 0.3;
    // Out of the water, a flyer rights itself at this many degrees a second.
    static constexpr double kRightingRate = 360.0;

    // Resizes and turns the capsule, as far as there is room. The engine then takes back the body's feet too.
    static void update(Body& body, CharacterMemory& memory, const CharacterSettings& settings, const Tick& tick,
            Host& host) {
        choose_height(body, memory, settings, tick, host);
        double chosen = settings.capsule_height(memory.pose.crouching, memory.pose.lying);
        double resized = SwimMath::approach(body.stature, chosen, kResizeSpeed * body.height * tick.dt);
        if (resized <= body.stature || host.can_grow(resized)) body.stature = resized;
        memory.pose.extra_height = body.stature - chosen;
        BodyAxis::turn(body, memory, settings, tick, host);
    }

    // The length of the capsule in this `pose`.
    static double stature(const BodyPose& pose, const CharacterSettings& settings) {
        double chosen = settings.capsule_height(pose.crouching, pose.lying);
        return clamp(chosen + pose.extra_height, 2.0 * settings.capsule_radius(), settings.height);
    }

    // Decides whether the capsule is lowered to crouch or to dive. It stays lowered until there is room to grow back.
    static void choose_height(const Body& body, CharacterMemory& memory, const CharacterSettings& settings,
            const Tick& tick, Host& host) {
        // A crouch lasts through a fall, or rough ground would make the eye bob.
        bool can_crouch = body.state == SwimState::Walk || (body.state == SwimState::Fall && memory.pose.crouching);
        bool crouching = tick.held.crouch && can_crouch && body.axis == Vec3::up();
        bool can_lower = settings.swim.collider == SwimCollider::Upright && settings.swim.swim_height < 1.0;
        bool may_lie = can_lower && body.state == SwimState::Swim;
        double hold_left = std::fmax(memory.pose.dive_hold - tick.dt, 0.0);
        memory.pose.dive_hold = may_lie && memory.swim.dives ? kDiveHoldSeconds : hold_left;
        bool lying = may_lie && (memory.pose.dive_hold > 0.0 || body.is_covered_to(body.height));
        if (crouching == memory.pose.crouching && lying == memory.pose.lying) return;
        double height = settings.capsule_height(crouching, lying);
        if (height <= body.stature || host.can_grow(height)) {
            memory.pose.crouching = crouching;
            memory.pose.lying = lying;
        }
    }

    // The body points along the arc of a breach, and is otherwise level when it is not swimming.
    static void follow_flight(const Body& body, BodyPose& pose, const Moves& moves, const CharacterSettings& settings,
            double dt) {
        if (body.state == SwimState::Swim && !moves.mantle.is_under_way()) return;
        double pitch = moves.breach.is_in_flight ? SwimMath::pitch_of(body.velocity) : 0.0;
        // A flyer may leave the water in any attitude, so it turns to the new one and does not snap.
        double max_change = settings.can_fly() ? kRightingRate * dt : 360.0;
        pose.pitch = SwimMath::approach(pose.pitch, pitch, max_change);
        if (!moves.breach.is_in_flight) pose.roll = SwimMath::approach(pose.roll, 0.0, max_change);
    }
};

// The calls that an engine makes in every tick and in every state, in the order in which it makes them.
// `controls::interpret` comes first. Between `try_water_jump` and `advance_timers`, the engine updates the posture and
// moves the body as its state says.
struct Phases {
    // Returns whether a water jump starts. The engine then chooses the state again, since the arc is a fall.
    static bool try_water_jump(Body& body, CharacterMemory& memory, const CharacterSettings& settings, const Tick& tick,
            Host& host) {
        Moves& moves = memory.moves;
        if (body.state != SwimState::Swim || moves.mantle.is_under_way() || moves.breath.is_gasping) return false;
        double head = body.feet.y + settings.capsule_height(memory.pose.crouching, false);
        return moves.water_jump.begin(settings.swim.water_jump, body, head, tick, host);
    }

    // The speed that steering in the air can reach. After a leap out of the water it is no more than the swim's own, or
    // hopping would be faster than swimming.
    static double air_speed(const CharacterMemory& memory, const CharacterSettings& settings, double walk_speed) {
        if (!memory.moves.water_jump.is_airborne) return walk_speed;
        return std::fmin(walk_speed, settings.swim.handling(true).max_speed * settings.swim.surface_speed_scale);
    }

    // Runs the moves' timers. A body that follows the view takes its heading, and the `view_turn` of what it rides.
    static void advance_timers(Body& body, CharacterMemory& memory, const CharacterSettings& settings, const Tick& tick,
            double view_turn) {
        memory.moves.advance_timers(settings.moves, body, tick);
        if (settings.is_side_on() && tick.movement.y == 0.0 && body.state != SwimState::Climb) {
            // A turn that the player has let go of is finished, so that the body never rests across its plane.
            Vec2 side = SwimMath::heading_vector(Plane::nearest_heading(body.facing));
            body.facing = SwimMath::turn_toward(body.facing, side, settings.walk.turn_rate * tick.dt);
        } else if (settings.body_facing == BodyFacing::View && !tick.ignores_view) {
            body.facing = SwimMath::wrap_degrees(tick.look.x + view_turn);
        }
    }

    // Does what depends on where the tick has left the body.
    static void end_tick(const Body& body, CharacterMemory& memory, const CharacterSettings& settings, double dt,
            Host& host) {
        Posture::follow_flight(body, memory.pose, memory.moves, settings, dt);
        memory.moves.breath.update(settings.moves.breath, body, memory.swim.stayed_up, dt, host);
    }

    // Forgets what does not outlast a swim. The engine calls it each time that it has chosen a `state`.
    static void keep_to_state(CharacterMemory& memory, SwimState state) {
        if (state != SwimState::Swim) {
            memory.swim = SwimMemory();
            memory.pose.turn_speed = 0.0;
            memory.pose.bank = 0.0;
            memory.pose.is_stranded = false;
            memory.moves.leave_water();
        }
        if (state != SwimState::Fall) {
            memory.moves.water_jump.land();
            memory.moves.breach.land();
        }
    }

    // Slows a plunge. The engine calls it when the state has changed to swimming.
    static void enter_water(Body& body, const CharacterSettings& settings) {
        body.velocity.y *= settings.swim.entry_speed_kept;
    }
};

// Fits a character into the place where it is put. At its start it may lie down, and at a respawn it may also move.
struct Placement {
    // The search goes this many steps from the wanted place on each axis, and they add up to the character's height.
    static constexpr int kSearchSteps = 10;
    // A capsule that is no deeper than this many heights in a solid counts as clear of it.
    static constexpr double kTolerance = 0.011;

    // Lays down a body with the `body` collider that has no room to stand where it is, as in a tunnel.
    static void lie_down_to_fit(Body& body, const CharacterSettings& settings, Host& host) {
        if (!host.has_room_above(0.0) && can_lie_at(body.feet, body, settings, host)) {
            body.axis = lying_axis(body, settings);
        }
    }

    // Moves the body to a near place where it overlaps nothing, and which can be seen from the open point `anchor`. The
    // line of sight keeps it on the right side of a thin floor or wall. With no such place, it stays.
    static void make_room(Body& body, const CharacterSettings& settings, Vec3 anchor, Host& host) {
        if (host.has_room_above(0.0) && is_in_sight(anchor, body.center(), host)) return;
        // The anchor's own surroundings are tried last, for a wanted place that is buried deep.
        Vec3 under_anchor = anchor - Vec3::up() * (body.height / 2.0);
        if (settings.is_side_on()) under_anchor.z = body.feet.z;
        if (move_near(body.feet, body, settings, anchor, host)
                || (under_anchor.distance(body.feet) > body.radius
                && move_near(under_anchor, body, settings, anchor, host))) {
            body.axis = host.has_room_to_stand(body.feet) ? Vec3::up() : lying_axis(body, settings);
            body.lift = 0.0;
        }
    }

    // Searches ever larger cubes around `origin`, and returns whether it has moved the body to an open place.
    static bool move_near(Vec3 origin, Body& body, const CharacterSettings& settings, Vec3 anchor, Host& host) {
        for (int steps = 0; steps <= kSearchSteps; steps++) {
            if (move_onto_cube(origin, steps, body, settings, anchor, host)) return true;
        }
        return false;
    }

    // Moves the body to the nearest open place on the faces of a cube that reaches `steps` from `origin`, if there is
    // one.
    static bool move_onto_cube(Vec3 origin, int steps, Body& body, const CharacterSettings& settings, Vec3 anchor,
            Host& host) {
        double step = body.height / double(kSearchSteps);
        double nearest_squared = HUGE_VAL;
        int depth_steps = settings.is_side_on() ? 0 : steps;
        // Higher places come first, so that they win a tie.
        for (int down = -steps; down <= steps; down++) {
            for (int x = -steps; x <= steps; x++) {
                for (int z = -depth_steps; z <= depth_steps; z++) {
                    Vec3 offset = Vec3(double(x), double(-down), double(z));
                    bool is_on_face = std::fmax(std::fmax(std::fabs(offset.x), std::fabs(offset.y)),
                            std::fabs(offset.z)) == double(steps);
                    Vec3 feet = origin + offset * step;
                    if (is_on_face && offset.length_squared() < nearest_squared
                            && is_open(feet, body, settings, anchor, host)) {
                        body.feet = feet;
                        nearest_squared = offset.length_squared();
                    }
                }
            }
        }
        return std::isfinite(nearest_squared);
    }

    static bool is_open(Vec3 feet, const Body& body, const CharacterSettings& settings, Vec3 anchor, Host& host) {
        return is_in_sight(anchor, feet + Vec3::up() * (body.height / 2.0), host)
                && (host.has_room_to_stand(feet) || can_lie_at(feet, body, settings, host));
    }

    // It lies down only under a roof. A body that is merely sunk into the floor is pushed out of that, and stays
    // standing.
    static bool can_lie_at(Vec3 feet, const Body& body, const CharacterSettings& settings, Host& host) {
        Vec3 center = feet + Vec3::up() * (body.stature / 2.0);
        return settings.swim.collider == SwimCollider::Body
                && !is_in_sight(center, center + Vec3::up() * body.stature, host)
                && host.nearest_room(feet, lying_axis(body, settings)).distance(feet) < kTolerance * body.height;
    }

    static Vec3 lying_axis(const Body& body, const CharacterSettings& settings) {
        if (settings.is_side_on()) {
            return Plane::flatten(SwimMath::look_vector(Vec2(Plane::nearest_heading(body.facing), 0.0)));
        }
        return SwimMath::look_vector(Vec2(body.facing, 0.0));
    }

    // From inside a solid everything counts as in sight, since a buried point is on no side of any wall.
    static bool is_in_sight(Vec3 from, Vec3 to, Host& host) {
        return host.cast_ray(from, to).normal == Vec3();
    }
};

// The float line: the height at which a swimmer rests at the surface. It stops a rise, and carries the body on waves.
struct FloatLine {
    // This close under the float line counts as on it.
    static constexpr double kTolerance = 0.03;
    // A body further under the line than this and a tick's travel cannot meet it, so the surface is not asked.
    static constexpr double kReach = kTolerance + 0.5;
    // A bobbing body that is this many heights under the line has dived, whatever took it there.
    static constexpr double kSpringReach = 2.0;
    // The share of its height above the float line that a body sheds each second.
    static constexpr double kSettleRate = 3.0;
    // Passing down through the surface faster than this is a plunge, which the line does not catch.
    static constexpr double kPlungeSpeed = 1.0;
    // A surface that seems to move faster than this is other water.
    static constexpr double kFastestWave = 20.0;
    // A surface that seems to gain vertical speed faster than this, in m/s², has a step in it.
    static constexpr double kMaxSurfaceAcceleration = 20.0;
    // A body that the surface has left behind floats back up to the line at this speed.
    static constexpr double kCatchUpSpeed = 3.0;
    // A slope of 60 degrees leaves a quarter of the horizontal speed, and no steeper one is made up for.
    static constexpr double kMaxSlopeGain = 4.0;

    // Finds how far the body is from the line, and whether it is on it.
    static void find(SwimPlan& plan, const Body& body, const SwimMemory& memory, const SwimSettings& settings,
            Host& host) {
        if (plan.normal.y < Sensor::kMinUpwardNormal) return;
        double above = body.feet.y + settings.float_line() * body.height - plan.surface;
        double catching_depth = kTolerance * body.size();
        if (memory.stayed_up && settings.bob_frequency > 0.0) {
            catching_depth = kSpringReach * body.height;
        } else if (!memory.stayed_up && Breach::is_fast_enough(settings.breach, plan.closing_speed(plan.velocity))) {
            // A swimmer who is about to breach must not be caught just short of the line.
            catching_depth = 0.0;
        } else if (memory.was_held_by_line && above <= -catching_depth && host.has_room_above(catching_depth)) {
            // The water has risen under the body, unless it is a roof that has pushed the body down.
            catching_depth = body.height;
        }
        plan.above_line = above;
        plan.has_above_line = true;
        plan.is_on_float_line = above > -catching_depth;
    }

    // Holds the body to the line, or lets it bob there.
    static void hold(SwimPlan& plan, const Body& body, SwimMemory& memory, const SwimSettings& settings, double dt,
            Host& host) {
        memory.was_held_by_line = false;
        if (!plan.has_above_line) return;
        double above = plan.above_line;
        if (settings.bob_frequency > 0.0) {
            if (plan.stays_up) bob(plan, above, body, memory, settings, dt, host);
            return;
        }
        if (!plan.stays_up && above <= -(kReach * body.size() + plan.velocity.length() * dt)) return;
        Vec3 travel = plan.stays_up ? plan.gliding : plan.velocity;
        double rise = surface_rise(plan, body, SwimMath::horizontal(travel), dt, host);
        plan.velocity.y = std::fmin(plan.velocity.y, rise + std::fmax(-above, 0.0) / dt);

        // Staying up takes no more than the swimmer's own thrust.
        bool is_dragged_under = -plan.pushed.y > plan.handling.acceleration * plan.top_speed * dt;
        bool is_plunging = body.velocity.y <= rise - kPlungeSpeed * body.size();
        if (plan.stays_up && !is_plunging && !is_dragged_under) {
            plan.velocity = plan.gliding.with_y(rise);
            if (above > 0.0 && body.axis != Vec3::up() && body.water.depth < settings.leave_depth * body.height) {
                // A body that is getting up on a reef must not be pulled back down its side.
                plan.settling = 0.0;
            } else if (above > 0.0) {
                plan.settling = -above * std::fmin(kSettleRate * dt, 1.0);
            } else {
                plan.settling = std::fmin(-above, std::fmax(kTolerance, kCatchUpSpeed * dt) * body.size());
            }
            memory.was_held_by_line = true;
        }
    }

    // Notes how much horizontal speed a swimmer on the line has lost by sliding up the bed. The line drops the upward
    // part of that slide in every tick. Unless the loss is made good, a swimmer crawls up a steep beach, and the more
    // slowly the higher the tick rate is.
    static void note_slope_loss(const SwimPlan& plan, const Body& body, const Contact& wall, SwimMemory& memory) {
        double speed = SwimMath::horizontal(body.velocity).length();
        bool has_slid_up = wall.normal == Vec3() && body.velocity.y > plan.velocity.y + 1e-4 && speed > 0.0;
        memory.slope_gain = 1.0;
        if (memory.was_held_by_line && has_slid_up && !memory.is_blocked) {
            // What was planned across the way that it went, as into the side of a gully, is not given back.
            double planned = SwimMath::horizontal(plan.velocity).dot(SwimMath::horizontal(body.velocity)) / speed;
            memory.slope_gain = clamp(planned / speed, 1.0, kMaxSlopeGain);
        }
    }

    // Gives back the speed that `note_slope_loss` found missing after the last tick.
    static void regain_slope_loss(SwimPlan& plan, const Body& body, const SwimMemory& memory) {
        if (memory.slope_gain > 1.0) plan.velocity += body.velocity.with_y(0.0) * (memory.slope_gain - 1.0);
    }

    // Notes how much upward speed a swimmer on the line has gained by sliding up a wall. A bobbing swimmer keeps its
    // upward speed, and each stroke into the wall would add to it, until the wall threw it out.
    static void note_wall_lift(const SwimPlan& plan, const Body& body, const Contact& wall, SwimMemory& memory) {
        memory.wall_lift = 0.0;
        if (plan.stays_up && wall.normal.y > SwimMath::kEpsilon) {
            memory.wall_lift = std::fmax(body.velocity.y - std::fmax(plan.velocity.y, 0.0), 0.0);
        }
    }

    // The line as a spring. It starts from the velocity before drag, so that Friction adds nothing to the damping.
    static void bob(SwimPlan& plan, double above, const Body& body, const SwimMemory& memory,
            const SwimSettings& settings, double dt, Host& host) {
        double rise = surface_rise(plan, body, SwimMath::horizontal(plan.gliding), dt, host);
        double rate = kTau * settings.bob_frequency;
        double pulled = body.velocity.y - memory.wall_lift - rise + plan.pushed.y - rate * rate * above * dt;
        plan.velocity = plan.gliding.with_y(rise + pulled / (1.0 + 2.0 * settings.bob_damping * rate * dt));
    }

    // How fast the surface rises under a swimmer who travels at `horizontal_velocity`. Looking at where the swimmer
    // will be, rather than at the waves' own velocity, also follows tides, rivers and a sea that is fading into
    // another.
    static double surface_rise(const SwimPlan& plan, const Body& body, Vec2 horizontal_velocity, double dt,
            Host& host) {
        double surface = plan.surface;
        double search = (kFastestWave * std::fmax(body.size(), 1.0) + 2.0 * horizontal_velocity.length()) * dt;
        Vec2 ahead = SwimMath::horizontal(body.feet) + horizontal_velocity * dt;
        double change = host.surface_near(ahead, surface, search) - surface;
        double rise = std::fabs(change) < search ? change / dt : 0.0;
        // Over the lip of a waterfall, only gravity takes the body down any faster.
        double steepest = horizontal_velocity.length()
                * std::sqrt(1.0 / (Sensor::kMinUpwardNormal * Sensor::kMinUpwardNormal) - 1.0);
        if (std::fabs(rise) > std::fmax(steepest, body.size())
                && Sensor::is_waterfall(host.still_normal(SwimMath::at_height(ahead, surface)))) {
            return clamp(rise, -steepest, steepest);
        }
        // A step would otherwise be read as a speed. A wave's rise is near to what its slope gives, or to the last
        // tick's.
        double by_slope = body.water.velocity.y
                + plan.along_surface(horizontal_velocity - SwimMath::horizontal(body.water.velocity)).y;
        double slack = kMaxSurfaceAcceleration * dt;
        return clamp(rise, std::fmin(by_slope, body.velocity.y) - slack, std::fmax(by_slope, body.velocity.y) + slack);
    }
};

// How many degrees the head goes to the body's right and up in one tick, and how many the body rolls to its right.
struct Turns {
    double right{};
    double up{};
    double roll{};
};

// How the body turns, banks and pitches toward the wish.
struct Turning {
    // An idle body levels out at this many degrees a second, so that it does not float up head down.
    static constexpr double kIdlePitchRate = 60.0;
    // A roll that flying steering has left behind is undone at this many degrees a second.
    static constexpr double kUnrollRate = 360.0;

    // Turns and banks the body. With `body` steering, the wish then follows it.
    static void turn(SwimPlan& plan, Body& body, BodyPose& pose, const SwimSettings& settings, double dt) {
        double rate = plan.handling.turn_rate;
        double before = body.facing;
        if (settings.turn_acceleration > 0.0) {
            bool has_heading = plan.horizontal_wish.length_squared() > 1e-12;
            double left = has_heading ? SwimMath::wrap_degrees(SwimMath::heading_of(plan.horizontal_wish)
                    - before) : 0.0;
            double change = settings.turn_acceleration * dt;
            double wanted = std::copysign(std::fmin(stoppable_speed(std::fabs(left), change, dt), rate), left);
            pose.turn_speed = SwimMath::approach(pose.turn_speed, wanted, change) + 0.0;
            body.facing = SwimMath::wrap_degrees(before + pose.turn_speed * dt);
        } else {
            pose.turn_speed = 0.0;
            body.facing = SwimMath::turn_toward(before, plan.horizontal_wish, rate * dt);
        }
        double share = rate > 0.0 ? SwimMath::wrap_degrees(before - body.facing) / (rate * dt) : 0.0;
        pose.bank = settings.bank * clamp(share, -1.0, 1.0) + 0.0;

        if (plan.handling.steering == Steering::Body) {
            Vec2 ahead = SwimMath::heading_vector(body.facing);
            plan.wish = SwimMath::at_height(ahead * SwimMath::horizontal(plan.wish).length(), plan.wish.y);
            plan.horizontal_wish = ahead * plan.horizontal_wish.length();
        }
    }

    // Pitches the body. It levels out at the surface, and slowly with no input.
    static void pitch(SwimPlan& plan, const Body& body, BodyPose& pose, const Moves& moves,
            const SwimSettings& settings, double dt) {
        double wished = plan.has_input()
                ? SwimMath::pitch_of(plan.wish) : SwimMath::approach(pose.pitch, 0.0, kIdlePitchRate * dt);
        double wanted = wished;
        if (moves.duck_dive.is_under_way) {
            wanted = std::fmin(wished, DuckDive::pitch(settings.pitch_limit));
        } else if (plan.stays_up) {
            wanted = 0.0;
        }
        wanted = clamp(wanted, -settings.pitch_limit, settings.pitch_limit);
        double max_change = settings.pitch_rate > 0.0 ? settings.pitch_rate * dt : 180.0;
        pose.pitch = SwimMath::approach(pose.pitch, wanted, max_change) + 0.0;
        pose.roll = SwimMath::approach(pose.roll, 0.0, kUnrollRate * dt) + 0.0;
        if (plan.handling.steering == Steering::Body && pose.pitch != wished) {
            plan.wish = pose.forward(body.facing) * plan.wish.length();
        }
    }

    // The speed from which losing `change` in each tick comes to rest in just this `angle`.
    static double stoppable_speed(double angle, double change, double dt) {
        double ticks = std::floor(std::sqrt(0.25 + 2.0 * angle / (change * dt)) - 0.5);
        return angle / (dt * (ticks + 1.0)) + change * ticks / 2.0;
    }
};

// Flying steering: the stick yaws and pitches the body about its own axes, and Stroke swims ahead. The body's attitude
// is kept as a facing, a pitch from -90 to 90, and a roll. Over the top of a loop the facing and the roll both jump by
// 180, while the forward and up vectors that they give go on smoothly.
struct Flying {
    // A flyer pitches at this many degrees a second if its Pitch Rate is 0.
    static constexpr double kUsualPitchRate = 120.0;
    // The surface, a duck dive and a forced rise pitch the body at this many degrees a second.
    static constexpr double kForcedPitchRate = 240.0;
    // A flyer who is left alone keeps its attitude for this many seconds, and then comes upright.
    static constexpr double kHoldSeconds = 1.5;
    // The roll levels out at its full rate once the level part of the forward vector is this long.
    static constexpr double kLevellingReach = 0.2;

    static double pitch_rate(const SwimSettings& settings) {
        return settings.pitch_rate > 0.0 ? settings.pitch_rate : kUsualPitchRate;
    }

    // Turns and banks the body as the player says.
    static void turn(const SwimPlan& plan, Body& body, BodyPose& pose, const SwimMemory& memory,
            const SwimSettings& settings, const Tick& tick) {
        double rate = plan.handling.turn_rate;
        double max_change = settings.turn_acceleration > 0.0 ? settings.turn_acceleration * tick.dt : HUGE_VAL;
        // Adding zero, or subtracting from it, keeps -0 out of the trace.
        pose.turn_speed = SwimMath::approach(pose.turn_speed, -tick.steer.x * rate, max_change) + 0.0;
        pose.bank = rate > 0.0 ? 0.0 - settings.bank * clamp(pose.turn_speed / rate, -1.0, 1.0) : 0.0;

        Turns turns;
        turns.right = -pose.turn_speed * tick.dt;
        turns.up = -tick.steer.y * pitch_rate(settings) * tick.dt;
        turns.roll = tick.roll * settings.roll_rate * tick.dt;
        if (turns.right == 0.0 && turns.up == 0.0 && turns.roll == 0.0) return;
        double limit = settings.pitch_limit;
        if (memory.stayed_up) {
            // At the surface the body cannot pitch up, and with Dive By `button` it cannot pitch down either.
            double lowest = settings.dive_by == DiveBy::Button ? 0.0 : -std::fmin(limit, 90.0);
            turn_within(body, pose, turns, std::fmin(lowest, pose.pitch), std::fmax(pose.pitch, 0.0));
            return;
        }
        if (turn_freely(body, pose, turns, limit)) return;
        // Past the vertical the body is on its back, and the limit keeps it from getting any flatter.
        if (limit <= 90.0) {
            turn_within(body, pose, turns, std::fmin(pose.pitch, -limit), std::fmax(pose.pitch, limit));
        } else if (pose.pitch > 0.0) {
            turn_within(body, pose, turns, std::fmin(pose.pitch, 180.0 - limit), 90.0);
        } else {
            turn_within(body, pose, turns, -90.0, std::fmax(pose.pitch, limit - 180.0));
        }
    }

    // Turns the body about its own axes, unless that would take it past the `pitch_limit`. Returns whether it has
    // turned.
    static bool turn_freely(Body& body, BodyPose& pose, const Turns& turns, double pitch_limit) {
        Vec3 old_forward = pose.forward(body.facing);
        Vec3 old_up = pose.up(body.facing);
        // One rotation about the sum of the three axes gives the same path at any tick rate.
        Vec3 rotation = old_forward.cross(old_up) * turns.up - old_up * turns.right + old_forward * turns.roll;
        Vec3 ahead = SwimMath::rotate(old_forward, rotation);
        Vec3 above = SwimMath::rotate(old_up, rotation);
        double new_pitch = SwimMath::pitch_of(ahead);
        if (pitch_limit <= 90.0) {
            bool has_gone_over = std::fabs(new_pitch) > 45.0
                    && SwimMath::horizontal(ahead).dot(SwimMath::heading_vector(body.facing)) < -1e-6;
            if (has_gone_over || std::fabs(new_pitch) > std::fmax(pitch_limit, std::fabs(pose.pitch))
                    + SwimMath::kVectorEpsilon) {
                return false;
            }
        } else if (above.y < 0.0 && 180.0 - std::fabs(new_pitch) > pitch_limit
                && std::fabs(new_pitch) < std::fabs(pose.pitch)) {
            return false;
        }
        // Straight up or down there is no heading, and the roll makes up for whichever one is kept.
        if (SwimMath::horizontal(ahead).length() > 1e-4) {
            body.facing = SwimMath::heading_of(SwimMath::horizontal(ahead));
        }
        pose.pitch = new_pitch;
        Vec3 right = SwimMath::right_of(body.facing);
        pose.roll = degrees(std::atan2(above.dot(right), above.dot(right.cross(ahead)))) + 0.0;
        return true;
    }

    // Turns the body about the world's vertical, and keeps its pitch from `lowest` to `highest`.
    static void turn_within(Body& body, BodyPose& pose, const Turns& turns, double lowest, double highest) {
        double sine = std::sin(radians(pose.roll));
        double cosine = std::cos(radians(pose.roll));
        body.facing = SwimMath::wrap_degrees(body.facing - turns.right * cosine - turns.up * sine);
        pose.pitch = clamp(pose.pitch + turns.up * cosine - turns.right * sine, lowest, highest) + 0.0;
        pose.roll = SwimMath::wrap_degrees(pose.roll + turns.roll);
    }

    // Rolls the body belly-down, and pitches it where something other than the player decides that.
    static void level_out(const SwimPlan& plan, BodyPose& pose, SwimMemory& memory, const Moves& moves,
            const SwimSettings& settings, const Tick& tick) {
        bool is_steered = tick.steer.length() > 0.0 || tick.roll != 0.0;
        memory.hold_time = is_steered ? kHoldSeconds : std::fmax(memory.hold_time - tick.dt, 0.0);
        if (!is_steered || (plan.stays_up && tick.roll == 0.0)) {
            // Near the vertical no side is down, so levelling there would only spin the body.
            double share = std::fmin(std::cos(radians(pose.pitch)) / kLevellingReach, 1.0);
            pose.roll = SwimMath::approach(pose.roll, 0.0, settings.level_rate * std::fmax(share, 0.0) * tick.dt) + 0.0;
        }

        double forced = kForcedPitchRate * tick.dt;
        if (moves.duck_dive.is_under_way) {
            pose.pitch = SwimMath::approach(pose.pitch, std::fmin(pose.pitch, DuckDive::pitch(settings.pitch_limit)),
                    forced);
        } else if (plan.stays_up) {
            if (pose.pitch > 0.0 || tick.steer.y == 0.0 || settings.dive_by == DiveBy::Button) {
                pose.pitch = SwimMath::approach(pose.pitch, 0.0, forced) + 0.0;
            }
        } else if (moves.breath.forces_rise(tick)) {
            pose.pitch = SwimMath::approach(pose.pitch, std::fmin(SwimMath::pitch_of(plan.wish), settings.pitch_limit),
                    forced);
        } else if (memory.hold_time == 0.0 && !tick.held.stroke && settings.level_rate > 0.0) {
            pose.pitch = SwimMath::approach(pose.pitch, 0.0, Turning::kIdlePitchRate * tick.dt) + 0.0;
        }
    }
};

// Applies the water's drag and the stroke's thrust to the velocity.
struct Propulsion {
    // A velocity through the water after a tick of drag, thrust and the speed limit.
    static Vec3 propel(Vec3 velocity, const SwimPlan& plan, const Body& body, const SwimSettings& settings, double dt) {
        Vec3 driven = add_thrust(drag(velocity, plan, body, settings, dt), plan, settings, dt);
        if (settings.braking == 0.0 || !plan.has_input() || plan.wished_velocity.dot(velocity) >= 0.0) return driven;
        // Pulling back stops the swimmer at least as soon as letting go, which has Braking to help it.
        Vec3 ahead = velocity.unit();
        Vec3 let_go = slow_down(velocity, (plan.handling.friction + settings.braking) * body.water.friction, settings,
                dt);
        return driven - ahead * std::fmax(driven.dot(ahead) - let_go.length(), 0.0);
    }

    static Vec3 add_thrust(Vec3 coasting, const SwimPlan& plan, const SwimSettings& settings, double dt) {
        Vec3 direction = plan.wished_velocity.unit();
        double speed = plan.wished_velocity.length();
        double max_gain = plan.handling.acceleration * speed * dt;
        // No limit takes away speed that the swimmer had before this thrust.
        if (settings.thrust == Thrust::Constant && plan.has_input()) {
            return (coasting + direction * max_gain).cut_to(std::fmax(speed, coasting.length()));
        }
        double reached = settings.thrust == Thrust::WholeSpeed ? coasting.length() : coasting.dot(direction);
        Vec3 driven = coasting + direction * clamp(speed - reached, 0.0, max_gain);
        if (settings.limit_speed) return driven.cut_to(std::fmax(std::fmax(plan.top_speed, speed), coasting.length()));
        return driven;
    }

    static Vec3 drag(Vec3 velocity, const SwimPlan& plan, const Body& body, const SwimSettings& settings, double dt) {
        double braking = plan.has_input() ? 0.0 : settings.braking;
        double friction = (plan.handling.friction + braking) * body.water.friction;
        Vec3 slowed = slow_down(velocity, friction, settings, dt);
        if (settings.turn_friction > 0.0 && plan.has_input() && plan.wished_velocity != Vec3()) {
            Vec3 direction = plan.wished_velocity.unit();
            slowed = slowed.lerp(direction * slowed.length(), std::fmin(settings.turn_friction * dt, 1.0));
        }
        return slowed;
    }

    static Vec3 slow_down(Vec3 velocity, double friction, const SwimSettings& settings, double dt) {
        Vec3 slowed = velocity * std::fmax(1.0 - friction * dt, 0.0);
        if (settings.quadratic_drag == 0.0) return slowed;
        return slowed / (1.0 + settings.quadratic_drag * slowed.length() * dt);
    }
};

// Turns the input into the wish, which is the velocity that the swimmer wants.
struct Wish {
    // A side-on swimmer who dives by a button also dives with the stick pushed this far down.
    static constexpr double kDivingPush = 0.5;
    // A swimmer has left the place where it was held once it is this many heights from there.
    static constexpr double kBlockedReach = 0.012;

    // Finds the direction of the wish, where forward is along the heading and the pitch of this `view`.
    static void steer(SwimPlan& plan, Vec2 view, const Moves& moves, const Tick& tick) {
        plan.horizontal_wish = tick.wish_along(view.x);
        if (moves.breath.forces_rise(tick)) {
            plan.wish = SwimMath::at_height(plan.horizontal_wish, 1.0).unit();
            return;
        }
        double pitch = plan.handling.steering == Steering::Level ? 0.0 : view.y;
        double up = std::sin(radians(pitch));
        double along = std::cos(radians(pitch));
        Vec2 ahead = SwimMath::heading_vector(view.x);
        double vertical = clamp(double(tick.held.jump) - double(tick.held.crouch) + tick.rise, -1.0, 1.0);
        Vec3 aside = SwimMath::at_height(ahead.perp() * tick.movement.x, vertical);
        plan.wish = (SwimMath::at_height(ahead * along, up) * tick.movement.y + aside).cut_to(1.0);
        moves.steer(plan);
    }

    // Decides whether the swimmer dives, stays up, or is left to sink or rise.
    static void choose_dive_or_float(SwimPlan& plan, SwimMemory& memory, const Moves& moves,
            const SwimSettings& settings, const Tick& tick) {
        bool by_button = settings.dive_by == DiveBy::Button;
        if (moves.duck_dive.is_under_way) {
            plan.dives = true;
        } else if (by_button && plan.is_on_float_line) {
            plan.dives = (tick.held.crouch || tick.rise < -kDivingPush) && !tick.held.jump;
        } else {
            double steepest = plan.wish.length() * std::sin(radians(settings.dive_angle));
            plan.dives = plan.wish.y < -steepest - SwimMath::kVectorEpsilon;
        }

        plan.is_idle = !plan.has_input() && memory.idle_time >= settings.idle_delay - SwimMath::kEpsilon;
        memory.idle_time = plan.has_input() ? 0.0 : std::fmin(memory.idle_time + tick.dt, settings.idle_delay);
        bool floats = settings.tread_water || by_button || settings.rise_speed > 0.0 || settings.bob_frequency > 0.0;
        plan.stays_up = plan.is_on_float_line && !plan.dives && (floats || !plan.is_idle);
        memory.stayed_up = plan.stays_up;
        memory.dives = plan.dives;
        if (plan.stays_up) plan.gliding = plan.along_surface(SwimMath::horizontal(plan.velocity));
    }

    // Gives the wish its speed: along the surface, through the water, or sinking or rising.
    static void choose_speed(SwimPlan& plan, SwimMemory& memory, Moves& moves, const CharacterSettings& settings,
            const Tick& tick) {
        const SwimSettings& swim = settings.swim;
        memory.effort = moves.duck_dive.is_under_way ? 1.0 : plan.effort();
        plan.top_speed = plan.handling.max_speed * (settings.speed_scale * tick.speed_scale);
        if (plan.is_head_out) plan.top_speed *= swim.surface_speed_scale;
        bool sprints = tick.held.sprint && !moves.breath.is_gasping;
        // Sprint costs nothing while the wish moves the swimmer nowhere.
        update_blocked_place(plan, memory, settings);
        if (sprints && plan.effort() > 1e-6 && !memory.has_blocked_at) {
            sprints = moves.stamina.pay_for_sprint(settings.moves.stamina, tick.dt);
        } else {
            sprints = sprints && !moves.stamina.is_winded;
            // A dash has its own cost.
            double extra_speed = moves.dash.is_under_way() ? 0.0 : plan.velocity.length() - plan.top_speed;
            moves.stamina.coast(extra_speed, plan.top_speed * (swim.sprint_scale - 1.0), tick.dt);
        }
        if (sprints) plan.top_speed *= swim.sprint_scale;

        double speed = plan.top_speed * advance_stroke(memory, swim, plan.has_input(), tick.dt);
        if (plan.stays_up) {
            Vec3 direction = plan.along_surface(plan.horizontal_wish).unit();
            plan.wished_velocity = direction * (plan.horizontal_wish.length() * speed);
        } else if (moves.breath.forces_rise(tick)) {
            plan.wished_velocity = SwimMath::at_height(plan.horizontal_wish, 1.0).unit() * plan.top_speed;
        } else if (!plan.is_idle) {
            plan.wished_velocity = plan.wish.with_y(plan.wish.y * swim.vertical_speed_scale) * speed;
        } else if (swim.rise_speed > 0.0) {
            plan.wished_velocity = Vec3::up() * swim.rise_speed;
        } else {
            plan.wished_velocity = Vec3::down() * swim.sink_speed;
        }
    }

    // A swimmer who jitters in a nook moves in some ticks, so it counts as held until it has left the place.
    static void update_blocked_place(const SwimPlan& plan, SwimMemory& memory, const CharacterSettings& settings) {
        if (memory.is_blocked) {
            memory.blocked_at = plan.start;
            memory.has_blocked_at = true;
        }
        if (!memory.has_blocked_at) return;
        Vec3 place = memory.blocked_at;
        if (plan.effort() == 0.0 || place.distance(plan.start) > kBlockedReach * settings.height) {
            memory.has_blocked_at = false;
        }
    }

    // Returns the share of full thrust in this tick. Each stroke starts at full thrust.
    static double advance_stroke(SwimMemory& memory, const SwimSettings& settings, bool has_input, double dt) {
        if (!has_input || settings.stroke_rate == 0.0) {
            memory.stroke_phase = 0.0;
            return 1.0;
        }
        memory.stroke_phase = modulo(memory.stroke_phase + settings.stroke_rate * dt, 1.0);
        return 1.0 - settings.stroke_depth * (1.0 - std::cos(kTau * memory.stroke_phase)) / 2.0;
    }
};

// A tick of swimming, as a list of phases.
struct Swimming {
    // A swimmer is held by a solid if it makes less than this share of the move that was planned.
    static constexpr double kBlockedShare = 0.2;

    // Works out the body's velocity and facing, and returns how the engine should move it.
    static SwimPlan plan_tick(Body& body, CharacterMemory& memory, const CharacterSettings& settings, const Tick& tick,
            Host& host) {
        const SwimSettings& swim = settings.swim;
        Moves& moves = memory.moves;
        if (settings.is_side_on()) Plane::confine(body);
        SwimPlan plan = sense(body, settings, tick);
        FloatLine::regain_slope_loss(plan, body, memory.swim);
        FloatLine::find(plan, body, memory.swim, swim, host);
        bool ducks = moves.duck_dive.update(swim.duck_dive, plan, body, tick, moves.breath.is_gasping);
        // A flyer's attitude steers it and its camera, so that pitches down over a few ticks.
        if (ducks && plan.handling.steering != Steering::Fly) memory.pose.pitch = DuckDive::pitch(swim.pitch_limit);

        if (plan.handling.steering == Steering::Fly) {
            Flying::turn(plan, body, memory.pose, memory.swim, swim, tick);
            Wish::steer(plan, Vec2(body.facing, memory.pose.pitch), moves, tick);
            Wish::choose_dive_or_float(plan, memory.swim, moves, swim, tick);
            Flying::level_out(plan, memory.pose, memory.swim, moves, swim, tick);
        } else {
            memory.swim.hold_time = 0.0;
            Wish::steer(plan, tick.look, moves, tick);
            Turning::turn(plan, body, memory.pose, swim, tick.dt);
            Wish::choose_dive_or_float(plan, memory.swim, moves, swim, tick);
            Turning::pitch(plan, body, memory.pose, moves, swim, tick.dt);
        }
        if (plan.is_side_on) {
            plan.wish = Plane::flatten(plan.wish);
            plan.horizontal_wish.y = 0.0;
        }
        moves.begin(settings.moves, plan, body, memory.pose, tick, host);
        Wish::choose_speed(plan, memory.swim, moves, settings, tick);

        if (plan.stays_up) plan.gliding = Propulsion::propel(plan.gliding, plan, body, swim, tick.dt);
        plan.velocity = Propulsion::propel(plan.velocity, plan, body, swim, tick.dt);
        moves.override_motion(settings.moves, plan, body, tick.dt);
        if (ducks) DuckDive::kick(swim.duck_dive, plan);
        plan.gliding = plan.gliding + body.water.velocity + plan.pushed;
        plan.velocity = plan.velocity + body.water.velocity + plan.pushed;

        Breach::leap(swim.breach, plan, body, tick);
        if (!plan.leaps) {
            FloatLine::hold(plan, body, memory.swim, swim, tick.dt, host);
            body.velocity = Body::limit_velocity(plan.velocity);
            plan.displacement = body.velocity * tick.dt;
            plan.grips_ground = SwimMath::horizontal(plan.wish).length_squared() < 1e-6 && plan.displacement.y < 0.0;
        }
        return plan;
    }

    // Starts what depends on where the engine's move has ended. The `wall` is the last that the body ran into.
    static void after_move(const SwimPlan& plan, const Body& body, const Contact& wall, CharacterMemory& memory,
            const CharacterSettings& settings, Host& host) {
        note_progress(plan, body, wall, memory);
        Moves& moves = memory.moves;
        if (plan.leaps) {
            moves.breach.confirm(moves.water_jump, body, host);
        } else {
            moves.mantle.begin(settings.swim.mantle, plan, body, wall, host);
        }
    }

    // Notes how much of the planned move the body has made. An engine that moves the body after its tick calls this
    // again then.
    static void note_progress(const SwimPlan& plan, const Body& body, const Contact& wall, CharacterMemory& memory) {
        double progress = (body.feet - plan.start).dot(plan.displacement);
        memory.swim.is_blocked = progress < kBlockedShare * plan.displacement.length_squared() - 1e-12;
        FloatLine::note_slope_loss(plan, body, wall, memory.swim);
        FloatLine::note_wall_lift(plan, body, wall, memory.swim);
    }

    // What the swimmer finds at the start of the tick.
    static SwimPlan sense(const Body& body, const CharacterSettings& settings, const Tick& tick) {
        const WaterReading& water = body.water;
        double lift = settings.swim.buoyancy * tick.gravity * (water.density - 1.0);
        SwimPlan plan;
        plan.handling = settings.swim.handling(!body.is_diving());
        plan.is_side_on = settings.is_side_on();
        plan.is_head_out = !body.is_diving();
        plan.surface = water.has_surface ? water.surface : body.feet.y;
        plan.normal = water.normal;
        plan.pushed = (water.stream_force / 1000.0 + Vec3::up() * lift) * (water.immersion * tick.dt);
        plan.velocity = body.velocity - water.velocity;
        plan.start = body.feet;
        // In a plane the stick says where to go, so a flyer turns toward that as `body` steering does.
        if (plan.is_side_on && plan.handling.steering == Steering::Fly) plan.handling.steering = Steering::Body;
        return plan;
    }
};

// One Gerstner wave. The water that rests at a place moves up by `amplitude * cos(angle)`, and along `direction` by
// `-sideways * sin(angle)`.
struct GerstnerWave {
    // The water's clock starts over after this many seconds.
    static constexpr double kClockPeriod = 3600.0;

    Vec2 direction;
    double wavenumber{};
    // Radians a second, and a whole number of turns in each period of the clock.
    double frequency{};
    // The phase, in radians.
    double phase{};
    double amplitude{};
    double sideways{};

    // The wave that travels along `heading`. Its `half_height` is its amplitude, and its phase is in degrees.
    static GerstnerWave create(double wavelength, double half_height, double heading, double steepness,
            double phase_degrees, double gravity) {
        GerstnerWave new_wave;
        new_wave.direction = SwimMath::heading_vector(heading);
        new_wave.wavenumber = kTau / wavelength;
        new_wave.frequency = frequency_of(kTau / wavelength, gravity);
        new_wave.phase = radians(phase_degrees);
        new_wave.amplitude = half_height;
        new_wave.sideways = steepness * half_height;
        return new_wave;
    }

    // Deep-water dispersion, rounded so that nothing jumps when the clock starts over.
    static double frequency_of(double radians_per_metre, double gravity) {
        double step = kTau / kClockPeriod;
        return std::round(std::sqrt(gravity * radians_per_metre) / step) * step;
    }

    // How far through its cycle the water that lies at `rest` is, in radians.
    double angle(Vec2 rest, double time) const {
        return wavenumber * direction.dot(rest) - frequency * time + phase;
    }

    // Past a total of 1, the surface would fold over itself.
    static double total_steepness(const std::vector<GerstnerWave>& waves) {
        double total = 0.0;
        for (const GerstnerWave& wave : waves) {
            total += wave.sideways * wave.wavenumber;
        }
        return total;
    }

    static void limit_steepness(std::vector<GerstnerWave>& waves, double limit) {
        double total = total_steepness(waves);
        if (total > limit) {
            for (GerstnerWave& wave : waves) {
                wave.sideways *= limit / total;
            }
        }
    }

    // The velocity of the water `depth` below the surface point that lies at `rest` when still.
    static Vec3 orbital_velocity(const std::vector<GerstnerWave>& waves, Vec2 rest, double depth, double time) {
        Vec3 total = Vec3();
        for (const GerstnerWave& wave : waves) {
            double sine = std::sin(wave.angle(rest, time));
            double cosine = std::cos(wave.angle(rest, time));
            double rate = wave.frequency * std::exp(-wave.wavenumber * depth);
            total += SwimMath::at_height(wave.direction * (wave.sideways * cosine), wave.amplitude * sine) * rate;
        }
        return total;
    }
};

// How the waves move the water that rests at one place.
struct Displacement {
    Vec2 sideways;
    double height{};
    Vec2 height_gradient;
    // How the moved place changes as the rest place moves along X, and along Z.
    Vec2 stretch_x;
    Vec2 stretch_z;

    static Displacement at(const std::vector<GerstnerWave>& waves, Vec2 rest, double time) {
        Displacement total;
        total.stretch_x = Vec2(1, 0);
        total.stretch_z = Vec2(0, 1);
        for (const GerstnerWave& wave : waves) {
            double sine = std::sin(wave.angle(rest, time));
            double cosine = std::cos(wave.angle(rest, time));
            double squeeze = wave.sideways * wave.wavenumber * cosine;
            total.sideways -= wave.direction * (wave.sideways * sine);
            total.height += wave.amplitude * cosine;
            total.height_gradient -= wave.direction * (wave.amplitude * wave.wavenumber * sine);
            total.stretch_x -= wave.direction * wave.direction.x * squeeze;
            total.stretch_z -= wave.direction * wave.direction.y * squeeze;
        }
        return total;
    }

    // The move of the rest place that gives this `change` in the moved place.
    Vec2 unstretch(Vec2 change) const {
        // At a total steepness of 1 a crest is a cusp, where the stretch has no inverse.
        Vec2 along_x = stretch_x + Vec2(1, 0) * 1e-6;
        Vec2 along_z = stretch_z + Vec2(0, 1) * 1e-6;
        double scale = 1.0 / (along_x.x * along_z.y - along_x.y * along_z.x);
        Vec2 for_x = Vec2(along_z.y * scale, along_x.y * -scale);
        Vec2 for_z = Vec2(along_z.x * -scale, along_x.x * scale);
        return for_x * change.x + for_z * change.y;
    }
};

// Finds the water that is over a place by Newton's method, shortening any step that does not help.
struct SwellSearch {
    // The search ends once it is this near to the place, in metres.
    static constexpr double kTolerance = 1e-5;

    Vec2 place;
    // The best answer so far.
    Vec2 best_rest;
    double height{};
    Vec2 slope;
    // How far that water is from the place, and the move of its rest place that should mend that.
    Vec2 miss;
    Vec2 correction;

    static SwellSearch begin(Vec2 sought) {
        SwellSearch new_search;
        new_search.place = sought;
        new_search.best_rest = sought;
        new_search.miss = Vec2(1, 0) * 1e9;
        return new_search;
    }

    bool is_done() const {
        return miss.length_squared() < kTolerance * kTolerance;
    }

    // The rest place to try next.
    Vec2 next_rest() const {
        return best_rest - correction;
    }

    // Takes the `trial` of how the waves move that place, if it comes nearer than any before.
    void take(const Displacement& trial) {
        Vec2 trial_rest = next_rest();
        Vec2 trial_miss = trial_rest - place + trial.sideways;
        if (trial_miss.length_squared() < miss.length_squared()) {
            best_rest = trial_rest;
            height = trial.height;
            slope = trial.unstretch(trial.height_gradient);
            miss = trial_miss;
            correction = trial.unstretch(trial_miss);
        } else {
            correction *= 0.25;
        }
    }
};

// The waves' surface over one place.
struct Swell {
    // This ends a search that makes no progress, as at the cusp of a very steep crest.
    static constexpr int kMaxSteps = 40;

    // Where the water that is here now lies at rest.
    Vec2 rest;
    double height{};
    // The height's gradient along X and Z.
    Vec2 slope;

    // The waves' surface over `place`.
    static Swell swell_at(const std::vector<GerstnerWave>& waves, Vec2 place, double time) {
        SwellSearch search = SwellSearch::begin(place);
        for (int pass_index = 0; pass_index < kMaxSteps; pass_index++) {
            search.take(Displacement::at(waves, search.next_rest(), time));
            if (search.is_done()) break;
        }
        Swell new_swell;
        new_swell.rest = search.best_rest;
        new_swell.height = search.height;
        new_swell.slope = search.slope;
        return new_swell;
    }
};

}  // The end of the generated rules.
