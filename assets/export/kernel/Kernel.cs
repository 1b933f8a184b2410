// The rules themselves, generated from the Rust that swimlab runs. They work in metres.
namespace Kernel {

// Headings, pitches and easing. Y is up, angles are in degrees, and a heading of 0 is +Z and 90 is +X.
public static class SwimMath {
    // Keeps rounding from deciding which tick a time falls in, or which side of a threshold a share is on.
    public const double Epsilon = 1e-9;
    // The same for a value that has been part of a vector. It is larger where vectors have single precision.
    public const double VectorEpsilon = 1e-9;

    // The horizontal direction `xZ` of a heading.
    public static Vec2 HeadingVector(double heading) {
        double sine = Math.Sin(Radians(heading));
        double cosine = Math.Cos(Radians(heading));
        return new Vec2(sine, cosine);
    }

    public static double HeadingOf(Vec2 direction) {
        return Degrees(Math.Atan2(direction.X, direction.Y));
    }

    // How far `direction` points up.
    public static double PitchOf(Vec3 direction) {
        // Adding zero turns -0 into 0, which reads better in a trace.
        return Degrees(Math.Atan2(direction.Y, Horizontal(direction).Length)) + 0.0;
    }

    // The direction of `look`, which is a heading and a pitch.
    public static Vec3 LookVector(Vec2 look) {
        double up = Math.Sin(Radians(look.Y));
        double along = Math.Cos(Radians(look.Y));
        return AtHeight(HeadingVector(look.X) * along, up);
    }

    // The level direction to the right of a `heading`.
    public static Vec3 RightOf(double heading) {
        return AtHeight(HeadingVector(heading).Perp, 0.0);
    }

    // The same angle, from -180 to 180.
    public static double WrapDegrees(double angle) {
        if (Math.Abs(angle) <= 180.0) return angle;
        return Modulo(angle + 180.0, 360.0) - 180.0;
    }

    // `heading`, turned toward the horizontal direction `wish` by at most `maxDegrees`. With no wish it stays.
    public static double TurnToward(double heading, Vec2 wish, double maxDegrees) {
        if (wish.LengthSquared <= 1e-12) return heading;
        double turn = WrapDegrees(HeadingOf(wish) - heading);
        return WrapDegrees(heading + Clamp(turn, -maxDegrees, maxDegrees));
    }

    // The `xZ` of a point or vector.
    public static Vec2 Horizontal(Vec3 vector) {
        return new Vec2(vector.X, vector.Z);
    }

    // The point at height `y` over `xZ`.
    public static Vec3 AtHeight(Vec2 place, double y) {
        return new Vec3(place.X, y, place.Y);
    }

    // `from`, moved toward `to` by no more than `maxChange`.
    public static double Approach(double from, double to, double maxChange) {
        return Clamp(to, from - maxChange, from + maxChange);
    }

    // The share of its way that something with this time `lag` covers in `seconds`.
    public static double EasedShare(double seconds, double lag) {
        return lag > 0.0 ? 1.0 - Math.Exp(-seconds / lag) : 1.0;
    }

    // Rises smoothly from 0 to 1 as `share` does, and is flat outside.
    public static double Smoothstep(double share) {
        double t = Clamp(share, 0.0, 1.0);
        return t * t * (3.0 - 2.0 * t);
    }

    // The angle between two unit vectors.
    public static double AngleBetween(Vec3 from, Vec3 to) {
        return Degrees(Math.Atan2((to - from * from.Dot(to)).Length, from.Dot(to)));
    }

    // A horizontal unit vector at right angles to `direction`.
    public static Vec3 HorizontalSide(Vec3 direction) {
        return AtHeight(Horizontal(direction).UnitOr(new Vec2(0, 1)).Perp, 0.0);
    }

    // The way that the unit vector `from` moves as it turns toward `to`. Opposite vectors turn sideways.
    public static Vec3 SideToward(Vec3 from, Vec3 to) {
        Vec3 side = to - from * from.Dot(to);
        return side.LengthSquared > 1e-8 ? side.Unit : HorizontalSide(from);
    }

    // `vector`, turned anticlockwise. The `rotation` is the unit axis times the angle in degrees.
    public static Vec3 Rotate(Vec3 vector, Vec3 rotation) {
        Vec3 axis = rotation.Unit;
        double sine = Math.Sin(Radians(rotation.Length));
        double cosine = Math.Cos(Radians(rotation.Length));
        return vector * cosine + axis.Cross(vector) * sine + axis * (axis.Dot(vector) * (1.0 - cosine));
    }

    // The unit vector `from`, turned toward the unit vector `to` by at most `maxDegrees`.
    public static Vec3 RotateToward(Vec3 from, Vec3 to, double maxDegrees) {
        // Vectors that are all but the same have no side to turn toward.
        if (AngleBetween(from, to) <= Math.Max(maxDegrees, 0.01)) return to;
        double sine = Math.Sin(Radians(maxDegrees));
        double cosine = Math.Cos(Radians(maxDegrees));
        return (from * cosine + SideToward(from, to) * sine).Unit;
    }
}

// Slows a motion of the collider while that keeps reversing.
public class ShakeDamper {
    // This many reversals are forgotten each second, so a shake that is faster than 3 Hz dies away.
    public const double RecoveryRate = 6.0;
    // No more reversals than this are counted, so that the motion recovers within a second.
    public const double MaxReversals = 5.0;

    // The direction in which it last moved.
    public Vec3 Direction = Vec3.Zero;
    // How many times it has lately reversed. Each after the first slows it by a factor of e.
    public double Reversals = 0.0;

    // Returns the share of its full speed at which the motion may make the `wanted` change.
    public double Update(Vec3 wanted, double dt) {
        Reversals = Math.Max(Reversals - RecoveryRate * dt, 0.0);
        if (wanted.LengthSquared > 1e-8) {
            if (wanted.Dot(Direction) < 0.0) Reversals = Math.Min(Reversals + 1.0, MaxReversals);
            Direction = wanted.Unit;
        }
        return Reversals > 1.0 ? Math.Exp(1.0 - Reversals) : 1.0;
    }
}

// How the body lies and turns.
public class BodyPose {
    // Its capsule is lowered to crouch.
    public bool Crouching = false;
    // Its capsule is lowered to Swim Height.
    public bool Lying = false;
    // How much longer its capsule stays lowered, after a dive.
    public double DiveHold = 0.0;
    // How much taller its capsule still is than those two make it, since it changes height smoothly.
    public double ExtraHeight = 0.0;
    // The direction of its capsule, from the feet to the head.
    public Vec3 Axis = Vec3.Up;
    // How far its capsule is raised, to lie along the surface.
    public double Lift = 0.0;
    // It lies in water that is too shallow to swim in, and has no room to stand up.
    public bool IsStranded = false;
    // How much longer it crawls, after it has jammed while standing up.
    public double CrawlTime = 0.0;
    // How much longer it keeps its axis, after it has wriggled out of a wedge.
    public double WriggleTime = 0.0;
    // What keeps its capsule from turning to and fro.
    public ShakeDamper TurnDamper = new ShakeDamper();
    // What keeps its capsule from rising and sinking by turns.
    public ShakeDamper LiftDamper = new ShakeDamper();
    // How far the body points up.
    public double Pitch = 0.0;
    // How far a flyer has rolled to its right.
    public double Roll = 0.0;
    // How far the body leans to its right.
    public double Bank = 0.0;
    // How fast it is turning to its left, with Turn Acceleration. A flyer turns about its own axis.
    public double TurnSpeed = 0.0;

    // The way that a body with this `facing` points.
    public Vec3 Forward(double facing) {
        return SwimMath.LookVector(new Vec2(facing, Pitch));
    }

    // The way that the back of a swimmer with this `facing` points. It ignores the bank.
    public Vec3 Up(double facing) {
        double sine = Math.Sin(Radians(Roll));
        double cosine = Math.Cos(Radians(Roll));
        return SwimMath.LookVector(new Vec2(facing, Pitch + 90.0)) * cosine + SwimMath.RightOf(facing) * sine;
    }
}

// The engine's one look at the water around the character in each tick.
public class WaterReading {
    // The wet share of the line from the feet to standing height.
    public double Immersion;
    // The height of the surface over the highest wet point, or under the feet.
    public double Surface;
    public bool HasSurface = false;
    public Vec3 Normal;
    // The water's depth, from the surface to the floor.
    public double Depth;
    // The current and the waves, at the middle of the wet part.
    public Vec3 Velocity;
    // The push of jets, in newtons for each submerged cubic metre.
    public Vec3 StreamForce;
    // The fluid's density and friction, relative to fresh water.
    public double Density;
    public double Friction;
    public bool IsWaterfall;
}

// The character as the engine has it. The engine fills this in for each call, and takes back what has changed.
public class Body {
    // The default height. The lengths and speeds that no tunable sets are for a character this tall.
    public const double UsualHeight = 1.8;
    // This is far above any game's speeds. It bounds the work of a tick, whatever the tuning.
    public const double MaxSpeed = 1000.0;
    // A body that rests on a solid moves by less than this, in metres, which must not take its head in and out of the
    // water.
    public const double RestJitter = 1e-6;

    // Where its feet would be if it stood. A lying capsule has turned about its centre, and left them behind.
    public Vec3 Feet;
    public Vec3 Velocity;
    // The body's heading.
    public double Facing;
    public SwimState State;
    // Its height when it stands.
    public double Height;
    // The length of its capsule now.
    public double Stature;
    public double Radius;
    // The direction of its capsule, from the feet to the head.
    public Vec3 Axis;
    // How far its capsule is raised, to lie along the surface.
    public double Lift;
    // The eye's height, as a share of the stature.
    public double EyeHeight;
    public WaterReading Water = new WaterReading();

    // How many times the usual height it is.
    public double Size() {
        return Height / UsualHeight;
    }

    // The centre of its capsule.
    public Vec3 Center() {
        return Feet + Vec3.Up * (Stature / 2.0 + Lift);
    }

    // From the centre of its capsule to the centre of the cap at its head.
    public Vec3 HalfAxis() {
        return Axis * (Stature / 2.0 - Radius);
    }

    // How far its capsule reaches below its centre when it lies along `direction`.
    public double ReachBelow(Vec3 direction) {
        return Math.Abs(direction.Y) * (Stature / 2.0 - Radius) + Radius;
    }

    // How far the eye is from the centre, along the axis.
    public double EyeOffset() {
        return Stature * (EyeHeight - 0.5);
    }

    public Vec3 Eye() {
        return Center() + Axis * EyeOffset();
    }

    // Whether the surface is more than `level` above the feet.
    public bool IsCoveredTo(double level) {
        if (!Water.HasSurface) return false;
        double surface = Water.Surface;
        return surface > Feet.Y + level + RestJitter;
    }

    public bool IsDiving() {
        return State == SwimState.Swim && IsCoveredTo(Stature);
    }

    // `wanted`, held to a speed that a tick can afford.
    public static Vec3 LimitVelocity(Vec3 wanted) {
        return wanted.IsFinite ? wanted.CutTo(MaxSpeed) : Vec3.Zero;
    }
}

// A place where the character meets the world. Its normal is zero if there is no such place.
public class Contact {
    public Vec3 Point;
    public Vec3 Normal;
}

// What the swim asks of the engine that runs it.
public interface Host {
    bool IsUnderWater(Vec3 point);

    // The height of the surface over `place` that is within `reach` of the height `surface`, or else infinity.
    double SurfaceNear(Vec2 place, double surface, double reach);

    // The normal of the surface at `point` without its waves. For a volume of fluid it is straight up.
    Vec3 StillNormal(Vec3 point);

    // Whether the capsule would fit if it were this much higher.
    bool HasRoomAbove(double rise);

    // Whether the capsule can grow to this height where it is.
    bool CanGrow(double height);

    // Whether the character could stand at its full height with its feet at `feet`.
    bool HasRoomToStand(Vec3 feet);

    // The nearest place to `feet`, within half a radius, where the capsule is clear once it has turned about its centre
    // to this `axis`. It is infinite if there is none.
    Vec3 NearestRoom(Vec3 feet, Vec3 axis);

    // The first solid on the line from `from` to `to`.
    Contact CastRay(Vec3 from, Vec3 to);

    // The first ground within `reach` under `point`, if that can be stood on.
    Contact GroundBelow(Vec3 point, double reach);

    // Tells the game that a move has done something.
    void Tell(string name);

    // Tells the game that a move has done something, and at what speed.
    void TellSpeed(string name, double speed);
}

// Which buttons are down.
public class Buttons {
    // Jumps, and swims up.
    public bool Jump;
    // Crouches, and swims down.
    public bool Crouch;
    // Moves faster.
    public bool Sprint;
    // Dashes, in the water.
    public bool Dash;
    // Swims ahead, with flying steering.
    public bool Stroke;
    // A spare button for scripts.
    public bool Action;

    // Takes on the buttons that are held `now`, and returns those of them that have just gone down.
    public Buttons Update(Buttons now) {
        Buttons pressed = new Buttons();
        pressed.Jump = now.Jump && !Jump;
        pressed.Crouch = now.Crouch && !Crouch;
        pressed.Sprint = now.Sprint && !Sprint;
        pressed.Dash = now.Dash && !Dash;
        pressed.Stroke = now.Stroke && !Stroke;
        pressed.Action = now.Action && !Action;
        Jump = now.Jump;
        Crouch = now.Crouch;
        Sprint = now.Sprint;
        Dash = now.Dash;
        Stroke = now.Stroke;
        Action = now.Action;
        return pressed;
    }
}

// The values of the tuning that the rules read, in metres.
public class BreachSettings {
    public double Speed;
    public double Scale;
}

// The values of the tuning that the rules read, in metres.
public class WaterJumpSettings {
    public double Speed;
    public double Depth;
    public double Buffer;
}

// The length of one tick, and what the player does in it.
public class Tick {
    // The tick's length, in seconds.
    public double Dt;
    public double Gravity;
    // Multiplies the top speeds in this tick, for power-ups and the like.
    public double SpeedScale;
    // Right and forward, each from -1 to 1.
    public Vec2 Movement;
    // The view's heading and pitch.
    public Vec2 Look;
    // From -1 to 1. It rolls a flyer to its right.
    public double Roll;
    public Buttons Held = new Buttons();
    // The buttons that have gone down in this tick.
    public Buttons Pressed = new Buttons();
    // A side-on character's stick, from -1 for down to 1 for up. `controlsInterpret` sets this and the next two.
    public double Rise;
    // A flyer's stick, which turns its head right and down.
    public Vec2 Steer;
    // `look` is the way that the body points, and not the player's view.
    public bool IgnoresView;

    // The movement in the world's `xZ`, ignoring pitch and no longer than 1.
    public Vec2 HorizontalWish() {
        return WishAlong(Look.X);
    }

    // The same, for a view that has this `heading`.
    public Vec2 WishAlong(double heading) {
        Vec2 forward = SwimMath.HeadingVector(heading);
        return (forward * Movement.Y + forward.Perp * Movement.X).CutTo(1.0);
    }
}

// Jumping out of the water.
public class WaterJump {
    // The event of a water jump's start.
    public const string WaterJumped = "water_jump";
    // A jump needs room to lift the collider this many heights, besides what it takes to break the surface.
    public const double Clearance = 0.03;

    // It is on the rise of a water jump or a breach, and cannot swim until that ends.
    public bool IsRising = false;
    // It has not landed since a water jump or a breach.
    public bool IsAirborne = false;
    // How much longer a Jump pressed too deep still counts.
    public double BufferLeft = 0.0;

    // Returns whether a jump starts, for a swimmer the top of whose head is at the height `head`.
    public bool Begin(WaterJumpSettings settings, Body body, double head, Tick tick, Host host) {
        double headDepth = (body.Water.HasSurface ? body.Water.Surface : double.PositiveInfinity) - head;
        bool isShallow = headDepth <= settings.Depth * body.Height + SwimMath.VectorEpsilon;
        if (isShallow && (tick.Pressed.Jump || BufferLeft > 0.0) && !IsRoofedIn(body, host)) {
            TakeOff();
            BufferLeft = 0.0;
            body.Velocity.Y = settings.Speed;
            host.Tell(WaterJumped);
            return true;
        }
        BufferLeft = tick.Pressed.Jump ? settings.Buffer : Math.Max(BufferLeft - tick.Dt, 0.0);
        return false;
    }

    // Whether a roof keeps the whole collider under water. A jump there would only break off the swim.
    static bool IsRoofedIn(Body body, Host host) {
        double depth = (body.Water.HasSurface ? body.Water.Surface : 0.0) - body.Center().Y
                - body.ReachBelow(body.Axis);
        return depth > 0.0 && !host.HasRoomAbove(Math.Min(depth, body.Radius) + Clearance * body.Height);
    }

    // Ends the rise at its top, or on the ground. The engine calls it before it chooses the state.
    public void Update(Body body, bool isOnGround) {
        if (body.Velocity.Y <= 0.0 || isOnGround) IsRising = false;
    }

    public void TakeOff() {
        IsRising = true;
        IsAirborne = true;
    }

    public void Land() {
        IsAirborne = false;
    }

    public void LeaveWater() {
        BufferLeft = 0.0;
    }
}

// The values that can differ between the surface and under water, for one of the two.
public class Handling {
    public double MaxSpeed;
    public double Acceleration;
    public double Friction;
    public double TurnRate;
    public Steering Steering;
}

// What the swimmer finds, wishes and does in one tick. Each phase fills in its part.
public class SwimPlan {
    public Handling Handling = new Handling();
    // The character keeps to the plane of X and Y.
    public bool IsSideOn;
    // The top of the head is above the surface.
    public bool IsHeadOut;
    // The height of the surface, and its normal.
    public double Surface;
    public Vec3 Normal;
    // How far the body is above its float line. A surface that is too steep has none.
    public double AboveLine;
    public bool HasAboveLine = false;
    // The body is near enough to the float line for that to catch it, whether or not the swimmer means to dive.
    public bool IsOnFloatLine;
    // The change in velocity that streams and the fluid's lift give in this tick.
    public Vec3 Pushed;
    // The way that the player wants to go, no longer than 1.
    public Vec3 Wish;
    // The wish for the surface, which ignores pitch.
    public Vec2 HorizontalWish;
    // The swimmer means to go down, away from the surface.
    public bool Dives;
    // The swimmer is on the float line and means to stay there.
    public bool StaysUp;
    // The swimmer has had no input for Idle Delay.
    public bool IsIdle;
    public double TopSpeed;
    public Vec3 WishedVelocity;
    // The velocity relative to the water. The last phases add the water's own velocity to it.
    public Vec3 Velocity;
    // The velocity that the swimmer would have along the surface. It replaces `velocity` if the float line holds.
    public Vec3 Gliding;
    // Where the feet are before the engine moves the body.
    public Vec3 Start;
    // How far the engine should move the body.
    public Vec3 Displacement;
    // How far the engine should then move it up onto the float line, without changing its velocity.
    public double Settling;
    // The swimmer means to go nowhere sideways, so the engine should not let it slide on ground that can be stood on.
    public bool GripsGround;
    // The displacement is the start of a breach.
    public bool Leaps;

    public bool HasInput() {
        return Wish.LengthSquared > 1e-12;
    }

    // How much of full input moves the swimmer. Pushing up against the float line moves it nowhere.
    public double Effort() {
        double length = StaysUp ? HorizontalWish.Length : Wish.Length;
        return Math.Min(length, 1.0);
    }

    // How fast this velocity through the water closes on the surface.
    public double ClosingSpeed(Vec3 relative) {
        return relative.Dot(Normal) / Normal.Y;
    }

    // The vector with this horizontal part that lies in the surface.
    public Vec3 AlongSurface(Vec2 horizontalPart) {
        // Subtracting from zero keeps -0 out of the trace.
        return SwimMath.AtHeight(horizontalPart, 0.0 - SwimMath.Horizontal(Normal).Dot(horizontalPart) / Normal.Y);
    }
}

// Leaping out of the water on the speed of a rise.
public class Breach {
    // The event of a breach's start.
    public const string Breached = "breach";

    // It is in the air after a breach.
    public bool IsInFlight = false;

    // Whether a body that closes on the surface at `closingSpeed` will leap.
    public static bool IsFastEnough(BreachSettings settings, double closingSpeed) {
        return settings.Speed > 0.0 && closingSpeed >= settings.Speed - SwimMath.VectorEpsilon;
    }

    // Plans a leap if the body reaches the float line fast enough in this tick. The tick is split at the line, so that
    // the leap is as high at any tick rate.
    public static void Leap(BreachSettings settings, SwimPlan plan, Body body, Tick tick) {
        if (!plan.HasAboveLine) return;
        double above = plan.AboveLine;
        double closingSpeed = plan.ClosingSpeed(plan.Velocity - body.Water.Velocity);
        if (plan.IsOnFloatLine || !IsFastEnough(settings, closingSpeed)) return;
        double flight = tick.Dt + above / closingSpeed;
        if (flight <= 0.0) return;
        Vec3 fall = Vec3.Down * (tick.Gravity * flight);
        Vec3 rise = Body.LimitVelocity(plan.Velocity) * (tick.Dt - flight);
        body.Velocity = Body.LimitVelocity(plan.Velocity * settings.Scale + fall);
        plan.Displacement = rise + (body.Velocity - fall / 2.0) * flight;
        plan.Leaps = true;
    }

    // Starts the flight once the engine has made the leap, unless a roof has stopped it.
    public void Confirm(WaterJump waterJump, Body body, Host host) {
        if (body.Velocity.Y > 0.0) {
            IsInFlight = true;
            waterJump.TakeOff();
            host.Tell(Breached);
        }
    }

    public void Land() {
        IsInFlight = false;
    }
}

// The values of the tuning that the rules read, in metres.
public class BreathSettings {
    public bool Enabled;
    public double Seconds;
    public double RefillSeconds;
    public WhenEmpty WhenEmpty;
}

// The meter that staying under water uses up.
public class Breath {
    // The event of the last breath running out.
    public const string OutOfBreath = "out_of_breath";
    // In a pocket of air too low to float in, this much breath ends a forced rise.
    public const double Gulp = 0.1;
    // On the float line the rise ends sooner, with breath for this many seconds.
    public const double SipSeconds = 0.3;

    // The fraction of its breath that is gone.
    public double Used = 0.0;
    // It is out of breath, and being taken up.
    public bool IsGasping = false;

    // What is left, from 0 to 1.
    public double Left() {
        return 1.0 - Used;
    }

    public void Refill() {
        Used = 0.0;
        IsGasping = false;
    }

    // Whether the engine must put the character back at the start.
    public bool HasDrowned(BreathSettings settings) {
        return settings.Enabled && Left() == 0.0 && settings.WhenEmpty == WhenEmpty.Respawn;
    }

    // Whether the swimmer is being taken up. Crouch or the stick pushed down overrides that, or a lintel could shut the
    // diver in.
    public bool ForcesRise(Tick tick) {
        return IsGasping && !tick.Held.Crouch && tick.Rise >= 0.0;
    }

    // Drains the meter while the eye is under water, and refills it while it is not.
    public void Update(BreathSettings settings, Body body, bool isAfloat, double dt, Host host) {
        if (!settings.Enabled) {
            Refill();
            return;
        }
        bool isUnder = host.IsUnderWater(body.Eye());
        double change = isUnder ? dt / settings.Seconds : -dt / settings.RefillSeconds;
        double next = Used + change;
        bool isEmpty = next > 1.0 - SwimMath.Epsilon;
        if (isEmpty && Used < 1.0) host.Tell(OutOfBreath);
        Used = isEmpty ? 1.0 : Math.Max(next, 0.0);
        // A swimmer who is let go with no breath at all would dive and run out again several times a second.
        bool hasSipped = isAfloat && Left() * settings.Seconds >= SipSeconds;
        bool hasAir = !isUnder && (hasSipped || body.State != SwimState.Swim || next < 1.0 - Gulp);
        IsGasping = settings.WhenEmpty == WhenEmpty.Rise && (isEmpty || IsGasping) && !hasAir;
    }
}

// The values of the tuning that the rules read, in metres.
public class DashSettings {
    public bool Enabled;
    public double Speed;
    public double Duration;
    public double Cooldown;
    public double Cost;
    public double ChainWindow;
    public double ChainBonus;
    public int ChainLimit;
}

// One dash.
public class Burst {
    // The time since it started.
    public double Age = 0.0;
    // How much longer it holds its speed.
    public double TimeLeft = 0.0;
    // How many links of a chain count toward it.
    public int Links = 0;
    // The way that it is going, through the water.
    public Vec3 Direction = Vec3.Zero;
}

// The values of the tuning that the rules read, in metres.
public class StaminaSettings {
    public bool Enabled;
    public double Seconds;
    public double RefillDelay;
    public double RefillSeconds;
}

// The meter that sprinting in water and dashing use up.
public class Stamina {
    // The fraction of its stamina that is gone.
    public double Used = 0.0;
    // How much longer until stamina refills.
    public double Wait = 0.0;
    // Stamina ran out, and Sprint has been held since.
    public bool IsWinded = false;
    // The seconds of sprinting that the glide since the last sprint has been worth.
    public double Owed = 0.0;
    // The fraction of the last sprint's extra speed that is left.
    public double Glide = 0.0;

    // What is left, from 0 to 1.
    public double Left() {
        return 1.0 - Used;
    }

    // Takes `cost` if there is that much, and returns whether there was.
    public bool Pay(StaminaSettings settings, double cost, double dt) {
        if (!settings.Enabled || cost <= 0.0) return true;
        if (Left() + SwimMath.Epsilon < cost) return false;
        Spend(settings, cost, dt);
        return true;
    }

    // Returns whether a swimmer who holds Sprint gets it in this tick.
    public bool PayForSprint(StaminaSettings settings, double dt) {
        if (!settings.Enabled) return true;
        if (IsWinded || Left() == 0.0) {
            IsWinded = true;
            return false;
        }
        Spend(settings, (dt + Owed) / settings.Seconds, dt);
        Owed = 0.0;
        Glide = 1.0;
        return true;
    }

    // Counts a tick in which the swimmer still has `extraSpeed` left of the `sprintGain`. A sprint that follows before
    // the refill pays for it, so that tapping Sprint gains no more than holding it.
    public void Coast(double extraSpeed, double sprintGain, double dt) {
        if (extraSpeed <= 0.0 || sprintGain <= 0.0) {
            Glide = 0.0;
            return;
        }
        // A glide only fades, so speed that is gained later, such as from a jet, is not the sprint's.
        Glide = Math.Min(Glide, extraSpeed / sprintGain);
        Owed += Glide * dt;
    }

    public void Refill(StaminaSettings settings, Tick tick) {
        IsWinded = IsWinded && settings.Enabled && tick.Held.Sprint;
        if (!settings.Enabled) {
            Used = 0.0;
            Wait = 0.0;
            Owed = 0.0;
            Glide = 0.0;
        } else if (Wait <= SwimMath.Epsilon) {
            Used = Math.Max(Used - tick.Dt / settings.RefillSeconds, 0.0);
            Owed = 0.0;
            Glide = 0.0;
        }
        Wait = Clamp(Wait - tick.Dt, 0.0, settings.RefillDelay);
    }

    void Spend(StaminaSettings settings, double share, double dt) {
        Used += share;
        if (Used > 1.0 - SwimMath.Epsilon) {
            Used = 1.0;
            IsWinded = true;
        }
        // This tick is no part of the delay.
        Wait = settings.RefillDelay + dt;
    }
}

// Keeps a side-on character's motion and collider in its plane, which is that of X and Y.
public static class Plane {
    // The part of `vector` that lies in the plane.
    public static Vec3 Flatten(Vec3 vector) {
        return new Vec3(vector.X, vector.Y, 0.0);
    }

    // Drops the part of the body's motion, and of the water's, that would leave the plane.
    public static void Confine(Body body) {
        body.Velocity = Flatten(body.Velocity);
        body.Water.Velocity = Flatten(body.Water.Velocity);
        body.Water.StreamForce = Flatten(body.Water.StreamForce);
    }

    // The heading along the plane that is nearest to `facing`.
    public static double NearestHeading(double facing) {
        return facing < 0.0 ? -90.0 : 90.0;
    }

    // The unit vector `direction`, with its Z turned into height. A body that turns round then passes through the
    // vertical.
    public static Vec3 Fold(Vec3 direction) {
        double height = Math.Sqrt(direction.Y * direction.Y + direction.Z * direction.Z);
        return new Vec3(direction.X, direction.Y < -0.01 ? -height : height, 0.0);
    }

    // What the unit vector `from` should turn toward on its way to `to`. Opposite vectors turn by way of the upper
    // side.
    public static Vec3 Waypoint(Vec3 from, Vec3 to) {
        if (from.Dot(to) > -0.999) return to;
        return from.X < 0.0 ? new Vec3(from.Y, -from.X, 0.0) : new Vec3(-from.Y, from.X, 0.0);
    }
}

// A burst of speed in the water, with its cooldown and its timed chain.
public class Dash {
    // The event of a dash's start. It has the dash's speed.
    public const string Dashed = "dash";
    // A dash bends toward the wish at this many degrees a second, so that it never reverses in one tick.
    public const double BendRate = 360.0;
    // A body that glides ahead at less than this many heights a second is at rest.
    public const double RestingSpeed = 0.4;

    // The last dash, for as long as it matters.
    public Burst Last = new Burst();
    public bool HasLast = false;

    public bool IsUnderWay() {
        if (!HasLast) return false;
        Burst burst = Last;
        return burst.TimeLeft > SwimMath.Epsilon;
    }

    // How much of the cooldown has passed, from 0 to 1.
    public double Charge(DashSettings settings) {
        if (!HasLast) return 1.0;
        Burst burst = Last;
        return burst.Age < settings.Cooldown - SwimMath.Epsilon ? burst.Age / settings.Cooldown : 1.0;
    }

    // Whether a dash now would add to the chain.
    public bool WouldChain(DashSettings settings) {
        if (!HasLast) return false;
        Burst burst = Last;
        bool isInWindow = burst.Age <= settings.Cooldown + settings.ChainWindow + SwimMath.Epsilon;
        return settings.ChainWindow > 0.0 && isInWindow && Charge(settings) >= 1.0;
    }

    // How many dashes in a row have been timed well.
    public int Links() {
        if (!HasLast) return 0;
        Burst burst = Last;
        return burst.Links;
    }

    // Returns whether a dash starts. The caller then aims it.
    public bool Begin(DashSettings settings, Stamina stamina, StaminaSettings staminaSettings, Tick tick, Host host) {
        if (!tick.Pressed.Dash || !settings.Enabled || Charge(settings) < 1.0) return false;
        if (!stamina.Pay(staminaSettings, settings.Cost, tick.Dt)) return false;
        int chained = WouldChain(settings) ? Math.Min(Links() + 1, settings.ChainLimit) : 0;
        // Even the shortest dash gives its speed.
        double timeLeft = Math.Max(settings.Duration, 2.0 * SwimMath.Epsilon);
        Burst newBurst = new Burst();
        newBurst.Age = 0.0;
        newBurst.TimeLeft = timeLeft;
        newBurst.Links = chained;
        newBurst.Direction = Vec3.Zero;
        Last = newBurst;
        HasLast = true;
        host.TellSpeed(Dashed, Speed(settings));
        return true;
    }

    // Points a new dash along the wish. With no input it follows a glide, and from rest it goes where the view steers.
    public void Aim(DashSettings settings, SwimPlan plan, Body body, BodyPose pose, Tick tick) {
        bool isFaster = plan.Velocity.Length > Speed(settings);
        if (!HasLast) return;
        Burst burst = Last;
        Vec3 ahead = pose.Forward(body.Facing);
        bool followsBody = plan.Handling.Steering == Steering.Body || plan.Handling.Steering == Steering.Fly;
        if (isFaster) {
            // It adds no speed to such a swimmer, so it gives no free turn either.
            burst.Direction = plan.Velocity.Unit;
        } else if (plan.Effort() > 1e-6) {
            burst.Direction = Vec3.Zero;
        } else if (followsBody || plan.Velocity.Dot(ahead) > RestingSpeed * body.Height) {
            burst.Direction = ahead;
        } else if (plan.Handling.Steering == Steering.Level) {
            burst.Direction = SwimMath.LookVector(new Vec2(tick.Look.X, 0.0));
        } else {
            burst.Direction = SwimMath.LookVector(tick.Look);
        }
    }

    // With no input, the body follows the dash.
    public void Steer(SwimPlan plan) {
        if (!HasLast) return;
        Burst burst = Last;
        if (IsUnderWay() && !plan.HasInput()) {
            plan.Wish = burst.Direction;
            plan.HorizontalWish = SwimMath.Horizontal(burst.Direction);
        }
    }

    // Bends the dash toward the wish, and keeps the swimmer at no less than the dash's speed.
    public void HoldSpeed(DashSettings settings, SwimPlan plan, Body body, double dt) {
        if (!IsUnderWay()) return;
        Vec3 driven = plan.StaysUp ? plan.Gliding : plan.Velocity;
        double dashSpeed = Speed(settings);
        if (!HasLast) return;
        Burst burst = Last;
        // A file may hold any vector for the direction.
        burst.Direction = burst.Direction.Unit;
        // Only speed along the dash is kept. A wall in a current would otherwise add to it in every tick.
        double held = Math.Max(dashSpeed, driven.Dot(burst.Direction));
        Vec3 wished = plan.HasInput() ? plan.WishedVelocity.Unit : Vec3.Zero;
        if (burst.Direction == Vec3.Zero) {
            burst.Direction = wished == Vec3.Zero ? SwimMath.LookVector(new Vec2(body.Facing, 0.0)) : wished;
        } else if (wished != Vec3.Zero && plan.Wish != burst.Direction) {
            Vec3 toward = plan.IsSideOn ? Plane.Waypoint(burst.Direction, wished) : wished;
            burst.Direction = SwimMath.RotateToward(burst.Direction, toward, BendRate * dt);
        }
        if (plan.StaysUp) {
            Vec2 level = SwimMath.Horizontal(burst.Direction).UnitOr(SwimMath.HeadingVector(body.Facing));
            burst.Direction = plan.AlongSurface(level).Unit;
        }
        if (plan.IsSideOn) burst.Direction = Plane.Fold(burst.Direction);
        plan.Velocity = burst.Direction * held;
        plan.Gliding = plan.Velocity;
    }

    // Runs the cooldown. A dash that cannot go on is cut short.
    public void Advance(DashSettings settings, bool canGoOn, double dt) {
        if (!HasLast) return;
        Burst burst = Last;
        burst.Age += dt;
        burst.TimeLeft = canGoOn ? Math.Max(burst.TimeLeft - dt, 0.0) : 0.0;
        bool isOver = burst.TimeLeft == 0.0 && burst.Age > settings.Cooldown + settings.ChainWindow + SwimMath.Epsilon;
        if (isOver || !settings.Enabled) HasLast = false;
    }

    double Speed(DashSettings settings) {
        return settings.Speed * (1.0 + settings.ChainBonus * Convert.ToDouble(Links()));
    }
}

// The values of the tuning that the rules read, in metres.
public class DuckDiveSettings {
    public double Speed;
}

// Leaving the surface head first, at a press of Crouch.
public class DuckDive {
    // How far the body points down as it goes under.
    public const double DivePitch = -70.0;
    // The dive ends this many heights under the float line.
    public const double EndDepth = 0.75;
    // It also ends on slowing to this share of Dive Speed.
    public const double EndSpeed = 0.25;

    // A duck dive is under way.
    public bool IsUnderWay = false;

    // The pitch of the dive, for a body that pitches no further than `pitchLimit`.
    public static double Pitch(double pitchLimit) {
        return Math.Max(DivePitch, -pitchLimit);
    }

    // Starts or ends a dive, and returns whether one has started.
    public bool Update(DuckDiveSettings settings, SwimPlan plan, Body body, Tick tick, bool isGasping) {
        bool starts = tick.Pressed.Crouch && settings.Speed > 0.0 && plan.IsOnFloatLine && !isGasping;
        bool isShallow = (plan.HasAboveLine ? plan.AboveLine : double.NegativeInfinity) > -EndDepth * body.Height;
        bool hasSpeed = -plan.Velocity.Y > EndSpeed * settings.Speed;
        IsUnderWay = starts || (IsUnderWay && isShallow && hasSpeed);
        return starts;
    }

    // Gives a dive that has just started its downward speed.
    public static void Kick(DuckDiveSettings settings, SwimPlan plan) {
        plan.Velocity.Y = Math.Min(plan.Velocity.Y, -settings.Speed);
    }

    public void LeaveWater() {
        IsUnderWay = false;
    }
}

// The values of the tuning that the rules read, in metres.
public class MantleSettings {
    public double Height;
    public double Time;
}

// The way that one climb takes.
public class MantlePath {
    // The share of a climb, from its start, in which the body rises.
    public const double Rising = 0.72;
    // The share of a climb, up to its end, in which the body goes over the edge.
    public const double Crossing = 0.4;

    // Where the feet left the water.
    public Vec3 From = Vec3.Zero;
    // Where they will stand.
    public Vec3 To = Vec3.Zero;
    // How much further than one radius past the edge the climb ends, as it does to clear a rim.
    public double Overshoot = 0.0;
    // How much of the climb is done.
    public double Progress = 0.0;

    // Where the feet are at this `share` of the climb: up first, and then over the edge.
    public Vec3 PlaceAt(double share) {
        double crossed = SwimMath.Smoothstep((share - (1.0 - Crossing)) / Crossing);
        Vec2 place = SwimMath.Horizontal(From).Lerp(SwimMath.Horizontal(To), crossed);
        return SwimMath.AtHeight(place, Lerp(From.Y, To.Y, SwimMath.Smoothstep(share / Rising)));
    }

    // Whether a capsule of this `radius` has room all the way, and to stand at the end.
    public bool HasRoom(double radius, Host host) {
        if (!host.HasRoomToStand(To)) return false;
        // The places are half a radius apart, where a smooth step is half as fast again as its mean.
        Vec3 way = To - From;
        double longest = Math.Max(Math.Abs(way.Y) / Rising, SwimMath.Horizontal(way).Length / Crossing);
        double places = Math.Ceiling(3.0 * longest / radius);
        for (int index = 1; index < Truncate(places); index++) {
            if (!host.NearestRoom(PlaceAt(Convert.ToDouble(index) / places), Vec3.Up).IsFinite) return false;
        }
        return true;
    }
}

// Climbing out of the water onto a ledge, without a jump.
public class Mantle {
    // A rim's top is looked for this far in from its wall, and is a rim if the ground behind it is this much lower.
    public const double RimInset = 0.02;
    public const double RimDrop = 0.05;

    // The climb out of the water that is under way.
    public MantlePath Climb = new MantlePath();
    public bool HasClimb = false;

    public bool IsUnderWay() {
        return HasClimb;
    }

    // Starts a climb if a swimmer at the surface has just pushed into a `wall` whose top is in reach.
    public void Begin(MantleSettings settings, SwimPlan plan, Body body, Contact wall, Host host) {
        if (settings.Height <= 0.0 || wall.Normal == Vec3.Zero || plan.Dives || !plan.IsHeadOut) return;
        Vec2 across = SwimMath.Horizontal(wall.Normal);
        Vec2 onward = -(plan.IsSideOn ? new Vec2(across.X, 0.0) : across).Unit;
        // A side-on swimmer may touch a slanting wall beside its plane, and climbs where the plane meets that wall.
        Vec2 edge = plan.IsSideOn ? new Vec2(wall.Point.X, body.Feet.Z) : SwimMath.Horizontal(wall.Point);
        if (plan.HorizontalWish.Unit.Dot(onward) < 0.5) return;
        double highest = plan.Surface + settings.Height + 1e-3 * body.Size();
        double reach = highest - Math.Min(wall.Point.Y, plan.Surface) + 0.05 * body.Size();
        if (BeginOverRim(body, SwimMath.AtHeight(edge, highest), onward, reach, host)) return;
        // Places along the edge are tried too, since on a stair the next step is often in the way.
        foreach (double aside in new[] { 0.0, 0.35, -0.35, 0.7, -0.7, 1.0, -1.0 }) {
            Vec2 place = edge + (onward + onward.Perp * aside) * body.Radius;
            Contact top = host.GroundBelow(SwimMath.AtHeight(place, highest), reach);
            if (top.Normal != Vec3.Zero) {
                // On a slope the capsule rests a little above the ground under its axis.
                Vec3 to = SwimMath.AtHeight(place, top.Point.Y + body.Radius * (1.0 / top.Normal.Y - 1.0));
                MantlePath path = new MantlePath();
                path.From = body.Feet;
                path.To = to;
                path.Overshoot = 0.0;
                path.Progress = 0.0;
                if (path.HasRoom(body.Radius, host)) {
                    Climb = path;
                    HasClimb = true;
                    return;
                }
            } else if (aside == 0.0) {
                // A wall that is too high is not searched along.
                return;
            }
            if (plan.IsSideOn) return;
        }
    }

    // Starts a climb over a kerb or a boat's side, which ends in the air behind it. It looks down from `above` the
    // wall.
    bool BeginOverRim(Body body, Vec3 above, Vec2 onward, double reach, Host host) {
        Vec3 inward = SwimMath.AtHeight(onward, 0.0);
        Contact behind = host.GroundBelow(above + inward * body.Radius, reach);
        // The engine takes the last ground that was asked for as the one to ride on.
        Contact rim = host.GroundBelow(above + inward * (RimInset * body.Size()), reach);
        bool isLedge = behind.Normal != Vec3.Zero && behind.Point.Y > rim.Point.Y - RimDrop * body.Size();
        if (rim.Normal == Vec3.Zero || isLedge) return false;
        // Two radii clear the rim. With less room than that, the body ends on top of it.
        foreach (double radii in new[] { 2.0, 1.0 }) {
            Vec3 to = (above + inward * (radii * body.Radius)).WithY(rim.Point.Y);
            MantlePath path = new MantlePath();
            path.From = body.Feet;
            path.To = to;
            path.Overshoot = (radii - 1.0) * body.Radius;
            path.Progress = 0.0;
            if (path.HasRoom(body.Radius, host)) {
                Climb = path;
                HasClimb = true;
                return true;
            }
        }
        return false;
    }

    // Moves the body along the climb, and returns whether that took the tick. A climb whose way has closed is given up.
    // The ledge moves at `ledgeVelocity`, and the body turns toward it at `turnRate`.
    public bool Advance(MantleSettings settings, Body body, Vec3 ledgeVelocity, double turnRate, double dt, Host host) {
        if (!HasClimb) return false;
        MantlePath path = Climb;
        path.Progress = Math.Min(path.Progress + dt / settings.Time + SwimMath.Epsilon, 1.0);
        Vec3 lift = Vec3.Up * body.Lift;
        Vec3 feet = host.NearestRoom(path.PlaceAt(path.Progress) + lift, body.Axis) - lift;
        body.Velocity = Body.LimitVelocity(ledgeVelocity);
        if (!feet.IsFinite) {
            HasClimb = false;
            return false;
        }
        body.Facing = SwimMath.TurnToward(body.Facing, SwimMath.Horizontal(path.To - path.From), turnRate * dt);
        if (path.Progress < 1.0) {
            body.Velocity = Body.LimitVelocity((feet - body.Feet) / dt);
        } else {
            HasClimb = false;
        }
        body.Feet = feet;
        return true;
    }

    public void LeaveWater() {
        HasClimb = false;
    }
}

// The values of the tuning that the rules read, in metres.
public class MoveSettings {
    public DashSettings Dash = new DashSettings();
    public StaminaSettings Stamina = new StaminaSettings();
    public BreathSettings Breath = new BreathSettings();
}

// The state of every move.
public class Moves {
    // Jumping out of the water.
    public WaterJump WaterJump = new WaterJump();
    // Leaping out on the speed of a rise.
    public Breach Breach = new Breach();
    // Leaving the surface head first.
    public DuckDive DuckDive = new DuckDive();
    // Climbing out onto a ledge.
    public Mantle Mantle = new Mantle();
    // A burst of speed.
    public Dash Dash = new Dash();
    // The meter that sprinting and dashing use up.
    public Stamina Stamina = new Stamina();
    // The meter that staying under water uses up.
    public Breath Breath = new Breath();

    // Lets the moves that are under way steer a swimmer whom the player does not.
    public void Steer(SwimPlan plan) {
        Dash.Steer(plan);
    }

    // Starts the moves whose buttons a swimmer has pressed.
    public void Begin(MoveSettings settings, SwimPlan plan, Body body, BodyPose pose, Tick tick, Host host) {
        if (!Breath.IsGasping && Dash.Begin(settings.Dash, Stamina, settings.Stamina, tick, host)) {
            Dash.Aim(settings.Dash, plan, body, pose, tick);
        }
    }

    // Lets the moves that are under way replace what drag and thrust have made of the velocity.
    public void OverrideMotion(MoveSettings settings, SwimPlan plan, Body body, double dt) {
        Dash.HoldSpeed(settings.Dash, plan, body, dt);
    }

    // Runs the moves' timers, which go on in every state.
    public void AdvanceTimers(MoveSettings settings, Body body, Tick tick) {
        Dash.Advance(settings.Dash, body.State == SwimState.Swim && !Breath.IsGasping, tick.Dt);
        Stamina.Refill(settings.Stamina, tick);
    }

    // Ends what cannot go on out of the water.
    public void LeaveWater() {
        WaterJump.LeaveWater();
        DuckDive.LeaveWater();
        Mantle.LeaveWater();
    }
}

// What the swim keeps between ticks.
public class SwimMemory {
    // In the last tick the swimmer was on the float line, and meant to stay there.
    public bool StayedUp = false;
    // The float line set the swimmer's height in the last tick, so rising water takes the swimmer with it.
    public bool WasHeldByLine = false;
    // The swimmer meant to go down in the last tick.
    public bool Dives = false;
    // How much of full input moved the swimmer in the last tick.
    public double Effort = 0.0;
    // In the last tick a solid held the swimmer where it was.
    public bool IsBlocked = false;
    // Where a solid last held the swimmer, until it has got clear of that place.
    public Vec3 BlockedAt;
    public bool HasBlockedAt = false;
    // How many times faster the swimmer would have gone sideways in the last tick, had the bed not turned it upward.
    public double SlopeGain = 1.0;
    // The upward speed that sliding up a wall gave the swimmer in the last tick.
    public double WallLift = 0.0;
    // How much longer a flyer keeps the attitude that it was steered to.
    public double HoldTime = 0.0;
    // How much of Idle Delay has passed.
    public double IdleTime = 0.0;
    // How far the swimmer is through a stroke.
    public double StrokePhase = 0.0;
}

// What the character carries from tick to tick, besides its place and velocity.
public class CharacterMemory {
    // The buttons that were held in the last tick.
    public Buttons Held = new Buttons();
    // How the body lies and turns.
    public BodyPose Pose = new BodyPose();
    // The swim's own state.
    public SwimMemory Swim = new SwimMemory();
    // The state of each move.
    public Moves Moves = new Moves();
}

// The values of the tuning that the rules read, in metres.
public class WalkSettings {
    public double TurnRate;
    public double CrouchHeight;
}

// The values of the tuning that the rules read, in metres.
public class SensorSettings {
    public double ActivationDistance;
    public double EnterFluidHeight;
    public double LeaveFluidHeight;
}

// The values of the tuning that the rules read, in metres.
public class SurfaceSettings {
    public double MaxSpeed;
    public bool HasMaxSpeed = false;
    public double Acceleration;
    public bool HasAcceleration = false;
    public double Friction;
    public bool HasFriction = false;
    public double TurnRate;
    public bool HasTurnRate = false;
    public Steering Steering;
    public bool HasSteering = false;
}

// The values of the tuning that the rules read, in metres.
public class SwimSettings {
    // The float line lies at least this much immersion past Leave Depth, so that floating never ends a swim.
    public const double FloatMargin = 0.05;

    public double SwimDepth;
    public double LeaveDepth;
    public double MaxSpeed;
    public double Acceleration;
    public double Friction;
    public double SinkSpeed;
    public double TurnRate;
    public Thrust Thrust;
    public double Braking;
    public double QuadraticDrag;
    public double TurnFriction;
    public bool LimitSpeed;
    public double SprintScale;
    public double SurfaceSpeedScale;
    public double VerticalSpeedScale;
    public double StrokeRate;
    public double StrokeDepth;
    public double FloatDepth;
    public bool TreadWater;
    public double RiseSpeed;
    public double IdleDelay;
    public double BobFrequency;
    public double BobDamping;
    public double Buoyancy;
    public DiveBy DiveBy;
    public double DiveAngle;
    public DuckDiveSettings DuckDive = new DuckDiveSettings();
    public SwimCollider Collider;
    public double SwimHeight;
    public double EntrySpeedKept;
    public Steering Steering;
    public double TurnAcceleration;
    public double Bank;
    public double PitchRate;
    public double PitchLimit;
    public double RollRate;
    public double LevelRate;
    public BreachSettings Breach = new BreachSettings();
    public WaterJumpSettings WaterJump = new WaterJumpSettings();
    public MantleSettings Mantle = new MantleSettings();
    public SurfaceSettings Surface = new SurfaceSettings();

    // The immersion at the float line.
    public double FloatLine() {
        return Math.Max(FloatDepth, LeaveDepth + FloatMargin);
    }

    // The values that hold with the head out of the water, or else under it.
    public Handling Handling(bool isHeadOut) {
        Handling chosen = new Handling();
        chosen.MaxSpeed = MaxSpeed;
        chosen.Acceleration = Acceleration;
        chosen.Friction = Friction;
        chosen.TurnRate = TurnRate;
        chosen.Steering = Steering;
        if (isHeadOut) {
            chosen.MaxSpeed = Surface.HasMaxSpeed ? Surface.MaxSpeed : chosen.MaxSpeed;
            chosen.Acceleration = Surface.HasAcceleration ? Surface.Acceleration : chosen.Acceleration;
            chosen.Friction = Surface.HasFriction ? Surface.Friction : chosen.Friction;
            chosen.TurnRate = Surface.HasTurnRate ? Surface.TurnRate : chosen.TurnRate;
            chosen.Steering = Surface.HasSteering ? Surface.Steering : chosen.Steering;
        }
        return chosen;
    }
}

// The values of the tuning that the rules read, in metres.
public class CharacterSettings {
    public double Height;
    public double Radius;
    public BodyFacing BodyFacing;
    public SwimPlane Plane;
    public double SpeedScale;
    public SwimSettings Swim = new SwimSettings();
    public MoveSettings Moves = new MoveSettings();
    public WalkSettings Walk = new WalkSettings();
    public SensorSettings Sensor = new SensorSettings();

    public bool IsSideOn() {
        return Plane == SwimPlane.Xy;
    }

    // Whether it has flying steering, at the surface or under it. In a plane, the stick always says where to go.
    public bool CanFly() {
        return !IsSideOn() && (Swim.Steering == Steering.Fly || Swim.Handling(true).Steering == Steering.Fly);
    }

    public double CapsuleRadius() {
        return Math.Min(Radius, Height / 2.0);
    }

    public double CapsuleHeight(bool crouching, bool lying) {
        double crouched = crouching ? Walk.CrouchHeight : 1.0;
        double lowered = lying ? Swim.SwimHeight : 1.0;
        return Math.Max(Height * Math.Min(crouched, lowered), 2.0 * CapsuleRadius());
    }

    // Takes every value from `tuning`.
    public void Read(Tuning tuning) {
        Height = tuning.Height / tuning.Metre;
        Radius = tuning.Radius / tuning.Metre;
        BodyFacing = tuning.BodyFacing;
        Plane = tuning.Plane;
        SpeedScale = tuning.SpeedScale;
        Swim.SwimDepth = tuning.SwimDepth;
        Swim.LeaveDepth = tuning.LeaveDepth;
        Swim.MaxSpeed = tuning.MaxSpeed / tuning.Metre;
        Swim.Acceleration = tuning.Acceleration;
        Swim.Friction = tuning.Friction;
        Swim.SinkSpeed = tuning.SinkSpeed / tuning.Metre;
        Swim.TurnRate = tuning.TurnRate;
        Swim.Thrust = tuning.Thrust;
        Swim.Braking = tuning.Braking;
        Swim.QuadraticDrag = tuning.QuadraticDrag * tuning.Metre;
        Swim.TurnFriction = tuning.TurnFriction;
        Swim.LimitSpeed = tuning.LimitSpeed;
        Swim.SprintScale = tuning.SprintScale;
        Swim.SurfaceSpeedScale = tuning.SurfaceSpeedScale;
        Swim.VerticalSpeedScale = tuning.VerticalSpeedScale;
        Swim.StrokeRate = tuning.StrokeRate;
        Swim.StrokeDepth = tuning.StrokeDepth;
        Swim.FloatDepth = tuning.FloatDepth;
        Swim.TreadWater = tuning.TreadWater;
        Swim.RiseSpeed = tuning.RiseSpeed / tuning.Metre;
        Swim.IdleDelay = tuning.IdleDelay;
        Swim.BobFrequency = tuning.BobFrequency;
        Swim.BobDamping = tuning.BobDamping;
        Swim.Buoyancy = tuning.Buoyancy;
        Swim.DiveBy = tuning.DiveBy;
        Swim.DiveAngle = tuning.DiveAngle;
        Swim.DuckDive.Speed = tuning.DiveSpeed / tuning.Metre;
        Swim.Collider = tuning.Collider;
        Swim.SwimHeight = tuning.SwimHeight;
        Swim.EntrySpeedKept = tuning.EntrySpeedKept;
        Swim.Steering = tuning.Steering;
        Swim.TurnAcceleration = tuning.TurnAcceleration;
        Swim.Bank = tuning.Bank;
        Swim.PitchRate = tuning.PitchRate;
        Swim.PitchLimit = tuning.PitchLimit;
        Swim.RollRate = tuning.RollRate;
        Swim.LevelRate = tuning.LevelRate;
        Swim.Breach.Speed = tuning.BreachSpeed / tuning.Metre;
        Swim.Breach.Scale = tuning.BreachScale;
        Swim.WaterJump.Speed = tuning.WaterJumpSpeed / tuning.Metre;
        Swim.WaterJump.Depth = tuning.WaterJumpDepth;
        Swim.WaterJump.Buffer = tuning.JumpBuffer;
        Swim.Mantle.Height = tuning.MantleHeight / tuning.Metre;
        Swim.Mantle.Time = tuning.MantleTime;
        Swim.Surface.HasMaxSpeed = tuning.HasSurfaceMaxSpeed;
        Swim.Surface.MaxSpeed = tuning.SurfaceMaxSpeed / tuning.Metre;
        Swim.Surface.HasAcceleration = tuning.HasSurfaceAcceleration;
        Swim.Surface.Acceleration = tuning.SurfaceAcceleration;
        Swim.Surface.HasFriction = tuning.HasSurfaceFriction;
        Swim.Surface.Friction = tuning.SurfaceFriction;
        Swim.Surface.HasTurnRate = tuning.HasSurfaceTurnRate;
        Swim.Surface.TurnRate = tuning.SurfaceTurnRate;
        Swim.Surface.HasSteering = tuning.HasSurfaceSteering;
        Swim.Surface.Steering = tuning.SurfaceSteering;
        Moves.Dash.Enabled = tuning.DashEnabled;
        Moves.Dash.Speed = tuning.DashSpeed / tuning.Metre;
        Moves.Dash.Duration = tuning.DashDuration;
        Moves.Dash.Cooldown = tuning.DashCooldown;
        Moves.Dash.Cost = tuning.DashCost;
        Moves.Dash.ChainWindow = tuning.DashChainWindow;
        Moves.Dash.ChainBonus = tuning.DashChainBonus;
        Moves.Dash.ChainLimit = Truncate(tuning.DashChainLimit);
        Moves.Stamina.Enabled = tuning.StaminaEnabled;
        Moves.Stamina.Seconds = tuning.StaminaSeconds;
        Moves.Stamina.RefillDelay = tuning.StaminaRefillDelay;
        Moves.Stamina.RefillSeconds = tuning.StaminaRefillSeconds;
        Moves.Breath.Enabled = tuning.BreathEnabled;
        Moves.Breath.Seconds = tuning.BreathSeconds;
        Moves.Breath.RefillSeconds = tuning.BreathRefillSeconds;
        Moves.Breath.WhenEmpty = tuning.BreathWhenEmpty;
        Walk.TurnRate = tuning.WalkTurnRate;
        Walk.CrouchHeight = tuning.WalkCrouchHeight;
        Sensor.ActivationDistance = tuning.ActivationDistance / tuning.Metre;
        Sensor.EnterFluidHeight = tuning.EnterFluidHeight;
        Sensor.LeaveFluidHeight = tuning.LeaveFluidHeight;
    }
}

// Whether the water around the character can be swum in.
public static class Sensor {
    // A surface steeper than 60 degrees has no float line. On a body of water it is a waterfall, and on a volume, such
    // as the side of a ball of water, it is swum out of.
    public const double MinUpwardNormal = 0.5;

    // The face of a steep wave is no waterfall, so the normal of the still surface decides.
    public static bool IsWaterfall(Vec3 stillNormal) {
        return stillNormal.Y < MinUpwardNormal;
    }

    // Whether a surface with this `normal`, waves included, is steep enough to ask if it is a waterfall.
    public static bool MayBeWaterfall(Vec3 normal) {
        return normal.Y < 1.6 * MinUpwardNormal;
    }

    // Whether a swim can go on, for a body that is swimming, and otherwise whether one can start.
    public static bool CanSwim(Body body, CharacterMemory memory, CharacterSettings settings) {
        if (memory.Moves.WaterJump.IsRising) return false;
        // A lying swimmer who has run aground swims on until it stands, or it would fall while its feet came down.
        bool isGettingUp = IsAground(body, settings) && body.Axis != Vec3.Up && !memory.Pose.IsStranded;
        if (memory.Moves.Mantle.IsUnderWay() || isGettingUp) return true;
        return FindHindrance(body, settings, body.State == SwimState.Swim) == Hindrance.Nothing;
    }

    // What keeps a swim from going on if it `isUnderWay`, and otherwise from starting.
    public static Hindrance FindHindrance(Body body, CharacterSettings settings, bool isUnderWay) {
        if (body.Water.IsWaterfall) {
            return Hindrance.Waterfall;
        } else if (CountedImmersion(body, settings, isUnderWay)
                + SwimMath.VectorEpsilon < NeededImmersion(settings, isUnderWay)) {
            return Hindrance.Immersion;
        } else if (body.Water.Depth + SwimMath.VectorEpsilon < NeededDepth(settings, isUnderWay)) {
            return Hindrance.FluidHeight;
        } else if (!isUnderWay && CenterAboveSurface(body) > settings.Sensor.ActivationDistance
                + SwimMath.VectorEpsilon) {
            return Hindrance.TooHigh;
        } else {
            return Hindrance.Nothing;
        }
    }

    // The sensor's line is as tall as a standing body, so it can be dry above a diver who is wholly under water, as in
    // a flooded passage or under a boat. Where the water is deep enough, a swim therefore goes on by the capsule's wet
    // share.
    static double CountedImmersion(Body body, CharacterSettings settings, bool isUnderWay) {
        if (!isUnderWay || body.Water.Depth < settings.Swim.LeaveDepth * body.Height) return body.Water.Immersion;
        double reach = body.ReachBelow(body.Axis);
        // A back that grazes the air of a pocket does not end a dive.
        if (body.Axis != Vec3.Up && body.IsCoveredTo(body.Center().Y + reach - body.Radius - body.Feet.Y)) {
            return body.Water.Immersion * body.Height / (2.0 * reach);
        }
        return body.Water.Immersion * (body.Height / body.Stature);
    }

    public static double NeededImmersion(CharacterSettings settings, bool isUnderWay) {
        return isUnderWay ? settings.Swim.LeaveDepth : settings.Swim.SwimDepth;
    }

    // The least depth of water, from its surface to the floor.
    public static double NeededDepth(CharacterSettings settings, bool isUnderWay) {
        double heights = isUnderWay ? settings.Sensor.LeaveFluidHeight : settings.Sensor.EnterFluidHeight;
        return heights * settings.Height;
    }

    // How much deeper the water is than a swim needs to go on.
    public static double SpareDepth(Body body, CharacterSettings settings) {
        return body.Water.Depth - Math.Max(settings.Swim.LeaveDepth * body.Height, NeededDepth(settings, true));
    }

    // Whether it swims in water that is too shallow for that.
    public static bool IsAground(Body body, CharacterSettings settings) {
        return body.State == SwimState.Swim && body.Water.Immersion > 0.0 && SpareDepth(body, settings) < 0.0;
    }

    public static double CenterAboveSurface(Body body) {
        return body.Feet.Y + body.Height / 2.0 - (body.Water.HasSurface ? body.Water.Surface : double.NegativeInfinity);
    }
}

// Frees a lying collider that is caught at both ends. Turning can take the body into a hollow that no straight move
// leaves, and the axis that it wants need not lead back out. So a wedged body turns whichever way lets it go where it
// is steered, as a rod does that is pushed through a gap.
public static class Wriggle {
    // It wriggles at this many degrees a second.
    public const double TurnRate = 90.0;
    // It keeps its axis for this many seconds after a wriggle, or it would turn straight back into the hollow.
    public const double HoldSeconds = 0.4;
    // A turn must gain this share of the way that the body's ends move, so that it does not writhe against a dead end.
    public const double MinGain = 0.05;
    // An end is caught if the body cannot slide this many radii toward it.
    public const double Play = 0.2;

    // Whether a body that has tried to turn from `oldAxis` can neither do that nor slide along its length.
    public static bool IsWedged(Body body, Vec3 oldAxis, double dt, Host host) {
        if (SwimMath.AngleBetween(oldAxis, body.Axis) > TurnRate * dt / 2.0) return false;
        double distance = 2.0 * Play * body.Radius;
        return Gain(body, body.Axis, body.Axis * distance, host) < 0.5
                && Gain(body, body.Axis, body.Axis * -distance, host) < 0.5;
    }

    // Makes the small turn that takes the body furthest along the unit vector `travel`, if any turn helps.
    public static void Turn(Body body, BodyPose pose, Vec3 travel, bool isSideOn, double dt, Host host) {
        double angle = TurnRate * dt;
        double length = Math.Min(Radians(angle) * (body.Stature / 2.0 - body.Radius), Play * body.Radius);
        Vec3 stride = isSideOn ? Plane.Flatten(travel) * length : travel * length;
        Vec3 side = isSideOn ? new Vec3(0.0, 0.0, 1.0) : SwimMath.HorizontalSide(body.Axis);
        Vec3 across = side.Cross(body.Axis);
        Vec3 bestAxis = body.Axis;
        double bestGain = Math.Max(Gain(body, body.Axis, stride, host), 0.0) + MinGain;
        int ways = isSideOn ? 2 : 8;
        for (int way = 0; way < ways; way++) {
            double sine = Math.Sin(Radians(360.0 * Convert.ToDouble(way) / Convert.ToDouble(ways)));
            double cosine = Math.Cos(Radians(360.0 * Convert.ToDouble(way) / Convert.ToDouble(ways)));
            Vec3 toward = isSideOn ? across * cosine : across * cosine + side * sine;
            Vec3 turned = SwimMath.RotateToward(body.Axis, toward, angle);
            double turnedGain = Gain(body, turned, stride, host);
            if (turnedGain > bestGain) {
                bestAxis = turned;
                bestGain = turnedGain;
            }
        }
        if (bestAxis == body.Axis) return;
        Vec3 raised = Vec3.Up * body.Lift;
        body.Feet = host.NearestRoom(body.Feet + raised + stride, bestAxis) - raised;
        body.Axis = bestAxis;
        pose.Axis = bestAxis;
        pose.WriggleTime = HoldSeconds;
    }

    // The share of a `stride` that the collider makes if it lies along `axis`.
    static double Gain(Body body, Vec3 axis, Vec3 stride, Host host) {
        Vec3 start = body.Feet + Vec3.Up * body.Lift;
        Vec3 room = host.NearestRoom(start + stride, axis);
        // A wedge could otherwise throw the body aside.
        if (!room.IsFinite || room.Distance(start) > 2.0 * stride.Length || stride == Vec3.Zero) return 0.0;
        return (room - start).Dot(stride) / stride.LengthSquared;
    }
}

// Turns the `body` collider about its centre, so that it lies along a swimmer and stands up again afterwards. Each tick
// it chooses the axis that the body should have, and turns toward that as far as there is room.
public static class BodyAxis {
    // The axis covers this share of its way each second, within these limits in degrees a second.
    public const double TurnGain = 20.0;
    public const double MinTurnRate = 90.0;
    public const double MaxTurnRate = 360.0;
    // A turn of less than 5 degrees, whose cosine this is, needs no look at how much room there is.
    public const double SmallTurn = 0.9962;
    // At the surface the head is raised by this many degrees, and the eye is this many heights above the water.
    public const double SurfacePitch = 14.0;
    public const double EyeClearance = 0.06;
    // The body has left the surface once the top of a standing head would be this many heights under it.
    public const double SurfaceDepth = 0.3;
    // The collider rises to the surface, and leaves it, at this many heights a second.
    public const double LiftSpeed = 1.1;
    // A roof presses the collider down by at most this many heights a second, so that no wedge makes the eye jump.
    public const double MaxDuckSpeed = 5.0;
    // A turn adds at most this many heights a second to the speed of a moving body.
    public const double MaxSqueezeSpeed = 0.8;
    // The body lies flat at this share of full input, or while it glides faster than this many heights a second.
    public const double FlatEffort = 0.3;
    public const double FlatSpeed = 0.7;
    // A glide slower than this many heights a second leaves the body upright.
    public const double UprightSpeed = FlatSpeed / 3.0;
    // It stands up over the last of these heights of depth before the water is too shallow to swim in.
    public const double Shallows = 0.2;
    // A body that can neither stand nor move at this many heights a second crawls for this long.
    public const double JammedSpeed = 0.1;
    public const double CrawlSeconds = 0.6;
    // It begins to turn this many seconds before it would run into something.
    public const double LookAhead = 0.25;
    // At rest it looks for obstacles this many of its lengths from its centre, which is just past its head.
    public const double RestingReach = 0.6;
    // A surface whose normal points further up or down than this is a floor or a roof, and any other is a wall.
    public const double FloorNormal = 0.7;
    // It meets a surface head-on when less than this share of its axis lies along that surface.
    public const double HeadOn = 0.4;

    // Turns and raises the collider for one tick. Turning may push the body's feet away from a solid.
    public static void Turn(Body body, CharacterMemory memory, CharacterSettings settings, Tick tick, Host host) {
        memory.Pose.IsStranded = Sensor.IsAground(body, settings);
        memory.Pose.CrawlTime = Math.Max(memory.Pose.CrawlTime - tick.Dt, 0.0);
        memory.Pose.WriggleTime = Math.Max(memory.Pose.WriggleTime - tick.Dt, 0.0);
        Vec3 oldAxis = body.Axis;
        if (memory.Pose.WriggleTime == 0.0 || memory.Moves.Mantle.IsUnderWay()) {
            TurnTowardWanted(body, memory, settings, tick, host);
        }
        bool isSteered = tick.Movement != Vec2.Zero || memory.Swim.Effort > 0.0;
        bool isHeld = memory.Swim.IsBlocked || body.Velocity.Length < JammedSpeed * body.Height;
        if (!isSteered || !isHeld || body.Axis == Vec3.Up || memory.Moves.Mantle.IsUnderWay()) return;
        if (memory.Pose.WriggleTime > 0.0 || Wriggle.IsWedged(body, oldAxis, tick.Dt, host)) {
            double pitch = body.State == SwimState.Swim ? memory.Pose.Pitch : 0.0;
            Vec3 travel = SwimMath.LookVector(new Vec2(body.Facing, pitch));
            Wriggle.Turn(body, memory.Pose, travel, settings.IsSideOn(), tick.Dt, host);
        }
    }

    // Turns toward the axis that the body should have, as far as there is room.
    static void TurnTowardWanted(Body body, CharacterMemory memory, CharacterSettings settings, Tick tick, Host host) {
        double dt = tick.Dt;
        bool isAground = Sensor.IsAground(body, settings);
        Vec3 wanted = ChooseAxis(body, memory, settings, host);
        // A side-on body faces out of its plane while it turns round, and some choices follow its facing.
        if (settings.IsSideOn() && wanted.Z != 0.0) wanted = Plane.Fold(wanted);
        double turnShare = memory.Pose.TurnDamper.Update(wanted - body.Axis * body.Axis.Dot(wanted), dt);
        // A body that is leaving the water must be on its feet in time.
        if (isAground || memory.Moves.Mantle.IsUnderWay()) turnShare = 1.0;
        double angle = SwimMath.AngleBetween(body.Axis, wanted);
        double rate = Clamp(TurnGain * angle, MinTurnRate, MaxTurnRate) * turnShare;
        double liftLeft = SurfaceLift(body, body.Axis, memory) - body.Lift;
        double liftSpeed = LiftSpeed * body.Height * memory.Pose.LiftDamper.Update(Vec3.Up * liftLeft, dt);
        bool isAtSurface = !isAground && wanted != Vec3.Up && SurfaceShare(body, memory) > 0.0;
        // A whole step may not fit where a part of it does.
        foreach (double share in new[] { 1.0, 0.4, 0.1 }) {
            Vec3 axis = angle <= rate * dt * share
                    ? wanted : SwimMath.RotateToward(body.Axis, wanted, rate * dt * share);
            // The lift makes up for a turn at once, so that the eye does not dip as the body lies down, or hop as it
            // stands.
            double eyeRise = Math.Max(axis.Y - body.Axis.Y, 0.0) * Math.Abs(body.EyeOffset());
            double eyeDrop = Math.Max(body.Axis.Y - axis.Y, 0.0) * Math.Abs(body.EyeOffset());
            double maxChange = liftSpeed * dt * share;
            double lift = Clamp(SurfaceLift(body, axis, memory), body.Lift - maxChange - eyeRise,
                    body.Lift + maxChange + eyeDrop);
            if (axis == body.Axis && lift == body.Lift) return;
            double rise = isAground ? RiseOffBed(body, axis, lift) : 0.0;
            if (TryPose(body, axis, lift, rise, isAtSurface, dt, host)) {
                memory.Pose.Axis = body.Axis;
                memory.Pose.Lift = body.Lift;
                memory.Pose.IsStranded = isAground && wanted != Vec3.Up;
                return;
            }
        }
        // A body that has jammed while it stood up may have its head behind a lintel, so it lies down to get out.
        if (wanted == Vec3.Up && tick.Movement != Vec2.Zero && body.Velocity.Length < JammedSpeed * body.Height) {
            memory.Pose.CrawlTime = CrawlSeconds;
        }
    }

    // How far the body must rise to keep its lower end at the height of the bed under its centre. On the edge of a
    // reef, standing up would otherwise swing the legs into the reef's side, and lever the body back off.
    static double RiseOffBed(Body body, Vec3 axis, double lift) {
        double bed = (body.Water.HasSurface ? body.Water.Surface : 0.0) - body.Water.Depth;
        double bottom = body.Center().Y - body.ReachBelow(body.Axis);
        double sunk = body.ReachBelow(axis) - body.ReachBelow(body.Axis) + body.Lift - lift;
        return Math.Max(Math.Min(bed - (bottom - sunk), sunk), 0.0);
    }

    // Gives the collider this `axis` and `lift`, and a `rise`, if there is room nearby. Returns whether there was.
    static bool TryPose(Body body, Vec3 axis, double lift, double rise, bool isAtSurface, double dt, Host host) {
        Vec3 raised = body.Feet + Vec3.Up * (lift + rise);
        Vec3 room = host.NearestRoom(raised, axis);
        // A wedge could otherwise move the body much further than its ends have moved.
        double travel = axis.Distance(body.Axis) * body.Stature / 2.0 + Math.Abs(lift - body.Lift);
        if (!room.IsFinite || room.Distance(raised) > 2.0 * travel) return false;
        if (Math.Min(raised.Y - room.Y, lift) > MaxDuckSpeed * body.Height * dt) return false;
        // At a bend, a turn against both walls squeezes the body on ahead, which would be a lurch. A slower turn does
        // not.
        bool isMoving = SwimMath.Horizontal(body.Velocity).Length > JammedSpeed * body.Height;
        double squeeze = SwimMath.Horizontal(room - raised).Dot(SwimMath.Horizontal(body.Velocity).Unit);
        if (isMoving && squeeze > MaxSqueezeSpeed * body.Height * dt) return false;
        // A roof takes away lift before it moves the feet, or the two would chase each other. A floor likewise keeps it
        // from losing lift, while the body still lies along the surface.
        double kept = isAtSurface ? Math.Max(body.Lift - lift, 0.0) : 0.0;
        body.Lift = Math.Max(lift + Math.Min(room.Y - raised.Y, kept), 0.0);
        body.Axis = axis;
        if (room != raised || rise > 0.0) body.Feet = room - Vec3.Up * body.Lift;
        return true;
    }

    static Vec3 ChooseAxis(Body body, CharacterMemory memory, CharacterSettings settings, Host host) {
        bool canLie = settings.Swim.Collider == SwimCollider.Body;
        bool swims = canLie && IsSwimming(body, memory);
        Vec3 travel = swims ? memory.Pose.Forward(body.Facing) : SwimMath.AtHeight(SwimMath.HeadingVector(body.Facing),
                0.0);
        Vec3 wanted = Vec3.Up;
        if (swims) {
            wanted = SwimmingAxis(body, travel, memory, settings);
        } else if (canLie && memory.Moves.Breach.IsInFlight && body.Velocity != Vec3.Zero) {
            travel = body.Velocity.Unit;
            wanted = travel;
        }
        bool isSideOn = settings.IsSideOn();
        if (isSideOn) {
            travel = Plane.Fold(travel);
            wanted = Plane.Fold(wanted);
        }
        if (memory.Pose.CrawlTime > 0.0 && wanted == Vec3.Up && body.Axis != Vec3.Up) {
            return SwimMath.AtHeight(SwimMath.Horizontal(body.Axis).UnitOr(SwimMath.HeadingVector(body.Facing)), 0.0);
        }
        if (wanted != Vec3.Up) wanted = AlongObstacle(body, travel, wanted, SurfaceShare(body, memory), isSideOn, host);
        if (body.Axis.Dot(wanted) > SmallTurn) return wanted;
        // In a tunnel that is too tight for the wanted axis, the body keeps to the way that it is going.
        Vec3 center = body.Center();
        if (!HasLengthForBody(body, center, wanted, host)) {
            if (!HasLengthForBody(body, center, travel, host)) return body.Axis;
            wanted = travel;
        }
        Vec3 toward = isSideOn ? Plane.Waypoint(body.Axis, wanted) : Waypoint(body, wanted);
        if (wanted.Dot(body.Axis) >= 0.0 || CanSwing(body, SwimMath.SideToward(body.Axis, toward), wanted, host)) {
            return toward;
        }
        // To turn round in a low slot it swings sideways. With no room for that either, it goes feet first.
        Vec3 side = SwimMath.HorizontalSide(body.Axis);
        if (!isSideOn && CanSwing(body, side, wanted, host)) return side.Dot(wanted) < 0.0 ? -side : side;
        return -wanted;
    }

    // What the body turns toward on its way to `wanted`. Between straight up and straight down it bends forward.
    static Vec3 Waypoint(Body body, Vec3 wanted) {
        bool turnsOver = body.Axis.Dot(wanted) < -SmallTurn && Math.Abs(wanted.Y) > SmallTurn;
        return turnsOver ? SwimMath.AtHeight(SwimMath.HeadingVector(body.Facing), 0.0) : wanted;
    }

    // A mantle is part of the swim's state, but the body stands up for it.
    static bool IsSwimming(Body body, CharacterMemory memory) {
        return body.State == SwimState.Swim && !memory.Moves.Mantle.IsUnderWay();
    }

    // The axis in open water: along the `travel` of a body that strokes or glides, and upright at rest or in the
    // shallows.
    static Vec3 SwimmingAxis(Body body, Vec3 travel, CharacterMemory memory, CharacterSettings settings) {
        double speed = (body.Velocity - body.Water.Velocity).Dot(travel) / body.Height;
        double effort = Math.Max(memory.Swim.Effort / FlatEffort, (speed - UprightSpeed) / (FlatSpeed - UprightSpeed));
        // A flyer who is steered under water lies along its attitude, so that the player can see that.
        bool isHeld = memory.Swim.HoldTime > 0.0 && !memory.Swim.StayedUp;
        double flatness = SwimMath.Smoothstep(Math.Max(effort, Convert.ToDouble(isHeld))) * DepthShare(body, settings);
        double share = SurfaceShare(body, memory);
        double pitch = memory.Pose.Pitch;
        if (share > 0.0) {
            double raised = SurfacePitch + SwimMath.PitchOf(new Vec3(1.0, SurfaceSlope(body), 0.0));
            pitch = Lerp(pitch, Math.Max(pitch, raised), share);
        }
        if (flatness == 1.0 && share == 0.0 && pitch < 90.0) return travel;
        if (flatness == 0.0 || pitch >= 90.0) return Vec3.Up;
        return SwimMath.LookVector(new Vec2(body.Facing, Lerp(pitch, 90.0, 1.0 - flatness)));
    }

    // Lays the `wanted` axis along any floor, roof or wall that the body is about to `travel` into.
    static Vec3 AlongObstacle(Body body, Vec3 travel, Vec3 wanted, double atSurface, bool isSideOn, Host host) {
        double reach = RestingReach * body.Stature + LookAhead * Math.Max(body.Velocity.Dot(travel), 0.0);
        // The rays ignore the lift. It follows the axis, so a ray that moved with it would hit and miss an edge by
        // turns.
        Vec3 middle = body.Center() - Vec3.Up * body.Lift;
        Vec3 normal = Vec3.Zero;
        if (atSurface > 0.0) {
            // A swimmer with its head out meets what floats, such as a boat or a pontoon.
            Vec3 chest = middle + Vec3.Up * (body.Stature / 4.0 * atSurface);
            normal = host.CastRay(chest, chest + travel * reach).Normal;
        }
        if (normal == Vec3.Zero) normal = host.CastRay(middle, middle + travel * reach).Normal;
        if (isSideOn) normal = Plane.Flatten(normal).Unit;
        if (wanted.Dot(normal) >= 0.0) return wanted;
        Vec3 along = wanted - normal * wanted.Dot(normal);
        // Head-on there is no way along the surface, so it stands against a wall and faces ahead on a floor.
        Vec3 resting = Math.Abs(normal.Y) < FloorNormal
                ? Vec3.Up : SwimMath.AtHeight(SwimMath.HeadingVector(body.Facing), 0.0);
        Vec3 axis = along + (resting - normal * resting.Dot(normal)) * Math.Max(HeadOn - along.Length, 0.0);
        if (axis.Length < 0.01) return body.Axis;
        return isSideOn ? Plane.Fold(axis.Unit) : axis.Unit;
    }

    // Whether there is room to turn round by way of `side`, both here and a little way along the `wanted` axis.
    static bool CanSwing(Body body, Vec3 side, Vec3 wanted, Host host) {
        return HasLengthForBody(body, body.Center(), side, host)
                && HasLengthForBody(body, body.Center() + wanted * (body.Stature / 2.0), side, host);
    }

    // Whether the line through `center` along `direction` is clear for the collider's length.
    static bool HasLengthForBody(Body body, Vec3 center, Vec3 direction, Host host) {
        Contact ahead = host.CastRay(center, center + direction * body.Stature);
        if (ahead.Normal == Vec3.Zero) return true;
        return host.CastRay(center, ahead.Point - direction * body.Stature).Normal == Vec3.Zero;
    }

    // How far a collider along `axis` must be raised to bring its eye out of the water, where a standing eye would be.
    static double SurfaceLift(Body body, Vec3 axis, CharacterMemory memory) {
        double share = SurfaceShare(body, memory);
        if (share == 0.0 || axis == Vec3.Up) return 0.0;
        double ahead = SwimMath.Horizontal(axis).Dot(SwimMath.HeadingVector(body.Facing)) * body.EyeOffset();
        double clear = (body.Water.HasSurface ? body.Water.Surface : 0.0) + SurfaceSlope(body) * ahead
                + EyeClearance * body.Height;
        double center = body.Feet.Y + body.Stature / 2.0;
        double eye = center + Math.Max(axis.Y, 0.0) * body.EyeOffset();
        return Math.Max(Math.Min(clear, center + body.EyeOffset()) - eye, 0.0) * share;
    }

    // How much the body lies along the surface: 1 for a swimmer with its head out, and 0 for a diver.
    static double SurfaceShare(Body body, CharacterMemory memory) {
        if (!body.Water.HasSurface) return 0.0;
        double surface = body.Water.Surface;
        if (!IsSwimming(body, memory) || memory.Swim.Dives || body.Water.Normal.Y < Sensor.MinUpwardNormal) return 0.0;
        return 1.0 - SwimMath.Smoothstep((surface - body.Feet.Y - body.Height) / (SurfaceDepth * body.Height));
    }

    // How far the surface rises for each metre ahead.
    static double SurfaceSlope(Body body) {
        return -SwimMath.Horizontal(body.Water.Normal).Dot(SwimMath.HeadingVector(body.Facing))
                / Math.Max(body.Water.Normal.Y, Sensor.MinUpwardNormal);
    }

    // How flat the water's depth lets the body lie: 0 where a swim must end, and 1 in deeper water.
    static double DepthShare(Body body, CharacterSettings settings) {
        return SwimMath.Smoothstep(Sensor.SpareDepth(body, settings) / (Shallows * body.Height));
    }
}

// The values that the camera eases toward where it should be.
public class CameraArm {
    // The offset from the character's feet to the point that lags behind them.
    public Vec3 Trail = Vec3.Zero;
    // The height above the feet of the point that it looks through.
    public double Height = 0.0;
    // The part of its distance that walls leave it.
    public double Room = 1.0;
    // The part of its height over a diver that a roof leaves it.
    public double Headroom = 1.0;
    // How far it has passed to its values under water.
    public double Diving = 0.0;
    // How far it has crossed to the underside of the surface.
    public double UnderSurface = 0.0;
    // How much of Speed Field Of View is added.
    public double Haste = 0.0;
}

// What the camera needs to fly to its place without a jump. Each point is measured from the character's feet.
public class CameraTravel {
    // Where the camera was.
    public Vec3 Position = Vec3.Zero;
    // Where it would have been with nothing in its way.
    public Vec3 Orbit = Vec3.Zero;
    // A point that it can see, on its way back to the character.
    public Vec3 Waypoint = Vec3.Zero;
    // The pitch that the player had given the view.
    public double Pitch = 0.0;
    // How far the view was tilted from that, to keep the character in the picture.
    public double Tilt = 0.0;
    // How long something has been between it and its place.
    public double LostTime = 0.0;
}

// What the camera carries from one step to the next.
public class CameraMemory {
    // How much of Follow Delay has passed.
    public double LeftAlone = 0.0;
    // How much longer a flyer who is upside down counts as looping.
    public double LoopTime = 0.0;
    // How far it has yet to settle. Left out, it starts settled.
    public CameraArm Rig = new CameraArm();
    public bool HasRig = false;
    // Where it was in its last step. Left out, it starts in its place.
    public CameraTravel Travel = new CameraTravel();
    public bool HasTravel = false;
}

// Says what the stick means: a way to go relative to the view, a turn of a flyer's body, or a way to go in the plane.
public static class Controls {
    // Rewrites the `tick` for a side-on character or a flyer, so that every state can still read it as "forward, along
    // the view". The engine calls it once, after it has filled in the tick.
    public static void Interpret(Tick tick, Body body, CharacterMemory memory, CharacterSettings settings,
            bool invertsPitch) {
        Vec2 stick = tick.Movement;
        tick.Rise = 0.0;
        tick.Steer = Vec2.Zero;
        bool flies = IsFlying(body, memory, settings);
        tick.IgnoresView = flies || settings.IsSideOn();
        if (settings.IsSideOn()) {
            tick.Look = new Vec2(Plane.NearestHeading(body.Facing), 0.0);
            tick.Movement = new Vec2(0.0, tick.Look.X > 0.0 ? stick.X : -stick.X);
            tick.Rise = stick.Y;
        } else if (flies) {
            tick.Look = new Vec2(body.Facing, memory.Pose.Pitch);
            tick.Movement = new Vec2(0.0, Convert.ToDouble(tick.Held.Stroke || memory.Moves.Dash.IsUnderWay()));
            tick.Steer = invertsPitch ? new Vec2(stick.X, -stick.Y) : stick;
        } else if (tick.Held.Stroke && settings.CanFly()) {
            // Stroke goes on pushing ahead, so that a flyer who is pulling up does not stop dead at the surface or a
            // beach.
            tick.Movement.Y = 1.0;
        }
    }

    // Whether the stick turns the body now. It does so through a leap too, or pulling up would steer a flyer backward.
    public static bool IsFlying(Body body, CharacterMemory memory, CharacterSettings settings) {
        if (!settings.CanFly()) return false;
        if (body.State == SwimState.Swim) return settings.Swim.Handling(!body.IsDiving()).Steering == Steering.Fly;
        return memory.Moves.WaterJump.IsAirborne && settings.Swim.Steering == Steering.Fly;
    }
}

// What the camera needs to know of the character that it follows.
public class Subject {
    // Where the character is drawn, which may be between two ticks.
    public Vec3 Feet;
    // How far it has moved since the camera's last step.
    public Vec3 Moved;
    public Vec3 Velocity;
    // The view's heading and pitch.
    public Vec2 Look;
    // The body's heading and pitch, how fast it turns to its left, and the way that its back points.
    public double Facing;
    public double Pitch;
    public double TurnSpeed;
    public Vec3 Up;
    // The stick turns its body, so the view must follow by itself.
    public bool IsFlying;
    // Its height when it stands, and the height and the radius of its capsule now.
    public double Height;
    public double Stature;
    public double Radius;
    // From its feet to its eye.
    public Vec3 ToEye;
    // From its feet to the centre of the cap that holds the eye.
    public Vec3 ToHeadCap;
    // From its feet to the point in its capsule that the camera must be able to see.
    public Vec3 ToHead;
    // How far the capsule reaches above and below that point.
    public double AboveHead;
    public double BelowHead;
    public bool IsAirborne;
    public bool IsDiving;
    public bool IsLying;
    // It lies on dry ground, and will stand up as soon as it has room.
    public bool IsCrawling;
    // How far past Max Speed it swims, from 0 at that speed to 1 at twice that speed.
    public double Haste;
    // The height of the surface of the water that it is in.
    public double Surface;
    public bool HasSurface = false;

    // The character where it is, for a camera that has kept up with it so far.
    public static Subject Of(Body body, CharacterMemory memory, CharacterSettings settings, Vec2 view) {
        bool isSwimming = body.State == SwimState.Swim || memory.Moves.Breach.IsInFlight;
        double speed = isSwimming ? body.Velocity.Distance(body.Water.Velocity) : 0.0;
        double maxSpeed = settings.Swim.MaxSpeed * settings.SpeedScale;
        // This is the head of a standing body and the middle of a lying one, so a turn does not swing the camera.
        Vec3 watched = body.Center() + body.HalfAxis() * body.Axis.Y;
        double halfHeight = Math.Abs(body.HalfAxis().Y) + body.Radius;
        Subject newSubject = new Subject();
        newSubject.Feet = body.Feet;
        newSubject.Moved = Vec3.Zero;
        newSubject.Velocity = body.Velocity;
        newSubject.Look = view;
        newSubject.Facing = body.Facing;
        newSubject.Pitch = memory.Pose.Pitch;
        newSubject.TurnSpeed = memory.Pose.TurnSpeed;
        newSubject.Up = memory.Pose.Up(body.Facing);
        newSubject.IsFlying = Controls.IsFlying(body, memory, settings);
        newSubject.Height = body.Height;
        newSubject.Stature = body.Stature;
        newSubject.Radius = body.Radius;
        newSubject.ToEye = body.Eye() - body.Feet;
        newSubject.ToHeadCap = body.Center() + body.HalfAxis() - body.Feet;
        newSubject.ToHead = watched - body.Feet;
        newSubject.AboveHead = body.Center().Y + halfHeight - watched.Y;
        newSubject.BelowHead = watched.Y - body.Center().Y + halfHeight;
        newSubject.IsAirborne = body.State == SwimState.Fall;
        newSubject.IsDiving = body.IsDiving();
        newSubject.IsLying = memory.Pose.Lying || body.Axis != Vec3.Up;
        newSubject.IsCrawling = body.State == SwimState.Walk && body.Axis.Y < 0.9;
        newSubject.Haste = maxSpeed > 0.0 ? Clamp(speed / maxSpeed - 1.0, 0.0, 1.0) : 0.0;
        newSubject.Surface = body.Water.Surface;
        newSubject.HasSurface = body.Water.HasSurface;
        return newSubject;
    }

    // The point in its capsule that the camera must be able to see.
    public Vec3 Head() {
        return Feet + ToHead;
    }
}

// Turns the view after a flyer. It leads a turn, and holds its heading through a loop. A view has no roll.
public static class Chase {
    // The view catches up with the flyer's heading and pitch with this time constant.
    public const double Lag = 0.25;
    // It aims at the heading that the flyer will have in this many seconds, but at most this many degrees ahead.
    public const double LeadSeconds = 0.35;
    public const double MaxLead = 60.0;
    // It swings at most this many degrees a second faster than the flyer turns, and pitches at most at the second rate.
    public const double MaxSwingRate = 150.0;
    public const double MaxPitchRate = 120.0;
    // It stays this far from the vertical, where a small swing would spin the picture.
    public const double MaxPitch = 65.0;
    // It looks this many degrees below the flyer's path, which shows the flyer's back and not only its feet.
    public const double DownwardTilt = 8.0;
    // A flyer who is upside down still counts as looping for this many seconds after it has stopped pitching.
    public const double LoopSeconds = 0.4;

    // The view's heading and pitch after a tick in which the player has held the `stick` this way.
    public static Vec2 FollowFlyer(CameraMemory memory, Subject subject, Vec2 stick, double dt) {
        memory.LoopTime = Math.Abs(stick.Y) > Math.Abs(stick.X) ? LoopSeconds : Math.Max(memory.LoopTime - dt, 0.0);
        double eased = SwimMath.EasedShare(dt, Lag);
        Vec2 look = subject.Look;
        double lead = Clamp(subject.TurnSpeed * subject.Up.Y * LeadSeconds, -MaxLead, MaxLead);
        double behind = SwimMath.WrapDegrees(subject.Facing - look.X);

        // A steep flyer's heading says little of where it is going, and on the back of a loop it will soon be as it
        // was.
        double level = Math.Cos(Radians(subject.Pitch));
        bool isLooping = memory.LoopTime > 0.0 && subject.Up.Y < 0.0 && Math.Abs(behind) > 90.0;
        double weight = isLooping ? 0.0 : level * level;
        double maxSwing = (MaxSwingRate + Math.Abs(subject.TurnSpeed)) * dt;
        double swing = Clamp((behind + lead) * eased * weight, -maxSwing, maxSwing);

        double tilt = (Clamp(subject.Pitch - DownwardTilt, -MaxPitch, MaxPitch) - look.Y) * eased;
        return new Vec2(SwimMath.WrapDegrees(look.X + swing),
                look.Y + Clamp(tilt, -MaxPitchRate * dt, MaxPitchRate * dt));
    }
}

// What the camera asks of the engine that runs it.
public interface CameraHost {
    bool IsUnderWater(Vec3 point);

    // The height of the surface of the water at or under `point`. It is minus infinity where there is none.
    double SurfaceAt(Vec3 point);

    // The share of the way from `from` to `to` that a ball of this `radius` goes before it meets something solid.
    double CastBall(Vec3 from, Vec3 to, double radius);

    // Whether `point` is inside something solid, as when a boat has run over the camera.
    bool IsInSolid(Vec3 point);

    // Whether a river or a volume of fluid may lie between the two points. If not, the next two are not asked.
    bool MayHaveHangingWater(Vec3 from, Vec3 to);

    // Whether `point` would be under water if there were no waves.
    bool IsUnderStillWater(Vec3 point);

    // The normal of the surface at `point` without its waves. For a volume of fluid it is straight up.
    Vec3 StillNormal(Vec3 point);
}

// How far back from the character the camera can go, and still see it. Each answer is a share of the camera's arm, from
// 0 at the character's head to 1 at the place that is wanted.
public static class Clearance {
    // The camera keeps this far from the ground, which is more than the near plane reaches.
    public const double Margin = 0.2;
    // This bounds the search for falling water along a long arm.
    public const double MaxWaterSamples = 32.0;
    // A post or a bar up to this thick, in metres, may pass in front of the camera. For a small character it is less.
    public const double Thin = 0.3;
    // Behind this many thin things, the next counts as a wall.
    public const int MaxThinThings = 3;
    // A thing's width is measured in this many lanes, which together are as wide as the widest thin thing.
    public const int Lanes = 16;

    // How much of the way from `from` to `to` is clear of solids.
    public static double OfSolids(Subject subject, Vec3 from, Vec3 to, CameraHost host) {
        return host.CastBall(from, to, BallRadius(subject));
    }

    // The radius of the ball that is cast along the arm. It fits inside the capsule, so that it always starts clear.
    public static double BallRadius(Subject subject) {
        return Math.Min(Margin, 0.7 * subject.Radius);
    }

    // How much of the way from `from` to `to` is clear of all but thin things, which must not make the camera jump.
    public static double OfWalls(Subject subject, Vec3 from, Vec3 to, CameraHost host) {
        double length = from.Distance(to);
        Vec3 ahead = (to - from).Unit;
        // The ball is past a thin thing after this far.
        double width = Thin * Math.Min(subject.Height / Body.UsualHeight, 1.0) + 2.0 * BallRadius(subject);
        double start = 0.0;
        double clear = OfSolids(subject, from, to, host);
        for (int passIndex = 0; passIndex < MaxThinThings; passIndex++) {
            if (clear >= 1.0) return 1.0;
            // The way past ends at the camera, which is how a camera that would be in the thing is found.
            double past = Math.Min(clear + width / length, 1.0);
            Vec3 near = from.Lerp(to, Math.Max(clear - width / length, start));
            Vec3 far = from.Lerp(to, past);
            Vec3 side = SwimMath.HorizontalSide(ahead);
            if (!IsThin(subject, near, far, side * width, host)
                    && !IsThin(subject, near, far, SwimMath.SideToward(ahead, Vec3.Up) * width, host)) {
                return clear;
            }
            start = past;
            clear = past + (1.0 - past) * OfSolids(subject, far, to, host);
        }
        return clear;
    }

    // Whether what lies between `near` and `far` can be passed on both sides, along lines no further apart than
    // `across`.
    static bool IsThin(Subject subject, Vec3 near, Vec3 far, Vec3 across, CameraHost host) {
        // Most walls are ruled out by a few casts.
        foreach (double side in new[] { 1.0, -1.0 }) {
            if (OfSolids(subject, near + across * side, far + across * side, host) < 1.0
                    && OfSolids(subject, near + across * (0.7 * side), far + across * (0.7 * side), host) < 1.0
                    && OfSolids(subject, near + across * (0.3 * side), far + across * (0.3 * side), host) < 1.0) {
                return false;
            }
        }
        // Measuring the whole width gives the same answer wherever the line crosses the thing.
        int blockedLanes = 0;
        foreach (double side in new[] { 1.0, -1.0 }) {
            Vec3 aside = Vec3.Zero;
            for (int lane = 1; lane <= Lanes; lane++) {
                aside = across * (side * Convert.ToDouble(lane) / Convert.ToDouble(Lanes));
                if (OfSolids(subject, near + aside, far + aside, host) == 1.0) break;
                blockedLanes += 1;
                if (blockedLanes >= Lanes) return false;
            }
            // The nearest open lane is used, so that the next post of a row is not in the way.
            if (OfSolids(subject, near, near + aside, host) < 1.0 || OfSolids(subject, far + aside, far, host) < 1.0) {
                return false;
            }
        }
        return true;
    }

    // How much of its height over the `head` the camera can keep, to follow through a low tunnel rather than be pushed
    // in.
    public static double OfRoof(Subject subject, Vec3 head, Vec3 wanted, CameraHost host) {
        if (OfWalls(subject, head, wanted, host) == 1.0) return 1.0;
        Vec3 behind = wanted.WithY(head.Y);
        double reach = OfSolids(subject, head, behind, host);
        double least = 1.0;
        foreach (double along in new[] { 0.0, 0.5, 0.95 }) {
            Vec3 place = head.Lerp(behind, along * reach);
            double share = OfSolids(subject, place, place.WithY(wanted.Y), host);
            if (share < 1.0) least = Math.Min(0.95 * share, least);
        }
        return least;
    }

    // How much of the way from a dry `head` to `wanted` comes before a waterfall, or any sheet of water with air behind
    // it.
    public static double OfFallingWater(Vec3 head, Vec3 wanted, CameraHost host) {
        if (!host.MayHaveHangingWater(head, wanted) || host.IsUnderStillWater(head)) return 1.0;
        double length = head.Distance(wanted);
        double count = Clamp(Math.Ceiling(length / Margin), 1.0, MaxWaterSamples);
        double wet = 0.0;
        for (int index = 1; index <= Truncate(count); index++) {
            double share = Convert.ToDouble(index) / count;
            Vec3 point = head.Lerp(wanted, share);
            bool isWet = host.IsUnderStillWater(point);
            bool enters = isWet && wet == 0.0;
            if (enters) wet = share;
            if ((enters && Sensor.IsWaterfall(host.StillNormal(point))) || (wet > 0.0 && !isWet)) {
                return Math.Max(LastDryShare(head, wanted, wet - 1.0 / count, wet, host) - Margin / length, 0.0);
            }
        }
        return 1.0;
    }

    // Finds the edge of the water between two shares of the way, by bisection.
    static double LastDryShare(Vec3 head, Vec3 wanted, double knownDry, double knownWet, CameraHost host) {
        double dry = knownDry;
        double wet = knownWet;
        for (int passIndex = 0; passIndex < 8; passIndex++) {
            double middle = (dry + wet) / 2.0;
            if (host.IsUnderStillWater(head.Lerp(wanted, middle))) {
                wet = middle;
            } else {
                dry = middle;
            }
        }
        return dry;
    }
}

// The values of the tuning that the rules read, in metres.
public class UnderWaterSettings {
    public double Distance;
    public bool HasDistance = false;
    public double Lag;
    public bool HasLag = false;
    public double FieldOfView;
    public bool HasFieldOfView = false;
    public Vec2 Offset;
    public bool HasOffset = false;
}

// The camera's values that can differ under water.
public class Profile {
    public double Distance;
    public double Lag;
    public double FieldOfView;
    public Vec2 Offset;
}

// The values of the tuning that the rules read, in metres.
public class CameraSettings {
    // The side view looks along -Z, so +X is to the right.
    public const double SideHeading = 180.0;

    public View View;
    public double FieldOfView;
    public double Distance;
    public double Lag;
    public Vec2 Offset;
    public Vec2 PitchLimits;
    public double FollowRate;
    public double FollowDelay;
    public double SpeedFieldOfView;
    public WaterLine WaterLine;
    public double WaterLineGap;
    public double BlendTime;
    public UnderWaterSettings UnderWater = new UnderWaterSettings();

    public double AllowedPitch(double pitch) {
        return Clamp(pitch, PitchLimits.X, PitchLimits.Y);
    }

    // The nearest that the view can point to this `look`.
    public Vec2 AllowedLook(Vec2 look) {
        return View == View.Side ? new Vec2(SideHeading, 0.0) : new Vec2(look.X, AllowedPitch(look.Y));
    }

    // The values `share` of the way to those under water.
    public Profile Profile(double share) {
        UnderWaterSettings under = UnderWater;
        Profile blended = new Profile();
        blended.Distance = Distance;
        blended.Lag = Lag;
        blended.FieldOfView = FieldOfView;
        blended.Offset = Offset;
        if (under.HasDistance) {
            double diving = under.Distance;
            blended.Distance = Lerp(Distance, diving, share);
        }
        if (under.HasLag) {
            double diving = under.Lag;
            blended.Lag = Lerp(Lag, diving, share);
        }
        if (under.HasFieldOfView) {
            double diving = under.FieldOfView;
            blended.FieldOfView = Lerp(FieldOfView, diving, share);
        }
        blended.Offset = Offset.Lerp(under.HasOffset ? under.Offset : Offset, share);
        return blended;
    }

    // Takes every value from `tuning`.
    public void Read(Tuning tuning) {
        View = tuning.CameraView;
        FieldOfView = tuning.CameraFieldOfView;
        Distance = tuning.CameraDistance / tuning.Metre;
        Lag = tuning.CameraLag;
        Offset = tuning.CameraOffset / tuning.Metre;
        PitchLimits = tuning.CameraPitchLimits;
        FollowRate = tuning.CameraFollowRate;
        FollowDelay = tuning.CameraFollowDelay;
        SpeedFieldOfView = tuning.CameraSpeedFieldOfView;
        WaterLine = tuning.CameraWaterLine;
        WaterLineGap = tuning.CameraWaterLineGap / tuning.Metre;
        BlendTime = tuning.CameraBlendTime;
        UnderWater.HasDistance = tuning.HasCameraUnderWaterDistance;
        UnderWater.Distance = tuning.CameraUnderWaterDistance / tuning.Metre;
        UnderWater.HasLag = tuning.HasCameraUnderWaterLag;
        UnderWater.Lag = tuning.CameraUnderWaterLag;
        UnderWater.HasFieldOfView = tuning.HasCameraUnderWaterFieldOfView;
        UnderWater.FieldOfView = tuning.CameraUnderWaterFieldOfView;
        UnderWater.HasOffset = tuning.HasCameraUnderWaterOffset;
        UnderWater.Offset = tuning.CameraUnderWaterOffset / tuning.Metre;
    }
}

// What the camera does to the view itself, and so to the way that the character is steered.
public static class Follow {
    // The view's heading and pitch after a tick in which the player has held the stick at `movement`. The engine sets
    // the memory's `leftAlone` to 0 whenever the player turns the view.
    public static Vec2 TurnView(CameraMemory memory, CameraSettings settings, Subject subject, Vec2 movement,
            double dt) {
        if (subject.IsFlying) return settings.AllowedLook(Chase.FollowFlyer(memory, subject, movement, dt));
        double swing = SwingBehind(memory, settings, subject.Look.X, subject.Facing, movement, dt);
        return swing == 0.0 ? subject.Look : new Vec2(SwimMath.WrapDegrees(subject.Look.X + swing), subject.Look.Y);
    }

    // The degrees by which the view's `heading` swings toward the character's `facing` in a tick.
    static double SwingBehind(CameraMemory memory, CameraSettings settings, double heading, double facing,
            Vec2 movement, double dt) {
        if (settings.FollowRate == 0.0 || settings.View != View.ThirdPerson) {
            memory.LeftAlone = 0.0;
            return 0.0;
        }
        double maxTurn = memory.LeftAlone >= settings.FollowDelay - SwimMath.Epsilon ? settings.FollowRate * dt : 0.0;
        memory.LeftAlone = Math.Min(memory.LeftAlone + dt, settings.FollowDelay);
        // A player who pulls back swims at the camera. Swinging then would shake the view, or steer the swimmer in
        // circles.
        if (movement.Y < -0.5 * movement.Length) return 0.0;
        return Clamp(SwimMath.WrapDegrees(facing - heading), -maxTurn, maxTurn);
    }
}

// What the camera shows.
public class Shot {
    public Vec3 Position;
    // Its heading and pitch.
    public Vec2 Look;
    public double FieldOfView;
    public bool UnderWater;
    // How solidly the character's figure is drawn, from 0 to 1.
    public double Opacity;
    // Whatever is less than this far ahead is cut away. It is 0 in all but the side view.
    public double CutDistance;
}

// Predicts what will be in the camera's way, so that it can ease in beforehand and need not jump.
public static class LookAhead {
    // The camera starts to come in this many seconds before the character's motion would put a wall in its way.
    public const double LookAheadTime = 0.5;
    // A predicted move that is shorter than this, in metres, counts as none.
    public const double MinShift = 0.2;
    // The camera is not told the world's gravity, and this is near enough to guess the course of a jump or a fall.
    public const double UsualGravity = 9.81;
    // The way ahead is tried at this many places, since a lintel or a ledge is in the way for only a part of it.
    public const int Samples = 5;
    // The prediction goes this share of the way to what the head would run into, so that the next ball starts clear.
    public const double StopShort = 0.9;
    // The camera comes within this many heights of a crawler who is leaving a tunnel, or the lintel would snatch it in.
    public const double MouthDistance = 0.3;
    // In a narrow tunnel the camera is one height away, and it comes within this many as a bend draws near.
    public const double BendDistance = 0.4;

    // How far the character is about to move.
    public static Vec3 PredictedShift(Subject subject, CameraHost host) {
        Vec3 way = subject.Velocity * LookAheadTime;
        if (subject.IsAirborne && way.Y > 0.0) {
            way.Y = Math.Min(way.Y, subject.Velocity.Y * subject.Velocity.Y / (2.0 * UsualGravity));
        } else if (subject.IsAirborne) {
            way.Y -= UsualGravity * LookAheadTime * LookAheadTime / 2.0;
        }
        if (way.Length < MinShift) return Vec3.Zero;
        Vec3 head = subject.Head();
        Vec3 shift = way * (StopShort * Clearance.OfSolids(subject, head, head + way, host));
        return shift.WithY(RiseThatFits(subject, shift, host));
    }

    // The upward part of the head's `shift`, shortened where a floor or a roof would stop the rest of the body first.
    static double RiseThatFits(Subject subject, Vec3 shift, CameraHost host) {
        Vec3 head = subject.Head();
        double direction = shift.Y > 0.0 ? 1.0 : -1.0;
        double extent = shift.Y > 0.0 ? subject.AboveHead : subject.BelowHead;
        double needed = extent - Clearance.BallRadius(subject);
        double share = Clearance.OfSolids(subject, head + shift, head + shift + Vec3.Up * (direction * needed), host);
        return direction * Math.Max(Math.Abs(shift.Y) - needed * (1.0 - share), 0.0);
    }

    // The least of its height over the head that a roof will leave the camera, while the character moves by `shift`.
    public static double Headroom(Subject subject, Vec3 shift, Vec3 wanted, CameraHost host) {
        double least = 1.0;
        int samples = SampleCount(shift);
        for (int index = 1; index <= samples; index++) {
            Vec3 part = shift * (Convert.ToDouble(index) / Convert.ToDouble(samples));
            least = Math.Min(Clearance.OfRoof(subject, subject.Head() + part, wanted + part, host), least);
        }
        return least;
    }

    // The least of the way to `wanted` that will be clear, while the character moves by `shift`.
    public static double Room(Subject subject, Vec3 shift, Vec3 wanted, CameraHost host) {
        Vec3 head = subject.Head();
        double allowed = TunnelRoom(subject, shift, wanted, host);
        if (subject.IsCrawling && shift != Vec3.Zero && WillStandUpHidden(subject, shift, wanted, host)) {
            return Math.Min(MouthDistance * subject.Height / head.Distance(wanted), allowed);
        }
        double least = allowed;
        int samples = SampleCount(shift);
        for (int index = 1; index <= samples; index++) {
            Vec3 part = shift * (Convert.ToDouble(index) / Convert.ToDouble(samples));
            least = Math.Min(Clearance.OfWalls(subject, head + part, wanted + part, host), least);
        }
        return least;
    }

    // The share of its arm that the camera keeps in a narrow tunnel. It stays close, since a bend would hide the
    // character.
    static double TunnelRoom(Subject subject, Vec3 shift, Vec3 wanted, CameraHost host) {
        double narrow = Narrowness(subject, shift, wanted, host);
        if (narrow == 0.0) return 1.0;
        Vec3 head = subject.Head();
        // A weaving swimmer heads for a wall, and a sloping tunnel blocks the level view. A bend does both.
        Vec3 way = subject.Velocity * LookAheadTime;
        Vec3 view = SwimMath.LookVector(new Vec2(subject.Look.X, 0.0)) * way.Length;
        double openWay = Clearance.OfSolids(subject, head, head + way, host);
        double straight = Math.Max(Clearance.OfSolids(subject, head, head + view, host), openWay);
        // The easing lags, so it aims to be in by the time that the bend is half as far away.
        double heights = Lerp(BendDistance, 1.0, Math.Max(2.0 * straight - 1.0, 0.0));
        double close = Math.Min(heights * subject.Height / head.Distance(wanted), 1.0);
        return 1.0 - (1.0 - close) * narrow;
    }

    // This is 1 while a lying character is in a narrow tunnel, and rises from 0 as its `shift` takes it into one.
    static double Narrowness(Subject subject, Vec3 shift, Vec3 wanted, CameraHost host) {
        if (!subject.IsLying) return 0.0;
        Vec3 side = SwimMath.HorizontalSide(wanted - subject.Head()) * (subject.Height / 2.0);
        for (int index = 0; index < SampleCount(shift); index++) {
            double share = Convert.ToDouble(index) / Convert.ToDouble(Samples);
            Vec3 place = subject.Head() + shift * share;
            if (Clearance.OfWalls(subject, place, place + side, host) < 1.0
                    && Clearance.OfWalls(subject, place, place - side, host) < 1.0) {
                return 1.0 - share;
            }
        }
        return 0.0;
    }

    // Whether a crawler will have room to stand once it has gone on by `shift`, while a roof would hide it if it stood
    // now.
    static bool WillStandUpHidden(Subject subject, Vec3 shift, Vec3 wanted, CameraHost host) {
        Vec3 head = subject.Head();
        Vec3 rise = Vec3.Up * (subject.Stature - 2.0 * subject.Radius);
        if (Clearance.OfSolids(subject, head + shift, head + shift + rise, host) < 1.0) return false;
        return Clearance.OfSolids(subject, head, head + rise, host) < 1.0
                || Clearance.OfWalls(subject, head + rise, wanted, host) < 1.0;
    }

    // How many places to try along `shift`. At rest they would all be the same.
    static int SampleCount(Vec3 shift) {
        return shift == Vec3.Zero ? 1 : Samples;
    }
}

// Keeps the camera a gap above or below the water's surface, when its `waterLine` is `avoid`.
public static class SurfaceGap {
    // Keeping off the surface may move the head this share of the field of view up or down the picture.
    public const double MaxShift = 0.25;
    // The view tilts down by at most this share of the field of view, or looking straight up would turn it over.
    public const double MaxDownwardTilt = 0.25;

    // `position`, raised or lowered to keep the gap on the side where the character's eye is.
    public static Vec3 KeepOffSurface(Vec3 position, CameraArm rig, CameraSettings settings, Profile profile,
            Subject subject, CameraHost host) {
        if (settings.WaterLine == WaterLine.Free) return position;
        double surface = host.SurfaceAt(position);
        // Over dry ground or a boat's hollow there is no surface, and dropping the gap there would make the camera
        // jump.
        if (!IsFinite(surface)) surface = subject.HasSurface ? subject.Surface : surface;
        if (!IsFinite(surface)) return position;
        // A surface higher than this is not the one that the character swims at. The character may be in a pocket of
        // air.
        double highest = subject.Head().Y + Math.Max(subject.Height, profile.Distance / 2.0);
        if (surface >= highest) surface = subject.HasSurface ? subject.Surface : surface;
        // The camera stays no higher than `highest`, so that a fast diver drags it under gradually.
        bool isOwnWater = surface < highest || subject.HasSurface;
        double above = isOwnWater ? Math.Max(position.Y,
                Math.Min(surface, highest) + settings.WaterLineGap) : position.Y;
        double under = Math.Min(position.Y, surface - settings.WaterLineGap);
        // `underSurface` goes from 0 to 1 as the eye goes under, and takes the camera from one side to the other.
        return position.WithY(Lerp(above, under, SwimMath.Smoothstep(rig.UnderSurface)));
    }

    // The degrees by which the view tilts up to keep the `head` in the picture, for a camera moved from its `orbit`.
    public static double Tilt(CameraSettings settings, Vec3 head, Vec3 orbit, Vec3 position, double fieldOfView) {
        if (settings.WaterLine == WaterLine.Free) return 0.0;
        double shift = SwimMath.PitchOf(head - position) - SwimMath.PitchOf(head - orbit);
        double allowed = MaxShift * fieldOfView;
        return Math.Max(shift - Clamp(shift, -allowed, allowed), -MaxDownwardTilt * fieldOfView);
    }
}

// Limits how fast the camera moves, so that it does not jump. The place that the camera should be in can change at
// once, as when a corner comes between it and the character. The camera then flies to the new place, round whatever is
// in the way. It cuts there only if it has no way out.
public static class Travel {
    // At its top speed, the camera flies the whole length of its arm in this many seconds.
    public const double ArmSeconds = 0.3;
    // A camera that is still out of sight of its place after this many seconds is put there, so that none is left
    // behind.
    public const double MaxLostSeconds = 1.0;
    // One that has no way at all waits for this many seconds, since what shuts it in is often a prop that is passing.
    public const double MaxWaitSeconds = 0.4;
    // The view tilts by at most this many degrees a second, or passing close by the head would snap it round.
    public const double MaxTiltRate = 90.0;
    // The flying camera's ball is this share of the arm's, since it often starts where the arm's ball touches a wall.
    public const double BallShare = 0.6;

    // Moves the camera toward its `goal` for `seconds`, and returns where it then is. `orbit` is the arm's free end.
    public static Vec3 Toward(CameraTravel travel, Vec3 goal, Vec3 orbit, Subject subject, double seconds,
            CameraHost host) {
        Vec3 head = subject.Head();
        Vec3 oldFeet = subject.Feet - subject.Moved;
        Vec3 from = oldFeet + travel.Position;
        // The camera may always go as far as the arm's end has swung, and as far as the character has moved.
        double arm = Math.Max(head.Distance(orbit), subject.Height);
        double share = Math.Min(Math.Max(head.Distance(from), head.Distance(goal)) / arm, 1.0);
        double swing = orbit.Distance(oldFeet + travel.Orbit) * share;
        // Close to the character the same speed looks much faster, so the camera slows down within half of its arm.
        double speed = Math.Max(arm * Math.Min(2.0 * share, 1.0), subject.Height) / ArmSeconds;
        double maxStep = swing + subject.Moved.Length + speed * seconds;

        Vec3 position = goal;
        Vec3 waypoint = head;
        if (from.Distance(goal) > maxStep && travel.LostTime < MaxLostSeconds) {
            waypoint = oldFeet + travel.Waypoint;
            if (host.IsInSolid(from)) {
                position = WayOut(subject, from, goal, maxStep, host);
            } else {
                waypoint = NextWaypoint(subject, from, waypoint, goal, host);
                if (waypoint == from) waypoint = LongWayRound(subject, from, goal, host);
                if (waypoint != from || travel.LostTime < MaxWaitSeconds) {
                    position = from + (waypoint - from).CutTo(maxStep);
                }
                // A cast can miss a prop that the ball already touches, so a way that seems clear may lead into it.
                if (position != goal && host.IsInSolid(position)) position = WayOut(subject, from, goal, maxStep, host);
            }
        }
        travel.LostTime = position == goal || waypoint == goal ? 0.0 : travel.LostTime + seconds;
        travel.Position = position - subject.Feet;
        travel.Orbit = orbit - subject.Feet;
        travel.Waypoint = waypoint - subject.Feet;
        return position;
    }

    // Turns the view toward its `wanted` tilt, and returns the tilt that it then has. The tilt may always change as
    // much as the player has changed the `pitch`, since it may be making up for that.
    public static double TiltToward(CameraTravel travel, double wanted, double pitch, double seconds) {
        travel.Tilt = SwimMath.Approach(travel.Tilt, wanted, MaxTiltRate * seconds + Math.Abs(pitch - travel.Pitch));
        travel.Pitch = pitch;
        return travel.Tilt;
    }

    // An open place that is `maxStep` from a camera which a prop has run over. With none, it is the `goal`.
    static Vec3 WayOut(Subject subject, Vec3 from, Vec3 goal, double maxStep, CameraHost host) {
        Vec3 ahead = (goal - from).Unit;
        Vec3 right = SwimMath.HorizontalSide(ahead);
        Vec3 up = SwimMath.SideToward(ahead, Vec3.Up);
        foreach (double forward in new[] { 1.0, 0.0 }) {
            for (int quarter = 0; quarter < 4; quarter++) {
                double sine = Math.Sin(Radians(90.0 * Convert.ToDouble(quarter)));
                double cosine = Math.Cos(Radians(90.0 * Convert.ToDouble(quarter)));
                Vec3 place = from + (ahead * forward + up * cosine + right * sine).Unit * maxStep;
                // A place with no way on from it could be behind a wall.
                if (!host.IsInSolid(place) && NextWaypoint(subject, place, place, goal, host) != place) return place;
            }
        }
        return goal;
    }

    // A place in sight of `from` that has a way on to `goal`, for a camera in a nook. With none, it is `from` itself.
    static Vec3 LongWayRound(Subject subject, Vec3 from, Vec3 goal, CameraHost host) {
        Vec3 ahead = (goal - from).Unit;
        Vec3 right = SwimMath.HorizontalSide(ahead);
        Vec3 up = SwimMath.SideToward(ahead, Vec3.Up);
        foreach (double heights in new[] { 0.5, 1.0, 2.0 }) {
            for (int eighth = 0; eighth < 8; eighth++) {
                double sine = Math.Sin(Radians(45.0 * Convert.ToDouble(eighth)));
                double cosine = Math.Cos(Radians(45.0 * Convert.ToDouble(eighth)));
                Vec3 place = from + (up * cosine + right * sine) * (heights * subject.Height);
                if (IsClear(subject, from, place, host) && NextWaypoint(subject, place, place, goal, host) != place) {
                    return place;
                }
            }
        }
        return from;
    }

    // The point to fly straight at, on the way to `goal`. It is `from` itself if the camera is shut in.
    static Vec3 NextWaypoint(Subject subject, Vec3 from, Vec3 last, Vec3 goal, CameraHost host) {
        if (IsClear(subject, from, goal, host)) return goal;
        // The last waypoint starts as the place where the camera last saw the head, which leads round most corners.
        bool canReachLast = from.Distance(last) > 0.01 * subject.Height && IsClear(subject, from, last, host);
        if (canReachLast && IsClear(subject, last, goal, host)) return last;
        Vec3 ahead = (goal - from).Unit;
        Vec3 right = SwimMath.HorizontalSide(ahead);
        Vec3 up = SwimMath.SideToward(ahead, Vec3.Up);
        foreach (double heights in new[] { 0.2, 0.5, 1.0, 2.0 }) {
            for (int quarter = 0; quarter < 4; quarter++) {
                double sine = Math.Sin(Radians(90.0 * Convert.ToDouble(quarter)));
                double cosine = Math.Cos(Radians(90.0 * Convert.ToDouble(quarter)));
                foreach (double along in new[] { 0.0, 0.5, 1.0 }) {
                    Vec3 aside = from.Lerp(goal, along) + (up * cosine + right * sine) * (heights * subject.Height);
                    if (IsClear(subject, from, aside, host) && IsClear(subject, aside, goal, host)) return aside;
                }
            }
        }
        if (canReachLast) return last;
        return IsClear(subject, from, subject.Head(), host) ? subject.Head() : from;
    }

    static bool IsClear(Subject subject, Vec3 from, Vec3 to, CameraHost host) {
        return host.CastBall(from, to, BallShare * Clearance.BallRadius(subject)) == 1.0;
    }
}

// Placing the camera: at the character's eye, behind it, or beside it.
public static class Framing {
    // The seconds in which the view settles after a crouch, a dive, a wall or a change of speed.
    public const double EaseSeconds = 0.15;
    // For a wall that is only predicted, the arm shortens by at most this share of its length in each `easeSeconds`.
    public const double MaxPullShare = 0.3;
    // A longer move in one step is taken for a teleport, in case the engine has not cleared the rig after one.
    public const double MaxTrailedMove = 10.0;
    // Speed never widens the view past this, where the picture would be all distortion.
    public const double MaxFieldOfView = 170.0;
    // The figure is gone at the first of these distances from its head, and whole at the second. Both are in heights.
    public const double FadedDistance = 0.3;
    public const double SolidDistance = 0.75;
    // The side view cuts the world this many of the character's radii in front of its plane.
    public const double CutRadii = 1.2;

    // Moves the camera on by `seconds`, and returns what it then shows. With no rig in its memory, it starts settled.
    public static Shot Aim(CameraMemory memory, CameraSettings settings, Subject subject, double seconds,
            CameraHost host) {
        CameraArm target = SettledRig(subject, host);
        if (!memory.HasRig || subject.Moved.Length > MaxTrailedMove) {
            // The trail loses this step's move again below, so that a fresh camera does not lag.
            CameraArm newArm = SettledRig(subject, host);
            newArm.Trail = subject.Moved;
            memory.Rig = newArm;
            memory.HasRig = true;
            memory.HasTravel = false;
        }
        if (!memory.HasRig) return new Shot();
        CameraArm rig = memory.Rig;
        double blend = settings.BlendTime > 0.0 ? seconds / settings.BlendTime : 1.0;
        rig.Diving = SwimMath.Approach(rig.Diving, target.Diving, blend);
        rig.UnderSurface = SwimMath.Approach(rig.UnderSurface, target.UnderSurface, blend);
        Profile profile = settings.Profile(SwimMath.Smoothstep(rig.Diving));
        rig.Trail = (rig.Trail - subject.Moved) * (1.0 - SwimMath.EasedShare(seconds, profile.Lag));
        double eased = SwimMath.EasedShare(seconds, EaseSeconds);
        rig.Height = Lerp(rig.Height, target.Height, eased);
        rig.Haste = Clamp(Lerp(rig.Haste, target.Haste, eased), 0.0, 1.0);

        Shot shot = new Shot();
        double tilt = 0.0;
        if (settings.View == View.FirstPerson) {
            // The eye can be so near a roof that the near plane would reach through it.
            Vec3 cap = subject.Feet + subject.ToHeadCap;
            Vec3 eye = subject.Feet + subject.ToEye;
            shot.Position = cap.Lerp(eye, Clearance.OfSolids(subject, cap, eye, host));
            memory.HasTravel = false;
        } else if (settings.View == View.Side) {
            Vec3 focus = subject.Feet + rig.Trail + new Vec3(profile.Offset.X, subject.Height + profile.Offset.Y, 0.0);
            shot.Position = focus + new Vec3(0.0, 0.0, profile.Distance);
            shot.CutDistance = Math.Max(shot.Position.Z - subject.Feet.Z - CutRadii * subject.Radius, 0.0);
            shot.Opacity = 1.0;
            memory.HasTravel = false;
        } else {
            Vec3 orbit = OrbitPoint(rig, profile, subject);
            shot.Position = PlaceBehind(orbit, rig, settings, profile, subject, eased, host);
            if (memory.HasTravel) {
                CameraTravel last = memory.Travel;
                shot.Position = Travel.Toward(last, shot.Position, orbit, subject, seconds, host);
                tilt = SurfaceGap.Tilt(settings, subject.Head(), orbit, shot.Position, profile.FieldOfView);
                tilt = Travel.TiltToward(last, tilt, subject.Look.Y, seconds);
            } else {
                tilt = SurfaceGap.Tilt(settings, subject.Head(), orbit, shot.Position, profile.FieldOfView);
                CameraTravel newTravel = new CameraTravel();
                newTravel.Position = shot.Position - subject.Feet;
                newTravel.Orbit = orbit - subject.Feet;
                newTravel.Waypoint = subject.ToHead;
                newTravel.Pitch = subject.Look.Y;
                newTravel.Tilt = tilt;
                newTravel.LostTime = 0.0;
                memory.Travel = newTravel;
                memory.HasTravel = true;
            }
            double heightsAway = shot.Position.Distance(subject.Head()) / subject.Height;
            shot.Opacity = SwimMath.Smoothstep((heightsAway - FadedDistance) / (SolidDistance - FadedDistance));
        }
        shot.Look = settings.View == View.Side
                ? settings.AllowedLook(subject.Look) : subject.Look + new Vec2(0, 1) * tilt;
        shot.FieldOfView = Math.Min(profile.FieldOfView + settings.SpeedFieldOfView * rig.Haste, MaxFieldOfView);
        shot.UnderWater = host.IsUnderWater(shot.Position);
        return shot;
    }

    // What the rig is heading for.
    static CameraArm SettledRig(Subject subject, CameraHost host) {
        // From behind, the view passes over the head, or along the back of a diver, who lies lower.
        double height = 1.12 * subject.Stature;
        if (subject.IsDiving && subject.IsLying) {
            height = 0.55 * subject.Stature + 0.3 * subject.Height;
        } else if (subject.IsDiving) {
            height = 0.85 * subject.Stature;
        }
        bool isSubmerged = host.IsUnderWater(subject.Feet + subject.ToEye);
        CameraArm newArm = new CameraArm();
        newArm.Height = height;
        newArm.Diving = Convert.ToDouble(subject.IsDiving);
        newArm.UnderSurface = Convert.ToDouble(isSubmerged);
        newArm.Haste = subject.Haste;
        return newArm;
    }

    // Where a third-person camera would be with nothing in its way.
    static Vec3 OrbitPoint(CameraArm rig, Profile profile, Subject subject) {
        Vec2 aside = SwimMath.HeadingVector(subject.Look.X).Perp * profile.Offset.X;
        Vec3 offset = SwimMath.AtHeight(aside, rig.Height + profile.Offset.Y);
        return subject.Feet + rig.Trail + offset - SwimMath.LookVector(subject.Look) * profile.Distance;
    }

    // The nearest that the camera can be to its `orbit` point: off the surface, under any roof, and in sight of the
    // head.
    static Vec3 PlaceBehind(Vec3 orbit, CameraArm rig, CameraSettings settings, Profile profile, Subject subject,
            double eased, CameraHost host) {
        Vec3 head = subject.Head();
        Vec3 wanted = SurfaceGap.KeepOffSurface(orbit, rig, settings, profile, subject, host);
        bool canDuck = subject.IsLying && wanted.Y > head.Y;
        double headroom = canDuck ? Clearance.OfRoof(subject, head, wanted, host) : 1.0;
        if (eased > 0.0) {
            Vec3 shift = LookAhead.PredictedShift(subject, host);
            double predictedHeadroom = canDuck ? LookAhead.Headroom(subject, shift, wanted, host) : 1.0;
            rig.Headroom = Math.Min(Lerp(rig.Headroom, predictedHeadroom, eased), headroom);
            // A roof that the camera will duck under is no reason to come nearer.
            Vec3 predictedPlace = Ducked(wanted, Math.Min(rig.Headroom, predictedHeadroom), subject);
            double predictedRoom = LookAhead.Room(subject, shift, predictedPlace, host);
            rig.Room = EaseRoom(rig.Room, predictedRoom, Ducked(wanted, rig.Headroom, subject), subject, eased, host);
        }
        rig.Headroom = Math.Min(rig.Headroom, headroom);
        wanted = Ducked(wanted, rig.Headroom, subject);

        double clear = Clearance.OfWalls(subject, head, wanted, host);
        rig.Room = Math.Min(rig.Room, clear * Clearance.OfFallingWater(head, head.Lerp(wanted, clear), host));
        if (rig.Room >= 1.0) return wanted;
        // The nearer place needs its own gap from the surface, and may then have something else in its way.
        Vec3 nearer = SurfaceGap.KeepOffSurface(head.Lerp(orbit, rig.Room), rig, settings, profile, subject, host);
        Vec3 underRoof = Ducked(nearer, rig.Headroom, subject);
        return head.Lerp(underRoof, Clearance.OfWalls(subject, head, underRoof, host));
    }

    // `place`, lowered toward the height of a lying character's head as far as a roof requires.
    static Vec3 Ducked(Vec3 place, double headroom, Subject subject) {
        Vec3 head = subject.Head();
        return subject.IsLying && place.Y > head.Y ? place.WithY(Lerp(head.Y, place.Y, headroom)) : place;
    }

    // Eases the arm's `room` toward the `target` that it will soon have, so that it has mostly come in before a wall
    // arrives.
    static double EaseRoom(double room, double target, Vec3 wanted, Subject subject, double eased, CameraHost host) {
        if (target <= room) return Lerp(room, Math.Max(target, room - MaxPullShare), eased);
        // On its way out it stops at thin things too, since it could only pass through them with a jump.
        double open = Clearance.OfSolids(subject, subject.Head().Lerp(wanted, room), wanted, host);
        return Math.Min(Lerp(room, target, eased), Lerp(room, 1.0, open));
    }
}

// The body's posture: the length and the axis of its capsule, and its pitch out of the water.
public static class Posture {
    // The capsule shrinks and grows by this many heights a second, so that the eye never jumps.
    public const double ResizeSpeed = 3.0;
    // The capsule stays lowered for this many seconds after a dive. A dive that is only just steep enough can start and
    // end in every tick, which would shake the eye.
    public const double DiveHoldSeconds = 0.3;
    // Out of the water, a flyer rights itself at this many degrees a second.
    public const double RightingRate = 360.0;

    // Resizes and turns the capsule, as far as there is room. The engine then takes back the body's feet too.
    public static void Update(Body body, CharacterMemory memory, CharacterSettings settings, Tick tick, Host host) {
        ChooseHeight(body, memory, settings, tick, host);
        double chosen = settings.CapsuleHeight(memory.Pose.Crouching, memory.Pose.Lying);
        double resized = SwimMath.Approach(body.Stature, chosen, ResizeSpeed * body.Height * tick.Dt);
        if (resized <= body.Stature || host.CanGrow(resized)) body.Stature = resized;
        memory.Pose.ExtraHeight = body.Stature - chosen;
        BodyAxis.Turn(body, memory, settings, tick, host);
    }

    // The length of the capsule in this `pose`.
    public static double Stature(BodyPose pose, CharacterSettings settings) {
        double chosen = settings.CapsuleHeight(pose.Crouching, pose.Lying);
        return Clamp(chosen + pose.ExtraHeight, 2.0 * settings.CapsuleRadius(), settings.Height);
    }

    // Decides whether the capsule is lowered to crouch or to dive. It stays lowered until there is room to grow back.
    static void ChooseHeight(Body body, CharacterMemory memory, CharacterSettings settings, Tick tick, Host host) {
        // A crouch lasts through a fall, or rough ground would make the eye bob.
        bool canCrouch = body.State == SwimState.Walk || (body.State == SwimState.Fall && memory.Pose.Crouching);
        bool crouching = tick.Held.Crouch && canCrouch && body.Axis == Vec3.Up;
        bool canLower = settings.Swim.Collider == SwimCollider.Upright && settings.Swim.SwimHeight < 1.0;
        bool mayLie = canLower && body.State == SwimState.Swim;
        double holdLeft = Math.Max(memory.Pose.DiveHold - tick.Dt, 0.0);
        memory.Pose.DiveHold = mayLie && memory.Swim.Dives ? DiveHoldSeconds : holdLeft;
        bool lying = mayLie && (memory.Pose.DiveHold > 0.0 || body.IsCoveredTo(body.Height));
        if (crouching == memory.Pose.Crouching && lying == memory.Pose.Lying) return;
        double height = settings.CapsuleHeight(crouching, lying);
        if (height <= body.Stature || host.CanGrow(height)) {
            memory.Pose.Crouching = crouching;
            memory.Pose.Lying = lying;
        }
    }

    // The body points along the arc of a breach, and is otherwise level when it is not swimming.
    public static void FollowFlight(Body body, BodyPose pose, Moves moves, CharacterSettings settings, double dt) {
        if (body.State == SwimState.Swim && !moves.Mantle.IsUnderWay()) return;
        double pitch = moves.Breach.IsInFlight ? SwimMath.PitchOf(body.Velocity) : 0.0;
        // A flyer may leave the water in any attitude, so it turns to the new one and does not snap.
        double maxChange = settings.CanFly() ? RightingRate * dt : 360.0;
        pose.Pitch = SwimMath.Approach(pose.Pitch, pitch, maxChange);
        if (!moves.Breach.IsInFlight) pose.Roll = SwimMath.Approach(pose.Roll, 0.0, maxChange);
    }
}

// The calls that an engine makes in every tick and in every state, in the order in which it makes them.
// `controlsInterpret` comes first. Between `tryWaterJump` and `advanceTimers`, the engine updates the posture and moves
// the body as its state says.
public static class Phases {
    // Returns whether a water jump starts. The engine then chooses the state again, since the arc is a fall.
    public static bool TryWaterJump(Body body, CharacterMemory memory, CharacterSettings settings, Tick tick,
            Host host) {
        Moves moves = memory.Moves;
        if (body.State != SwimState.Swim || moves.Mantle.IsUnderWay() || moves.Breath.IsGasping) return false;
        double head = body.Feet.Y + settings.CapsuleHeight(memory.Pose.Crouching, false);
        return moves.WaterJump.Begin(settings.Swim.WaterJump, body, head, tick, host);
    }

    // The speed that steering in the air can reach. After a leap out of the water it is no more than the swim's own, or
    // hopping would be faster than swimming.
    public static double AirSpeed(CharacterMemory memory, CharacterSettings settings, double walkSpeed) {
        if (!memory.Moves.WaterJump.IsAirborne) return walkSpeed;
        return Math.Min(walkSpeed, settings.Swim.Handling(true).MaxSpeed * settings.Swim.SurfaceSpeedScale);
    }

    // Runs the moves' timers. A body that follows the view takes its heading, and the `viewTurn` of what it rides.
    public static void AdvanceTimers(Body body, CharacterMemory memory, CharacterSettings settings, Tick tick,
            double viewTurn) {
        memory.Moves.AdvanceTimers(settings.Moves, body, tick);
        if (settings.IsSideOn() && tick.Movement.Y == 0.0 && body.State != SwimState.Climb) {
            // A turn that the player has let go of is finished, so that the body never rests across its plane.
            Vec2 side = SwimMath.HeadingVector(Plane.NearestHeading(body.Facing));
            body.Facing = SwimMath.TurnToward(body.Facing, side, settings.Walk.TurnRate * tick.Dt);
        } else if (settings.BodyFacing == BodyFacing.View && !tick.IgnoresView) {
            body.Facing = SwimMath.WrapDegrees(tick.Look.X + viewTurn);
        }
    }

    // Does what depends on where the tick has left the body.
    public static void EndTick(Body body, CharacterMemory memory, CharacterSettings settings, double dt, Host host) {
        Posture.FollowFlight(body, memory.Pose, memory.Moves, settings, dt);
        memory.Moves.Breath.Update(settings.Moves.Breath, body, memory.Swim.StayedUp, dt, host);
    }

    // Forgets what does not outlast a swim. The engine calls it each time that it has chosen a `state`.
    public static void KeepToState(CharacterMemory memory, SwimState state) {
        if (state != SwimState.Swim) {
            memory.Swim = new SwimMemory();
            memory.Pose.TurnSpeed = 0.0;
            memory.Pose.Bank = 0.0;
            memory.Pose.IsStranded = false;
            memory.Moves.LeaveWater();
        }
        if (state != SwimState.Fall) {
            memory.Moves.WaterJump.Land();
            memory.Moves.Breach.Land();
        }
    }

    // Slows a plunge. The engine calls it when the state has changed to swimming.
    public static void EnterWater(Body body, CharacterSettings settings) {
        body.Velocity.Y *= settings.Swim.EntrySpeedKept;
    }
}

// Fits a character into the place where it is put. At its start it may lie down, and at a respawn it may also move.
public static class Placement {
    // The search goes this many steps from the wanted place on each axis, and they add up to the character's height.
    public const int SearchSteps = 10;
    // A capsule that is no deeper than this many heights in a solid counts as clear of it.
    public const double Tolerance = 0.011;

    // Lays down a body with the `body` collider that has no room to stand where it is, as in a tunnel.
    public static void LieDownToFit(Body body, CharacterSettings settings, Host host) {
        if (!host.HasRoomAbove(0.0) && CanLieAt(body.Feet, body, settings, host)) body.Axis = LyingAxis(body, settings);
    }

    // Moves the body to a near place where it overlaps nothing, and which can be seen from the open point `anchor`. The
    // line of sight keeps it on the right side of a thin floor or wall. With no such place, it stays.
    public static void MakeRoom(Body body, CharacterSettings settings, Vec3 anchor, Host host) {
        if (host.HasRoomAbove(0.0) && IsInSight(anchor, body.Center(), host)) return;
        // The anchor's own surroundings are tried last, for a wanted place that is buried deep.
        Vec3 underAnchor = anchor - Vec3.Up * (body.Height / 2.0);
        if (settings.IsSideOn()) underAnchor.Z = body.Feet.Z;
        if (MoveNear(body.Feet, body, settings, anchor, host)
                || (underAnchor.Distance(body.Feet) > body.Radius
                && MoveNear(underAnchor, body, settings, anchor, host))) {
            body.Axis = host.HasRoomToStand(body.Feet) ? Vec3.Up : LyingAxis(body, settings);
            body.Lift = 0.0;
        }
    }

    // Searches ever larger cubes around `origin`, and returns whether it has moved the body to an open place.
    static bool MoveNear(Vec3 origin, Body body, CharacterSettings settings, Vec3 anchor, Host host) {
        for (int steps = 0; steps <= SearchSteps; steps++) {
            if (MoveOntoCube(origin, steps, body, settings, anchor, host)) return true;
        }
        return false;
    }

    // Moves the body to the nearest open place on the faces of a cube that reaches `steps` from `origin`, if there is
    // one.
    static bool MoveOntoCube(Vec3 origin, int steps, Body body, CharacterSettings settings, Vec3 anchor, Host host) {
        double step = body.Height / Convert.ToDouble(SearchSteps);
        double nearestSquared = double.PositiveInfinity;
        int depthSteps = settings.IsSideOn() ? 0 : steps;
        // Higher places come first, so that they win a tie.
        for (int down = -steps; down <= steps; down++) {
            for (int x = -steps; x <= steps; x++) {
                for (int z = -depthSteps; z <= depthSteps; z++) {
                    Vec3 offset = new Vec3(Convert.ToDouble(x), Convert.ToDouble(-down), Convert.ToDouble(z));
                    bool isOnFace = Math.Max(Math.Max(Math.Abs(offset.X), Math.Abs(offset.Y)),
                            Math.Abs(offset.Z)) == Convert.ToDouble(steps);
                    Vec3 feet = origin + offset * step;
                    if (isOnFace && offset.LengthSquared < nearestSquared
                            && IsOpen(feet, body, settings, anchor, host)) {
                        body.Feet = feet;
                        nearestSquared = offset.LengthSquared;
                    }
                }
            }
        }
        return IsFinite(nearestSquared);
    }

    static bool IsOpen(Vec3 feet, Body body, CharacterSettings settings, Vec3 anchor, Host host) {
        return IsInSight(anchor, feet + Vec3.Up * (body.Height / 2.0), host)
                && (host.HasRoomToStand(feet) || CanLieAt(feet, body, settings, host));
    }

    // It lies down only under a roof. A body that is merely sunk into the floor is pushed out of that, and stays
    // standing.
    static bool CanLieAt(Vec3 feet, Body body, CharacterSettings settings, Host host) {
        Vec3 center = feet + Vec3.Up * (body.Stature / 2.0);
        return settings.Swim.Collider == SwimCollider.Body && !IsInSight(center, center + Vec3.Up * body.Stature, host)
                && host.NearestRoom(feet, LyingAxis(body, settings)).Distance(feet) < Tolerance * body.Height;
    }

    static Vec3 LyingAxis(Body body, CharacterSettings settings) {
        if (settings.IsSideOn()) {
            return Plane.Flatten(SwimMath.LookVector(new Vec2(Plane.NearestHeading(body.Facing), 0.0)));
        }
        return SwimMath.LookVector(new Vec2(body.Facing, 0.0));
    }

    // From inside a solid everything counts as in sight, since a buried point is on no side of any wall.
    static bool IsInSight(Vec3 from, Vec3 to, Host host) {
        return host.CastRay(from, to).Normal == Vec3.Zero;
    }
}

// The float line: the height at which a swimmer rests at the surface. It stops a rise, and carries the body on waves.
public static class FloatLine {
    // This close under the float line counts as on it.
    public const double Tolerance = 0.03;
    // A body further under the line than this and a tick's travel cannot meet it, so the surface is not asked.
    public const double Reach = Tolerance + 0.5;
    // A bobbing body that is this many heights under the line has dived, whatever took it there.
    public const double SpringReach = 2.0;
    // The share of its height above the float line that a body sheds each second.
    public const double SettleRate = 3.0;
    // Passing down through the surface faster than this is a plunge, which the line does not catch.
    public const double PlungeSpeed = 1.0;
    // A surface that seems to move faster than this is other water.
    public const double FastestWave = 20.0;
    // A surface that seems to gain vertical speed faster than this, in m/s², has a step in it.
    public const double MaxSurfaceAcceleration = 20.0;
    // A body that the surface has left behind floats back up to the line at this speed.
    public const double CatchUpSpeed = 3.0;
    // A slope of 60 degrees leaves a quarter of the horizontal speed, and no steeper one is made up for.
    public const double MaxSlopeGain = 4.0;

    // Finds how far the body is from the line, and whether it is on it.
    public static void Find(SwimPlan plan, Body body, SwimMemory memory, SwimSettings settings, Host host) {
        if (plan.Normal.Y < Sensor.MinUpwardNormal) return;
        double above = body.Feet.Y + settings.FloatLine() * body.Height - plan.Surface;
        double catchingDepth = Tolerance * body.Size();
        if (memory.StayedUp && settings.BobFrequency > 0.0) {
            catchingDepth = SpringReach * body.Height;
        } else if (!memory.StayedUp && Breach.IsFastEnough(settings.Breach, plan.ClosingSpeed(plan.Velocity))) {
            // A swimmer who is about to breach must not be caught just short of the line.
            catchingDepth = 0.0;
        } else if (memory.WasHeldByLine && above <= -catchingDepth && host.HasRoomAbove(catchingDepth)) {
            // The water has risen under the body, unless it is a roof that has pushed the body down.
            catchingDepth = body.Height;
        }
        plan.AboveLine = above;
        plan.HasAboveLine = true;
        plan.IsOnFloatLine = above > -catchingDepth;
    }

    // Holds the body to the line, or lets it bob there.
    public static void Hold(SwimPlan plan, Body body, SwimMemory memory, SwimSettings settings, double dt, Host host) {
        memory.WasHeldByLine = false;
        if (!plan.HasAboveLine) return;
        double above = plan.AboveLine;
        if (settings.BobFrequency > 0.0) {
            if (plan.StaysUp) Bob(plan, above, body, memory, settings, dt, host);
            return;
        }
        if (!plan.StaysUp && above <= -(Reach * body.Size() + plan.Velocity.Length * dt)) return;
        Vec3 travel = plan.StaysUp ? plan.Gliding : plan.Velocity;
        double rise = SurfaceRise(plan, body, SwimMath.Horizontal(travel), dt, host);
        plan.Velocity.Y = Math.Min(plan.Velocity.Y, rise + Math.Max(-above, 0.0) / dt);

        // Staying up takes no more than the swimmer's own thrust.
        bool isDraggedUnder = -plan.Pushed.Y > plan.Handling.Acceleration * plan.TopSpeed * dt;
        bool isPlunging = body.Velocity.Y <= rise - PlungeSpeed * body.Size();
        if (plan.StaysUp && !isPlunging && !isDraggedUnder) {
            plan.Velocity = plan.Gliding.WithY(rise);
            if (above > 0.0 && body.Axis != Vec3.Up && body.Water.Depth < settings.LeaveDepth * body.Height) {
                // A body that is getting up on a reef must not be pulled back down its side.
                plan.Settling = 0.0;
            } else if (above > 0.0) {
                plan.Settling = -above * Math.Min(SettleRate * dt, 1.0);
            } else {
                plan.Settling = Math.Min(-above, Math.Max(Tolerance, CatchUpSpeed * dt) * body.Size());
            }
            memory.WasHeldByLine = true;
        }
    }

    // Notes how much horizontal speed a swimmer on the line has lost by sliding up the bed. The line drops the upward
    // part of that slide in every tick. Unless the loss is made good, a swimmer crawls up a steep beach, and the more
    // slowly the higher the tick rate is.
    public static void NoteSlopeLoss(SwimPlan plan, Body body, Contact wall, SwimMemory memory) {
        double speed = SwimMath.Horizontal(body.Velocity).Length;
        bool hasSlidUp = wall.Normal == Vec3.Zero && body.Velocity.Y > plan.Velocity.Y + 1e-4 && speed > 0.0;
        memory.SlopeGain = 1.0;
        if (memory.WasHeldByLine && hasSlidUp && !memory.IsBlocked) {
            // What was planned across the way that it went, as into the side of a gully, is not given back.
            double planned = SwimMath.Horizontal(plan.Velocity).Dot(SwimMath.Horizontal(body.Velocity)) / speed;
            memory.SlopeGain = Clamp(planned / speed, 1.0, MaxSlopeGain);
        }
    }

    // Gives back the speed that `noteSlopeLoss` found missing after the last tick.
    public static void RegainSlopeLoss(SwimPlan plan, Body body, SwimMemory memory) {
        if (memory.SlopeGain > 1.0) plan.Velocity += body.Velocity.WithY(0.0) * (memory.SlopeGain - 1.0);
    }

    // Notes how much upward speed a swimmer on the line has gained by sliding up a wall. A bobbing swimmer keeps its
    // upward speed, and each stroke into the wall would add to it, until the wall threw it out.
    public static void NoteWallLift(SwimPlan plan, Body body, Contact wall, SwimMemory memory) {
        memory.WallLift = 0.0;
        if (plan.StaysUp && wall.Normal.Y > SwimMath.Epsilon) {
            memory.WallLift = Math.Max(body.Velocity.Y - Math.Max(plan.Velocity.Y, 0.0), 0.0);
        }
    }

    // The line as a spring. It starts from the velocity before drag, so that Friction adds nothing to the damping.
    static void Bob(SwimPlan plan, double above, Body body, SwimMemory memory, SwimSettings settings, double dt,
            Host host) {
        double rise = SurfaceRise(plan, body, SwimMath.Horizontal(plan.Gliding), dt, host);
        double rate = Tau * settings.BobFrequency;
        double pulled = body.Velocity.Y - memory.WallLift - rise + plan.Pushed.Y - rate * rate * above * dt;
        plan.Velocity = plan.Gliding.WithY(rise + pulled / (1.0 + 2.0 * settings.BobDamping * rate * dt));
    }

    // How fast the surface rises under a swimmer who travels at `horizontalVelocity`. Looking at where the swimmer will
    // be, rather than at the waves' own velocity, also follows tides, rivers and a sea that is fading into another.
    static double SurfaceRise(SwimPlan plan, Body body, Vec2 horizontalVelocity, double dt, Host host) {
        double surface = plan.Surface;
        double search = (FastestWave * Math.Max(body.Size(), 1.0) + 2.0 * horizontalVelocity.Length) * dt;
        Vec2 ahead = SwimMath.Horizontal(body.Feet) + horizontalVelocity * dt;
        double change = host.SurfaceNear(ahead, surface, search) - surface;
        double rise = Math.Abs(change) < search ? change / dt : 0.0;
        // Over the lip of a waterfall, only gravity takes the body down any faster.
        double steepest = horizontalVelocity.Length
                * Math.Sqrt(1.0 / (Sensor.MinUpwardNormal * Sensor.MinUpwardNormal) - 1.0);
        if (Math.Abs(rise) > Math.Max(steepest, body.Size())
                && Sensor.IsWaterfall(host.StillNormal(SwimMath.AtHeight(ahead, surface)))) {
            return Clamp(rise, -steepest, steepest);
        }
        // A step would otherwise be read as a speed. A wave's rise is near to what its slope gives, or to the last
        // tick's.
        double bySlope = body.Water.Velocity.Y
                + plan.AlongSurface(horizontalVelocity - SwimMath.Horizontal(body.Water.Velocity)).Y;
        double slack = MaxSurfaceAcceleration * dt;
        return Clamp(rise, Math.Min(bySlope, body.Velocity.Y) - slack, Math.Max(bySlope, body.Velocity.Y) + slack);
    }
}

// How many degrees the head goes to the body's right and up in one tick, and how many the body rolls to its right.
public class Turns {
    public double Right;
    public double Up;
    public double Roll;
}

// How the body turns, banks and pitches toward the wish.
public static class Turning {
    // An idle body levels out at this many degrees a second, so that it does not float up head down.
    public const double IdlePitchRate = 60.0;
    // A roll that flying steering has left behind is undone at this many degrees a second.
    public const double UnrollRate = 360.0;

    // Turns and banks the body. With `body` steering, the wish then follows it.
    public static void Turn(SwimPlan plan, Body body, BodyPose pose, SwimSettings settings, double dt) {
        double rate = plan.Handling.TurnRate;
        double before = body.Facing;
        if (settings.TurnAcceleration > 0.0) {
            bool hasHeading = plan.HorizontalWish.LengthSquared > 1e-12;
            double left = hasHeading ? SwimMath.WrapDegrees(SwimMath.HeadingOf(plan.HorizontalWish) - before) : 0.0;
            double change = settings.TurnAcceleration * dt;
            double wanted = CopySign(Math.Min(StoppableSpeed(Math.Abs(left), change, dt), rate), left);
            pose.TurnSpeed = SwimMath.Approach(pose.TurnSpeed, wanted, change) + 0.0;
            body.Facing = SwimMath.WrapDegrees(before + pose.TurnSpeed * dt);
        } else {
            pose.TurnSpeed = 0.0;
            body.Facing = SwimMath.TurnToward(before, plan.HorizontalWish, rate * dt);
        }
        double share = rate > 0.0 ? SwimMath.WrapDegrees(before - body.Facing) / (rate * dt) : 0.0;
        pose.Bank = settings.Bank * Clamp(share, -1.0, 1.0) + 0.0;

        if (plan.Handling.Steering == Steering.Body) {
            Vec2 ahead = SwimMath.HeadingVector(body.Facing);
            plan.Wish = SwimMath.AtHeight(ahead * SwimMath.Horizontal(plan.Wish).Length, plan.Wish.Y);
            plan.HorizontalWish = ahead * plan.HorizontalWish.Length;
        }
    }

    // Pitches the body. It levels out at the surface, and slowly with no input.
    public static void Pitch(SwimPlan plan, Body body, BodyPose pose, Moves moves, SwimSettings settings, double dt) {
        double wished = plan.HasInput()
                ? SwimMath.PitchOf(plan.Wish) : SwimMath.Approach(pose.Pitch, 0.0, IdlePitchRate * dt);
        double wanted = wished;
        if (moves.DuckDive.IsUnderWay) {
            wanted = Math.Min(wished, DuckDive.Pitch(settings.PitchLimit));
        } else if (plan.StaysUp) {
            wanted = 0.0;
        }
        wanted = Clamp(wanted, -settings.PitchLimit, settings.PitchLimit);
        double maxChange = settings.PitchRate > 0.0 ? settings.PitchRate * dt : 180.0;
        pose.Pitch = SwimMath.Approach(pose.Pitch, wanted, maxChange) + 0.0;
        pose.Roll = SwimMath.Approach(pose.Roll, 0.0, UnrollRate * dt) + 0.0;
        if (plan.Handling.Steering == Steering.Body && pose.Pitch != wished) {
            plan.Wish = pose.Forward(body.Facing) * plan.Wish.Length;
        }
    }

    // The speed from which losing `change` in each tick comes to rest in just this `angle`.
    public static double StoppableSpeed(double angle, double change, double dt) {
        double ticks = Math.Floor(Math.Sqrt(0.25 + 2.0 * angle / (change * dt)) - 0.5);
        return angle / (dt * (ticks + 1.0)) + change * ticks / 2.0;
    }
}

// Flying steering: the stick yaws and pitches the body about its own axes, and Stroke swims ahead. The body's attitude
// is kept as a facing, a pitch from -90 to 90, and a roll. Over the top of a loop the facing and the roll both jump by
// 180, while the forward and up vectors that they give go on smoothly.
public static class Flying {
    // A flyer pitches at this many degrees a second if its Pitch Rate is 0.
    public const double UsualPitchRate = 120.0;
    // The surface, a duck dive and a forced rise pitch the body at this many degrees a second.
    public const double ForcedPitchRate = 240.0;
    // A flyer who is left alone keeps its attitude for this many seconds, and then comes upright.
    public const double HoldSeconds = 1.5;
    // The roll levels out at its full rate once the level part of the forward vector is this long.
    public const double LevellingReach = 0.2;

    public static double PitchRate(SwimSettings settings) {
        return settings.PitchRate > 0.0 ? settings.PitchRate : UsualPitchRate;
    }

    // Turns and banks the body as the player says.
    public static void Turn(SwimPlan plan, Body body, BodyPose pose, SwimMemory memory, SwimSettings settings,
            Tick tick) {
        double rate = plan.Handling.TurnRate;
        double maxChange = settings.TurnAcceleration > 0.0
                ? settings.TurnAcceleration * tick.Dt : double.PositiveInfinity;
        // Adding zero, or subtracting from it, keeps -0 out of the trace.
        pose.TurnSpeed = SwimMath.Approach(pose.TurnSpeed, -tick.Steer.X * rate, maxChange) + 0.0;
        pose.Bank = rate > 0.0 ? 0.0 - settings.Bank * Clamp(pose.TurnSpeed / rate, -1.0, 1.0) : 0.0;

        Turns turns = new Turns();
        turns.Right = -pose.TurnSpeed * tick.Dt;
        turns.Up = -tick.Steer.Y * PitchRate(settings) * tick.Dt;
        turns.Roll = tick.Roll * settings.RollRate * tick.Dt;
        if (turns.Right == 0.0 && turns.Up == 0.0 && turns.Roll == 0.0) return;
        double limit = settings.PitchLimit;
        if (memory.StayedUp) {
            // At the surface the body cannot pitch up, and with Dive By `button` it cannot pitch down either.
            double lowest = settings.DiveBy == DiveBy.Button ? 0.0 : -Math.Min(limit, 90.0);
            TurnWithin(body, pose, turns, Math.Min(lowest, pose.Pitch), Math.Max(pose.Pitch, 0.0));
            return;
        }
        if (TurnFreely(body, pose, turns, limit)) return;
        // Past the vertical the body is on its back, and the limit keeps it from getting any flatter.
        if (limit <= 90.0) {
            TurnWithin(body, pose, turns, Math.Min(pose.Pitch, -limit), Math.Max(pose.Pitch, limit));
        } else if (pose.Pitch > 0.0) {
            TurnWithin(body, pose, turns, Math.Min(pose.Pitch, 180.0 - limit), 90.0);
        } else {
            TurnWithin(body, pose, turns, -90.0, Math.Max(pose.Pitch, limit - 180.0));
        }
    }

    // Turns the body about its own axes, unless that would take it past the `pitchLimit`. Returns whether it has
    // turned.
    static bool TurnFreely(Body body, BodyPose pose, Turns turns, double pitchLimit) {
        Vec3 oldForward = pose.Forward(body.Facing);
        Vec3 oldUp = pose.Up(body.Facing);
        // One rotation about the sum of the three axes gives the same path at any tick rate.
        Vec3 rotation = oldForward.Cross(oldUp) * turns.Up - oldUp * turns.Right + oldForward * turns.Roll;
        Vec3 ahead = SwimMath.Rotate(oldForward, rotation);
        Vec3 above = SwimMath.Rotate(oldUp, rotation);
        double newPitch = SwimMath.PitchOf(ahead);
        if (pitchLimit <= 90.0) {
            bool hasGoneOver = Math.Abs(newPitch) > 45.0
                    && SwimMath.Horizontal(ahead).Dot(SwimMath.HeadingVector(body.Facing)) < -1e-6;
            if (hasGoneOver || Math.Abs(newPitch) > Math.Max(pitchLimit, Math.Abs(pose.Pitch))
                    + SwimMath.VectorEpsilon) {
                return false;
            }
        } else if (above.Y < 0.0 && 180.0 - Math.Abs(newPitch) > pitchLimit
                && Math.Abs(newPitch) < Math.Abs(pose.Pitch)) {
            return false;
        }
        // Straight up or down there is no heading, and the roll makes up for whichever one is kept.
        if (SwimMath.Horizontal(ahead).Length > 1e-4) body.Facing = SwimMath.HeadingOf(SwimMath.Horizontal(ahead));
        pose.Pitch = newPitch;
        Vec3 right = SwimMath.RightOf(body.Facing);
        pose.Roll = Degrees(Math.Atan2(above.Dot(right), above.Dot(right.Cross(ahead)))) + 0.0;
        return true;
    }

    // Turns the body about the world's vertical, and keeps its pitch from `lowest` to `highest`.
    static void TurnWithin(Body body, BodyPose pose, Turns turns, double lowest, double highest) {
        double sine = Math.Sin(Radians(pose.Roll));
        double cosine = Math.Cos(Radians(pose.Roll));
        body.Facing = SwimMath.WrapDegrees(body.Facing - turns.Right * cosine - turns.Up * sine);
        pose.Pitch = Clamp(pose.Pitch + turns.Up * cosine - turns.Right * sine, lowest, highest) + 0.0;
        pose.Roll = SwimMath.WrapDegrees(pose.Roll + turns.Roll);
    }

    // Rolls the body belly-down, and pitches it where something other than the player decides that.
    public static void LevelOut(SwimPlan plan, BodyPose pose, SwimMemory memory, Moves moves, SwimSettings settings,
            Tick tick) {
        bool isSteered = tick.Steer.Length > 0.0 || tick.Roll != 0.0;
        memory.HoldTime = isSteered ? HoldSeconds : Math.Max(memory.HoldTime - tick.Dt, 0.0);
        if (!isSteered || (plan.StaysUp && tick.Roll == 0.0)) {
            // Near the vertical no side is down, so levelling there would only spin the body.
            double share = Math.Min(Math.Cos(Radians(pose.Pitch)) / LevellingReach, 1.0);
            pose.Roll = SwimMath.Approach(pose.Roll, 0.0, settings.LevelRate * Math.Max(share, 0.0) * tick.Dt) + 0.0;
        }

        double forced = ForcedPitchRate * tick.Dt;
        if (moves.DuckDive.IsUnderWay) {
            pose.Pitch = SwimMath.Approach(pose.Pitch, Math.Min(pose.Pitch, DuckDive.Pitch(settings.PitchLimit)),
                    forced);
        } else if (plan.StaysUp) {
            if (pose.Pitch > 0.0 || tick.Steer.Y == 0.0 || settings.DiveBy == DiveBy.Button) {
                pose.Pitch = SwimMath.Approach(pose.Pitch, 0.0, forced) + 0.0;
            }
        } else if (moves.Breath.ForcesRise(tick)) {
            pose.Pitch = SwimMath.Approach(pose.Pitch, Math.Min(SwimMath.PitchOf(plan.Wish), settings.PitchLimit),
                    forced);
        } else if (memory.HoldTime == 0.0 && !tick.Held.Stroke && settings.LevelRate > 0.0) {
            pose.Pitch = SwimMath.Approach(pose.Pitch, 0.0, Turning.IdlePitchRate * tick.Dt) + 0.0;
        }
    }
}

// Applies the water's drag and the stroke's thrust to the velocity.
public static class Propulsion {
    // A velocity through the water after a tick of drag, thrust and the speed limit.
    public static Vec3 Propel(Vec3 velocity, SwimPlan plan, Body body, SwimSettings settings, double dt) {
        Vec3 driven = AddThrust(Drag(velocity, plan, body, settings, dt), plan, settings, dt);
        if (settings.Braking == 0.0 || !plan.HasInput() || plan.WishedVelocity.Dot(velocity) >= 0.0) return driven;
        // Pulling back stops the swimmer at least as soon as letting go, which has Braking to help it.
        Vec3 ahead = velocity.Unit;
        Vec3 letGo = SlowDown(velocity, (plan.Handling.Friction + settings.Braking) * body.Water.Friction, settings,
                dt);
        return driven - ahead * Math.Max(driven.Dot(ahead) - letGo.Length, 0.0);
    }

    static Vec3 AddThrust(Vec3 coasting, SwimPlan plan, SwimSettings settings, double dt) {
        Vec3 direction = plan.WishedVelocity.Unit;
        double speed = plan.WishedVelocity.Length;
        double maxGain = plan.Handling.Acceleration * speed * dt;
        // No limit takes away speed that the swimmer had before this thrust.
        if (settings.Thrust == Thrust.Constant && plan.HasInput()) {
            return (coasting + direction * maxGain).CutTo(Math.Max(speed, coasting.Length));
        }
        double reached = settings.Thrust == Thrust.WholeSpeed ? coasting.Length : coasting.Dot(direction);
        Vec3 driven = coasting + direction * Clamp(speed - reached, 0.0, maxGain);
        if (settings.LimitSpeed) return driven.CutTo(Math.Max(Math.Max(plan.TopSpeed, speed), coasting.Length));
        return driven;
    }

    static Vec3 Drag(Vec3 velocity, SwimPlan plan, Body body, SwimSettings settings, double dt) {
        double braking = plan.HasInput() ? 0.0 : settings.Braking;
        double friction = (plan.Handling.Friction + braking) * body.Water.Friction;
        Vec3 slowed = SlowDown(velocity, friction, settings, dt);
        if (settings.TurnFriction > 0.0 && plan.HasInput() && plan.WishedVelocity != Vec3.Zero) {
            Vec3 direction = plan.WishedVelocity.Unit;
            slowed = slowed.Lerp(direction * slowed.Length, Math.Min(settings.TurnFriction * dt, 1.0));
        }
        return slowed;
    }

    static Vec3 SlowDown(Vec3 velocity, double friction, SwimSettings settings, double dt) {
        Vec3 slowed = velocity * Math.Max(1.0 - friction * dt, 0.0);
        if (settings.QuadraticDrag == 0.0) return slowed;
        return slowed / (1.0 + settings.QuadraticDrag * slowed.Length * dt);
    }
}

// Turns the input into the wish, which is the velocity that the swimmer wants.
public static class Wish {
    // A side-on swimmer who dives by a button also dives with the stick pushed this far down.
    public const double DivingPush = 0.5;
    // A swimmer has left the place where it was held once it is this many heights from there.
    public const double BlockedReach = 0.012;

    // Finds the direction of the wish, where forward is along the heading and the pitch of this `view`.
    public static void Steer(SwimPlan plan, Vec2 view, Moves moves, Tick tick) {
        plan.HorizontalWish = tick.WishAlong(view.X);
        if (moves.Breath.ForcesRise(tick)) {
            plan.Wish = SwimMath.AtHeight(plan.HorizontalWish, 1.0).Unit;
            return;
        }
        double pitch = plan.Handling.Steering == Steering.Level ? 0.0 : view.Y;
        double up = Math.Sin(Radians(pitch));
        double along = Math.Cos(Radians(pitch));
        Vec2 ahead = SwimMath.HeadingVector(view.X);
        double vertical = Clamp(Convert.ToDouble(tick.Held.Jump) - Convert.ToDouble(tick.Held.Crouch) + tick.Rise, -1.0,
                1.0);
        Vec3 aside = SwimMath.AtHeight(ahead.Perp * tick.Movement.X, vertical);
        plan.Wish = (SwimMath.AtHeight(ahead * along, up) * tick.Movement.Y + aside).CutTo(1.0);
        moves.Steer(plan);
    }

    // Decides whether the swimmer dives, stays up, or is left to sink or rise.
    public static void ChooseDiveOrFloat(SwimPlan plan, SwimMemory memory, Moves moves, SwimSettings settings,
            Tick tick) {
        bool byButton = settings.DiveBy == DiveBy.Button;
        if (moves.DuckDive.IsUnderWay) {
            plan.Dives = true;
        } else if (byButton && plan.IsOnFloatLine) {
            plan.Dives = (tick.Held.Crouch || tick.Rise < -DivingPush) && !tick.Held.Jump;
        } else {
            double steepest = plan.Wish.Length * Math.Sin(Radians(settings.DiveAngle));
            plan.Dives = plan.Wish.Y < -steepest - SwimMath.VectorEpsilon;
        }

        plan.IsIdle = !plan.HasInput() && memory.IdleTime >= settings.IdleDelay - SwimMath.Epsilon;
        memory.IdleTime = plan.HasInput() ? 0.0 : Math.Min(memory.IdleTime + tick.Dt, settings.IdleDelay);
        bool floats = settings.TreadWater || byButton || settings.RiseSpeed > 0.0 || settings.BobFrequency > 0.0;
        plan.StaysUp = plan.IsOnFloatLine && !plan.Dives && (floats || !plan.IsIdle);
        memory.StayedUp = plan.StaysUp;
        memory.Dives = plan.Dives;
        if (plan.StaysUp) plan.Gliding = plan.AlongSurface(SwimMath.Horizontal(plan.Velocity));
    }

    // Gives the wish its speed: along the surface, through the water, or sinking or rising.
    public static void ChooseSpeed(SwimPlan plan, SwimMemory memory, Moves moves, CharacterSettings settings,
            Tick tick) {
        SwimSettings swim = settings.Swim;
        memory.Effort = moves.DuckDive.IsUnderWay ? 1.0 : plan.Effort();
        plan.TopSpeed = plan.Handling.MaxSpeed * (settings.SpeedScale * tick.SpeedScale);
        if (plan.IsHeadOut) plan.TopSpeed *= swim.SurfaceSpeedScale;
        bool sprints = tick.Held.Sprint && !moves.Breath.IsGasping;
        // Sprint costs nothing while the wish moves the swimmer nowhere.
        UpdateBlockedPlace(plan, memory, settings);
        if (sprints && plan.Effort() > 1e-6 && !memory.HasBlockedAt) {
            sprints = moves.Stamina.PayForSprint(settings.Moves.Stamina, tick.Dt);
        } else {
            sprints = sprints && !moves.Stamina.IsWinded;
            // A dash has its own cost.
            double extraSpeed = moves.Dash.IsUnderWay() ? 0.0 : plan.Velocity.Length - plan.TopSpeed;
            moves.Stamina.Coast(extraSpeed, plan.TopSpeed * (swim.SprintScale - 1.0), tick.Dt);
        }
        if (sprints) plan.TopSpeed *= swim.SprintScale;

        double speed = plan.TopSpeed * AdvanceStroke(memory, swim, plan.HasInput(), tick.Dt);
        if (plan.StaysUp) {
            Vec3 direction = plan.AlongSurface(plan.HorizontalWish).Unit;
            plan.WishedVelocity = direction * (plan.HorizontalWish.Length * speed);
        } else if (moves.Breath.ForcesRise(tick)) {
            plan.WishedVelocity = SwimMath.AtHeight(plan.HorizontalWish, 1.0).Unit * plan.TopSpeed;
        } else if (!plan.IsIdle) {
            plan.WishedVelocity = plan.Wish.WithY(plan.Wish.Y * swim.VerticalSpeedScale) * speed;
        } else if (swim.RiseSpeed > 0.0) {
            plan.WishedVelocity = Vec3.Up * swim.RiseSpeed;
        } else {
            plan.WishedVelocity = Vec3.Down * swim.SinkSpeed;
        }
    }

    // A swimmer who jitters in a nook moves in some ticks, so it counts as held until it has left the place.
    static void UpdateBlockedPlace(SwimPlan plan, SwimMemory memory, CharacterSettings settings) {
        if (memory.IsBlocked) {
            memory.BlockedAt = plan.Start;
            memory.HasBlockedAt = true;
        }
        if (!memory.HasBlockedAt) return;
        Vec3 place = memory.BlockedAt;
        if (plan.Effort() == 0.0 || place.Distance(plan.Start) > BlockedReach * settings.Height) {
            memory.HasBlockedAt = false;
        }
    }

    // Returns the share of full thrust in this tick. Each stroke starts at full thrust.
    static double AdvanceStroke(SwimMemory memory, SwimSettings settings, bool hasInput, double dt) {
        if (!hasInput || settings.StrokeRate == 0.0) {
            memory.StrokePhase = 0.0;
            return 1.0;
        }
        memory.StrokePhase = Modulo(memory.StrokePhase + settings.StrokeRate * dt, 1.0);
        return 1.0 - settings.StrokeDepth * (1.0 - Math.Cos(Tau * memory.StrokePhase)) / 2.0;
    }
}

// A tick of swimming, as a list of phases.
public static class Swimming {
    // A swimmer is held by a solid if it makes less than this share of the move that was planned.
    public const double BlockedShare = 0.2;

    // Works out the body's velocity and facing, and returns how the engine should move it.
    public static SwimPlan PlanTick(Body body, CharacterMemory memory, CharacterSettings settings, Tick tick,
            Host host) {
        SwimSettings swim = settings.Swim;
        Moves moves = memory.Moves;
        if (settings.IsSideOn()) Plane.Confine(body);
        SwimPlan plan = Sense(body, settings, tick);
        FloatLine.RegainSlopeLoss(plan, body, memory.Swim);
        FloatLine.Find(plan, body, memory.Swim, swim, host);
        bool ducks = moves.DuckDive.Update(swim.DuckDive, plan, body, tick, moves.Breath.IsGasping);
        // A flyer's attitude steers it and its camera, so that pitches down over a few ticks.
        if (ducks && plan.Handling.Steering != Steering.Fly) memory.Pose.Pitch = DuckDive.Pitch(swim.PitchLimit);

        if (plan.Handling.Steering == Steering.Fly) {
            Flying.Turn(plan, body, memory.Pose, memory.Swim, swim, tick);
            Wish.Steer(plan, new Vec2(body.Facing, memory.Pose.Pitch), moves, tick);
            Wish.ChooseDiveOrFloat(plan, memory.Swim, moves, swim, tick);
            Flying.LevelOut(plan, memory.Pose, memory.Swim, moves, swim, tick);
        } else {
            memory.Swim.HoldTime = 0.0;
            Wish.Steer(plan, tick.Look, moves, tick);
            Turning.Turn(plan, body, memory.Pose, swim, tick.Dt);
            Wish.ChooseDiveOrFloat(plan, memory.Swim, moves, swim, tick);
            Turning.Pitch(plan, body, memory.Pose, moves, swim, tick.Dt);
        }
        if (plan.IsSideOn) {
            plan.Wish = Plane.Flatten(plan.Wish);
            plan.HorizontalWish.Y = 0.0;
        }
        moves.Begin(settings.Moves, plan, body, memory.Pose, tick, host);
        Wish.ChooseSpeed(plan, memory.Swim, moves, settings, tick);

        if (plan.StaysUp) plan.Gliding = Propulsion.Propel(plan.Gliding, plan, body, swim, tick.Dt);
        plan.Velocity = Propulsion.Propel(plan.Velocity, plan, body, swim, tick.Dt);
        moves.OverrideMotion(settings.Moves, plan, body, tick.Dt);
        if (ducks) DuckDive.Kick(swim.DuckDive, plan);
        plan.Gliding = plan.Gliding + body.Water.Velocity + plan.Pushed;
        plan.Velocity = plan.Velocity + body.Water.Velocity + plan.Pushed;

        Breach.Leap(swim.Breach, plan, body, tick);
        if (!plan.Leaps) {
            FloatLine.Hold(plan, body, memory.Swim, swim, tick.Dt, host);
            body.Velocity = Body.LimitVelocity(plan.Velocity);
            plan.Displacement = body.Velocity * tick.Dt;
            plan.GripsGround = SwimMath.Horizontal(plan.Wish).LengthSquared < 1e-6 && plan.Displacement.Y < 0.0;
        }
        return plan;
    }

    // Starts what depends on where the engine's move has ended. The `wall` is the last that the body ran into.
    public static void AfterMove(SwimPlan plan, Body body, Contact wall, CharacterMemory memory,
            CharacterSettings settings, Host host) {
        NoteProgress(plan, body, wall, memory);
        Moves moves = memory.Moves;
        if (plan.Leaps) {
            moves.Breach.Confirm(moves.WaterJump, body, host);
        } else {
            moves.Mantle.Begin(settings.Swim.Mantle, plan, body, wall, host);
        }
    }

    // Notes how much of the planned move the body has made. An engine that moves the body after its tick calls this
    // again then.
    public static void NoteProgress(SwimPlan plan, Body body, Contact wall, CharacterMemory memory) {
        double progress = (body.Feet - plan.Start).Dot(plan.Displacement);
        memory.Swim.IsBlocked = progress < BlockedShare * plan.Displacement.LengthSquared - 1e-12;
        FloatLine.NoteSlopeLoss(plan, body, wall, memory.Swim);
        FloatLine.NoteWallLift(plan, body, wall, memory.Swim);
    }

    // What the swimmer finds at the start of the tick.
    static SwimPlan Sense(Body body, CharacterSettings settings, Tick tick) {
        WaterReading water = body.Water;
        double lift = settings.Swim.Buoyancy * tick.Gravity * (water.Density - 1.0);
        SwimPlan plan = new SwimPlan();
        plan.Handling = settings.Swim.Handling(!body.IsDiving());
        plan.IsSideOn = settings.IsSideOn();
        plan.IsHeadOut = !body.IsDiving();
        plan.Surface = water.HasSurface ? water.Surface : body.Feet.Y;
        plan.Normal = water.Normal;
        plan.Pushed = (water.StreamForce / 1000.0 + Vec3.Up * lift) * (water.Immersion * tick.Dt);
        plan.Velocity = body.Velocity - water.Velocity;
        plan.Start = body.Feet;
        // In a plane the stick says where to go, so a flyer turns toward that as `body` steering does.
        if (plan.IsSideOn && plan.Handling.Steering == Steering.Fly) plan.Handling.Steering = Steering.Body;
        return plan;
    }
}

// One Gerstner wave. The water that rests at a place moves up by `amplitudeCosAngle`, and along `direction` by
// `sidewaysSinAngle`.
public class GerstnerWave {
    // The water's clock starts over after this many seconds.
    public const double ClockPeriod = 3600.0;

    public Vec2 Direction;
    public double Wavenumber;
    // Radians a second, and a whole number of turns in each period of the clock.
    public double Frequency;
    // The phase, in radians.
    public double Phase;
    public double Amplitude;
    public double Sideways;

    // The wave that travels along `heading`. Its `halfHeight` is its amplitude, and its phase is in degrees.
    public static GerstnerWave Create(double wavelength, double halfHeight, double heading, double steepness,
            double phaseDegrees, double gravity) {
        GerstnerWave newWave = new GerstnerWave();
        newWave.Direction = SwimMath.HeadingVector(heading);
        newWave.Wavenumber = Tau / wavelength;
        newWave.Frequency = FrequencyOf(Tau / wavelength, gravity);
        newWave.Phase = Radians(phaseDegrees);
        newWave.Amplitude = halfHeight;
        newWave.Sideways = steepness * halfHeight;
        return newWave;
    }

    // Deep-water dispersion, rounded so that nothing jumps when the clock starts over.
    public static double FrequencyOf(double radiansPerMetre, double gravity) {
        double step = Tau / ClockPeriod;
        return Math.Round(Math.Sqrt(gravity * radiansPerMetre) / step, MidpointRounding.AwayFromZero) * step;
    }

    // How far through its cycle the water that lies at `rest` is, in radians.
    public double Angle(Vec2 rest, double time) {
        return Wavenumber * Direction.Dot(rest) - Frequency * time + Phase;
    }

    // Past a total of 1, the surface would fold over itself.
    public static double TotalSteepness(List<GerstnerWave> waves) {
        double total = 0.0;
        foreach (GerstnerWave wave in waves) {
            total += wave.Sideways * wave.Wavenumber;
        }
        return total;
    }

    public static void LimitSteepness(List<GerstnerWave> waves, double limit) {
        double total = TotalSteepness(waves);
        if (total > limit) {
            foreach (GerstnerWave wave in waves) {
                wave.Sideways *= limit / total;
            }
        }
    }

    // The velocity of the water `depth` below the surface point that lies at `rest` when still.
    public static Vec3 OrbitalVelocity(List<GerstnerWave> waves, Vec2 rest, double depth, double time) {
        Vec3 total = Vec3.Zero;
        foreach (GerstnerWave wave in waves) {
            double sine = Math.Sin(wave.Angle(rest, time));
            double cosine = Math.Cos(wave.Angle(rest, time));
            double rate = wave.Frequency * Math.Exp(-wave.Wavenumber * depth);
            total += SwimMath.AtHeight(wave.Direction * (wave.Sideways * cosine), wave.Amplitude * sine) * rate;
        }
        return total;
    }
}

// How the waves move the water that rests at one place.
public class Displacement {
    public Vec2 Sideways;
    public double Height;
    public Vec2 HeightGradient;
    // How the moved place changes as the rest place moves along X, and along Z.
    public Vec2 StretchX;
    public Vec2 StretchZ;

    public static Displacement At(List<GerstnerWave> waves, Vec2 rest, double time) {
        Displacement total = new Displacement();
        total.StretchX = new Vec2(1, 0);
        total.StretchZ = new Vec2(0, 1);
        foreach (GerstnerWave wave in waves) {
            double sine = Math.Sin(wave.Angle(rest, time));
            double cosine = Math.Cos(wave.Angle(rest, time));
            double squeeze = wave.Sideways * wave.Wavenumber * cosine;
            total.Sideways -= wave.Direction * (wave.Sideways * sine);
            total.Height += wave.Amplitude * cosine;
            total.HeightGradient -= wave.Direction * (wave.Amplitude * wave.Wavenumber * sine);
            total.StretchX -= wave.Direction * wave.Direction.X * squeeze;
            total.StretchZ -= wave.Direction * wave.Direction.Y * squeeze;
        }
        return total;
    }

    // The move of the rest place that gives this `change` in the moved place.
    public Vec2 Unstretch(Vec2 change) {
        // At a total steepness of 1 a crest is a cusp, where the stretch has no inverse.
        Vec2 alongX = StretchX + new Vec2(1, 0) * 1e-6;
        Vec2 alongZ = StretchZ + new Vec2(0, 1) * 1e-6;
        double scale = 1.0 / (alongX.X * alongZ.Y - alongX.Y * alongZ.X);
        Vec2 forX = new Vec2(alongZ.Y * scale, alongX.Y * -scale);
        Vec2 forZ = new Vec2(alongZ.X * -scale, alongX.X * scale);
        return forX * change.X + forZ * change.Y;
    }
}

// Finds the water that is over a place by Newton's method, shortening any step that does not help.
public class SwellSearch {
    // The search ends once it is this near to the place, in metres.
    public const double Tolerance = 1e-5;

    public Vec2 Place;
    // The best answer so far.
    public Vec2 BestRest;
    public double Height;
    public Vec2 Slope;
    // How far that water is from the place, and the move of its rest place that should mend that.
    public Vec2 Miss;
    public Vec2 Correction;

    public static SwellSearch Begin(Vec2 sought) {
        SwellSearch newSearch = new SwellSearch();
        newSearch.Place = sought;
        newSearch.BestRest = sought;
        newSearch.Miss = new Vec2(1, 0) * 1e9;
        return newSearch;
    }

    public bool IsDone() {
        return Miss.LengthSquared < Tolerance * Tolerance;
    }

    // The rest place to try next.
    public Vec2 NextRest() {
        return BestRest - Correction;
    }

    // Takes the `trial` of how the waves move that place, if it comes nearer than any before.
    public void Take(Displacement trial) {
        Vec2 trialRest = NextRest();
        Vec2 trialMiss = trialRest - Place + trial.Sideways;
        if (trialMiss.LengthSquared < Miss.LengthSquared) {
            BestRest = trialRest;
            Height = trial.Height;
            Slope = trial.Unstretch(trial.HeightGradient);
            Miss = trialMiss;
            Correction = trial.Unstretch(trialMiss);
        } else {
            Correction *= 0.25;
        }
    }
}

// The waves' surface over one place.
public class Swell {
    // This ends a search that makes no progress, as at the cusp of a very steep crest.
    public const int MaxSteps = 40;

    // Where the water that is here now lies at rest.
    public Vec2 Rest;
    public double Height;
    // The height's gradient along X and Z.
    public Vec2 Slope;

    // The waves' surface over `place`.
    public static Swell SwellAt(List<GerstnerWave> waves, Vec2 place, double time) {
        SwellSearch search = SwellSearch.Begin(place);
        for (int passIndex = 0; passIndex < MaxSteps; passIndex++) {
            search.Take(Displacement.At(waves, search.NextRest(), time));
            if (search.IsDone()) break;
        }
        Swell newSwell = new Swell();
        newSwell.Rest = search.BestRest;
        newSwell.Height = search.Height;
        newSwell.Slope = search.Slope;
        return newSwell;
    }
}

}  // The end of the generated rules.
