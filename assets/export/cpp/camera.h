
// What the camera asks of the engine, in the tuning's unit. Override what your level has.
struct SwimScenery {
    virtual ~SwimScenery() {}
    // The share of the way from `from` to `to` that a ball of this radius goes before it meets something solid.
    virtual double cast_ball(Vec3 /*from*/, Vec3 /*to*/, double /*radius*/) { return 1; }
    // Whether the point is inside something solid. It lets the camera leave at once when a boat runs over it.
    virtual bool is_in_solid(Vec3 /*point*/) { return false; }
    // The height of the surface of the water at or under the point.
    virtual double surface_at(Vec3 /*point*/) { return -HUGE_VAL; }
    virtual bool is_under_water(Vec3 point) { return point.y <= surface_at(point); }
    // With these three, the camera stays on the character's side of a waterfall. The last two ignore waves.
    virtual bool may_have_waterfall(Vec3 /*from*/, Vec3 /*to*/) { return false; }
    virtual bool is_under_still_water(Vec3 point) { return is_under_water(point); }
    virtual Vec3 still_normal(Vec3 /*point*/) { return Vec3::up(); }
};

// The camera of a Swimmer, as that swimmer's tuning says.
class SwimCamera : kernel::CameraHost {
public:
    // Call this before the swimmer's step. It holds the view within its limits.
    void limit_view(const Swimmer& swimmer, Input& input) {
        settings.read(swimmer.tuning);
        const Vec2 look = settings.allowed_look(Vec2(input.heading, input.pitch));
        input.heading = look.x;
        input.pitch = look.y;
    }

    // Call this after the step. It turns the view after a flyer, or behind a character whose player has left it alone.
    void swing_view(const Swimmer& swimmer, Input& input, double dt) {
        settings.read(swimmer.tuning);
        if (Vec2(input.heading, input.pitch) != last_look) memory.left_alone = 0;
        const Vec2 movement(input.move_right, input.move_forward);
        kernel::Subject subject = kernel::Subject::of(swimmer.body, swimmer.memory, swimmer.settings, Vec2(input.heading, input.pitch));
        // The engine has turned and dropped the body since the step.
        subject.facing = swimmer.facing;
        if (swimmer.memory.moves.breach.is_in_flight) subject.pitch = kernel::SwimMath::pitch_of(swimmer.velocity);
        last_look = kernel::Follow::turn_view(memory, settings, subject, movement, dt);
        input.heading = last_look.x;
        input.pitch = last_look.y;
    }

    // Call this after a respawn or a teleport, so that the camera does not ease over from where it was.
    void reset() { memory.has_rig = false; }

    // Call this once each frame, with the feet where they are drawn. Returns where the camera is, and how it looks.
    kernel::Shot aim(const Swimmer& swimmer, Vec3 feet, const Input& input, SwimScenery& scenery, double seconds) {
        settings.read(swimmer.tuning);
        metre = swimmer.tuning.metre;
        given_scenery = &scenery;
        kernel::Body body = swimmer.body;
        body.feet = feet / metre;
        body.velocity = swimmer.velocity / metre;
        const Vec2 look(input.heading, settings.allowed_pitch(input.pitch));
        kernel::Subject subject = kernel::Subject::of(body, swimmer.memory, swimmer.settings, look);
        subject.moved = body.feet - last_feet;
        last_feet = body.feet;
        kernel::Shot shot = kernel::Framing::aim(memory, settings, subject, seconds, *this);
        shot.position *= metre;
        shot.cut_distance *= metre;
        return shot;
    }

private:
    kernel::CameraSettings settings;
    kernel::CameraMemory memory;
    Vec2 last_look;
    Vec3 last_feet;
    double metre = 1;
    SwimScenery* given_scenery = nullptr;

    bool is_under_water(Vec3 point) override { return given_scenery->is_under_water(point * metre); }
    double surface_at(Vec3 point) override { return given_scenery->surface_at(point * metre) / metre; }
    double cast_ball(Vec3 from, Vec3 to, double radius) override {
        return given_scenery->cast_ball(from * metre, to * metre, radius * metre);
    }
    bool is_in_solid(Vec3 point) override { return given_scenery->is_in_solid(point * metre); }
    bool may_have_hanging_water(Vec3 from, Vec3 to) override {
        return given_scenery->may_have_waterfall(from * metre, to * metre);
    }
    bool is_under_still_water(Vec3 point) override { return given_scenery->is_under_still_water(point * metre); }
    Vec3 still_normal(Vec3 point) override { return given_scenery->still_normal(point * metre); }
};
