
// Its buttons, such as `jump`, `crouch`, `sprint`, `dash` and `stroke`, are those of kernel::Buttons.
struct Input : kernel::Buttons {
    double move_right = 0, move_forward = 0;  // Each from -1 to 1.
    double heading = 0, pitch = 0;            // Of the view.
    double roll = 0;                          // From -1 to 1. It rolls a flyer to its right.
    bool invert_pitch = false;                // Reverses a flyer's pitch.
    double speed_scale = 1;                   // For power-ups and the like.
    bool has_headroom = true;                 // Whether a capsule of full height would fit here.
    bool under_roof = false;                  // There rising water does not lift the swimmer.
};

// What the `body` collider asks of the engine before it turns, in the tuning's unit. Override both.
struct SwimSolids {
    virtual ~SwimSolids() {}
    // The first solid on the line from `from` to `to`. Leave the normal zero if there is none.
    virtual kernel::Contact cast_ray(Vec3 /*from*/, Vec3 /*to*/) { return kernel::Contact(); }
    // Moves the `center` of a capsule along `axis` out of what it overlaps. Returns false if there is no room nearby.
    virtual bool push_out(Vec3& /*center*/, Vec3 /*axis*/, double /*length*/, double /*radius*/) { return true; }
};

// The water at the character.
struct Water {
    double surface = -1e30;   // Its height. Leave this as it is where there is no water.
    double depth = 1e30;      // From the surface to the floor.
    double surface_rise = 0;  // How fast the surface rises under the moving swimmer.
    Vec3 normal = Vec3::up();
    Vec3 velocity;            // The current and the waves, at the middle of the wet part of the body.
    Vec3 stream;              // The acceleration that jets give a body that is all under water.
    double density = 1, friction = 1;  // Relative to fresh water.
    Vec3 still_normal = Vec3::up();    // The normal without waves. Water that is steeper than 60 degrees is a waterfall.
};

// Calls the rules in their order, and converts between the tuning's unit and metres.
class Swimmer : kernel::Host {
public:
    Tuning tuning;
    SwimSolids* solids = nullptr;  // Without these, the collider turns as it would in open water.
    Vec3 shift;         // How far turning the collider has pushed the character. Add it to the feet after each step.
    Vec3 velocity;      // Write the character's before each step, and read it back afterwards.
    Vec3 move;          // How far to move the character in this tick, while swimming.
    double facing = 0;  // The body's heading.
    double pitch = 0, bank = 0;  // The body's, up and to the right, for animation.
    bool swimming = false, mantling = false;
    bool grips_ground = false;  // In this tick, `move` should stop on ground that can be stood on, and not slide along it.
    bool water_jumped = false, breached = false, dashed = false;  // In this tick.

    // Returns whether the character swims in this tick. If not, the engine moves it, from `velocity`.
    bool step(Vec3 feet, bool on_ground, const Input& input, const Water& water, double dt) {
        settings.read(tuning);
        given_input = input;
        given_water = water;
        events.clear();
        sense(feet);
        // Only now is it known where the last tick left the body.
        if (swimming && !mantling) kernel::Swimming::note_progress(plan, body, kernel::Contact(), memory);
        if (tick.dt > 0) kernel::Phases::end_tick(body, memory, settings, tick.dt, *this);
        choose_state(on_ground);
        start_tick(dt);
        if (kernel::Phases::try_water_jump(body, memory, settings, tick, *this)) choose_state(false);
        const Vec3 before = body.feet;
        kernel::Posture::update(body, memory, settings, tick, *this);
        shift = (body.feet - before) * tuning.metre;
        if (body.state == SwimState::Swim) move = swim() * tuning.metre;
        kernel::Phases::advance_timers(body, memory, settings, tick, 0);
        report();
        return swimming;
    }

    // Call this when `move` has run into a wall, and there is room to stand at `ledge` on top of it and on the way
    // there. Returns whether a mantle starts. Its `move` is for the engine to make without collisions.
    bool try_mantle(Vec3 feet, Vec3 wall_normal, Vec3 ledge, const Water& water) {
        if (!swimming || mantling || plan.leaps) return false;
        given_ledge = ledge / tuning.metre;
        body.feet = feet / tuning.metre;
        plan.surface = water.surface / tuning.metre;
        kernel::Contact wall;
        wall.normal = wall_normal.level().unit();
        wall.point = given_ledge + wall.normal * body.radius;
        is_trying_mantle = true;
        kernel::Swimming::after_move(plan, body, wall, memory, settings, *this);
        is_trying_mantle = false;
        mantling = memory.moves.mantle.is_under_way();
        return mantling;
    }

    // Whether a move has had this event in this tick. The names are those of swimlab's trace, such as "dash".
    bool did(const char* event) const {
        for (const char* name : events) {
            if (std::strcmp(name, event) == 0) return true;
        }
        return false;
    }

    // How long the capsule should be. An upright one is lower while diving.
    double stature() const { return kernel::Posture::stature(memory.pose, settings) * tuning.metre; }
    // The direction of the capsule, from the feet to the head, and its centre for a character at `feet`.
    Vec3 axis() const { return memory.pose.axis; }
    Vec3 center(Vec3 feet) const { return feet + Vec3::up() * (stature() / 2 + memory.pose.lift * tuning.metre); }
    // The way that the body points, and the way that its back does. They turn smoothly through a loop.
    Vec3 forward() const { return memory.pose.forward(facing); }
    Vec3 up() const { return memory.pose.up(facing); }
    // The level way that the player wants to go in this tick, with any steering. Walk and fall by it.
    Vec3 wish() const { return Vec3(tick.horizontal_wish().x, 0, tick.horizontal_wish().y); }
    // The speed that steering in the air should reach. After a leap it is no more than the swim's own.
    double air_speed(double walk_speed) const {
        return kernel::Phases::air_speed(memory, settings, walk_speed / tuning.metre) * tuning.metre;
    }
    // What is left, from 0 to 1.
    double stamina() const { return memory.moves.stamina.left(); }
    double breath() const { return memory.moves.breath.left(); }
    // The engine should put the character back, with a new Swimmer.
    bool drowned() const { return memory.moves.breath.has_drowned(settings.moves.breath); }
    // From 0 to 1 through each stroke, for animation.
    double stroke() const { return memory.swim.stroke_phase; }

private:
    friend class SwimCamera;
    kernel::CharacterSettings settings;
    kernel::CharacterMemory memory;
    kernel::Body body;
    kernel::Tick tick;
    kernel::SwimPlan plan;
    Input given_input;
    Water given_water;
    Vec3 given_ledge;
    bool is_trying_mantle = false;
    std::vector<const char*> events;

    void sense(Vec3 feet) {
        const double metre = tuning.metre;
        body.feet = feet / metre;
        body.velocity = velocity / metre;
        body.facing = facing;
        body.height = settings.height;
        body.stature = kernel::Posture::stature(memory.pose, settings);
        body.axis = memory.pose.axis;
        body.lift = memory.pose.lift;
        body.radius = settings.capsule_radius();
        body.eye_height = tuning.eye_height;
        // A lying collider can leave the feet under the floor, where there is no water.
        const double wet = given_water.surface - feet.y;
        const bool stands = body.axis == Vec3::up();
        body.water.immersion = kernel::clamp((stands ? wet : std::fmin(wet, given_water.depth)) / tuning.height, 0, 1);
        body.water.surface = given_water.surface / metre;
        body.water.has_surface = given_water.surface > Water().surface;
        body.water.normal = given_water.normal;
        body.water.depth = given_water.depth / metre;
        body.water.velocity = given_water.velocity / metre;
        body.water.stream_force = given_water.stream * (1000 / metre);
        body.water.density = given_water.density;
        body.water.friction = given_water.friction;
        body.water.is_waterfall = kernel::Sensor::is_waterfall(given_water.still_normal);
    }

    void start_tick(double dt) {
        tick.dt = dt;
        tick.gravity = tuning.gravity / tuning.metre;
        tick.speed_scale = given_input.speed_scale;
        tick.movement = Vec2(given_input.move_right, given_input.move_forward);
        tick.look = Vec2(given_input.heading, given_input.pitch);
        tick.pressed = memory.held.update(given_input);
        tick.held = memory.held;
        tick.roll = given_input.roll;
        kernel::Controls::interpret(tick, body, memory, settings, given_input.invert_pitch);
    }

    // Walking and crouching are the engine's, so on the ground the rules have no state.
    void choose_state(bool on_ground) {
        const bool was_swimming = swimming;
        body.state = was_swimming ? SwimState::Swim : SwimState::Fall;
        memory.moves.water_jump.update(body, on_ground);
        swimming = kernel::Sensor::can_swim(body, memory, settings);
        body.state = swimming ? SwimState::Swim : on_ground ? SwimState::None : SwimState::Fall;
        kernel::Phases::keep_to_state(memory, body.state);
        if (swimming && !was_swimming) kernel::Phases::enter_water(body, settings);
    }

    // Returns how far to move.
    Vec3 swim() {
        const Vec3 start = body.feet;
        if (memory.moves.mantle.advance(settings.swim.mantle, body, Vec3(), tuning.walk_turn_rate, tick.dt, *this)) {
            return body.feet - start;
        }
        plan = kernel::Swimming::plan_tick(body, memory, settings, tick, *this);
        kernel::Swimming::after_move(plan, body, kernel::Contact(), memory, settings, *this);
        return plan.displacement + Vec3::up() * plan.settling;
    }

    void report() {
        // No time passes here, since the next step ends this tick and rights a flyer.
        kernel::Posture::follow_flight(body, memory.pose, memory.moves, settings, 0);
        velocity = body.velocity * tuning.metre;
        facing = body.facing;
        pitch = memory.pose.pitch;
        bank = memory.pose.bank;
        mantling = memory.moves.mantle.is_under_way();
        grips_ground = swimming && plan.grips_ground;
        water_jumped = did(kernel::WaterJump::kWaterJumped);
        breached = did(kernel::Breach::kBreached);
        dashed = did(kernel::Dash::kDashed);
    }

    // The rules' questions are answered from what the engine has given.
    bool is_under_water(Vec3 point) override { return point.y <= body.water.surface; }
    double surface_near(Vec2, double surface, double) override {
        return surface + given_water.surface_rise / tuning.metre * tick.dt;
    }
    Vec3 still_normal(Vec3) override { return given_water.still_normal; }
    bool has_room_above(double) override { return !given_input.under_roof; }
    bool can_grow(double) override { return given_input.has_headroom; }
    bool has_room_to_stand(Vec3) override { return true; }
    Vec3 nearest_room(Vec3 feet, Vec3 direction) override {
        // The engine has checked the way of a mantle.
        if (!solids || is_trying_mantle || memory.moves.mantle.is_under_way()) return feet;
        const Vec3 start = (feet + Vec3::up() * (body.stature / 2)) * tuning.metre;
        Vec3 place = start;
        if (!solids->push_out(place, direction, body.stature * tuning.metre, body.radius * tuning.metre)) {
            return Vec3(HUGE_VAL, HUGE_VAL, HUGE_VAL);
        }
        return feet + (place - start) / tuning.metre;
    }
    kernel::Contact cast_ray(Vec3 from, Vec3 to) override {
        kernel::Contact hit = solids ? solids->cast_ray(from * tuning.metre, to * tuning.metre) : kernel::Contact();
        hit.point /= tuning.metre;
        return hit;
    }
    kernel::Contact ground_below(Vec3 point, double) override {
        kernel::Contact ground;
        ground.point = given_ledge;
        ground.normal = given_ledge.y <= point.y ? Vec3::up() : Vec3();
        return ground;
    }
    void tell(const char* name) override { events.push_back(name); }
    void tell_speed(const char* name, double) override { events.push_back(name); }
};
