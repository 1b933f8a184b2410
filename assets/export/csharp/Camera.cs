
// What the camera asks of the engine, in the tuning's unit. Override what your level has.
public class SwimScenery {
    // The share of the way from `from` to `to` that a ball of this radius goes before it meets something solid.
    public virtual double CastBall(Vec3 from, Vec3 to, double radius) => 1;
    // Whether the point is inside something solid. It lets the camera leave at once when a boat runs over it.
    public virtual bool IsInSolid(Vec3 point) => false;
    // The height of the surface of the water at or under the point.
    public virtual double SurfaceAt(Vec3 point) => double.NegativeInfinity;
    public virtual bool IsUnderWater(Vec3 point) => point.Y <= SurfaceAt(point);
    // With these three, the camera stays on the character's side of a waterfall. The last two ignore waves.
    public virtual bool MayHaveWaterfall(Vec3 from, Vec3 to) => false;
    public virtual bool IsUnderStillWater(Vec3 point) => IsUnderWater(point);
    public virtual Vec3 StillNormal(Vec3 point) => Vec3.Up;
}

// The camera of a Swimmer, as that swimmer's tuning says.
public class SwimCamera : Kernel.CameraHost {
    // Call this before the swimmer's step. It holds the view within its limits.
    public void LimitView(Swimmer swimmer, SwimInput input) {
        settings.Read(swimmer.Tuning);
        Vec2 look = settings.AllowedLook(new Vec2(input.Heading, input.Pitch));
        input.Heading = look.X;
        input.Pitch = look.Y;
    }

    // Call this after the step. It turns the view after a flyer, or behind a character whose player has left it alone.
    public void SwingView(Swimmer swimmer, SwimInput input, double dt) {
        settings.Read(swimmer.Tuning);
        if (new Vec2(input.Heading, input.Pitch) != lastLook) memory.LeftAlone = 0;
        var movement = new Vec2(input.MoveRight, input.MoveForward);
        var subject = Kernel.Subject.Of(swimmer.body, swimmer.memory, swimmer.settings, new Vec2(input.Heading, input.Pitch));
        // The engine has turned and dropped the body since the step.
        subject.Facing = swimmer.Facing;
        if (swimmer.memory.Moves.Breach.IsInFlight) subject.Pitch = Kernel.SwimMath.PitchOf(swimmer.Velocity);
        lastLook = Kernel.Follow.TurnView(memory, settings, subject, movement, dt);
        input.Heading = lastLook.X;
        input.Pitch = lastLook.Y;
    }

    // Call this after a respawn or a teleport, so that the camera does not ease over from where it was.
    public void Reset() => memory.HasRig = false;

    // Call this once each frame, with the feet where they are drawn. Returns where the camera is, and how it looks.
    public Kernel.Shot Aim(Swimmer swimmer, Vec3 feet, SwimInput input, SwimScenery scenery, double seconds) {
        settings.Read(swimmer.Tuning);
        metre = swimmer.Tuning.Metre;
        givenScenery = scenery;
        // The swimmer's next step sets these afresh.
        swimmer.body.Feet = feet / metre;
        swimmer.body.Velocity = swimmer.Velocity / metre;
        var look = new Vec2(input.Heading, settings.AllowedPitch(input.Pitch));
        var subject = Kernel.Subject.Of(swimmer.body, swimmer.memory, swimmer.settings, look);
        subject.Moved = subject.Feet - lastFeet;
        lastFeet = subject.Feet;
        var shot = Kernel.Framing.Aim(memory, settings, subject, seconds, this);
        shot.Position *= metre;
        shot.CutDistance *= metre;
        return shot;
    }

    readonly Kernel.CameraSettings settings = new Kernel.CameraSettings();
    readonly Kernel.CameraMemory memory = new Kernel.CameraMemory();
    Vec2 lastLook;
    Vec3 lastFeet;
    double metre;
    SwimScenery givenScenery;

    bool Kernel.CameraHost.IsUnderWater(Vec3 point) => givenScenery.IsUnderWater(point * metre);
    double Kernel.CameraHost.SurfaceAt(Vec3 point) => givenScenery.SurfaceAt(point * metre) / metre;
    bool Kernel.CameraHost.IsInSolid(Vec3 point) => givenScenery.IsInSolid(point * metre);
    double Kernel.CameraHost.CastBall(Vec3 from, Vec3 to, double radius) =>
        givenScenery.CastBall(from * metre, to * metre, radius * metre);
    bool Kernel.CameraHost.MayHaveHangingWater(Vec3 from, Vec3 to) => givenScenery.MayHaveWaterfall(from * metre, to * metre);
    bool Kernel.CameraHost.IsUnderStillWater(Vec3 point) => givenScenery.IsUnderStillWater(point * metre);
    Vec3 Kernel.CameraHost.StillNormal(Vec3 point) => givenScenery.StillNormal(point * metre);
}
