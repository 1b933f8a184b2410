
// Its buttons, such as Jump, Crouch, Sprint, Dash and Stroke, are those of Kernel.Buttons.
public class SwimInput : Kernel.Buttons {
    public double MoveRight, MoveForward;  // Each from -1 to 1.
    public double Heading, Pitch;          // Of the view.
    public double Roll;                    // From -1 to 1. It rolls a flyer to its right.
    public bool InvertPitch;               // Reverses a flyer's pitch.
    public double SpeedScale = 1;          // For power-ups and the like.
    public bool HasHeadroom = true;        // Whether a capsule of full height would fit here.
    public bool UnderRoof;                 // There rising water does not lift the swimmer.
}

// What the `body` collider asks of the engine before it turns, in the tuning's unit. Override both.
public class SwimSolids {
    // The first solid on the line from `from` to `to`. Leave the normal zero if there is none.
    public virtual Kernel.Contact CastRay(Vec3 from, Vec3 to) => new Kernel.Contact();
    // Moves the `center` of a capsule along `axis` out of what it overlaps. Returns false if there is no room nearby.
    public virtual bool PushOut(ref Vec3 center, Vec3 axis, double length, double radius) => true;
}

// The water at the character.
public class Water {
    public double Surface = -1e30;  // Its height. Use this value where there is no water.
    public double Depth = 1e30;     // From the surface to the floor.
    public double SurfaceRise;      // How fast the surface rises under the moving swimmer.
    public Vec3 Normal = Vec3.Up;
    public Vec3 Velocity;           // The current and the waves, at the middle of the wet part of the body.
    public Vec3 Stream;             // The acceleration that jets give a body that is all under water.
    public double Density = 1, Friction = 1;  // Relative to fresh water.
    public Vec3 StillNormal = Vec3.Up;  // The normal without waves. Water that is steeper than 60 degrees is a waterfall.
}

// Calls the rules in their order, and converts between the tuning's unit and metres.
public class Swimmer : Kernel.Host {
    public Tuning Tuning = new Tuning();
    public SwimSolids Solids = new SwimSolids();  // These are open water until you replace them.
    public Vec3 Shift;     // How far turning the collider has pushed the character. Add it to the feet after each step.
    public Vec3 Velocity;  // Write the character's before each step, and read it back afterwards.
    public Vec3 Move;      // How far to move the character in this tick, while swimming.
    public double Facing;  // The body's heading.
    public double Pitch, Bank;  // The body's, up and to the right, for animation.
    public bool Swimming, Mantling;
    public bool GripsGround;  // In this tick, Move should stop on ground that can be stood on, and not slide along it.
    public bool WaterJumped, Breached, Dashed;  // In this tick.

    // Returns whether the character swims in this tick. If not, the engine moves it, from Velocity.
    public bool Step(Vec3 feet, bool onGround, SwimInput input, Water water, double dt) {
        settings.Read(Tuning);
        givenInput = input;
        givenWater = water;
        events.Clear();
        Sense(feet);
        // Only now is it known where the last tick left the body.
        if (Swimming && !Mantling) Kernel.Swimming.NoteProgress(plan, body, new Kernel.Contact(), memory);
        if (tick.Dt > 0) Kernel.Phases.EndTick(body, memory, settings, tick.Dt, this);
        ChooseState(onGround);
        StartTick(dt);
        if (Kernel.Phases.TryWaterJump(body, memory, settings, tick, this)) ChooseState(false);
        Vec3 before = body.Feet;
        Kernel.Posture.Update(body, memory, settings, tick, this);
        Shift = (body.Feet - before) * Tuning.Metre;
        if (Swimming) Move = Swim() * Tuning.Metre;
        Kernel.Phases.AdvanceTimers(body, memory, settings, tick, 0);
        Report();
        return Swimming;
    }

    // Call this when Move has run into a wall, and there is room to stand at `ledge` on top of it and on the way
    // there. Returns whether a mantle starts. Its Move is for the engine to make without collisions.
    public bool TryMantle(Vec3 feet, Vec3 wallNormal, Vec3 ledge, Water water) {
        if (!Swimming || Mantling || plan.Leaps) return false;
        givenLedge = ledge / Tuning.Metre;
        body.Feet = feet / Tuning.Metre;
        plan.Surface = water.Surface / Tuning.Metre;
        var wall = new Kernel.Contact { Normal = wallNormal.Level.Unit };
        wall.Point = givenLedge + wall.Normal * body.Radius;
        isTryingMantle = true;
        Kernel.Swimming.AfterMove(plan, body, wall, memory, settings, this);
        isTryingMantle = false;
        Mantling = memory.Moves.Mantle.IsUnderWay();
        return Mantling;
    }

    // Whether a move has had this event in this tick. The names are those of swimlab's trace, such as "dash".
    public bool Did(string name) => events.Contains(name);
    // How long the capsule should be. An upright one is lower while diving.
    public double Stature => Kernel.Posture.Stature(memory.Pose, settings) * Tuning.Metre;
    // The direction of the capsule, from the feet to the head, and its centre for a character at `feet`.
    public Vec3 Axis => memory.Pose.Axis;
    public Vec3 Center(Vec3 feet) => feet + Vec3.Up * (Stature / 2 + memory.Pose.Lift * Tuning.Metre);
    // The way that the body points, and the way that its back does. They turn smoothly through a loop.
    public Vec3 Forward => memory.Pose.Forward(Facing);
    public Vec3 Up => memory.Pose.Up(Facing);
    // The level way that the player wants to go in this tick, with any steering. Walk and fall by it.
    public Vec3 Wish => new Vec3(tick.HorizontalWish().X, 0, tick.HorizontalWish().Y);
    // The speed that steering in the air should reach. After a leap it is no more than the swim's own.
    public double AirSpeed(double walkSpeed) => Kernel.Phases.AirSpeed(memory, settings, walkSpeed / Tuning.Metre) * Tuning.Metre;
    // What is left, from 0 to 1.
    public double Stamina => memory.Moves.Stamina.Left();
    public double Breath => memory.Moves.Breath.Left();
    // The engine should put the character back, with a new Swimmer.
    public bool Drowned => memory.Moves.Breath.HasDrowned(settings.Moves.Breath);
    // From 0 to 1 through each stroke, for animation.
    public double Stroke => memory.Swim.StrokePhase;

    internal readonly Kernel.CharacterSettings settings = new Kernel.CharacterSettings();
    internal readonly Kernel.CharacterMemory memory = new Kernel.CharacterMemory();
    internal readonly Kernel.Body body = new Kernel.Body();
    readonly Kernel.Tick tick = new Kernel.Tick();
    readonly List<string> events = new List<string>();
    Kernel.SwimPlan plan = new Kernel.SwimPlan();
    SwimInput givenInput;
    Water givenWater;
    Vec3 givenLedge;
    bool isTryingMantle;

    void Sense(Vec3 feet) {
        double metre = Tuning.Metre;
        body.Feet = feet / metre;
        body.Velocity = Velocity / metre;
        body.Facing = Facing;
        body.Height = settings.Height;
        body.Stature = Kernel.Posture.Stature(memory.Pose, settings);
        body.Axis = memory.Pose.Axis;
        body.Lift = memory.Pose.Lift;
        body.Radius = settings.CapsuleRadius();
        body.EyeHeight = Tuning.EyeHeight;
        // A lying collider can leave the feet under the floor, where there is no water.
        double wet = givenWater.Surface - feet.Y;
        bool stands = body.Axis == Vec3.Up;
        body.Water.Immersion = Clamp((stands ? wet : Math.Min(wet, givenWater.Depth)) / Tuning.Height, 0, 1);
        body.Water.Surface = givenWater.Surface / metre;
        body.Water.HasSurface = givenWater.Surface > -1e30;
        body.Water.Normal = givenWater.Normal;
        body.Water.Depth = givenWater.Depth / metre;
        body.Water.Velocity = givenWater.Velocity / metre;
        body.Water.StreamForce = givenWater.Stream * (1000 / metre);
        body.Water.Density = givenWater.Density;
        body.Water.Friction = givenWater.Friction;
        body.Water.IsWaterfall = Kernel.Sensor.IsWaterfall(givenWater.StillNormal);
    }

    void StartTick(double dt) {
        tick.Dt = dt;
        tick.Gravity = Tuning.Gravity / Tuning.Metre;
        tick.SpeedScale = givenInput.SpeedScale;
        tick.Movement = new Vec2(givenInput.MoveRight, givenInput.MoveForward);
        tick.Look = new Vec2(givenInput.Heading, givenInput.Pitch);
        tick.Pressed = memory.Held.Update(givenInput);
        tick.Held = memory.Held;
        tick.Roll = givenInput.Roll;
        Kernel.Controls.Interpret(tick, body, memory, settings, givenInput.InvertPitch);
    }

    // Walking and crouching are the engine's, so on the ground the rules have no state.
    void ChooseState(bool onGround) {
        bool wasSwimming = Swimming;
        body.State = wasSwimming ? SwimState.Swim : SwimState.Fall;
        memory.Moves.WaterJump.Update(body, onGround);
        Swimming = Kernel.Sensor.CanSwim(body, memory, settings);
        body.State = Swimming ? SwimState.Swim : onGround ? SwimState.None : SwimState.Fall;
        Kernel.Phases.KeepToState(memory, body.State);
        if (Swimming && !wasSwimming) Kernel.Phases.EnterWater(body, settings);
    }

    // Returns how far to move.
    Vec3 Swim() {
        Vec3 start = body.Feet;
        if (memory.Moves.Mantle.Advance(settings.Swim.Mantle, body, Vec3.Zero, Tuning.WalkTurnRate, tick.Dt, this)) {
            return body.Feet - start;
        }
        plan = Kernel.Swimming.PlanTick(body, memory, settings, tick, this);
        Kernel.Swimming.AfterMove(plan, body, new Kernel.Contact(), memory, settings, this);
        return plan.Displacement + Vec3.Up * plan.Settling;
    }

    void Report() {
        // No time passes here, since the next step ends this tick and rights a flyer.
        Kernel.Posture.FollowFlight(body, memory.Pose, memory.Moves, settings, 0);
        Velocity = body.Velocity * Tuning.Metre;
        Facing = body.Facing;
        Pitch = memory.Pose.Pitch;
        Bank = memory.Pose.Bank;
        Mantling = memory.Moves.Mantle.IsUnderWay();
        GripsGround = Swimming && plan.GripsGround;
        WaterJumped = Did(Kernel.WaterJump.WaterJumped);
        Breached = Did(Kernel.Breach.Breached);
        Dashed = Did(Kernel.Dash.Dashed);
    }

    // The rules' questions are answered from what the engine has given.
    bool Kernel.Host.IsUnderWater(Vec3 point) => point.Y <= body.Water.Surface;
    double Kernel.Host.SurfaceNear(Vec2 place, double surface, double reach) =>
        surface + givenWater.SurfaceRise / Tuning.Metre * tick.Dt;
    Vec3 Kernel.Host.StillNormal(Vec3 point) => givenWater.StillNormal;
    bool Kernel.Host.HasRoomAbove(double rise) => !givenInput.UnderRoof;
    bool Kernel.Host.CanGrow(double height) => givenInput.HasHeadroom;
    bool Kernel.Host.HasRoomToStand(Vec3 feet) => true;
    Vec3 Kernel.Host.NearestRoom(Vec3 feet, Vec3 axis) {
        // The engine has checked the way of a mantle.
        if (isTryingMantle || memory.Moves.Mantle.IsUnderWay()) return feet;
        Vec3 start = (feet + Vec3.Up * (body.Stature / 2)) * Tuning.Metre;
        Vec3 place = start;
        if (!Solids.PushOut(ref place, axis, body.Stature * Tuning.Metre, body.Radius * Tuning.Metre)) {
            return new Vec3(1, 1, 1) * double.PositiveInfinity;
        }
        return feet + (place - start) / Tuning.Metre;
    }
    Kernel.Contact Kernel.Host.CastRay(Vec3 from, Vec3 to) {
        var hit = Solids.CastRay(from * Tuning.Metre, to * Tuning.Metre);
        return new Kernel.Contact { Point = hit.Point / Tuning.Metre, Normal = hit.Normal };
    }
    Kernel.Contact Kernel.Host.GroundBelow(Vec3 point, double reach) =>
        new Kernel.Contact { Point = givenLedge, Normal = givenLedge.Y <= point.Y ? Vec3.Up : Vec3.Zero };
    void Kernel.Host.Tell(string name) => events.Add(name);
    void Kernel.Host.TellSpeed(string name, double speed) => events.Add(name);
}
